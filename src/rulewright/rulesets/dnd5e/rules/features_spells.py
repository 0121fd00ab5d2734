"""Features that change spells, or give slots back."""

from __future__ import annotations

from typing import Final

from rulewright.engine.chance import MODIFIER
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import SLOTS, SPARES_ALLIES, slot_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Power
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import Feature, class_level

_RECOVERED: Final = declare("{} used", Reset.LONG_REST, Audience.PLAYERS)
_CASTING: Final = declare("casting with {}", Reset.FIGHT, Audience.NOBODY)
_HEALING: Final = _CASTING.of("supreme healing")
_TOP_SLOT: Final = 5


def _spent(creature: Creature, level: int) -> int:
    slots = SLOTS.of(level)
    return sum([tally.start for tally in creature.own_sheet.tallies if tally.name == slots.key]) - creature.get(slots)


def _give_back(fight: Fight, creature: Creature, level: int, count: int, name: str) -> None:
    if count > 0:
        creature.add(SLOTS.of(level), count)
        fight.emit(events.RECOVERS_SLOTS, creature, level, count, name)


class Recovery(Rule):
    """Slots of half its level in all, the highest first, in the day's first short rest at which any are spent."""

    def __init__(self, name: str, role: str, words: list[str]) -> None:
        self.name = name
        self.role = role

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        if rest is not Reset.SHORT_REST or creature.get(_RECOVERED.of(self.name)):
            return
        left = (class_level(creature.own_sheet, self.role) + 1) // 2
        for level in range(_TOP_SLOT, 0, -1):
            count = min(_spent(creature, level), left // level)
            if count > 0:
                left -= count * level
                creature.set(_RECOVERED.of(self.name), 1)
                _give_back(fight, creature, level, count, self.name)


class SculptSpells(Feature):
    def before_power(self, fight: Fight, use: Use) -> None:
        wizard = use.user
        if wizard is not None and SPARES_ALLIES in use.power.tags:
            allies = [each for each in use.targets if each.side == wizard.side and each is not wizard]
            spared = allies[: 1 + slot_of(use.power)]
            if spared:
                use.targets = [each for each in use.targets if each not in spared]
                fight.emit(events.SPELL_SCULPTED, spared)


class SupremeHealing(Feature):
    def before_power(self, fight: Fight, use: Use) -> None:
        if use.user is not None:
            use.user.set(_HEALING, int(use.power.level >= 0 and use.power.heal is not None))

    def on_healing_dice(self, fight: Fight, roller: Creature, count: int, sides: int, total: int) -> int:
        if not roller.get(_HEALING):
            return total
        fight.emit(APPLIES, "supreme healing")
        return count * sides


class ElementalAdept(Rule):
    """`elemental adept fire`: its spells of that type pass resistance, and their 1s count as 2s."""

    def __init__(self, words: list[str]) -> None:
        self.kind = words[0] if words else "fire"
        self.casting = _CASTING.of(self.kind)

    def before_power(self, fight: Fight, use: Use) -> None:
        spell = use.power
        if use.user is not None and spell.level >= 0:
            damage = spell.damage if spell.attack is None else spell.attack.damage
            use.user.set(self.casting, int(any([part.kind == self.kind for part in damage])))

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        creature.set(self.casting, 0)

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        return roller.get(self.casting) > 0

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        if roller.get(self.casting) and 1 in faces:
            fight.emit(APPLIES, "elemental adept, each 1 is a 2")
            for at in range(len(faces)):
                faces[at] = max(2, faces[at])

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        if "spell" in harm.tags:
            harm.defenses = tuple([each for each in harm.defenses if each.how != "resist" or each.kind != self.kind])


class PotentMisses(Feature):
    """A cantrip that misses still deals half its damage."""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if not strike.success and any(
            [each.level == 0 and each.attack is strike.attack for each in strike.roller.sheet.powers]
        ):
            fight.emit(APPLIES, "potent cantrip")
            harm = Harm(strike.target, strike.roller)
            harm.tags = strike.attack.tags
            for damage in strike.attack.damage:
                harm.add(roll_damage(fight, strike.roller, damage) // 2, damage.kind)
            inflict(fight, harm)


class SparesCharges(Rule):
    """`spares charges of wand of web`: a use of that item takes none if a d6 shows 6."""

    def __init__(self, words: list[str]) -> None:
        self.item = " ".join(words)

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        if power.spends == self.item and fight.chance.banded(creature.index, MODIFIER, 6, (6,)) == 6:
            creature.add_count(self.item, power.points)
            fight.emit(APPLIES, "use magic device, no charge is spent")
