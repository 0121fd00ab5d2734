"""Monster traits that change a roll, a blow or a wound."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine import rolls
from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, can_react, is_dead, spend_reaction
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import heal, inflict, roll_damage
from rulewright.engine.effects import SURPRISED
from rulewright.engine.fight import Fight
from rulewright.engine.ground import SUNLIGHT
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage, Save
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.events import APPLIES, STAYS_UP
from rulewright.rulesets.common.rules.traits import dice_after, number_after, trait_of
from rulewright.rulesets.common.rules.wounds import is_bloodied
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.attack_traits import DamageBecomes
from rulewright.rulesets.dnd5e.rules.rest import drain
from rulewright.rulesets.dnd5e.rules.sight import HEARING, SIGHT, is_by_sight, sees
from rulewright.rulesets.dnd5e.rules.trait_words import TraitWords

PARRY: Final = Topic("parry", "Parry the blow?")
_RELENTLESS_USED: Final = declare("relentless used", Reset.SHORT_REST, Audience.PLAYERS)


class MagicWeapons(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        if harm.strike is not None:
            harm.tags = harm.tags | {"magic"}


class Relentless(Rule):
    def __init__(self, words: list[str]) -> None:
        self.most = number_after(words, "relentless 7")

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        creature = harm.target
        if harm.amount <= self.most and not creature.get(_RELENTLESS_USED):
            creature.set(_RELENTLESS_USED, 1)
            fight.rules.wounds.set_vitality(creature, 1)
            fight.emit(STAYS_UP, creature, "relentless")


class SunlightSensitivity(Rule):
    """With `checks` or `saves` after its name, it hinders all of those too."""

    def __init__(self, words: list[str]) -> None:
        self.rolls = [word.removesuffix("s") for word in words]

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if fight.get(SUNLIGHT):
            strike.disadvantage(SUNLIGHT.name)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if fight.get(SUNLIGHT) and (roll.kind in self.rolls or (roll.skill == "perception" and is_by_sight(roll))):
            roll.disadvantage(SUNLIGHT.name)


class Swarm(Rule):
    """Its lower damage is half the dice, unless `damage becomes` says otherwise."""

    def __init__(self, words: list[str]) -> None:
        pass

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        fight.emit(events.SWARM_GAINS_NOTHING, creature)
        return 0

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        damage = strike.attack.damage
        if damage and is_bloodied(strike.roller) and trait_of(strike.roller, DamageBecomes) is None:
            first = damage[0]
            thinned = Damage((first.count + 1) // 2, first.sides, first.plus, first.kind)
            strike.attack = replace(strike.attack, damage=(thinned, *damage[1:]))


class SurpriseAttack(Rule):
    def __init__(self, words: list[str]) -> None:
        self.count, self.sides = dice_after(words or ["2d6"], "surprise attack 2d6")

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if strike.target.has(SURPRISED) and strike.attack.damage:
            fight.emit(APPLIES, "surprise attack")
            strike.add_damage(Damage(self.count, self.sides, 0, strike.attack.damage[0].kind, True))


class KeenSenses(Rule):
    """`keen hearing and smell`."""

    def __init__(self, words: list[str]) -> None:
        self.senses = frozenset(words)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.skill == "perception" and (roll.at_stake not in (SIGHT, HEARING) or roll.at_stake in self.senses):
            roll.advantage("keen senses")


class Steady(Rule):
    """`steady against charmed frightened`: advantage on saves against those conditions or types of damage."""

    def __init__(self, words: list[str]) -> None:
        self.against = frozenset(words)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind != "save":
            return
        if roll.at_stake in self.against:
            roll.advantage(f"steady against being {roll.at_stake}")
        elif roll.power is not None and any([damage.kind in self.against for damage in roll.power.damage]):
            roll.advantage("steady")


class Parry(Rule):
    reads_margin: bool = True

    def __init__(self, words: list[str]) -> None:
        self.bonus = number_after(words, "parry reaction 2", 2)

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        creature = strike.target
        if not strike.melee or strike.natural >= strike.threat or strike.certain or strike.margin >= self.bonus:
            return
        if can_react(creature) and sees(fight, creature, strike.roller) and fight.offer(creature, PARRY, True):
            spend_reaction(creature)
            strike.success = False
            fight.emit(events.PARRIES, creature, strike.dc + self.bonus)


class Retaliation(Rule):
    """`harmful body 1d10 fire`: hurts whoever hits it in melee from within 5 ft."""

    def __init__(self, words: list[str]) -> None:
        parts = TraitWords(words, "harmful body 1d10 fire")
        if not parts.count:
            raise InputError("it needs dice, as in 'harmful body 1d10 fire'.")
        self.damage = Damage(parts.count, parts.sides, 0, parts.kind)

    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.success and strike.melee and fight.space.distance(strike.roller, strike.target) <= 5:
            fight.emit(events.HURT_BY_TOUCH, strike.roller, strike.target)
            harm = Harm(strike.roller, strike.target)
            harm.add(roll_damage(fight, None, self.damage), self.damage.kind)
            inflict(fight, harm)


class Absorption(Rule):
    """`absorbs lightning`: that damage heals it instead."""

    def __init__(self, words: list[str]) -> None:
        self.kinds = frozenset(words)

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        for portion in harm.portions:
            if portion.kind in self.kinds and portion.amount > 0:
                fight.emit(events.ABSORBS, harm.target, portion.kind)
                heal(fight, harm.target, portion.amount)
                portion.amount = 0


class LifeDrain(Rule):
    """`life drain dc 13`, for the attack of that name. With no DC there is no save."""

    def __init__(self, words: list[str]) -> None:
        self.words = TraitWords(words, "life drain dc 13 with slam")

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        target, dc = strike.target, self.words.dc
        if not strike.dealt or is_dead(target) or strike.attack.name.lower() != (self.words.weapon or "life drain"):
            return
        if dc and rolls.make(fight, rolls.saving(fight, target, Save("con", dc), strike.roller, "drained")).success:
            return
        drain(fight, target, strike.dealt)
