"""What `when` and `unless` may ask about a creature, and how conditions are joined."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final

from rulewright.abilities.formulas import Constant, Formula
from rulewright.abilities.moment import Has, Moment
from rulewright.abilities.phrase import Given, Needs, Phrase, name_of
from rulewright.engine.creature import PARTY, Creature, Status
from rulewright.engine.effects import NOBODY, UNCONSCIOUS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DARKNESS, IN_DARKNESS
from rulewright.engine.sheet import SIZES, Sheet


class Condition(Phrase):
    @abstractmethod
    def holds(self, now: Moment) -> bool:
        raise NotImplementedError

    def fits(self, sheet: Sheet) -> bool:
        """For one that asks only about a sheet."""
        return True

    def describe(self, itself: str) -> str:
        given = self.given
        return (given.says or "{it} " + given.text).replace("{it}", name_of(given.role, itself))


class Not(Condition):
    def __init__(self, other: Condition) -> None:
        super().__init__(other.given)
        self.other = other

    def holds(self, now: Moment) -> bool:
        return not self.other.holds(now)

    def fits(self, sheet: Sheet) -> bool:
        return not self.other.fits(sheet)

    def describe(self, itself: str) -> str:
        text = self.other.describe(itself)
        return text.replace(" is ", " is not ", 1) if " is " in text else f"it is not so that {text}"


class AnyOf(Condition):
    def __init__(self, others: list[Condition]) -> None:
        super().__init__(Given())
        self.others = others

    def holds(self, now: Moment) -> bool:
        for other in self.others:
            if other.holds(now):
                return True
        return False

    def fits(self, sheet: Sheet) -> bool:
        return any([other.fits(sheet) for other in self.others])

    def describe(self, itself: str) -> str:
        return " or ".join([other.describe(itself) for other in self.others])


class AllOf(Condition):
    def __init__(self, others: list[Condition]) -> None:
        super().__init__(Given())
        self.others = others

    def holds(self, now: Moment) -> bool:
        for other in self.others:
            if not other.holds(now):
                return False
        return True

    def fits(self, sheet: Sheet) -> bool:
        return all([other.fits(sheet) for other in self.others])

    def describe(self, itself: str) -> str:
        """As the end of a sentence."""
        wanted = [each for each in self.others if not isinstance(each, Not)]
        either = ["either " if isinstance(each, AnyOf) and len(wanted) > 1 else "" for each in wanted]
        when = " and ".join([either[at] + each.describe(itself) for at, each in enumerate(wanted)])
        unless = " or ".join([each.other.describe(itself) for each in self.others if isinstance(each, Not)])
        return (f", if {when}" if when else "") + (f", unless {unless}" if unless else "")


ALWAYS: Final = AllOf([])


class Some(Condition):
    """`some foe is invisible`: of those that stand, on the user's side or the other."""

    def __init__(self, of_allies: bool, other: Condition) -> None:
        super().__init__(Given())
        self.of_allies = of_allies
        self.other = other

    def holds(self, now: Moment) -> bool:
        about = now.twin()
        about.run = now.run
        for creature in now.fight.creatures:
            about.it = creature
            if creature.standing and (creature.side == now.user.side) == self.of_allies and self.other.holds(about):
                return True
        return False

    def describe(self, itself: str) -> str:
        return self.other.describe("some ally" if self.of_allies else "some foe")


class Comparison(Condition):
    """`orders` holds those of -1, 0 and 1 that will do: the left is less, the same, or more."""

    def __init__(self, given: Given, left: Formula, orders: tuple[int, ...], right: Formula) -> None:
        super().__init__(given)
        self.left = left
        self.orders = orders
        self.right = right

    def holds(self, now: Moment) -> bool:
        left, right = self.left.value(now), self.right.value(now)
        return int(left > right) - int(left < right) in self.orders


def _is_among(word: str, words: list[str]) -> bool:
    """Compiled, this is several times as fast as `in`."""
    for each in words:
        if each == word:
            return True
    return False


class AboutCreature(Condition):
    def holds(self, now: Moment) -> bool:
        it = now.creature(self.given.role)
        return it is not None and self.test(now, it)

    @abstractmethod
    def test(self, now: Moment, it: Creature) -> bool:
        raise NotImplementedError

    def declare(self, needs: Needs) -> None:
        needs.words += [*self.given.words, self.given.word]


class AboutSheet(AboutCreature):
    needs: ClassVar[Has] = Has.SHEET

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.last: Sheet | None = None
        self.verdict = False

    def test(self, now: Moment, it: Creature) -> bool:
        if it.sheet is not self.last:
            self.last, self.verdict = it.sheet, self.fits(it.sheet)
        return self.verdict


class IsCharacter(AboutSheet):
    phrase: ClassVar[str] = "is a character"

    def fits(self, sheet: Sheet) -> bool:
        return sheet.character


class IsMonster(AboutSheet):
    phrase: ClassVar[str] = "is a monster"

    def fits(self, sheet: Sheet) -> bool:
        return not sheet.character


class HasTrait(AboutSheet):
    phrase: ClassVar[str] = "has the trait <traits>"

    def fits(self, sheet: Sheet) -> bool:
        for trait in sheet.traits:
            for word in self.given.words:
                if trait == word or (trait.startswith(word) and trait.startswith(word + " ")):
                    return True
        return len(sheet.facts) > 0 and any([sheet.facts.get(word, 0) > 0 for word in self.given.words])

    def declare(self, needs: Needs) -> None:
        super().declare(needs)
        needs.traits += self.given.words


class IsOfType(AboutSheet):
    phrase: ClassVar[str] = "is of type <creature types>"

    def fits(self, sheet: Sheet) -> bool:
        return _is_among(sheet.kind or "humanoid", self.given.words)


class IsOfKind(AboutSheet):
    """A creature type, or a people that a humanoid has in its name."""

    phrase: ClassVar[str] = "is of kind <names>"

    def fits(self, sheet: Sheet) -> bool:
        kind = sheet.kind or "humanoid"
        if _is_among(kind, self.given.words):
            return True
        if kind != "humanoid":
            return False
        return any([_is_among(word, self.given.words) for word in sheet.name.lower().replace("-", " ").split()])


class IsOfClass(AboutSheet):
    phrase: ClassVar[str] = "is of class <classes>"

    def fits(self, sheet: Sheet) -> bool:
        return any([name in self.given.words for name in sheet.role.replace("/", " ").split()])


class ByLevel(AboutSheet):
    def test(self, now: Moment, it: Creature) -> bool:
        return self.suits(it.sheet.level, self.given.number.value(now))

    def fits(self, sheet: Sheet) -> bool:
        level = self.given.number
        return isinstance(level, Constant) and self.suits(sheet.level, level.number)

    @abstractmethod
    def suits(self, level: int, limit: int) -> bool:
        raise NotImplementedError


class IsLevelOrHigher(ByLevel):
    phrase: ClassVar[str] = "is level <number> or higher"

    def suits(self, level: int, limit: int) -> bool:
        return level >= limit


class IsLevelOrLower(ByLevel):
    phrase: ClassVar[str] = "is level <number> or lower"

    def suits(self, level: int, limit: int) -> bool:
        return level <= limit


class IsLarger(AboutSheet):
    phrase: ClassVar[str] = "is <size> or larger"

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.size = SIZES.index(given.word)

    def fits(self, sheet: Sheet) -> bool:
        return sheet.size >= self.size


class IsSmaller(IsLarger):
    phrase: ClassVar[str] = "is <size> or smaller"

    def fits(self, sheet: Sheet) -> bool:
        return sheet.size <= self.size


class IsInParty(AboutCreature):
    phrase: ClassVar[str] = "is in the party"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.own_side == PARTY


class IsFoe(AboutCreature):
    phrase: ClassVar[str] = "is a foe"
    says: ClassVar[str] = "{it} is a foe of the user"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.side != now.user.side


class IsFirstTarget(AboutCreature):
    phrase: ClassVar[str] = "is the first target"

    def test(self, now: Moment, it: Creature) -> bool:
        return now.run is not None and len(now.run.aims) > 0 and now.run.aims[0] is it


class CastsSpells(AboutSheet):
    phrase: ClassVar[str] = "casts spells"

    def fits(self, sheet: Sheet) -> bool:
        return any([power.level >= 0 for power in sheet.powers])


class HoldsWeapon(AboutSheet):
    phrase: ClassVar[str] = "holds a weapon"

    def fits(self, sheet: Sheet) -> bool:
        attacks = [attack for routine in sheet.routines[:1] for attack in routine.attacks if attack.damage]
        return any([not (each.touch or "natural" in each.tags or "unarmed" in each.tags) for each in attacks])


class IsUnhurt(AboutCreature):
    phrase: ClassVar[str] = "is unhurt"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.hp >= it.max_hp


class IsBloodied(AboutCreature):
    phrase: ClassVar[str] = "is bloodied"

    def test(self, now: Moment, it: Creature) -> bool:
        return 2 * it.hp <= it.max_hp


class IsDown(AboutCreature):
    phrase: ClassVar[str] = "is down"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.status is not Status.UP


class IsImmune(AboutCreature):
    phrase: ClassVar[str] = "is immune to being <conditions>"

    def test(self, now: Moment, it: Creature) -> bool:
        return any([it.is_immune(name) for name in self.given.words])


class CanFly(AboutSheet):
    phrase: ClassVar[str] = "can fly"

    def fits(self, sheet: Sheet) -> bool:
        return sheet.fly > 0


class CanAct(AboutCreature):
    phrase: ClassVar[str] = "can act"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.able


class IsTakingItsTurn(AboutCreature):
    phrase: ClassVar[str] = "is taking its turn"

    def test(self, now: Moment, it: Creature) -> bool:
        return now.fight.active == it.index


class HasAttacked(AboutCreature):
    phrase: ClassVar[str] = "has attacked this turn"

    def test(self, now: Moment, it: Creature) -> bool:
        return now.fight.active in (it.index, NOBODY) and it.target != NOBODY


class HasFewHitPoints(AboutCreature):
    phrase: ClassVar[str] = "has <number> hit points or fewer"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.hp <= self.given.number.value(now)


class HasLowScore(AboutCreature):
    phrase: ClassVar[str] = "has <number> <score> [or less]"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.score(self.given.word) <= self.given.number.value(now)


class HasMoved(AboutCreature):
    phrase: ClassVar[str] = "has moved <number> feet|ft"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.moved >= self.given.number.value(now)


class HasTally(AboutCreature):
    phrase: ClassVar[str] = "has at least <number> <tally>"

    def test(self, now: Moment, it: Creature) -> bool:
        return it.count(self.given.word) >= self.given.number.value(now)


def took_marker(kinds: frozenset[str]) -> str:
    return f"_took {' or '.join(sorted(kinds))}"


class TookDamage(AboutCreature):
    phrase: ClassVar[str] = "took [<damage types>] damage since its last turn"

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.marker = took_marker(frozenset(given.words))

    def test(self, now: Moment, it: Creature) -> bool:
        return it.has(self.marker)

    def declare(self, needs: Needs) -> None:
        needs.damage_since.append(frozenset(self.given.words))


class HasFoeNear(AboutCreature):
    phrase: ClassVar[str] = "has a foe within <number> ft|feet"

    def test(self, now: Moment, it: Creature) -> bool:
        feet = self.given.number.value(now)
        return any([foe.standing and now.fight.space.distance(it, foe) <= feet for foe in now.fight.opposing(it)])


class HasAllyNear(AboutCreature):
    phrase: ClassVar[str] = "has an ally within <number> ft|feet"

    def test(self, now: Moment, it: Creature) -> bool:
        feet, allies = self.given.number.value(now), now.fight.side(it.side)
        return any([each is not it and each.able and now.fight.space.distance(it, each) <= feet for each in allies])


class StandsInTheDark(AboutCreature):
    phrase: ClassVar[str] = "stands|stand in the dark"

    def test(self, now: Moment, it: Creature) -> bool:
        return _is_unlit(now.fight, it)


class AboutTwo(AboutCreature):
    def test(self, now: Moment, it: Creature) -> bool:
        other = now.creature(self.given.who)
        return other is not None and self.between(now, it, other)

    @abstractmethod
    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        raise NotImplementedError


class Sees(AboutTwo):
    phrase: ClassVar[str] = "sees|see <who>"

    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        return sees(now.fight, it, other)


class IsWithin(AboutTwo):
    phrase: ClassVar[str] = "is within <number> ft|feet of <who>"

    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        return now.fight.space.distance(it, other) <= self.given.number.value(now)


class IsHeldBy(AboutTwo):
    phrase: ClassVar[str] = "is held by <who>"

    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        return any([effect.source == other.index and is_hold(now.fight, effect.name) for effect in it.effects])


class IsUnder(AboutTwo):
    phrase: ClassVar[str] = "is <condition> by <who>"

    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        return it.effect_from(self.given.word, other.index) is not None


class IsRole(AboutTwo):
    phrase: ClassVar[str] = "is <who>"

    def between(self, now: Moment, it: Creature, other: Creature) -> bool:
        return it is other


class Is(AboutCreature):
    phrase: ClassVar[str] = "is <conditions>"

    def test(self, now: Moment, it: Creature) -> bool:
        for effect in it.effects:
            if _is_among(effect.name, self.given.words):
                return True
        return False


def is_hold(fight: Fight, name: str) -> bool:
    rule = fight.rules.conditions.get(name)
    return name in ("grappled", "held", "pinned") or (rule is not None and rule.is_hold)


def _is_unlit(fight: Fight, creature: Creature) -> bool:
    return creature.has(IN_DARKNESS) or fight.get(DARKNESS) > 0


def sees(fight: Fight, looker: Creature, seen: Creature) -> bool:
    """By the edition's own rule of sight, where it has one."""
    if looker is seen:
        return True
    if fight.space.is_map and not fight.space.in_range(looker, looker.place, seen, 10_000):
        return False
    judged = False
    for rule in looker.hooks.sees:
        verdict = rule.sees(fight, looker, seen)
        if verdict is not None and not verdict:
            return False
        judged = judged or verdict is not None
    if judged:
        return True
    if any([looker.has(name) for name in ("blinded", "asleep", "petrified", UNCONSCIOUS)]):
        return False
    if seen.has("invisible") or seen.has("hidden"):
        return False
    # Monsters are at home in the dark.
    return not (_is_unlit(fight, seen) and looker.sheet.character)
