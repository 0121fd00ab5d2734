"""What can happen in every edition, and how the log words it."""

from typing import Final

from rulewright.engine.counters import Audience
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.log import EventType, Throw
from rulewright.engine.modifiers import Modifier

CRITICAL_HIT: Final = EventType[()]("  a critical hit", Audience.PLAYERS)
DAMAGE_CALLED: Final = EventType[int, str]("  damage: called {total} {type}")
DAMAGE_MODIFIER: Final = EventType[Modifier]("  to damage: {modifier}")
DAMAGE_ROLLED: Final = EventType[Throw, str]("  damage: {dice} {type}")
DARTS_STRIKE: Final = EventType[int, Creature]("  {darts} of them strike {target}")
DASHES: Final = EventType[Creature]("{actor} gives up its action to move further", Audience.PLAYERS)
DEGREE: Final = EventType[str]("  {degree}")
EFFECT_ENDS: Final = EventType[Creature, str]("{actor}: {effect} ends")
EFFECT_OF_ONE_ENDS: Final = EventType[Creature, str, Creature]("{actor}: {effect} by {source} ends")
FALLS: Final = EventType[Creature, int]("{actor} falls {feet} ft", Audience.PLAYERS)
FIGHT_BEGINS: Final = EventType[str]("A fight begins[, against {foes}]", Audience.PLAYERS)
FIGHT_OVER: Final = EventType[()]("The fight is over", Audience.PLAYERS)
FLEES: Final = EventType[Creature]("{actor} flees", Audience.PLAYERS)
FLIES: Final = EventType[Creature, str, int, str]("{actor} flies to {square}, {height} ft up{heading}")
GAINS_EFFECT: Final = EventType[Creature, str, int]("{actor}: {effect}{rounds: for {rounds:time}|}")
GAINS_TEMPORARY_HP: Final = EventType[Creature, int]("{actor} has {points} temporary hit points")
GIVES_AID: Final = EventType[Creature, Creature]("{actor} gives first aid to {target}", Audience.PLAYERS)
HAS_COUNT: Final = EventType[Creature, int, str]("{actor} has {count} {counter}")
HAS_EFFECT_ALREADY: Final = EventType[Creature, str]("{actor} is {effect} already")
HEALED: Final = EventType[Creature, int, str]("<{actor} regains {amount}: {health}>", Audience.PLAYERS)
HEALING_CALLED: Final = EventType[int]("  healing: called {total}")
HEALING_ROLLED: Final = EventType[Throw]("  healing: {dice}")
IMMUNE_TO_EFFECT: Final = EventType[Creature, str]("{actor} cannot be {effect}")
LEAVES_PLAY: Final = EventType[Creature]("{actor} is dead, and leaves play", Audience.PLAYERS)
MOVES: Final = EventType[Creature, bool, int, str, bool, int](
    "{actor} {standing:moves|had moved} {covered} ft{square:, to {square}|}{differs:, for {feet} ft of its speed|}"
)
PAST_HEALING: Final = EventType[Creature]("{actor} is dead, and past healing")
PLACED: Final = EventType[Creature, str]("{actor} is now at {place}")
PLUGIN_ROLLS: Final = EventType[Creature, str, int]("{actor} rolls {dice} = {total}")
RECHARGE_ROLLED: Final = EventType[Creature, str, int, bool]("{actor}, {power}: d6 {face}: {ready:recharged|not yet}")
RECHARGES: Final = EventType[Creature, str, int]("{actor}, {power}: {rounds:{rounds} more to wait|recharged}")
RESTS_FOR: Final = EventType[Creature, int, bool](
    "{actor} rests for {count} {days:day|hour}{count:plural}", Audience.PLAYERS
)
RESTS: Final = EventType[Creature, bool]("{actor} rests for {short:an hour|the night}", Audience.PLAYERS)
ROUND_BEGINS: Final = EventType[int]("Round {number}", Audience.PLAYERS)
STANDS_UP: Final = EventType[Creature]("{actor} stands up", Audience.PLAYERS)
TAKES_DAMAGE: Final = EventType[Creature, int, str]("{actor} takes <{amount} >damage[: {health}]", Audience.PLAYERS)
TAKES_NO_DAMAGE: Final = EventType[Creature]("{actor} takes no damage", Audience.PLAYERS)
UNAFFECTED: Final = EventType[Creature, str]("{actor} is not affected by {power}")
USES_POWER: Final = EventType[Creature, bool, str, str, list[Creature]](
    "{actor} {spell:casts|uses} {power}{form: ({form})|}{targets: on {targets}|}"
)
XP_FOR_THE_FIGHT: Final = EventType[Creature, bool, int]("{actor} {banked:earns|gains} {points} XP", Audience.PLAYERS)
ATTACK_ROLLED: Final = EventType[Roll]("{roll}", Audience.PLAYERS)
CHECK_ROLLED: Final = EventType[Roll]("{roll}")
NOTE: Final = EventType[str]("{text}")
ARRIVES_NOW: Final = EventType[Creature]("{actor} arrives", Audience.PLAYERS)
