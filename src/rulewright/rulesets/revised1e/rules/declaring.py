"""What a creature says that it will do this round: an action, and perhaps a maneuver."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import usable_form
from rulewright.engine.chooser import Question, Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import speed_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.speeds import MOVE_COST, OFF_HAND, setting
from rulewright.tactics.targets import ANY_DISTANCE, nearest_target

DECLARE: Final = Topic("declare", "What is declared for this round?")
_WHICH: Final = Topic("manoeuvre", "Which maneuver?")
_WHOM: Final = Topic("manoeuvre-target", "Against whom?")
TOPICS: Final[tuple[Topic, ...]] = (DECLARE, _WHICH, _WHOM)

DECLARED: Final = declare("declared action", Reset.FIGHT, Audience.NOBODY)
"""Its place among the creature's actions, plus 1; below 0 for a maneuver that leaves no action."""
DECLARED_FEET: Final = declare("declared move", Reset.FIGHT, Audience.NOBODY)
NO_ACTION: Final = -2
GRAPPLING: Final = "grappling"
"""Its source is the opponent. Its value is 1 on the side that took hold."""
BRACED: Final = "braced"
"""Its source is the charger. Its value is 1 once its bearer has let its turn go by, to strike as the charge comes."""
_OTHER: Final = "other"

Costs = list[tuple[str, int]]
"""What is added to the d10, each with its reason."""


class Maneuver(Rule):
    """A way to spend the round. Declaring it puts on the condition `name`, whose source is the foe aimed at."""

    verb: ClassVar[str] = ""
    name: ClassVar[str] = ""
    topic: ClassVar[Topic | None] = None
    """Set if a policy may call for it."""
    aimed: ClassVar[bool] = False
    takes: ClassVar[str] = "any"
    """The action that goes with it: `any`, `melee` or `none`."""
    segment: ClassVar[int] = 0
    """Set if it falls on one segment, with no roll."""

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        return ""

    def advised(self, fight: Fight, creature: Creature, foe: Creature) -> bool:
        return False

    def costs(self, fight: Fight, creature: Creature, usual: Costs) -> Costs:
        """`usual` are those of the declared action and of the way to the nearest foe."""
        return usual

    def declared(self, fight: Fight, creature: Creature, foe: Creature | None) -> None:
        pass

    def aim(self, fight: Fight, creature: Creature) -> Creature | None:
        effect = creature.effect(self.name)
        return None if effect is None or effect.source == NOBODY else fight.creatures[effect.source]


class Declaration:
    def __init__(self, action: int, maneuver: Maneuver | None = None, foe: Creature | None = None) -> None:
        self.action = action
        self.maneuver = maneuver
        self.foe = foe
        self.feet = 0


def action_count(creature: Creature) -> int:
    return len(creature.sheet.routines) + len(creature.sheet.powers)


def action_at(creature: Creature, at: int) -> Routine | Power | None:
    routines = creature.sheet.routines
    if not 0 <= at < action_count(creature):
        return None
    return routines[at] if at < len(routines) else creature.sheet.powers[at - len(routines)]


def place_of(creature: Creature, action: Routine | Power | None) -> int:
    """-1 if it is none of its own. Any form of a spell counts as the spell."""
    sheet = creature.sheet
    if isinstance(action, Power):
        for at, power in enumerate(sheet.powers):
            if power.name == action.name:
                return len(sheet.routines) + at
    else:
        for at, routine in enumerate(sheet.routines):
            if routine is action:
                return at
    return -1


def name_of(action: Routine | Power | None) -> str:
    if action is None:
        return "no action"
    if isinstance(action, Power):
        return action.name
    first, last = action.attacks[0], action.attacks[-1]
    return f"{first.name} and {last.name}" if OFF_HAND in last.tags else first.name


def declared_action(creature: Creature) -> Routine | Power | None:
    declared = creature.get(DECLARED)
    return action_at(creature, declared - 1 if declared else 0)


def is_cast(power: Power) -> bool:
    """A monster's innate magic has no casting to spoil or to counter."""
    return power.level >= 0 and "spell-like" not in power.tags


def declared_spell(creature: Creature) -> Power | None:
    if not creature.sheet.powers:
        return None
    action = declared_action(creature)
    return action if isinstance(action, Power) and is_cast(action) else None


def maneuver_of(fight: Fight, creature: Creature) -> Maneuver | None:
    for effect in creature.effects:
        rule = fight.rules.conditions.get(effect.name)
        if isinstance(rule, Maneuver):
            return rule
    return None


def maneuvers_in(fight: Fight) -> list[Maneuver]:
    return [rule for rule in fight.rules.conditions.values() if isinstance(rule, Maneuver)]


def melee_routine(creature: Creature, preferred: int = -1) -> int:
    routines = creature.sheet.routines
    if 0 <= preferred < len(routines) and not routines[preferred].attacks[0].normal_range:
        return preferred
    for at, routine in enumerate(routines):
        if not routine.attacks[0].normal_range:
            return at
    return -1


def nearest_foe(fight: Fight, creature: Creature) -> Creature | None:
    """A grappler has only one."""
    hold = creature.effect(GRAPPLING)
    if hold is not None and hold.source != NOBODY and fight.creatures[hold.source].standing:
        return fight.creatures[hold.source]
    return nearest_target(fight, creature, ANY_DISTANCE)


def ask_share(fight: Fight, creature: Creature, topic: Topic, most: int, advice: int) -> int:
    """From 0 to `most`. None comes last, so that each number is also its place among the options."""
    options = tuple([str(n + 1) for n in range(most)] + ["none"])
    return (fight.choose(creature, topic, options, (advice - 1) % len(options)) + 1) % len(options)


def move_cost(fight: Fight, feet: int, allowed: int) -> Costs:
    if feet <= 0 or allowed <= 0:
        return []
    tenths = min(10, -(-10 * feet // allowed))
    return [(f"moving {min(feet, allowed)} ft", -(-tenths * setting(fight, MOVE_COST) // 10))]


def feet_to_cover(fight: Fight, creature: Creature, action: Routine | Power | None) -> int:
    """The move that was declared or else, where distances are kept, the way to within reach of the nearest foe."""
    feet = creature.get(DECLARED_FEET)
    if feet or fight.space.engaged or action is None or (isinstance(action, Power) and action.helpful):
        return feet
    foe = nearest_foe(fight, creature)
    reach = action.reach if isinstance(action, Power) else action.attacks[0].reach
    if foe is None or not creature.hooks.slowness or creature.has(BRACED):
        return 0
    return min(speed_of(creature), fight.space.distance(creature, foe) - max(5, reach))


def refusal(fight: Fight, creature: Creature, maneuver: Maneuver, foe: Creature | None) -> str:
    if maneuver.takes == "melee" and melee_routine(creature) < 0:
        return f"{creature.name} has no melee attack"
    if maneuver.aimed and foe is None:
        return "there is no foe left"
    return maneuver.refuses(fight, creature, foe)


def withdraw_declaration(fight: Fight, creature: Creature) -> None:
    creature.set(DECLARED, 0)
    creature.set(DECLARED_FEET, 0)
    maneuver = maneuver_of(fight, creature)
    if maneuver is not None:
        fight.remove_effect(creature, maneuver.name)


def record(fight: Fight, creature: Creature, declaration: Declaration) -> None:
    maneuver, foe, action = declaration.maneuver, declaration.foe, declaration.action
    if maneuver is not None and maneuver.takes != "any":
        action = melee_routine(creature, action) if maneuver.takes == "melee" else NO_ACTION
    creature.set(DECLARED, action + 1)
    if declaration.feet:
        creature.set(DECLARED_FEET, declaration.feet)
    if maneuver is not None:
        aimed = foe if maneuver.aimed else None
        fight.add_effect(creature, Effect(maneuver.name, NOBODY if aimed is None else aimed.index, ends=Ends.ROUND_END))
        fight.emit(events.DECLARES, creature, maneuver.verb, [] if aimed is None else [aimed])
        maneuver.declared(fight, creature, aimed)


def _usable(fight: Fight, creature: Creature) -> list[int]:
    sheet = creature.sheet
    places = [at for at, _ in enumerate(sheet.routines)]
    for at, power in enumerate(sheet.powers):
        if power.cost is Cost.ACTION and (power.recharge or usable_form(fight, creature, power) >= 0):
            places.append(len(sheet.routines) + at)
    return places or [NO_ACTION]


def _by_policy(fight: Fight, creature: Creature, action: int, maneuvers: list[Maneuver]) -> Declaration | None:
    """The first maneuver that tactics advise or a policy calls for."""
    if fight.space.engaged and not (
        creature.sheet.character or creature.effects or fight.chooser.has_policies(creature)
    ):
        return None
    foe = nearest_foe(fight, creature)
    if foe is None:
        return None
    hand_to_hand = action < 0 or melee_routine(creature, action) == action
    for maneuver in maneuvers:
        topic = maneuver.topic
        if topic is not None and not refusal(fight, creature, maneuver, foe):
            if fight.offer(creature, topic, hand_to_hand and maneuver.advised(fight, creature, foe), pressing=False):
                return Declaration(action, maneuver, foe)
    return None


def _ask_maneuver(fight: Fight, creature: Creature, action: int, maneuvers: list[Maneuver]) -> Declaration:
    nearest = nearest_foe(fight, creature)
    legal = [each for each in maneuvers if not refusal(fight, creature, each, nearest)]
    if not legal:
        return Declaration(action)
    maneuver = legal[fight.choose(creature, _WHICH, tuple([each.verb for each in legal]), 0)]
    if not maneuver.aimed or nearest is None:
        return Declaration(action, maneuver)
    foes = [foe for foe in foes_of(fight, creature) if not refusal(fight, creature, maneuver, foe)]
    if not foes:
        return Declaration(action, maneuver, nearest)
    advice = foes.index(nearest) if nearest in foes else 0
    foe = foes[fight.choose(creature, _WHOM, tuple([foe.name for foe in foes]), advice)]
    return Declaration(action, maneuver, foe)


def _is_obvious(fight: Fight, creature: Creature, usable: list[int], action: int) -> bool:
    """In melee, with one weapon for it and nothing else but missiles."""
    routines = creature.sheet.routines
    for at in usable:
        if at >= len(routines) or (at == action) == (routines[at].attacks[0].normal_range > 0):
            return False
    return fight.space.engaged or fight.space.hemmed_in(fight, creature)


def ask(fight: Fight, creature: Creature, maneuvers: list[Maneuver]) -> Declaration:
    """It stops the table only if there is more than one obvious thing to do."""
    usable = _usable(fight, creature)
    intended = place_of(creature, fight.chooser.intent(fight, creature)) if len(usable) > 1 else -1
    advice = usable.index(intended) if intended > 0 and intended in usable else 0
    action = usable[advice]
    options = [name_of(action_at(creature, at)) for at in usable]
    suggested = _by_policy(fight, creature, action, maneuvers)
    if suggested is not None and suggested.maneuver is not None and suggested.foe is not None:
        if not suggested.maneuver.advised(fight, creature, suggested.foe):
            return suggested
        advice = len(options)
        options.append(suggested.maneuver.verb)
    pressing = len(options) > 1 and not (suggested is None and _is_obvious(fight, creature, usable, action))
    answer = fight.chooser.choose(fight, Question(creature, DECLARE, (*options, _OTHER), advice, pressing))
    if answer < len(usable):
        return Declaration(usable[answer])
    if answer < len(options) and suggested is not None:
        return suggested
    return _ask_maneuver(fight, creature, action, maneuvers)
