"""Poison, ability damage and energy drain."""

from __future__ import annotations

import re
from typing import Final

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import grant_temporary, roll_damage
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage, Imposed, Save
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import damage_ability, shift_hit_points
from rulewright.rulesets.dnd35.rules.actions import value_of
from rulewright.rulesets.dnd35.rules.stats import UNLIVING, is_named

NEGATIVE_LEVELS: Final = declare("negative levels", Reset.NEVER, Audience.PLAYERS)
DRAINED: Final = "energy drained"
RESISTS_HEALING: Final = "hard to heal"
_LOSS: Final = r"(?:(\d{1,2})d)?([1-9]\d?) (str|dex|con|int|wis|cha)"
_UNPOISONABLE: Final = UNLIVING | frozenset(("elemental", "ooze", "plant"))
_CASTER_LEVEL: Final = Purpose("caster level check")
_MAX_DOSES: Final = 10
_A_MINUTE: Final = 10
_AN_HOUR: Final = 600


class Ailment:
    """`1d6 str`, `1d4 str and 1d4 con`, a condition, `death` or `none`."""

    def __init__(self, text: str, example: str) -> None:
        self.text = text
        first, _, rest = text.partition(" and ")
        self.more: Ailment | None = Ailment(rest, example) if rest else None
        found = re.fullmatch(_LOSS, first)
        if found is None and text not in ("none", "paralyzed", "unconscious", "death"):
            raise InputError(f"'{text}' is not ability damage. Write it as in '{example}'.")
        self.ability = "" if found is None else str(found[3])
        self.dice = Damage(0, 0)
        if found is not None:
            self.dice = Damage(int(found[1]), int(found[2])) if found[1] else Damage(0, 0, int(found[2]))

    def befall(self, fight: Fight, source: Creature | None, victim: Creature, times: int = 1) -> None:
        if self.ability:
            damage_ability(fight, victim, self.ability, roll_damage(fight, source, self.dice, times, times))
        elif self.text == "death":
            fight.rules.dying.kill(fight, victim)
        elif self.text != "none":
            impose(fight, None, victim, Imposed(self.text, _AN_HOUR))
        if self.more is not None and not is_dead(victim):
            self.more.befall(fight, source, victim, times)


def _resists(fight: Fight, victim: Creature, dc: int, source: Creature | None, at_stake: str) -> bool:
    return rolls.make(fight, rolls.saving(fight, victim, Save("fortitude", dc), source, at_stake)).success


class Dose(Rule):
    """Poison in the blood. The effect's value is the rounds until its second save."""

    def __init__(self, name: str, dc: int, ailment: Ailment) -> None:
        self.name = name
        self.dc = dc
        self.ailment = ailment

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(self.name)
        if effect is not None and effect.value > 1:
            fight.add_effect(creature, Effect(self.name, value=effect.value - 1))
        else:
            self.time_passes(fight, creature, 1)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        fight.remove_effect(creature, self.name)
        if _is_proof_against_poison(creature):
            return
        fight.emit(events.POISON_TAKES_HOLD, creature)
        if not _resists(fight, creature, self.dc, None, "poison"):
            self.ailment.befall(fight, None, creature)


def _is_proof_against_poison(creature: Creature) -> bool:
    sheet = creature.sheet
    if creature.has("neutralize poison"):
        return True
    return sheet.kind in _UNPOISONABLE or any([d.how == "immune" and d.kind == "poison" for d in sheet.defenses])


class Poison(Rule):
    def __init__(self, words: list[str]) -> None:
        example = "poison bite dc 14 1d6 str then 2d6 str"
        found = re.fullmatch(r"(.*?) ?dc (\d{1,3}) (.+?)(?: then (.+))?", " ".join(words).replace(",", ""))
        if found is None:
            raise InputError(f"it needs a DC and its damage, as in '{example}'.")
        self.attack = str(found[1])
        self.dc = int(found[2])
        self.first = Ailment(found[3], example)
        second = Ailment(found[4] or found[3], example)
        name = f"poisoned: dc {self.dc} or {second.text}"
        names = [name] + [f"{name} (dose {dose})" for dose in range(2, _MAX_DOSES + 1)]
        self.doses = [] if second.text == "none" else [Dose(each, self.dc, second) for each in names]

    def conditions(self) -> dict[str, Rule]:
        return {dose.name: dose for dose in self.doses}

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.success and is_named(strike.attack, self.attack) and (strike.dealt or not strike.attack.damage):
            self._poison(fight, strike.roller, strike.target)

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        # A swarm bites with no roll.
        if harm.strike is None and harm.power is not None and harm.power.name == self.attack:
            self._poison(fight, harm.source, harm.target)

    def _poison(self, fight: Fight, source: Creature | None, victim: Creature) -> None:
        if is_dead(victim) or _is_proof_against_poison(victim):
            return
        fight.emit(APPLIES, "poison")
        for dose in self.doses:
            if not victim.has(dose.name):
                fight.add_effect(victim, Effect(dose.name, value=_A_MINUTE))
                break
        if self.first.text != "none" and not _resists(fight, victim, self.dc, source, "poison"):
            self.first.befall(fight, source, victim)


class AbilityDamage(Rule):
    def __init__(self, words: list[str]) -> None:
        example = "ability damage touch 1d6 str"
        text = " ".join(words).replace(",", "")
        save = re.search(r"\bdc (\d{1,3})", text)
        self.dc = 0 if save is None else int(save[1])
        self.fatal = "fatal" in words
        self.feeds = "feeds" in words
        rest = re.sub(r"\bdc \d{1,3}|\b(?:fatal|feeds)\b", "", text).split()
        self.attack = " ".join(rest[:-2])
        self.ailment = Ailment(" ".join(rest[-2:]), example)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        victim = strike.target
        if strike.success and is_named(strike.attack, self.attack) and not is_dead(victim):
            if not (self.dc and _resists(fight, victim, self.dc, strike.roller, "ability damage")):
                self.ailment.befall(fight, strike.roller, victim, 2 if strike.critical else 1)
                if self.feeds:
                    grant_temporary(fight, strike.roller, 5)
                if self.fatal and not victim.score(self.ailment.ability) and not is_dead(victim):
                    fight.rules.dying.kill(fight, victim)


class Drained(Rule):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        self.before_check(fight, strike)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        roll.add(-roll.roller.get(NEGATIVE_LEVELS), NEGATIVE_LEVELS.name)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.set(NEGATIVE_LEVELS, 0)
        if effect.value and not is_dead(creature):
            shift_hit_points(fight, creature, effect.value)


def drain_energy(fight: Fight, victim: Creature, levels: int) -> bool:
    """Whether it took. The effect's value is the hit points that it has cost."""
    if victim.sheet.kind in UNLIVING or "energy drain" in victim.sheet.unaffected or victim.is_immune(DRAINED):
        fight.emit(events.CANNOT_BE_DRAINED, victim)
        return False
    victim.add(NEGATIVE_LEVELS, levels)
    fight.emit(events.NEGATIVE_LEVELS, victim, victim.get(NEGATIVE_LEVELS))
    before, lost = victim.effect(DRAINED), min(5 * levels, victim.max_hp - 1)
    slain = victim.get(NEGATIVE_LEVELS) >= victim.sheet.level
    fight.add_effect(victim, Effect(DRAINED, value=(0 if slain else lost) + (0 if before is None else before.value)))
    if slain:
        fight.rules.dying.kill(fight, victim)
    elif lost:
        shift_hit_points(fight, victim, -lost)
    return True


class ResistsHealing(Rule):
    """Whoever heals it must first reach the effect's value with a d20 and its caster level. That ends any bleeding."""

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        if temporary or not amount:
            return amount
        healer = creature if fight.active == NOBODY else fight.creatures[fight.active]
        level = max([0, *[power.caster_level for power in healer.sheet.powers]])
        dc = value_of(creature, RESISTS_HEALING)
        if dc > level + 1:
            face = fight.chance.banded(healer.index, _CASTER_LEVEL, 20, (dc - level,))
            fight.emit(events.HEALING_RESISTED, healer, face, level, dc, face + level >= dc)
            if face + level < dc:
                return 0
        fight.remove_effect(creature, "bleeding")
        return amount
