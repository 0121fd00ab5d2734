"""Powers that a Multiattack holds, beside its attacks or in place of some."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost
from rulewright.rulesets.dnd5e.rules.legendary import foes_within, pick, power_options
from rulewright.tactics import estimates

MULTIATTACK: Final = Topic("multiattack", "Use a power as part of the Multiattack?")
TAGS: Final = ("with attacks", "for one attack", "for two attacks")
"""By the number of attacks that the power takes the place of."""


class PowersInMultiattack(Rule):
    """Each is offered when just the attacks that it replaces are left."""

    def __init__(self, words: list[str]) -> None:
        pass

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if not isinstance(command, MakeAttack) or not creature.able or fight.outcome is not Outcome.UNDECIDED:
            return
        attacks = creature.sheet.routines[command.routine].attacks
        if command.routine and len(attacks) == 1:
            return
        under_way = creature.routine != NOBODY
        left = [attack for at, attack in enumerate(attacks) if under_way and not creature.swung >> at & 1]
        if len(left) >= len(TAGS):
            return
        options = power_options(fight, creature, Cost.ACTION, TAGS[len(left)])
        for attack in left if options else []:
            forgone = [
                estimates.of_attack(fight, attack, foe) for foe in foes_within(fight, creature, max(5, attack.reach))
            ]
            for each in options:
                each.worth -= max([0.0, *forgone])
        option = pick(fight, creature, MULTIATTACK, options) if options else None
        if option is not None:
            creature.routine, creature.swung = NOBODY, 0
            option.do(fight, creature)
