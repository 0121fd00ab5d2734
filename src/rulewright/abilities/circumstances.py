"""What `when` and `unless` may ask about the fight, an attack, a roll, damage or a spell."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final

from rulewright.abilities.conditions import Condition
from rulewright.abilities.formulas import MAX_NUMBER, Constant
from rulewright.abilities.moment import Has, Moment
from rulewright.abilities.phrase import Given, Needs
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import SURPRISED
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DIM_LIGHT, SUNLIGHT
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import Attack

_METAL: Final = (
    *("sword", "axe", "dagger", "knife", "mace", "hammer", "maul", "flail", "morningstar", "pick", "scimitar"),
    *("rapier", "blade", "spear", "pike", "glaive", "halberd", "lance", "trident", "javelin", "sickle", "falchion"),
)
"""Weapons that are of metal unless they are tagged `wood`."""
_WHOLE: Final = frozenset(("light", "good", "evil", "magic", "spell", "wood", "epic", "natural"))
"""These are no part of a longer word: a lightning lash is not light."""
_ATTACKS_KEPT: Final = 8
ANYTHING: Final = "anything"


class FromRound(Condition):
    phrase: ClassVar[str] = "round <number> or later"
    says: ClassVar[str] = "it is round {number} or later"

    def holds(self, now: Moment) -> bool:
        return now.fight.round >= self.given.number.value(now)

    def declare(self, needs: Needs) -> None:
        last = self.given.number
        needs.last_round = max(needs.last_round, last.number if isinstance(last, Constant) else MAX_NUMBER)


class ToRound(FromRound):
    phrase: ClassVar[str] = "round <number> or earlier"
    says: ClassVar[str] = "it is round {number} or earlier"

    def holds(self, now: Moment) -> bool:
        return now.fight.round <= self.given.number.value(now)


class InSunlight(Condition):
    phrase: ClassVar[str] = "in sunlight"
    says: ClassVar[str] = "the fight is in sunlight"

    def holds(self, now: Moment) -> bool:
        return now.fight.get(SUNLIGHT) > 0


class InDimLight(Condition):
    phrase: ClassVar[str] = "the light is dim"
    says: ClassVar[str] = "the light is dim"

    def holds(self, now: Moment) -> bool:
        return now.fight.get(DIM_LIGHT) > 0


class AboutAttack(Condition):
    needs: ClassVar[Has] = Has.STRIKE

    def holds(self, now: Moment) -> bool:
        strike = now.strike
        return strike is not None and self.test(now.fight, strike)

    @abstractmethod
    def test(self, fight: Fight, strike: Strike) -> bool:
        raise NotImplementedError


class Melee(AboutAttack):
    phrase: ClassVar[str] = "melee"
    says: ClassVar[str] = "the attack is in melee"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return strike.melee


class Ranged(AboutAttack):
    phrase: ClassVar[str] = "ranged"
    says: ClassVar[str] = "the attack is ranged"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return not strike.melee


class PointBlank(AboutAttack):
    """Where nobody has a place, one who shoots is taken to keep its distance."""

    phrase: ClassVar[str] = "at close quarters"
    says: ClassVar[str] = "the attack is from within 5 ft"

    def test(self, fight: Fight, strike: Strike) -> bool:
        near = fight.space.distance(strike.roller, strike.target) <= 5
        return near and (strike.melee or fight.space.hemmed_in(fight, strike.target))


class Flanking(AboutAttack):
    phrase: ClassVar[str] = "flanking"
    says: ClassVar[str] = "the attacker flanks the target"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return fight.space.flanks(fight, strike.roller, strike.target)

    def declare(self, needs: Needs) -> None:
        needs.flanking = True


def _is_active(fight: Fight, creature: Creature) -> bool:
    """Surprise costs a creature its turn, but does not incapacitate it."""
    if creature.able or not creature.standing:
        return creature.able
    for effect in creature.effects:
        condition = fight.rules.conditions.get(effect.name)
        if effect.name != SURPRISED and condition is not None and condition.incapacitates:
            return False
    return True


def ally_beside(fight: Fight, strike: Strike) -> bool:
    attacker = strike.roller
    for ally in fight.creatures:
        if ally.side == attacker.side and ally is not attacker and _is_active(fight, ally):
            if fight.space.distance(ally, strike.target) <= 5:
                return True
    return False


class AllyBeside(AboutAttack):
    phrase: ClassVar[str] = "an ally is beside the target"
    says: ClassVar[str] = "an ally of the attacker is beside the target"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return ally_beside(fight, strike)


def is_weapon(attack: Attack, word: str) -> bool:
    name = attack.name.lower()
    is_named = word.removesuffix("s") in name and (word not in _WHOLE or word in name.split())
    if is_named or word in attack.tags or word == ANYTHING:
        return True
    if word in ("printed", "melee"):
        return not (attack.ability if word == "printed" else attack.normal_range)
    return word == "metal" and "wood" not in attack.tags and any([each in name for each in _METAL])


class WeaponIs(AboutAttack):
    phrase: ClassVar[str] = "the weapon is <weapons>"
    says: ClassVar[str] = "the weapon is {weapons}"

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.known: list[tuple[Attack, bool]] = []

    def test(self, fight: Fight, strike: Strike) -> bool:
        for attack, verdict in self.known:
            if attack is strike.attack:
                return verdict
        verdict = any([is_weapon(strike.attack, word) for word in self.given.words])
        self.known = [(strike.attack, verdict), *self.known[:_ATTACKS_KEPT]]
        return verdict

    def declare(self, needs: Needs) -> None:
        needs.words += self.given.words


class AttackUses(AboutAttack):
    """A printed attack is taken to use Strength in melee, and Dexterity at range."""

    phrase: ClassVar[str] = "the attack uses <score>"
    says: ClassVar[str] = "the attack uses {score}"

    def test(self, fight: Fight, strike: Strike) -> bool:
        usual = "" if "spell" in strike.attack.tags else "str" if strike.melee else "dex"
        return (strike.attack.ability or usual) == self.given.word


class OffGuard(AboutAttack):
    phrase: ClassVar[str] = "off guard"
    says: ClassVar[str] = "the target is caught off guard"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return strike.off_guard


class OpportunityAttack(AboutAttack):
    phrase: ClassVar[str] = "an opportunity attack"
    says: ClassVar[str] = "it is an opportunity attack"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return strike.occasion == "opportunity"


class CriticalHit(AboutAttack):
    phrase: ClassVar[str] = "a critical hit"
    needs: ClassVar[Has] = Has.VERDICT
    says: ClassVar[str] = "it is a critical hit"

    def test(self, fight: Fight, strike: Strike) -> bool:
        return strike.critical > 0


class AboutRoll(Condition):
    needs: ClassVar[Has] = Has.RESULT

    def holds(self, now: Moment) -> bool:
        return now.roll is not None and self.test(now, now.roll)

    @abstractmethod
    def test(self, now: Moment, roll: Roll) -> bool:
        raise NotImplementedError


class AbilityIs(AboutRoll):
    phrase: ClassVar[str] = "the ability is <abilities>"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "the ability is {abilities}"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.ability in self.given.words


class SkillIs(AboutRoll):
    phrase: ClassVar[str] = "the skill is <skills>"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "the skill is {skills}"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.skill in self.given.words


class Trained(AboutRoll):
    """A total that is printed has its training in it."""

    phrase: ClassVar[str] = "trained in the skill"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "the roller is trained in the skill"

    def test(self, now: Moment, roll: Roll) -> bool:
        sheet = roll.roller.sheet
        if roll.skill == "initiative":
            return sheet.initiative is not None
        return roll.skill in sheet.proficient or roll.skill in sheet.skills


class AgainstMagic(AboutRoll):
    phrase: ClassVar[str] = "against magic"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "it is against magic"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.magical


class AgainstCondition(AboutRoll):
    phrase: ClassVar[str] = "against being <conditions>"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "it is against being {conditions}"

    def test(self, now: Moment, roll: Roll) -> bool:
        kinds, power = self.given.words, roll.power
        return roll.at_stake in kinds or (power is not None and any([each.kind in kinds for each in power.damage]))


class AgainstDamage(AgainstCondition):
    phrase: ClassVar[str] = "against <damage types> damage"
    needs: ClassVar[Has] = Has.TEST
    says: ClassVar[str] = "it is against {damage types} damage"


class WithAdvantage(AboutRoll):
    phrase: ClassVar[str] = "with advantage"
    says: ClassVar[str] = "the roll has advantage"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.edge > 0


class WithDisadvantage(AboutRoll):
    phrase: ClassVar[str] = "with disadvantage"
    says: ClassVar[str] = "the roll has disadvantage"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.edge < 0


class Natural(AboutRoll):
    phrase: ClassVar[str] = "natural <face>"
    says: ClassVar[str] = "the die shows {face}"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.natural == self.given.number.value(now)


class NaturalOrMore(AboutRoll):
    phrase: ClassVar[str] = "natural <face> or more"
    says: ClassVar[str] = "the die shows {face} or more"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.natural >= self.given.number.value(now)


class Succeeds(AboutRoll):
    """A roll that is only ranked against others neither succeeds nor fails."""

    phrase: ClassVar[str] = "succeeds"
    says: ClassVar[str] = "the roll succeeds"

    def test(self, now: Moment, roll: Roll) -> bool:
        return roll.success and not roll.ranked


class Fails(AboutRoll):
    phrase: ClassVar[str] = "fails"
    says: ClassVar[str] = "the roll fails"

    def test(self, now: Moment, roll: Roll) -> bool:
        return not (roll.success or roll.ranked)


class SucceedsBy(Succeeds):
    phrase: ClassVar[str] = "succeeds by <number>"
    says: ClassVar[str] = "it succeeds by {number}"

    def test(self, now: Moment, roll: Roll) -> bool:
        least = self.given.number.value(now)
        return super().test(now, roll) and (not least or roll.margin >= least)

    def declare(self, needs: Needs) -> None:
        needs.margin = True


class FailsBy(Fails):
    phrase: ClassVar[str] = "fails by <number>"
    says: ClassVar[str] = "it fails by {number}"

    def test(self, now: Moment, roll: Roll) -> bool:
        least = self.given.number.value(now)
        return super().test(now, roll) and (not least or -roll.margin >= least)

    def declare(self, needs: Needs) -> None:
        needs.margin = True


class AboutDamage(Condition):
    needs: ClassVar[Has] = Has.HARM

    def holds(self, now: Moment) -> bool:
        return now.harm is not None and self.test(now, now.harm)

    @abstractmethod
    def test(self, now: Moment, harm: Harm) -> bool:
        raise NotImplementedError


def _size(harm: Harm) -> int:
    """Before it lands, resistances are not counted yet."""
    return harm.amount or harm.total()


class DamageOrMore(AboutDamage):
    phrase: ClassVar[str] = "damage is <number> or more"
    says: ClassVar[str] = "it deals {number} or more"

    def test(self, now: Moment, harm: Harm) -> bool:
        return _size(harm) >= self.given.number.value(now)


class DamageOrLess(AboutDamage):
    phrase: ClassVar[str] = "damage is <number> or less"
    says: ClassVar[str] = "it deals {number} or less"

    def test(self, now: Moment, harm: Harm) -> bool:
        return _size(harm) <= self.given.number.value(now)


class DamageIsHalf(AboutDamage):
    phrase: ClassVar[str] = "damage is half of maximum hit points"
    says: ClassVar[str] = "it deals half of the target's maximum hit points or more"

    def test(self, now: Moment, harm: Harm) -> bool:
        return 2 * _size(harm) >= harm.target.max_hp


class DamageIs(AboutDamage):
    phrase: ClassVar[str] = "damage is <damage types>"
    says: ClassVar[str] = "the damage is {damage types}"

    def test(self, now: Moment, harm: Harm) -> bool:
        return harm.includes(frozenset(self.given.words))


class FromAttack(AboutDamage):
    phrase: ClassVar[str] = "from an attack"
    says: ClassVar[str] = "it comes from an attack"

    def test(self, now: Moment, harm: Harm) -> bool:
        return harm.strike is not None


class FromCritical(AboutDamage):
    phrase: ClassVar[str] = "from a critical hit"
    says: ClassVar[str] = "it comes from a critical hit"

    def test(self, now: Moment, harm: Harm) -> bool:
        return harm.critical


class FromMagic(AboutDamage):
    phrase: ClassVar[str] = "from magic"
    says: ClassVar[str] = "it comes from a spell or a magic weapon"

    def test(self, now: Moment, harm: Harm) -> bool:
        return "magic" in harm.tags


class AfterSuccessfulSave(AboutDamage):
    phrase: ClassVar[str] = "after a successful save"
    says: ClassVar[str] = "the save against it succeeded"

    def test(self, now: Moment, harm: Harm) -> bool:
        return harm.save is not None and harm.save.success


class AfterSave(AboutDamage):
    phrase: ClassVar[str] = "after a <score> save"
    says: ClassVar[str] = "a {score} save could halve it"

    def test(self, now: Moment, harm: Harm) -> bool:
        return harm.save is not None and harm.save.ability == self.given.word


class SpellIs(Condition):
    phrase: ClassVar[str] = "the spell is <names>"
    needs: ClassVar[Has] = Has.SPELL
    says: ClassVar[str] = "the spell is {names}"

    def holds(self, now: Moment) -> bool:
        power, words = now.power, self.given.words
        if power is None:
            return False
        if "harmful" in words and not power.helpful:
            return True
        if "healing" in words and power.heal is not None and not power.temporary:
            return True
        for part in power.damage if power.attack is None else power.attack.damage:
            if part.kind in words:
                return True
        return power.name.lower() in words or not power.tags.isdisjoint(words)

    def declare(self, needs: Needs) -> None:
        needs.words += self.given.words


class SpellIsFor(Condition):
    phrase: ClassVar[str] = "the spell is for <who> alone"
    needs: ClassVar[Has] = Has.SPELL
    says: ClassVar[str] = "the spell is aimed at {who} alone"

    def holds(self, now: Moment) -> bool:
        use, one = now.use, now.creature(self.given.who)
        if use is None or use.power.shape or not use.targets:
            return False
        return all([each is one for each in use.targets])
