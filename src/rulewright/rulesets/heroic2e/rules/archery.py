"""The archer's features."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.attacks import deliver
from rulewright.engine.basic_commands import out_of_reach
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, takes_criticals
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_DAMAGE
from rulewright.engine.sheet import mean_of
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.declaring import Declare, wanted
from rulewright.rulesets.heroic2e.rules.initiative import ACTING_READIED
from rulewright.rulesets.heroic2e.rules.luck import luck_of, spend_luck
from rulewright.rulesets.heroic2e.rules.stats import mark, marked, pick_creature

AIM: Final = Topic("take-aim", "Give up a shot, for advantage and +4 damage on this one?")
VOLLEY: Final = Topic("volley", "Loose a volley of three arrows in place of this shot?")
NEXT_ARROW: Final = Topic("volley-target", "At whom is the next arrow?")
_VOLLEY: Final = "volley"


def _is_skilled_shot(strike: Strike) -> bool:
    tags = strike.attack.tags
    return "bow" in tags and "untrained" not in tags


class Archery(Label):
    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Declare(creature.index, "aim", 0)]

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        archer = strike.roller
        if not _is_skilled_shot(strike) or strike.occasion or archer.routine == NOBODY:
            return
        shots = archer.sheet.routines[archer.routine].attacks
        last = max([number for number in range(len(shots)) if not archer.swung >> number & 1])
        precise = takes_criticals(strike.target)
        hits = max(1, min(19, 21 + strike.attack.bonus - strike.dc)) / 20
        damage = mean_of(strike.attack.damage)
        two_shots = damage * (hits + (hits * hits if "extra" in shots[last].tags else hits))
        if not wanted(fight, archer, "aim", AIM, precise and (damage + 4) * hits * (2 - hits) > two_shots):
            return
        archer.swung |= 1 << last
        if archer.swung + 1 == 1 << len(shots):
            archer.routine = NOBODY
            archer.swung = 0
        strike.advantage("take aim")
        strike.add(4 if precise else 0, "take aim", to=TO_DAMAGE)


def _in_line(fight: Fight, strike: Strike) -> list[Creature]:
    """Foes in the first target's general direction: nearer to it than the archer is to either."""
    space, archer, first = fight.space, strike.roller, strike.target
    return [
        foe
        for foe in foes_of(fight, archer)
        if not out_of_reach(fight, archer, foe, strike.attack.reach, strike.attack)
        and space.distance(first, foe) <= max(space.distance(archer, first), space.distance(archer, foe))
    ]


class Volley(Label):
    # The other arrows wait for all that follows from the first.
    order: ClassVar[int] = 5

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Declare(creature.index, _VOLLEY, int(not _is_readied(fight, creature)))]

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        archer = strike.roller
        if not _is_skilled_shot(strike) or strike.occasion:
            return
        free = _is_readied(fight, archer)
        if not (free or luck_of(fight, archer)) or not wanted(fight, archer, _VOLLEY, VOLLEY, True):
            return
        fight.emit(events.VOLLEY, archer)
        if free:
            fight.remove_effect(archer, ACTING_READIED)
        else:
            spend_luck(fight, archer)
        mark(strike, _VOLLEY)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        for _ in range(2 if marked(strike, _VOLLEY) else 0):
            foes = _in_line(fight, strike)
            if foes and strike.roller.able:
                same = foes.index(strike.target) if strike.target in foes else 0
                arrow = Strike(
                    strike.roller, pick_creature(fight, strike.roller, NEXT_ARROW, foes, same), strike.attack
                )
                arrow.occasion = _VOLLEY
                for modifier in strike.modifiers or []:
                    if modifier.edge > 0 and modifier.source != "take aim":
                        arrow.advantage(modifier.source)
                deliver(fight, arrow)


def _is_readied(fight: Fight, creature: Creature) -> bool:
    return fight.out_of_turn and creature.has(ACTING_READIED)
