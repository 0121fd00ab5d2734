"""What can happen under these rules, and how the log words it."""

from fractions import Fraction
from typing import Final

from rulewright.engine.counters import Audience
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.log import EventType
from rulewright.engine.modifiers import Modifier

ABILITY_DAMAGE: Final = EventType[Creature, int, str, int]("{actor} takes {points} {ability} damage: now {score}")
ABILITY_RECOVERS: Final = EventType[Creature, str, int]("{actor} recovers to {ability} {score}")
ABSENT: Final = EventType[Creature]("{actor} has no share in this fight's XP")
ACTS_NEXT_ROUND: Final = EventType[()]("  it acts from the next round")
AIDED: Final = EventType[Creature, str, int, Creature]("{actor} is {how}: +{bonus} against {target}")
ATTEMPT_FAILS: Final = EventType[()]("The attempt fails")
BLEEDS: Final = EventType[Creature, int]("{actor} bleeds to {hp}")
BODY_PART_HURT: Final = EventType[Creature, str]("{actor} has a {injury}")
BREAKS_PIN: Final = EventType[Creature]("{actor} breaks the pin")
CANNOT_BE_DRAINED: Final = EventType[Creature]("{actor} cannot be drained")
CANNOT_HOLD: Final = EventType[Creature, Creature]("{actor} cannot hold {target}")
CLEAVES: Final = EventType[Creature]("{actor} cleaves")
COMBAT_XP_COUNTED: Final = EventType[()]("Only stories give XP: this is counted as combat xp, to measure treasure by")
COMMANDED: Final = EventType[Creature, Creature]("{actor} is commanded by {target}", Audience.PLAYERS)
CONFIRMATION_ROLLED: Final = EventType[str, int, int, list[Modifier], int, bool](
    "  {why}: d20 {face} {bonus:+}{modifiers: {modifiers}|} = {total}: {confirmed:confirmed|not confirmed}"
)
CONSTRICTS: Final = EventType[Creature, Creature]("{actor} constricts {target}")
COUNTERS: Final = EventType[Creature, str, str]("{actor} counters {spell} with {counter}")
COUNTERS_BY_DISPEL: Final = EventType[Creature, str, int, int, int, bool](
    "{actor} counters with {spell}: {face} + {level} against DC {dc}, {passed:and succeeds|and fails}"
)
COUP_DE_GRACE: Final = EventType[Creature, Creature]("{actor} gives {target} the coup de grace", Audience.PLAYERS)
COVERS_DISTANCE: Final = EventType[Creature, int, int]("{actor} covers {feet} ft in {rounds} rounds")
CRITICAL_CHECK: Final = EventType[Creature, int, bool, str](
    "  {actor}'s second roll: d20 {face}: a critical {success:success|failure}: {effect}"
)
DEAD_HEAT: Final = EventType[int, Creature]("  a dead heat: d2 {face}, and a 2 is {actor}'s")
DEFENSE_ROLLED: Final = EventType[Creature, int]("{actor}, defense roll: d20 {face}")
DELAYS: Final = EventType[Creature]("{actor} delays")
DIFFICULTY_SET: Final = EventType[str]("This fight's difficulty: {grade}")
DISABLED: Final = EventType[Creature]("{actor} is disabled")
DODGES_ASIDE: Final = EventType[Creature]("  {actor} dodges aside")
DOES_NOT_COME: Final = EventType[str, str]("{name} does not come: {why}")
DOUBLE_DAMAGE: Final = EventType[str]("  double damage: {why}")
DRIVES_BACK: Final = EventType[Creature, Creature, int]("{actor} drives {target} back {feet} ft", Audience.PLAYERS)
DROPS_WEAPON: Final = EventType[Creature, str]("{actor} drops its {weapon}")
ESCAPES_GRAPPLE: Final = EventType[Creature]("{actor} escapes the grapple", Audience.PLAYERS)
FEINT_RESULT: Final = EventType[Creature, bool]("{actor} {misled:falls for|sees through} the feint")
GAINS_COMPONENT: Final = EventType[Creature, int, int, int](
    "{actor} has a power component for {xp} XP. Its usual price is {least} to {most} gp"
)
GAINS_XP: Final = EventType[Creature, int]("{actor} gains {points} XP")
GLANCES_OFF: Final = EventType[Creature]("  it glances off {actor}")
GOES_ASTRAY: Final = EventType[int, int]("  it goes astray: d8 {face}, by {feet} ft")
GOES_HOME: Final = EventType[Creature, bool]("{actor} goes home{for_a_day:, and cannot come for 24 hours|}")
FIGHTS_ON: Final = EventType[Creature]("{actor} fights on")
GRAPPLES: Final = EventType[Creature, Creature]("{actor} grapples {target}", Audience.PLAYERS)
GRAPPLE_STAYS: Final = EventType[()]("The grapple stays where it is")
HAS_FLED: Final = EventType[Creature]("{actor} has fled")
HAS_GIFT: Final = EventType[Creature, str]("{actor} has {gift}")
HELPLESS: Final = EventType[Creature]("{actor} is helpless")
HIT_POINTS_SHIFT: Final = EventType[Creature, bool, int]("{actor} {gains:gains|loses} {points} hit points")
HEALING_RESISTED: Final = EventType[Creature, int, int, int, bool](
    "{actor} makes a caster level check to heal: {face} + {level} against DC {dc}, {passed:and succeeds|and fails}"
)
HOLDS_OFF_GRAPPLE: Final = EventType[Creature, Creature]("{actor} holds {target} off")
INITIATIVE_AGAIN: Final = EventType[()]("All roll initiative again when this turn ends", Audience.PLAYERS)
IS_INDIVIDUAL: Final = EventType[Creature, str]("{actor} is {name}")
CHASE_ENDS: Final = EventType[Creature, bool, str]("{actor} {escapes:gets away|is caught}{why: ({why})|}")
JUMPS_DOWN: Final = EventType[Creature, int]("{actor} jumps down {feet} ft")
KEEPS_WEAPON: Final = EventType[Creature, str]("{actor} keeps its {weapon}")
LOSES_ABILITY_POINT: Final = EventType[int]("  take back the ability point of level {level}, with 'set'")
LOSES_CONSTITUTION: Final = EventType[Creature, int]("{actor} loses 2 Constitution for good: now {score}")
LOSES_LEVEL: Final = EventType[Creature, int, int, str](
    "{actor} falls to level {level}, with {xp} XP{feats:, and loses {feats}|}"
)
MATERIALS_UNPAID: Final = EventType[int]("The party has not the {gold} gp for the materials: those are yours to settle")
RAISED: Final = EventType[Creature, str, int, int, bool](
    "{actor} is back by {spell}: {hp}/{max_hp} hp{new_body:. The new body is yours to choose|}"
)
LOSES_READIED_ACTION: Final = EventType[Creature]("{actor} loses the readied action")
LOSES_SPELL: Final = EventType[Creature]("{actor} loses the spell")
MISS_CHANCE_ROLLED: Final = EventType[int, int, bool](
    "  {chance}% miss chance: d100 {face}: {misses:it misses|it lands}"
)
MUST_CONCENTRATE: Final = EventType[Creature, str]("{actor} must concentrate: {why}")
NEGATIVE_LEVELS: Final = EventType[Creature, int]("{actor}, negative levels: {levels}")
NONLETHAL_DAMAGE: Final = EventType[Creature, int, int, int](
    "{actor} takes {amount} nonlethal damage: {total} in all, with {hp} hp"
)
NONLETHAL_HEALED: Final = EventType[Creature, int, int]("{actor} heals {points} nonlethal damage: {left} left")
NO_ABILITY_DAMAGE: Final = EventType[Creature]("{actor} takes no ability damage")
NO_CRITICAL_CHECK: Final = EventType[int]("  a second roll: d20 {face}: no critical")
NO_NONLETHAL_DAMAGE: Final = EventType[Creature]("{actor} takes no nonlethal damage")
ONLY_MAGIC_TOUCHES: Final = EventType[Creature]("  only magic touches {actor}")
OVERCOME: Final = EventType[Creature]("{actor} counts as overcome")
PAYS_GOLD: Final = EventType[Creature, int, int]("{actor} pays {price} gold, and has {left}")
PICKS_UP_WEAPON: Final = EventType[Creature]("{actor} picks up its weapon")
PINS: Final = EventType[Creature, Creature]("{actor} pins {target}", Audience.PLAYERS)
POISON_TAKES_HOLD: Final = EventType[Creature]("The poison in {actor} takes hold")
POWER_ATTACK: Final = EventType[Creature, int]("{actor} trades {points} of its attack bonus for damage")
PROVOKES: Final = EventType[Creature, str]("{actor} provokes an attack of opportunity by {why}")
PULLS_OUT_OF_FALL: Final = EventType[Creature]("{actor} pulls out of the fall")
RAGES: Final = EventType[Creature, int]("{actor} rages, for {rounds} rounds")
RATED: Final = EventType[Creature, Fraction]("{actor} is CR {rating}")
READIES: Final = EventType[Creature, str]("{actor} is ready to {action}")
RECOVERY_ROLLED: Final = EventType[Creature, str, int]("{actor}, to {goal}: d100 {face}, needing 10 or less")
RENDS: Final = EventType[Creature, Creature]("{actor} rends {target}")
RIDES_BY: Final = EventType[Creature]("{actor} rides on", Audience.PLAYERS)
ROSTER_ENTRY: Final = EventType[str, int, str, str]("{kind} {slot}: {name}, {stats}")
ROSTER_SIZE: Final = EventType[Creature, int]("{actor}'s roster holds {count:{count}|nobody}")
RUNS: Final = EventType[Creature]("{actor} runs")
SHRUGS_IT_OFF: Final = EventType[Creature]("{actor} shrugs it off")
SMITE_WASTED: Final = EventType[()]("The smite is wasted on one that is not evil")
SNATCHES: Final = EventType[Creature, str]("{actor} catches the {weapon}, and throws it back", Audience.PLAYERS)
SPACE_SET: Final = EventType[Creature, int]("{actor} has a space of {feet} ft")
SPELL_DC_ROLLED: Final = EventType[Creature, int, int, int]("{actor}, spell roll: d20 {face} {bonus:+} = DC {dc}")
SPENDS_XP: Final = EventType[Creature, int, int]("{actor} spends {xp} XP, and has {left}")
STAGGERED: Final = EventType[Creature]("{actor} is staggered")
STALLS: Final = EventType[Creature]("{actor} stalls")
STEPS_ASIDE: Final = EventType[Creature]("{actor} steps aside")
SUNLIGHT_SET: Final = EventType[bool]("The sun {sunny:shines|does not shine} here")
STILL_HELD: Final = EventType[Creature]("{actor} is still held")
STORY_AWARD_HINT: Final = EventType[str](
    "On top of full XP for fights, this speeds the party up. {rule} makes room for it"
)
STRAINS: Final = EventType[Creature]("{actor} loses 1 hit point by the effort")
STRIKES_ANOTHER: Final = EventType[Creature]("  it strikes {actor}")
STRIKES_COVER: Final = EventType[()]("  it strikes the cover")
SURPRISE_ROUND: Final = EventType[()]("Surprise round", Audience.PLAYERS)
TAKES_10_OR_20: Final = EventType[Roll]("{roll:taken}")
TAKES_20_TIMES_AS_LONG: Final = EventType[()]("  that takes 20 times as long")
TOO_SLOW_TO_FLY: Final = EventType[Creature]("{actor} is too slow to stay up, and lands")
TOTAL_DEFENSE: Final = EventType[Creature]("{actor} does nothing but defend")
TREASURE_RATE: Final = EventType[str]("Give {percent}% of the usual treasure too")
TRIES_TO_DISARM: Final = EventType[Creature, Creature]("{actor} tries to disarm {target}")
TRIES_TO_SUNDER: Final = EventType[Creature, Creature, str]("{actor} strikes at {target}'s {weapon}")
TRIES_TO_TRIP: Final = EventType[Creature, Creature]("{actor} tries to trip {target}")
TRIP_RESULT: Final = EventType[Creature, bool]("{actor} {falls:falls prone|keeps its feet}")
TURNED: Final = EventType[Creature, str, int]("{actor} is {state}, for {rounds} rounds")
TURNING_STRENGTH: Final = EventType[str, str, int, int](
    "That {verb}s {whom} of up to {hit_dice} Hit Dice each, and {total} in all"
)
TURNS_NONE: Final = EventType[str, str, int]("That {verb}s {whom} of up to {hit_dice} Hit Dice, and there are none")
USES_COMPONENT: Final = EventType[Creature, int]("{actor} uses up a power component in place of {xp} XP")
VISIBLE_AGAIN: Final = EventType[Creature]("{actor} can be seen again")
WILL_LEVEL: Final = EventType[Creature, int]("{actor} will have the XP for level {level}")
WINS_OPPOSED_CHECK: Final = EventType[Creature, Creature, int, str]("{actor} beats {target} by {margin}{degree}")
WITHDRAWS: Final = EventType[Creature]("{actor} withdraws")
WORTH_XP: Final = EventType[Creature, int]("{actor} is worth {points} XP, to be shared")
XP_BREAKDOWN: Final = EventType[str]("XP for {breakdown}")
XP_IF_RAISED: Final = EventType[Creature, int]("If {actor} is raised, these {points} XP come after the loss of a level")
XP_NOTE: Final = EventType[str]("{note}")
XP_RATE: Final = EventType[str]("XP at {breakdown}")
WEAPON_BREAKS: Final = EventType[Creature, str]("{actor}'s {weapon} is broken")
WEAPON_DAMAGED: Final = EventType[Creature, str, int]("{actor}'s {weapon} has {points} hit points left")
