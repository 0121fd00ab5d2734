"""The bard's inspiration, the druid's wild shape and the sorcerer's metamagic."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine.basic_commands import MakeAttack, UsePower, unaffordable, usable_form
from rulewright.engine.chance import MODIFIER
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import Roll
from rulewright.engine.effects import UNCONSCIOUS, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import can_affect, slot_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import Feature
from rulewright.tactics.options import worth_spending
from rulewright.tactics.targets import is_lulled

INSPIRED: Final = "inspired"
INSPIRATION: Final = Topic("bardic-inspiration", "Add the bardic inspiration die?")
WILD_SHAPE: Final = declare("wild shape", Reset.BY_SHEET, Audience.PLAYERS)
SORCERY_POINTS: Final = declare("sorcery points", Reset.BY_SHEET, Audience.PLAYERS)
_OWN_HP: Final = declare("own hp", Reset.NEVER, Audience.PLAYERS)
_OWN_MAX_HP: Final = declare("own max hp", Reset.NEVER, Audience.PLAYERS)
_ROUNDS_AN_HOUR: Final = 600


class Inspired(Rule):
    """The effect's value is the die."""

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        roller, held = roll.roller, roll.roller.effect(INSPIRED)
        if held is None or roll.doomed or (roll.natural == 1 and roll.one_fails) or (roll.success and not roll.ranked):
            return
        sides = held.value or 6
        within_reach = not roll.ranked and roll.margin >= -sides
        if fight.offer(roller, INSPIRATION, within_reach, within_reach):
            fight.remove_effect(roller, INSPIRED)
            face = fight.chance.die(roller.index, MODIFIER, sides)
            roll.bonus += face
            roll.success = roll.passes(roll.natural)
            fight.emit(events.INSPIRATION_ROLLED, sides, face, roll)


class BardicInspiration(Feature):
    def conditions(self) -> dict[str, Rule]:
        return {INSPIRED: Inspired()}

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, UsePower) and creature.index in command.targets:
            imposed = command.chosen(fight).imposed
            if imposed is not None and imposed.name == INSPIRED:
                return "a bard inspires only others. Name an ally"
        return ""


def _set_hit_points(fight: Fight, creature: Creature, hp: int, most: int) -> None:
    creature.max_hp = most
    if hp < creature.hp:
        fight.rules.wounds.lose(creature, creature.hp - hp)
    else:
        fight.rules.wounds.restore(creature, hp - creature.hp, "")


class TakeShape(Command):
    def __init__(self, actor: int, form: int) -> None:
        self.actor = actor
        self.form = form

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.get(WILD_SHAPE):
            return f"{creature.name} has no wild shape left before a rest"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        druid = fight.creatures[self.actor]
        fight.rules.actions.spend(druid, Cost.ACTION)
        druid.set(WILD_SHAPE, max(0, druid.get(WILD_SHAPE) - 1))
        druid.set(_OWN_HP, druid.hp)
        druid.set(_OWN_MAX_HP, druid.max_hp)
        rounds = max(1, druid.sheet.level // 2) * _ROUNDS_AN_HOUR
        fight.transform(druid, self.form)
        hp = int(druid.sheet.hp.mean())
        _set_hit_points(fight, druid, hp, hp)
        fight.add_effect(druid, Effect(WILD_SHAPE.name, ends=Ends.TURN_START, clock=druid.index, left=rounds))
        fight.emit(events.TAKES_WILD_SHAPE, druid, druid.sheet.name, hp)

    def words(self, fight: Fight) -> str:
        return f"shape {fight.creatures[self.actor].own_sheet.forms[self.form - 1].name}"


class Revert(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.BONUS)

    def run(self, fight: Fight) -> None:
        druid = fight.creatures[self.actor]
        fight.rules.actions.spend(druid, Cost.BONUS)
        fight.remove_effect(druid, WILD_SHAPE.name)

    def words(self, fight: Fight) -> str:
        return "revert"


class InWildShape(Rule):
    # Before anything of the beast's that would keep it up or lay it low.
    order: ClassVar[int] = -1

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Revert(creature.index)]

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if not creature.form:
            return
        fight.transform(creature, 0)
        hp = creature.get(_OWN_HP) if creature.status is Status.UP else creature.hp
        _set_hit_points(fight, creature, hp, creature.get(_OWN_MAX_HP))
        creature.set(_OWN_HP, 0)
        creature.set(_OWN_MAX_HP, 0)
        fight.emit(events.REVERTS, creature, fight.rules.wounds.describe(creature))

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        druid, wounds = harm.target, fight.rules.wounds
        excess = -wounds.vitality(druid)
        fight.remove_effect(druid, WILD_SHAPE.name)
        if excess:
            wounds.lose(druid, excess)
            fight.emit(events.DAMAGE_CARRIES_OVER, excess, wounds.describe(druid))

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.UP or creature.has(UNCONSCIOUS):
            fight.remove_effect(creature, WILD_SHAPE.name)


class WildShape(Feature):
    def conditions(self) -> dict[str, Rule]:
        return {WILD_SHAPE.name: InWildShape()}

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [TakeShape(creature.index, form + 1) for form in range(len(creature.sheet.forms))]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """A hurt druid with nothing better than a cantrip to do takes the beast's hit points."""
        if 2 * creature.hp > creature.max_hp or not creature.sheet.forms or not worth_spending(fight, creature):
            return None
        if isinstance(planned, MakeAttack) or (isinstance(planned, UsePower) and planned.chosen(fight).level == 0):
            return if_legal(fight, creature, TakeShape(creature.index, 1))
        return None


class Quickened(UsePower):
    verb: ClassVar[str] = "quicken"

    def points(self, spell: Power) -> int:
        return 2

    def unsuited(self, spell: Power) -> str:
        return "" if spell.cost is Cost.ACTION else f"{spell.name} does not take an action"

    def changed(self, spell: Power) -> Power:
        return replace(spell, cost=Cost.BONUS)

    def chosen(self, fight: Fight) -> Power:
        return self.changed(super().chosen(fight))

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        spell = super().chosen(fight)
        if spell.level < 0:
            return f"{spell.name} is no spell"
        if creature.get(SORCERY_POINTS) < self.points(spell):
            return f"that takes {self.points(spell)} sorcery points, and {creature.name} has too few"
        return self.unsuited(spell) or super().hindrance(fight, creature)

    def run(self, fight: Fight) -> None:
        sorcerer = fight.creatures[self.actor]
        points = self.points(super().chosen(fight))
        sorcerer.set(SORCERY_POINTS, max(0, sorcerer.get(SORCERY_POINTS) - points))
        fight.emit(events.METAMAGIC, sorcerer, points, self.verb)
        super().run(fight)

    def words(self, fight: Fight) -> str:
        return self.verb + super().words(fight).removeprefix("use")


def _can_twin(spell: Power) -> bool:
    return spell.targets == 1 and spell.volleys == 1 and spell.reach > 0 and not spell.shape


class Twinned(Quickened):
    verb: ClassVar[str] = "twin"

    def points(self, spell: Power) -> int:
        return max(1, slot_of(spell))

    def unsuited(self, spell: Power) -> str:
        if not _can_twin(spell):
            return f"{spell.name} is not a spell of one target"
        return "" if len(set(self.targets)) == 2 else "a twinned spell needs two different targets"

    def changed(self, spell: Power) -> Power:
        return replace(spell, targets=2)


def _twinned(fight: Fight, sorcerer: Creature, plain: UsePower) -> Command | None:
    """The same spell with a second target on the first one's side."""
    spell, first = plain.chosen(fight), fight.creatures[plain.targets[0]]
    if not _can_twin(spell):
        return None
    for other in fight.creatures:
        if other is not first and other.side == first.side and other.standing and can_affect(spell, other):
            if not is_lulled(fight, other) and (spell.imposed is None or not other.has(spell.imposed.name)):
                twin = Twinned(plain.actor, plain.power, [first.index, other.index], plain.form)
                if not twin.obstacle(fight, sorcerer):
                    return twin
    return None


class Metamagic(Feature):
    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        commands: list[Command] = []
        for number, spell in enumerate(creature.sheet.powers):
            form = max(0, usable_form(fight, creature, spell))
            for aim in fight.creatures:
                if aim.standing and spell.helpful == (aim.side == creature.side):
                    caught = [each.index for each in fight.space.caught(fight, creature, spell.form(form), aim)]
                    commands.append(Quickened(creature.index, number, caught, form))
                    twin = _twinned(fight, creature, UsePower(creature.index, number, [aim.index], form))
                    commands += [] if twin is None else [twin]
        return commands

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if not isinstance(planned, UsePower) or not creature.get(SORCERY_POINTS):
            return None
        spell = planned.chosen(fight)
        if spell.level < 0 or spell.heal is not None or creature.sheet.spending == "save":
            return None
        if not worth_spending(fight, creature):
            return None
        twin = _twinned(fight, creature, planned)
        if twin is not None or spell.level == 0:
            return twin
        return if_legal(fight, creature, Quickened(planned.actor, planned.power, planned.targets, planned.form))
