"""What is typed at the table under these rules."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.engine import rolls
from rulewright.engine.basic_commands import MakeAttack, Move, UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DARKNESS
from rulewright.engine.movement import speed_of
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.dnd5e.rules import combat_actions, events, sight
from rulewright.rulesets.dnd5e.rules.checks import SKILLS, contest
from rulewright.rulesets.dnd5e.rules.grappling import Drag, Grapple, Shove
from rulewright.rulesets.dnd5e.rules.legendary import AWAY_FROM_LAIR
from rulewright.rulesets.dnd5e.rules.readying import TRIGGERS, Ready, Release
from rulewright.rulesets.old_commands import Order, Ruling, Words

LIGHTS = {"bright": None, "dim": sight.DIM_LIGHT, "dark": DARKNESS, "sunlight": sight.SUNLIGHT}
_TESTS = (*SKILLS, *ABILITIES)


def _plain(action: type[combat_actions.Action]) -> Order:
    return Order(action.verb, lambda fight, creature, words: action(creature.index))


def _assist(fight: Fight, creature: Creature, words: Words) -> Command:
    foe = words.after("against")
    return combat_actions.Help(creature.index, words.creature().index, foe.creature().index if foe.tokens else NOBODY)


def _shove(fight: Fight, creature: Creature, words: Words) -> Command:
    away = words.one_of(("prone", "away"), "prone") == "away"
    return Shove(creature.index, words.creature().index, away)


def _interact(fight: Fight, creature: Creature, words: Words) -> Command:
    takes_action = words.flag("as action")
    words.flag("with")
    return combat_actions.UseObject(creature.index, words.text() or "an object", takes_action)


def _trigger(words: Words) -> tuple[str, int]:
    """What is waited for, and of whom. Any other words leave the moment to the GM."""
    if not words.tokens:
        return "moves", NOBODY
    if words.tokens[-1] not in TRIGGERS:
        return "told", NOBODY
    trigger = words.tokens.pop()
    if " ".join(words.tokens) in ("", "a foe", "any foe", "foe", "anyone"):
        return trigger, NOBODY
    try:
        return trigger, words.creature().index
    except InputError:
        return "told", NOBODY


def _ready(fight: Fight, creature: Creature, words: Words) -> Command:
    trigger, subject = _trigger(words.after("when"))
    typed = list(words.tokens)
    # A readied move has the creature's whole speed, whatever is left of this turn's.
    movement, creature.movement = creature.movement, speed_of(creature)
    try:
        held = words.command(creature)
    finally:
        creature.movement = movement
    if isinstance(held, UsePower):
        aimed = "on" in typed or "at" in typed or held.chosen(fight).helpful
    elif isinstance(held, MakeAttack | Move) and not isinstance(held, Drag):
        aimed = typed[1:2] not in ([], ["with"])
    else:
        raise InputError("only an attack, a power or a move can be readied. Write it as in 'ready attack'.")
    return Ready(creature.index, held, aimed, trigger, subject)


def _release(fight: Fight, creature: Creature, words: Words) -> Command:
    return Release(creature.index, words.creature().index if words.tokens else NOBODY)


def _contest(fight: Fight, words: Words) -> None:
    rival = words.after("against")
    its = words.one_of(_TESTS, "")
    if not its:
        raise InputError("a skill or ability is missing. Write it as in 'contest vet1 athletics against ogre1'.")
    theirs = rival.one_of(_TESTS, its)
    one, other = words.creature(), rival.creature()
    for what in (its, theirs):
        if refusal := fight.rules.checks.refuses(what):
            raise InputError(f"{refusal}. Call for saves instead.")
    lead = contest(fight, one, its, other, theirs)
    fight.emit(events.CONTEST_DECIDED, [one if lead > 0 else other] if lead else [])


def _by_sense(sense: str) -> Callable[[Fight, Words], None]:
    def check(fight: Fight, words: Words) -> None:
        skill, dc = words.one_of(list(SKILLS), "perception"), words.number(0)
        for creature in words.creatures():
            roll = fight.rules.checks.check(creature, SKILLS[skill], dc, skill)
            roll.at_stake = sense
            roll.ranked = not dc
            rolls.make(fight, roll)

    return check


def _light(fight: Fight, words: Words) -> None:
    light = words.one_of(list(LIGHTS))
    sight.set_light(fight, LIGHTS[light])
    fight.emit(events.LIGHT_SET, light)


def _lair(fight: Fight, words: Words) -> None:
    state = words.one_of(("on", "off"))
    fight.set(AWAY_FROM_LAIR, int(state == "off"))
    fight.emit(events.LAIR_SET, state)


ORDERS = (
    *map(_plain, (combat_actions.Disengage, combat_actions.Dodge, combat_actions.Hide, combat_actions.Search)),
    Order("assist ALLY [against FOE]", _assist),
    Order("grapple TARGET", lambda fight, creature, words: Grapple(creature.index, words.creature().index)),
    Order("drag to PLACE", lambda fight, creature, words: Drag(creature.index, words.place())),
    Order("shove TARGET [prone|away]", _shove),
    Order("interact [with OBJECT] [as action]", _interact),
    Order("ready COMMAND [when [NAME] moves|attacks|casts]", _ready),
    Order("release [TARGET]", _release),
)
RULINGS = (
    Ruling("contest NAME SKILL against NAME [SKILL]", _contest),
    Ruling("spot NAMES [SKILL] [DC]", _by_sense(sight.SIGHT)),
    Ruling("listen NAMES [SKILL] [DC]", _by_sense(sight.HEARING)),
    Ruling("light bright|dim|dark|sunlight", _light),
    Ruling("lair on|off", _lair),
)
