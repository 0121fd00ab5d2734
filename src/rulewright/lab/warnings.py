"""What a game master should know before trusting a forecast's numbers."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.engine.attacks import strike_at
from rulewright.engine.chance import SAVING_THROW, Chance, Purpose, SeededChance
from rulewright.engine.creature import FOES, PARTY, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.powers import resolve
from rulewright.engine.setup import start_fight_for
from rulewright.engine.sheet import ABILITIES, Attack, Power
from rulewright.engine.use import Use
from rulewright.files.encounter import Encounter
from rulewright.tactics.automatic import Tactics
from rulewright.tactics.estimates import keeps_away
from rulewright.tactics.regenerators import can_deal
from rulewright.tactics.targets import ANY_DISTANCE
from rulewright.text import listed

_NOBODY = {PARTY: "None of the foes", FOES: "Nobody in the party"}
"""Those who oppose each side."""
_MAX_KINDS = 20


class _BestLuck(Chance):
    """For the attacker."""

    def die(self, who: int, purpose: Purpose, sides: int) -> int:
        return 1 if purpose is SAVING_THROW else sides


def _means(creature: Creature) -> list[Attack | Power]:
    attacks = {id(attack): attack for routine in creature.sheet.routines for attack in routine.attacks}
    return [*attacks.values(), *(power for power in creature.sheet.powers if not power.helpful)]


def _hurts(fight: Fight, attacker: Creature, means: Attack | Power, target: Creature) -> bool:
    trial = fight.copy()
    trial.chance = _BestLuck()
    attacker, target = trial.creatures[attacker.index], trial.creatures[target.index]
    if isinstance(means, Attack):
        strike_at(trial, attacker, target, means)
    else:
        resolve(trial, Use(attacker, means, [target]))
    drained = any(target.score(each) < fight.creatures[target.index].score(each) for each in ABILITIES)
    return attacker.dealt > 0 or drained or not target.standing


def _can_reach(fight: Fight, attacker: Creature, target: Creature) -> bool:
    space = fight.space
    for reach in sorted({max(5, means.reach) for means in _means(attacker)}, reverse=True):
        place = space.toward(fight, attacker, target, reach, ANY_DISTANCE if attacker.sheet.speed else 0)
        if space.in_range(attacker, place, target, reach):
            return True
    return False


def _is_out_of_reach(fight: Fight, creature: Creature, foes: list[Creature]) -> bool:
    if fight.space.engaged or any(_can_reach(fight, foe, creature) for foe in foes):
        return False
    # One that fights hand to hand comes to them.
    return keeps_away(creature) or not any(_can_reach(fight, creature, foe) for foe in foes)


def _takes_what_runs_out(fight: Fight, creature: Creature, foes: list[Creature]) -> bool:
    endless = [(foe, means) for foe in foes for means in _means(foe) if isinstance(means, Attack) or not means.spends]
    return bool(endless) and not any(_hurts(fight, foe, means, creature) for foe, means in endless)


def _one_of_each_kind(fight: Fight, side: int) -> list[Creature]:
    return list({id(creature.sheet): creature for creature in fight.side(side) if creature.standing}.values())


def _mismatches(fight: Fight) -> Iterator[str]:
    for side, other in ((FOES, PARTY), (PARTY, FOES)):
        foes = _one_of_each_kind(fight, other)
        for creature in _one_of_each_kind(fight, side)[:_MAX_KINDS] if foes else []:
            name, kinds = creature.sheet.name, fight.kept_down_by(creature)
            if not any(_hurts(fight, foe, means, creature) for foe in foes for means in _means(foe)):
                yield f"{_NOBODY[side]} can hurt {name}."
            elif _is_out_of_reach(fight, creature, foes):
                yield f"{_NOBODY[side]} can reach {name}."
            elif side == FOES and _takes_what_runs_out(fight, creature, foes):
                yield f"Only spells and uses that run out can hurt {name}: the party's weapons do nothing."
            elif kinds is not None and not any(can_deal(fight, foe, kinds) for foe in foes):
                lack = f" has {listed(sorted(kinds), 'or')} to keep" if kinds else " can keep"
                yield f"{_NOBODY[side]}{lack} {name} down, so it always gets up again."


def _not_played(encounter: Encounter) -> Iterator[str]:
    for name, abilities in encounter.not_played().items():
        verb = "is" if len(abilities) == 1 else "are"
        yield f"{name}: {listed(abilities)} {verb} not played." if name else f"Not played: {listed(abilities)}."


def warnings_for(encounter: Encounter) -> list[str]:
    setup = encounter.built
    fight = setup.gather(SeededChance(0, len(setup.entrants)), Tactics())
    fight.round = 1
    for creature in fight.creatures:
        start_fight_for(fight, creature)
    return [*_mismatches(fight), *_not_played(encounter)]
