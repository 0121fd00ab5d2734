"""What can happen under these rules, and how the log words it."""

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.log import EventType, Throw

ACTION_SURGE: Final = EventType[Creature]("{actor} takes one more action: action surge")
ATTACKS_BOND: Final = EventType[Creature, int, int, bool](
    "{actor} strikes at what holds it: {total} against AC {ac}, {hits:a hit|a miss}"
)
ATTACKS_RECKLESSLY: Final = EventType[Creature]("{actor} attacks recklessly")
BREAKS_FREE: Final = EventType[Creature]("{actor} breaks free")
COMPLETES_SPELL: Final = EventType[Creature, str]("{actor} spends its action to complete {spell}")
CONCENTRATION_ENDS: Final = EventType[Creature]("{actor} is no longer concentrating")
CONTEST_DECIDED: Final = EventType[list[Creature]]("{winner:{winner} wins|A tie: nothing changes}")
COUNTERSPELL: Final = EventType[Creature, str, bool]("  {actor}'s {spell} {countered:is countered|goes ahead}")
DAMAGE_CARRIES_OVER: Final = EventType[int, str]("  {amount} damage carries over: {health}")
DEATH_SAVE_FAILED: Final = EventType[Creature, int]("{actor} has failed {failures} of 3 death saves")
DISARMS_TRAP: Final = EventType[Creature, str]("{actor} disarms {trap}")
FLURRY_OF_BLOWS: Final = EventType[Creature]("{actor} spends 1 ki on a flurry of blows")
GREAT_WEAPON_REROLL: Final = EventType[Throw]("  great weapon fighting, each 1 and 2 is rerolled: {dice}")
GROWS_HEADS: Final = EventType[Creature, int, int]("{actor} grows {grown} heads, and has {heads}")
HANDLES_OBJECT: Final = EventType[Creature, str, bool]("{actor} handles {thing}, {free:for free|as its action}")
HASTE_ATTACK: Final = EventType[Creature]("{actor} is hasted, and attacks once more")
HELPS: Final = EventType[Creature, Creature, str]("{actor} helps {target}{against}")
HOLDS_ITS_OWN: Final = EventType[Creature]("{actor} holds its own")
LAIR_ACTION: Final = EventType[Creature]("{actor} takes a lair action")
LAIR_SET: Final = EventType[str]("Lair actions are {state}")
LANDS_PRONE: Final = EventType[Creature]("{actor} lands prone")
LEGENDARY_ACTION: Final = EventType[Creature, int]("{actor} takes a legendary action, and has {left} left")
LEGENDARY_RESISTANCE: Final = EventType[Creature, int](
    "{actor} succeeds instead: legendary resistance, with {left} left"
)
LETHARGIC: Final = EventType[Creature]("{actor} is lethargic, and loses its next turn")
LIGHT_SET: Final = EventType[str]("The light is now: {light}")
LUCKY_REROLL: Final = EventType[Roll]("  lucky, the 1 is rerolled: {roll}")
METAMAGIC: Final = EventType[Creature, int, str]("{actor} spends {points} of its sorcery points to {verb} a spell")
NOTICES_TRAP: Final = EventType[Creature, str]("{actor} notices {trap}")
ENTERS_REACH: Final = EventType[Creature, Creature]("{actor} comes in reach of {target}: an opportunity attack")
OPPORTUNITY_ATTACK: Final = EventType[Creature, Creature]("{actor} leaves the reach of {target}: an opportunity attack")
PICKS_UP: Final = EventType[Creature]("{actor} picks up what it dropped")
POOL_LEFT: Final = EventType[int]("  {points} left in the pool")
LOSES_HEAD: Final = EventType[Creature, int]("{actor} loses a head, and has {heads} left")
RAMPAGES: Final = EventType[Creature]("{actor} rampages")
READIES: Final = EventType[Creature]("{actor} readies an action")
RECOVERS_SLOTS: Final = EventType[Creature, int, int, str](
    "{actor} gets back slots of level {level}, {count} in all: {feature}"
)
ROLL_BETTERED: Final = EventType[str, Roll]("  {feature}: {roll}")
SAVAGE_REROLL: Final = EventType[Throw]("  savage attacker, the better of that and: {dice}")
SPELL_SCULPTED: Final = EventType[list[Creature]]("  the spell is sculpted around {allies}")
RECOVERS_AMMUNITION: Final = EventType[Creature, int]("{actor} recovers {count} ammunition")
REST_SPOILED: Final = EventType[Creature, str]("{actor} gains nothing by it: {why}")
REVERTS: Final = EventType[Creature, str]("{actor} reverts: {health}")
RUSHES: Final = EventType[Creature, Creature]("{actor} rushes at {target}, as a bonus action")
SETS_OFF_TRAP: Final = EventType[Creature, str]("{actor} sets off {trap}")
SHAKES_AWAKE: Final = EventType[Creature, Creature]("{actor} shakes {target} awake")
SHIELD_MEETS_ATTACK: Final = EventType[int, int, bool]("  {total} against AC {ac}: {misses:miss|still a hit}")
SHIELD_STOPS_MISSILES: Final = EventType[()]("  the shield stops the missiles")
SHOVED: Final = EventType[Creature]("{actor} is pushed back 5 ft")
SLEEP_POINTS_ROLLED: Final = EventType[Throw]("  hit points of sleep: {dice}")
SLOWED_CASTING: Final = EventType[int, bool](
    "  slowed: d20 {face}, the spell {delayed:waits for the next turn|is cast}"
)
SPENDS_HIT_DIE: Final = EventType[Creature, int, int, int, int](
    "{actor} spends a Hit Die, with {left} left: d{sides} {face} {bonus:+}"
)
SURPRISED: Final = EventType[Creature, int]("{actor} is surprised: passive Perception {perception}")
SWARM_GAINS_NOTHING: Final = EventType[Creature]("{actor} is a swarm, and gains no hit points")
TAKES_ACTION: Final = EventType[Creature, str, bool]("{actor} {action}{as_bonus:, as a bonus action|}")
TAKES_WILD_SHAPE: Final = EventType[Creature, str, int]("{actor} takes a wild shape: {shape}, {hp} hp")
TRIES_CONTEST: Final = EventType[Creature, str, Creature]("{actor} tries to {verb} {target}")
TRIES_TO_ESCAPE: Final = EventType[Creature]("{actor} tries to break free")
WAKING_ROLLED: Final = EventType[Creature, int]("{actor}, hours until waking: d4 {hours}")
WEAPON_FALLS_SHORT: Final = EventType[str, int, Creature](
    "  the {weapon} flies {feet} ft toward {target}, and falls short"
)
