"""What a creature may be told to do."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.ground import NOWHERE
from rulewright.errors import InputError, suggest
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.dnd35.rules import feats, grappling, maneuvers, mounts, movement, readying, stances
from rulewright.rulesets.dnd35.rules.disarm import Disarm
from rulewright.rulesets.dnd35.rules.nonlethal import NONLETHAL
from rulewright.rulesets.dnd35.rules.opportunity import GRAPPLED, FiveFootStep, Opportunities
from rulewright.rulesets.dnd35.rules.splash import SPLASH, ThrowAtGround
from rulewright.rulesets.dnd35.rules.stats import melee_routine
from rulewright.rulesets.old_commands import Order, Words

_Read = Callable[[Fight, Creature, Words], Command]


def _nearest_foe(fight: Fight, creature: Creature) -> Creature:
    foes = foes_of(fight, creature)
    if not foes:
        raise InputError(f"{creature.name} has no foe left. Name a target.")
    return min(foes, key=lambda foe: fight.space.distance(creature, foe))


def _target(fight: Fight, creature: Creature, words: Words) -> Creature:
    return words.creature() if words.tokens else _nearest_foe(fight, creature)


def _routine(creature: Creature, words: Words, melee: bool) -> int:
    """The one whose first attack is named after `with`, or else its first in melee."""
    typed = words.after("with").text()
    names = {
        number: routine.attacks[0].name.lower()
        for number, routine in enumerate(creature.sheet.routines)
        if not (melee and routine.attacks[0].normal_range)
    }
    if not names:
        raise InputError(f"{creature.name} has no attack for that. Give it one, or deal its damage with 'damage'.")
    if not typed:
        return max(0, melee_routine(creature))
    for number, name in names.items():
        if typed in name:
            return number
    raise InputError(f"{creature.name} has no attack '{typed}' for that. {suggest(typed, list(names.values()))}")


def _destination(fight: Fight, creature: Creature, words: Words, feet: int) -> int:
    """`to c4`, `to orc`, `away from orc`, or nothing, which is away from the nearest foe."""
    away = words.flag("away") or not words.tokens or words.tokens[0] == "from"
    words.flag("toward")
    named = [token for token in words.tokens if token not in ("to", "ft")]
    if not away and len(named) == 1 and fight.space.find(named[0]) != NOWHERE:
        return words.place()
    other = _target(fight, creature, words)
    return (
        fight.space.away(fight, creature, other, feet) if away else fight.space.toward(fight, creature, other, 5, feet)
    )


def _going(make: Callable[[int, int], Command], feet: Callable[[Fight, Creature], int]) -> _Read:
    return lambda fight, creature, words: make(
        creature.index, _destination(fight, creature, words, feet(fight, creature))
    )


def _against(make: Callable[[int, int], Command], *rest_of_the_verb: str) -> _Read:
    def read(fight: Fight, creature: Creature, words: Words) -> Command:
        for word in rest_of_the_verb:
            words.flag(word)
        return make(creature.index, _target(fight, creature, words).index)

    return read


def _charge(fight: Fight, creature: Creature, words: Words) -> Command:
    routine = _routine(creature, words, melee=True)
    return movement.Charge(creature.index, _target(fight, creature, words).index, routine)


def _coup(fight: Fight, creature: Creature, words: Words) -> Command:
    words.flag("de grace")
    routine = _routine(creature, words, melee=False)
    return maneuvers.CoupDeGrace(creature.index, words.creature().index, routine)


def _grapple(fight: Fight, creature: Creature, words: Words) -> Command:
    lethal = words.flag("lethal")
    target = _target(fight, creature, words)
    if creature.has(GRAPPLED):
        return grappling.Hold(creature.index, target.index, "injure" if lethal else "hurt")
    return grappling.StartGrapple(creature.index, target.index)


def _attack(creature: Creature, words: Words) -> MakeAttack:
    words.flag("attack")
    words.tokens.insert(0, "attack")
    command = words.command(creature)
    if not isinstance(command, MakeAttack):
        raise InputError("that is not an attack. Name a target, and 'with' a weapon.")
    return command


def _dealing(nonlethal: bool) -> _Read:
    def read(fight: Fight, creature: Creature, words: Words) -> Command:
        command = _attack(creature, words)
        tags = creature.sheet.routines[command.routine].attacks[command.attack].tags
        return command if (NONLETHAL in tags) == nonlethal else stances.WithOtherEdge(command)

    return read


def _aiding(guarding: bool) -> _Read:
    def read(fight: Fight, creature: Creature, words: Words) -> Command:
        foe = _target(fight, creature, words.after("against"))
        return stances.AidAnother(creature.index, words.creature().index, foe.index, guarding)

    return read


def _delay(fight: Fight, creature: Creature, words: Words) -> Command:
    words.flag("until")
    words.flag("after")
    return readying.Delay(creature.index, words.creature().index if words.tokens else NOBODY)


def _ready(fight: Fight, creature: Creature, words: Words) -> Command:
    when = words.after("when")
    trigger = when.one_of(readying.TRIGGERS)
    anybody = when.one_of(("a foe", "any foe", "foe", "anyone"), "")
    whom = readying.ANYONE if anybody == "anyone" else readying.ANY_FOE if anybody else when.creature().index
    if whom >= 0 and words.tokens == ["attack"]:
        words.tokens += fight.creatures[whom].name.lower().split()
    command = words.command(creature)
    if not readying.can_be_readied(command):
        raise InputError("only an attack, a power, a move or a step can be readied. Give one of those.")
    return readying.Ready(creature.index, command, whom, trigger)


def _throw(fight: Fight, creature: Creature, words: Words) -> Command:
    place = words.after("at").place()
    typed = words.text()
    flasks = [attack for routine in creature.sheet.routines for attack in routine.attacks if SPLASH in attack.tags]
    for flask in flasks:
        if typed in flask.name.lower() and flask.normal_range:
            return ThrowAtGround(creature.index, flask, place)
    raise InputError(f"{creature.name} has no such splash weapon. Give it one, as in weapons = ['acid'].")


_MOVES, _SPECIAL, _DEFENCE = movement.FullRoundMoves.id, maneuvers.SpecialAttacks.id, stances.Defences.id
_WHERE = "[to PLACE|NAME | away from NAME]"
ORDERS = (
    Order(f"step {_WHERE}", _going(FiveFootStep, lambda fight, creature: 5), Opportunities.id),
    Order(f"withdraw {_WHERE}", _going(movement.Withdraw, movement.withdraw_speed), _MOVES),
    Order(f"run {_WHERE}", _going(movement.Run, lambda fight, creature: movement.run_speed(creature)), _MOVES),
    Order("charge [TARGET] [with ATTACK]", _charge, _MOVES),
    Order(
        "defensively attack [TARGET]",
        lambda f, creature, words: stances.Defensively(_attack(creature, words)),
        _DEFENCE,
    ),
    Order("defend", lambda fight, creature, words: stances.TotalDefence(creature.index), _DEFENCE),
    Order("assist ALLY [against FOE]", _aiding(False), _DEFENCE),
    Order("guard ALLY [against FOE]", _aiding(True), _DEFENCE),
    Order("nonlethal attack [TARGET]", _dealing(True), _DEFENCE),
    Order("lethal attack [TARGET]", _dealing(False), _DEFENCE),
    Order("grapple [TARGET] [lethal]", _grapple, _SPECIAL),
    Order("pin [TARGET]", _against(lambda actor, target: grappling.Hold(actor, target, "pin")), _SPECIAL),
    Order(
        "escape [artist]", lambda f, creature, words: grappling.Escape(creature.index, words.flag("artist")), _SPECIAL
    ),
    Order("drag to PLACE", lambda fight, creature, words: grappling.Drag(creature.index, words.place()), _SPECIAL),
    Order("trip [TARGET]", _against(maneuvers.Trip), _SPECIAL),
    Order("bull rush [TARGET]", _against(maneuvers.BullRush, "rush"), _SPECIAL),
    Order("disarm [TARGET]", _against(Disarm), _SPECIAL),
    Order("coup de grace TARGET [with ATTACK]", _coup, _SPECIAL),
    Order("throw [FLASK] at SQUARE", _throw),
    Order("smite [TARGET] [with ATTACK]", lambda fight, creature, words: feats.Smite(_attack(creature, words))),
    Order("power attack N", lambda fight, creature, words: feats.SetPowerAttack(creature.index, words.number())),
    Order(
        "mount ALLY", lambda f, creature, words: mounts.Mount(creature.index, words.creature().index), mounts.Mounts.id
    ),
    Order("delay [after NAME]", _delay, readying.DelayAndReady.id),
    Order(f"ready COMMAND when NAME|foe|anyone {'|'.join(readying.TRIGGERS)}", _ready, readying.DelayAndReady.id),
)
