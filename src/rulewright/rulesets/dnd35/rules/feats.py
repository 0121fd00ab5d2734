"""Feats and class features that are used by choice."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import MakeAttack, can_be_targeted, next_attack
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_DAMAGE
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Bonus, Cost, Ends, mean_of
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import EXHAUSTED, FATIGUED, modifier, printed_modifier
from rulewright.rulesets.dnd35.rules.actions import until_next_turn
from rulewright.rulesets.dnd35.rules.stances import ModifiedAttack
from rulewright.rulesets.dnd35.rules.stats import SIZE_MODIFIERS, base_attack, has_trait, is_named

CLEAVE: Final = Topic("cleave", "Cleave into whom?")
RAGE: Final = declare("rage", Reset.BY_SHEET, Audience.PLAYERS)
SMITE: Final = declare("smite evil", Reset.BY_SHEET, Audience.PLAYERS)
_RAGING: Final = "raging"
_POWER_ATTACK: Final = "power attack"
_WAS_STANDING: Final = declare("its target stood", Reset.FIGHT, Audience.NOBODY)
_CLEAVED: Final = "_cleaved"
_RAGED: Final = declare("raged", Reset.FIGHT, Audience.NOBODY)


def _first_blow(creature: Creature, planned: Command) -> MakeAttack | None:
    """The command, if it begins a routine in melee."""
    if isinstance(planned, MakeAttack) and planned.cost(creature) is Cost.ACTION:
        return None if creature.sheet.routines[planned.routine].attacks[0].normal_range else planned
    return None


def _weight(attack: Attack) -> int:
    """The damage that each point of Power Attack buys."""
    return 2 if "two-handed" in attack.tags else 0 if "light" in attack.tags else 1


class SetPowerAttack(Command):
    def __init__(self, actor: int, points: int) -> None:
        super().__init__(actor)
        self.points = points

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not has_trait(creature, _POWER_ATTACK):
            return f"{creature.name} does not have Power Attack"
        if not 0 < self.points <= base_attack(creature):
            return f"Power Attack trades from 1 to the base attack bonus, which is {base_attack(creature)}"
        if creature.has(_POWER_ATTACK) or not creature.actions:
            return "Power Attack is chosen once, before the turn's attacks"
        return ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        until_next_turn(fight, creature, _POWER_ATTACK, self.points)
        fight.emit(events.POWER_ATTACK, creature, self.points)

    def words(self, fight: Fight) -> str:
        return f"power attack {self.points}"


class PowerAttack(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [SetPowerAttack(creature.index, points) for points in range(1, base_attack(creature) + 1)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        blow = _first_blow(creature, planned)
        if blow is None or creature.has(_POWER_ATTACK):
            return None
        attacks = creature.sheet.routines[blow.routine].attacks
        if not fight.rules.actions.allows(creature, Cost.FURTHER_ATTACK):
            attacks = attacks[:1]
        target = fight.creatures[blow.target]
        best, most = 0, 0.0
        for points in range(base_attack(creature) + 1):
            worth = 0.0
            for attack in attacks:
                damage = mean_of(attack.damage) + points * _weight(attack)
                worth += max(1, min(19, 21 + attack.bonus - points - target.sheet.ac)) * min(damage, target.hp + 1.0)
            if worth > most:
                best, most = points, worth
        return SetPowerAttack(creature.index, best) if best else None


class Cleave(Rule):
    # After whatever else the blow does, which may be what fells the foe.
    order: ClassVar[int] = 8

    def __init__(self, words: list[str]) -> None:
        pass

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if strike.target.standing and strike.melee and "spell" not in strike.attack.tags:
            strike.roller.set(_WAS_STANDING, 1)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        creature = strike.roller
        if not creature.get(_WAS_STANDING):
            return
        creature.set(_WAS_STANDING, 0)
        unlimited = has_trait(creature, "great cleave")
        if strike.target.standing or not creature.able or (creature.has(_CLEAVED) and not unlimited):
            return
        foes = [
            foe
            for foe in fight.creatures
            if foe.side != creature.side and foe.standing and can_be_targeted(foe)
            if fight.space.reaches(creature, creature.place, foe, strike.attack)
        ]
        choice = fight.choose(creature, CLEAVE, tuple([foe.name for foe in foes] + ["nobody"]), 0)
        if choice < len(foes):
            until_next_turn(fight, creature, _CLEAVED)
            fight.emit(events.CLEAVES, creature)
            strike_at(fight, creature, foes[choice], strike.attack, strike.occasion)


class ImprovedCritical(Rule):
    def __init__(self, words: list[str]) -> None:
        self.attack = " ".join(words)

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if is_named(strike.attack, self.attack) and "keen" not in strike.attack.tags:
            strike.threat = 21 - 2 * (21 - strike.threat)


class SnatchArrows(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        creature, thrower, weapon = strike.target, strike.roller, strike.attack
        if strike.doomed != "deflect arrows" or "thrown" not in weapon.tags or not weapon.damage:
            return
        bonus = base_attack(creature) + printed_modifier(creature, "dex") + SIZE_MODIFIERS[creature.sheet.size]
        plus = printed_modifier(creature, "str")
        damage = (weapon.damage[0].raised(plus - weapon.damage[0].plus), *weapon.damage[1:])
        if strike.occasion != "snatched":
            fight.emit(events.SNATCHES, creature, weapon.name.removeprefix("thrown "))
            strike_at(fight, creature, thrower, replace(weapon, bonus=bonus, parts=(), damage=damage), "snatched")


class FlyIntoRage(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.get(_RAGED) or creature.has(FATIGUED) or creature.has(EXHAUSTED):
            return "a creature rages once in a fight, and not while fatigued"
        return "" if creature.get(RAGE) else f"{creature.name} has no rage left today"

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        creature.set(RAGE, max(0, creature.get(RAGE) - 1))
        creature.set(_RAGED, 1)
        half = 4 if has_trait(creature, "mighty rage") else 3 if has_trait(creature, "greater rage") else 2
        rounds = max(1, 3 + modifier(creature, "con") + half)
        bonuses = (
            Bonus("str", 2 * half, source=RAGE.name),
            Bonus("con", 2 * half, source=RAGE.name),
            Bonus("save", half, kind="morale", only="will", source=RAGE.name),
            Bonus("ac", -2, source=RAGE.name),
        )
        fight.emit(events.RAGES, creature, rounds)
        fight.add_effect(creature, Effect(_RAGING, self.actor, 0, Ends.TURN_START, self.actor, rounds, bonuses=bonuses))

    def words(self, fight: Fight) -> str:
        return RAGE.name


class Rage(Rule):
    order: ClassVar[int] = -1

    def __init__(self, words: list[str]) -> None:
        pass

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [FlyIntoRage(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if _first_blow(creature, planned) is None or creature.sheet.spending == "save":
            return None
        return if_legal(fight, creature, FlyIntoRage(creature.index))


class Smite(ModifiedAttack):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.sheet.routines[self.attack.routine].attacks[self.attack.attack].normal_range:
            return "a smite is a melee attack"
        return "" if creature.get(SMITE) else f"{creature.name} has no smite left today"

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        creature.set(SMITE, max(0, creature.get(SMITE) - 1))
        if has_trait(fight.creatures[self.attack.target], "evil"):
            fight.add_effect(creature, Effect(SMITE.name))
        else:
            fight.emit(events.SMITE_WASTED)
        self.attack.perform(fight)
        fight.remove_effect(creature, SMITE.name)

    def words(self, fight: Fight) -> str:
        return f"smite {fight.creatures[self.attack.target].name}"


class SmiteEvil(Rule):
    order: ClassVar[int] = 1

    def __init__(self, words: list[str]) -> None:
        self.level = number_after(words[2:], "smite evil 2 level 5") if words[1:2] == ["level"] else 0

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        creature = strike.roller
        if creature.has(SMITE.name):
            fight.remove_effect(creature, SMITE.name)
            strike.add(max(0, modifier(creature, "cha")), SMITE.name)
            strike.add(self.level or creature.sheet.level, SMITE.name, to=TO_DAMAGE)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        attacks = [next_attack(creature, foe) for foe in foes_of(fight, creature)]
        return [Smite(attack) for attack in attacks if attack is not None]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        blow = _first_blow(creature, planned)
        if blow is None or not creature.get(SMITE) or creature.sheet.spending == "save":
            return None
        return Smite(blow) if has_trait(fight.creatures[blow.target], "evil") else None
