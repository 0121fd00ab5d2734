"""Traits that limit an attack by the state of the attacker or its target."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import SIZES, Attack, Ends
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.dnd5e.rules.grappling import holds

HELD: Final = "held"
UNHELD: Final = "unheld"
_ATTACKED: Final = "_attacked this turn"


def size_named(words: list[str], example: str) -> int:
    if len(words) != 1 or words[0] not in SIZES:
        raise InputError(f"it needs a size, as in '{example}'.")
    return SIZES.index(words[0])


class TargetFilter:
    """Whom a thing can be used on: `large` or smaller, and with any one of the conditions named, or `held` by it."""

    def __init__(self, words: list[str]) -> None:
        self.largest = min([SIZES.index(word) for word in words if word in SIZES] + [len(SIZES)])
        self.states = [word for word in words if word not in SIZES and word != "or"]

    def excludes(self, user: Creature, target: Creature) -> str:
        if target.sheet.size > self.largest:
            return f"a target that is {SIZES[self.largest]} or smaller"
        if self.states == [UNHELD]:
            return "a target that it does not hold" if holds(user, target) else ""
        for state in self.states:
            if target.has(state) or (state == HELD and holds(user, target)):
                return ""
            if state == "incapacitated" and not target.able and not target.has(SURPRISED):
                return ""
        return f"a target that is {' or '.join(self.states)}" if self.states else ""


class ForAnAttack(Rule):
    """Its words may end `with bite`; without that it is for every attack."""

    def __init__(self, words: list[str]) -> None:
        at = words.index("with") if "with" in words else len(words)
        self.words = words[:at]
        self.weapon = " ".join(words[at + 1 :])

    def suits(self, attack: Attack) -> bool:
        return not self.weapon or attack.name.lower() == self.weapon

    def aimed(self, creature: Creature, command: MakeAttack) -> Attack:
        return creature.sheet.routines[command.routine].attacks[command.attack]


class OnlyAgainst(ForAnAttack):
    """`only against medium with constrict`, `only against held restrained with bite`."""

    def __init__(self, words: list[str]) -> None:
        super().__init__(words)
        self.victims = TargetFilter(self.words)

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, MakeAttack) or not self.suits(self.aimed(creature, command)):
            return ""
        wanted = self.victims.excludes(creature, fight.creatures[command.target])
        return f"{self.aimed(creature, command).name} is only for {wanted}" if wanted else ""

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """It makes the most of one that it holds, with a routine that is no shorter."""
        if HELD not in self.victims.states or not isinstance(planned, MakeAttack) or creature.routine != NOBODY:
            return None
        routines = creature.sheet.routines
        for number, routine in enumerate(routines):
            if self.suits(routine.attacks[0]) and len(routine.attacks) >= len(routines[planned.routine].attacks):
                for foe in [each for each in fight.creatures if each.standing and holds(creature, each)]:
                    command = MakeAttack(creature.index, number, 0, foe.index)
                    if not self.suits(self.aimed(creature, planned)) and not command.obstacle(fight, creature):
                        return command
        return None


class HoldsAtMost(ForAnAttack):
    """`holds at most 2 with pincer`. It drops the fallen."""

    def __init__(self, words: list[str]) -> None:
        super().__init__(words)
        self.most = number_after(self.words, "holds at most 2 with pincer")

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, MakeAttack) or not self.suits(self.aimed(creature, command)):
            return ""
        held = [each for each in fight.creatures if each.standing and holds(creature, each)]
        if len(held) < self.most or fight.creatures[command.target] in held:
            return ""
        return f"{self.aimed(creature, command).name} is busy holding {' and '.join([each.name for each in held])}"

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """An attack that only takes hold is wasted on one that is held."""
        if not isinstance(planned, MakeAttack) or not holds(creature, fight.creatures[planned.target]):
            return None
        if self.aimed(creature, planned).damage:
            return None
        free = [each for each in fight.opposing(creature) if each.standing and not holds(creature, each)]
        others = [MakeAttack(creature.index, planned.routine, planned.attack, each.index) for each in free]
        return next((each for each in others if not each.obstacle(fight, creature)), None)


class DifferentTargets(Rule):
    """No two attacks of its turn are at one foe."""

    def __init__(self, words: list[str]) -> None:
        pass

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if fight.active == strike.roller.index:
            fight.add_effect(strike.target, Effect(_ATTACKED, fight.active, ends=Ends.TURN_END, clock=fight.active))

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, MakeAttack) and fight.creatures[command.target].has(_ATTACKED):
            return f"{creature.name} needs another target for each attack"
        return ""


class RidersUpTo(ForAnAttack):
    """`riders up to large with bite`: a larger target takes the damage, and none of the conditions."""

    def __init__(self, words: list[str]) -> None:
        super().__init__(words)
        self.largest = size_named(self.words, "riders up to large with bite")

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        attack = strike.attack
        if strike.target.sheet.size > self.largest and self.suits(attack):
            strike.attack = replace(attack, riders=tuple([each for each in attack.riders if each.imposed is None]))


class RidersSpare(ForAnAttack):
    """`riders spare undead with claws`."""

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if (strike.target.sheet.kind or "humanoid") in self.words and self.suits(strike.attack):
            strike.attack = replace(strike.attack, riders=())
