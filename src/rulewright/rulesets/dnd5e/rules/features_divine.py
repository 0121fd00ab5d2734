"""The cleric and the paladin."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.basic_commands import END_TURN, Move, UsePower
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, is_dead, spend_reaction
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import heal, inflict, roll_damage
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.movement import feet_left
from rulewright.engine.powers import SLOTS
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Damage, Power, Routine
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.common.rules.events import DESTROYED
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import Spell
from rulewright.rulesets.dnd5e.rules.features import Feature, class_level, is_melee_weapon
from rulewright.rulesets.dnd5e.rules.revision import is_revised
from rulewright.tactics.estimates import fail_chance, threat
from rulewright.tactics.options import worth_spending

LAY_ON_HANDS: Final = declare("lay on hands", Reset.BY_SHEET, Audience.PLAYERS)
SEAR_UNDEAD: Final = "sear undead"
TURNED: Final = "turned"
SMITE: Final = Topic("divine-smite", "Spend a spell slot on a divine smite?")
SMITE_SLOT: Final = Topic("smite-slot", "Which slot does the smite take?")
_UNHOLY: Final = ("undead", "fiend")
_LIFELESS: Final = ("undead", "construct")
_DESTROYS_FROM: Final = (5, 8, 11, 14, 17)
"""The cleric's level that destroys undead of each challenge rating, from 1/2 to 4."""


def _smite_dice(slot: int, target: Creature) -> int:
    return min(5, slot + 1) + int(target.sheet.kind in _UNHOLY)


class DivineSmite(Feature):
    def on_hit(self, fight: Fight, strike: Strike) -> None:
        paladin, target = strike.roller, strike.target
        slots = [level for level in range(1, 10) if paladin.get(SLOTS.of(level))]
        if not slots or not is_melee_weapon(strike.attack):
            return
        # Not on a foe that the blow will likely fell without it.
        needed = target.hp > strike.attack.damage[0].mean() * (2.5 if strike.critical else 1.5)
        wise = needed and (strike.critical > 0 or (paladin.sheet.spending != "save" and worth_spending(fight, paladin)))
        if not fight.offer(paladin, SMITE, wise):
            return
        useful = len([level for level in slots if level <= 4])
        advice = max(0, useful - 1) if strike.critical or paladin.sheet.spending == "all" else 0
        slot = slots[fight.choose(paladin, SMITE_SLOT, tuple([f"level {level}" for level in slots]), advice)]
        paladin.add(SLOTS.of(slot), -1)
        strike.add_damage(Damage(_smite_dice(slot, target), 8, 0, "radiant", True), "divine smite")
        fight.emit(events.DIVINE_SMITE, slot)


def _wounds(target: Creature) -> int:
    return 0 if is_dead(target) or target.sheet.kind in _LIFELESS else target.max_hp - max(0, target.hp)


class HealingTouch(Spell):
    """Draws on the pool for as much as the wounds need, up to the power's `heal`."""

    def resolve(self, fight: Fight, use: Use) -> None:
        paladin, power = use.user, use.power
        if paladin is None or power.heal is None:
            return
        pool = paladin.count(power.spends) + power.points
        amount = min(pool, power.heal.plus, _wounds(use.targets[0]))
        paladin.set_count(power.spends, pool - amount)
        heal(fight, use.targets[0], amount)
        fight.emit(events.POOL_LEFT, pool - amount)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if not _wounds(targets[0]):
            return 0.0
        # Half, so that it keeps on fighting unless the need is great.
        return min(plain, user.count(power.spends)) / 2 if targets[0].standing else plain


class LayHands(UsePower):
    """Lay on hands, for a stated number of points."""

    def __init__(self, actor: int, power: int, target: int, points: int) -> None:
        super().__init__(actor, power, [target])
        self.points = points

    def chosen(self, fight: Fight) -> Power:
        return replace(super().chosen(fight), heal=Damage(0, 0, self.points))

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        pool = creature.get(LAY_ON_HANDS)
        return (
            f"{creature.name} has {pool} left in the pool" if pool < self.points else super().hindrance(fight, creature)
        )


class PreserveLife(Spell):
    """Shares out the power's `heal`, the worst hurt first, and lifts nobody above half."""

    def resolve(self, fight: Fight, use: Use) -> None:
        targets = [target for target in use.targets if _wounds(target)]
        levels = [max(0, target.hp) for target in targets]
        for _ in range(0 if use.power.heal is None else use.power.heal.plus):
            low = [(levels[at], at) for at, target in enumerate(targets) if levels[at] < target.max_hp // 2]
            if low:
                levels[min(low)[1]] += 1
        for at, target in enumerate(targets):
            heal(fight, target, levels[at] - max(0, target.hp))

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        room = sum([max(0, target.max_hp // 2 - target.hp) for target in targets if _wounds(target)])
        return min(plain, room) if targets[0].standing or not room else plain


def _undead_near(fight: Fight, cleric: Creature, power: Power) -> list[Creature]:
    near = [foe for foe in foes_of(fight, cleric) if fight.space.in_range(cleric, cleric.place, foe, power.reach)]
    return [foe for foe in near if foe.sheet.kind == "undead"]


def _destroys(cleric: Creature, undead: Creature) -> bool:
    if is_revised(cleric.sheet):
        return False
    return undead.sheet.level < len([level for level in _DESTROYS_FROM if class_level(cleric.sheet, "cleric") >= level])


def _sear(fight: Fight, cleric: Creature, turned: list[Creature]) -> None:
    dice = Damage(max(1, fight.rules.checks.modifier(cleric, "wis")), 8, 0, "radiant")
    amount = roll_damage(fight, cleric, dice) if turned else 0
    for undead in turned:
        harm = Harm(undead, cleric)
        harm.add(amount, dice.kind)
        harm.tags = frozenset(["magic", SEAR_UNDEAD])
        inflict(fight, harm)


class TurnUndead(Spell):
    """Takes every undead foe in range, whichever was named."""

    def resolve(self, fight: Fight, use: Use) -> None:
        cleric = use.user
        if cleric is None:
            return
        use.targets = _undead_near(fight, cleric, use.power)
        fight.rules.short_forms.resolve(fight, use)
        if not use.targets:
            fight.emit(events.NO_UNDEAD_NEAR)
        for target in use.targets:
            if target.has(TURNED) and _destroys(cleric, target):
                fight.emit(DESTROYED, target)
                fight.rules.dying.kill(fight, target)
        if SEAR_UNDEAD in cleric.sheet.traits:
            _sear(fight, cleric, [target for target in use.targets if target.has(TURNED)])

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if targets[0].sheet.kind != "undead" or power.save is None:
            return 0.0
        # The last foe would only be freed by the next blow.
        rounds = 3 if len(foes_of(fight, user)) > 1 else 0
        worth = 0.0
        for undead in _undead_near(fight, user, power):
            gain = 0.0 if undead.has(TURNED) else undead.hp if _destroys(user, undead) else rounds * threat(undead)
            worth += gain * fail_chance(fight, undead, power.save)
        return worth


class Turned(Rule):
    ends_when_hurt = True

    def imposed(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"{creature.name} is turned, and can only flee"

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        turning = creature.effect(TURNED)
        if turning is None or turning.source == NOBODY or fight.space.engaged or creature.moved:
            return END_TURN
        place = fight.space.away(fight, creature, fight.creatures[turning.source], feet_left(fight, creature))
        flight = None if place == creature.place else if_legal(fight, creature, Move(creature.index, place))
        return flight or END_TURN

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if SEAR_UNDEAD not in harm.tags:
            fight.remove_effect(harm.target, TURNED)
            fight.emit(events.NO_LONGER_TURNED, harm.target)


class ChannelDivinity(Feature):
    def conditions(self) -> dict[str, Rule]:
        return {TURNED: Turned()}
