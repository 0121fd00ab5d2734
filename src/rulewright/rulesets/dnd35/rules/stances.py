"""Ways of attacking, total defense, and aiding another."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import MakeAttack, next_attack, out_of_reach, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_TARGET
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.actions import CombatAction, TargetedAction, until_next_turn
from rulewright.rulesets.dnd35.rules.contests import attack_roll, bare_handed
from rulewright.rulesets.dnd35.rules.nonlethal import NONLETHAL
from rulewright.rulesets.dnd35.rules.opportunity import TOTAL_DEFENSE
from rulewright.rulesets.dnd35.rules.stats import melee_routine

TUMBLE_RANKS: Final = "tumble ranks"
DEFENSIVE: Final = "fighting defensively"
_OTHER_EDGE: Final = "_other edge"
_AIDED: Final = "aided to hit"
_GUARDED: Final = "aided to defend"
_AID_AC: Final = 10


class ModifiedAttack(Command):
    """An attack that is made in some way of its own."""

    def __init__(self, attack: MakeAttack) -> None:
        super().__init__(attack.actor)
        self.attack = attack

    def obstacle(self, fight: Fight, creature: Creature) -> str:
        return self.hindrance(fight, creature) or self.attack.obstacle(fight, creature)

    def perform(self, fight: Fight) -> None:
        # The hooks are the attack's own.
        self.run(fight)

    def words(self, fight: Fight) -> str:
        return self.attack.words(fight)


class Defensively(ModifiedAttack):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if self.attack.cost(creature) is Cost.FURTHER_ATTACK and not creature.has(DEFENSIVE):
            return "fighting defensively begins with the turn's first attack"
        return ""

    def run(self, fight: Fight) -> None:
        until_next_turn(fight, fight.creatures[self.actor], DEFENSIVE)
        self.attack.perform(fight)

    def words(self, fight: Fight) -> str:
        return f"defensively {self.attack.words(fight)}"


class SwapLethality(ModifiedAttack):
    """Nonlethal damage with a lethal weapon, or the reverse."""

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        attack = creature.sheet.routines[self.attack.routine].attacks[self.attack.attack]
        return "only a melee attack can change the sort of damage it deals" if attack.normal_range else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.add_effect(creature, Effect(_OTHER_EDGE))
        self.attack.perform(fight)
        fight.remove_effect(creature, _OTHER_EDGE)


class SwappedLethality(Rule):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        tags = strike.attack.tags ^ frozenset((NONLETHAL,))
        strike.attack = replace(strike.attack, tags=tags)
        strike.add(-4, "to deal nonlethal damage" if NONLETHAL in tags else "to deal lethal damage")


class TotalDefense(CombatAction):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        until_next_turn(fight, creature, TOTAL_DEFENSE)
        fight.emit(events.TOTAL_DEFENSE, creature)

    def words(self, fight: Fight) -> str:
        return "defend"


class AidAnother(TargetedAction):
    def __init__(self, actor: int, ally: int, target: int, guarding: bool) -> None:
        super().__init__(actor, target)
        self.ally = ally
        self.guarding = guarding

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if self.ally == self.actor:
            return f"{creature.name} can only aid another"
        routine = melee_routine(creature)
        reach = 5 if routine < 0 else max(5, creature.sheet.routines[routine].attacks[0].reach)
        foe = fight.creatures[self.target]
        return unaffordable(fight, creature, Cost.ACTION) or out_of_reach(fight, creature, foe, reach)

    def run(self, fight: Fight) -> None:
        creature, ally, foe = fight.creatures[self.actor], fight.creatures[self.ally], fight.creatures[self.target]
        fight.rules.actions.spend(creature, Cost.ACTION)
        routine = melee_routine(creature)
        attack = bare_handed(creature, "") if routine < 0 else creature.sheet.routines[routine].attacks[0]
        strike = attack_roll(fight, creature, foe, replace(attack, name=f"a feint, to aid {ally.name}"))
        strike.dc = _AID_AC
        rolls.throw(fight, strike)
        if strike.success:
            name = _GUARDED if self.guarding else _AIDED
            before = ally.effect(name)
            value = 2 + (before.value if before is not None and before.source == foe.index else 0)
            fight.add_effect(ally, Effect(name, foe.index, value, Ends.TURN_START, creature.index))
            fight.emit(events.AIDED, ally, name, value, foe)

    def words(self, fight: Fight) -> str:
        verb = "guard" if self.guarding else "assist"
        return f"{verb} {fight.creatures[self.ally].name} against {fight.creatures[self.target].name}"


def _use_aid(fight: Fight, creature: Creature, name: str, foe: Creature) -> int:
    effect = creature.effect(name)
    if effect is None or effect.source != foe.index:
        return 0
    fight.remove_effect(creature, name)
    return effect.value


class Aided(Rule):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(_use_aid(fight, strike.roller, _AIDED, strike.target), "aid another")


class Guarded(Rule):
    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        strike.add(_use_aid(fight, strike.target, _GUARDED, strike.roller), "aid another", to=TO_TARGET)


class Defenses(Rule):
    id: ClassVar[str] = "dnd35.base.defence"
    summary: ClassVar[str] = "Fighting defensively, total defense, aiding another, and pulling a blow."

    def conditions(self) -> dict[str, Rule]:
        return {_OTHER_EDGE: SwappedLethality(), _AIDED: Aided(), _GUARDED: Guarded()}

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        commands: list[Command] = [TotalDefense(creature.index)]
        for foe in fight.creatures:
            attack = next_attack(creature, foe) if foe.side != creature.side and foe.standing else None
            if attack is not None:
                commands.append(Defensively(attack))
        return commands
