"""Paying for a spell: as prepared, with other slots, or with the caster's own body."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.chance import HEALING
from rulewright.engine.chooser import Question, Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status, is_dead
from rulewright.engine.d20 import Roll
from rulewright.engine.damage import heal, inflict, roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import SLOTS
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage, Ends, Power
from rulewright.engine.slots import Casting
from rulewright.engine.use import Special, Use
from rulewright.errors import InputError
from rulewright.rulesets.adnd.rules.tables import wisdom_save
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.energy_drain import survives_raising
from rulewright.rulesets.revised1e.rules.tables import OPPOSED_SCHOOLS
from rulewright.rulesets.revised1e.rules.weapons import ARCANE
from rulewright.rulesets.revised1e.rules.wounds import BodyAndSkill, most_body

_MIND: Final = frozenset(("enchantment", "illusion", "mind"))
SINGLE_CLASS_DOUBLE: Final = "revised1e.cleric.double-prepare-single"
DMG_RESEARCH: Final = "revised1e.spell.research-dmg"
MEMORIZED: Final = "memorized"
"""The tag of a spell whose caster keeps a list of what is prepared."""
OWN_SCHOOL: Final = "own school"
SURVIVAL: Final = "survival roll"
"""The tag of a spell that brings back only one who survives it."""
STUDY_MINUTES: Final = 15
"""To regain a spell, for each of its levels."""
EXTRA_SPELL: Final = declare("specialist's spell", Reset.BY_SHEET, Audience.PLAYERS)
_WILLING: Final = declare("will overcast", Reset.FIGHT, Audience.NOBODY)
"""1 to overcast when nothing else can pay, and 2 to read from the book."""
_OVERCAST: Final = "_overcast"

_AS_PREPARED: Final = "as prepared"
_ONE_SLOT: Final = "one slot"
_TWO_SLOTS: Final = "two slots"
_HIGHER_SLOT: Final = "a higher slot"
_OVERCASTING: Final = "overcasting"

_PAYMENT: Final = Topic("spell-payment", "The spell is not prepared. What pays for it?")
_GIVE_UP: Final = Topic("spell-given-up", "Which prepared spell goes with the slot?")
SPELL_KEPT: Final = Topic("spell-kept", "Which spell is proof against loss?")
_RISK: Final = Topic("overcast", "Be ready to overcast this round?")


PREPARED: Final = declare("{} prepared", Reset.BY_SHEET, Audience.PLAYERS)


def allotment(creature: Creature, tally: str) -> int:
    for each in creature.sheet.tallies:
        if each.name == tally:
            return each.start
    return 0


def takes_slots(power: Power) -> bool:
    return power.level > 0 and (power.spends == SLOTS.of(power.level).key or power.spends.endswith(" slots"))


def _next_up(power: Power) -> str:
    if power.spends == SLOTS.of(power.level).key:
        return SLOTS.of(power.level + 1).key
    return power.spends.replace(str(power.level), str(power.level + 1), 1)


def _is_prepared(creature: Creature, power: Power) -> bool:
    if not creature.count(power.spends):
        return False
    return creature.get(PREPARED.of(power.name)) > 0 or MEMORIZED not in power.tags


def _payments(creature: Creature, power: Power) -> list[str]:
    """Short of overcasting."""
    return [_AS_PREPARED] if _is_prepared(creature, power) else _in_place_of_preparing(creature, power)


def _in_place_of_preparing(creature: Creature, power: Power) -> list[str]:
    if ARCANE not in power.tags:
        return []
    left = creature.count(power.spends)
    ways = []
    if not left and OWN_SCHOOL in power.tags and creature.get(EXTRA_SPELL) and allotment(creature, _next_up(power)):
        ways.append(EXTRA_SPELL.name)
    if left and (power.level == 1 or allotment(creature, power.spends) == 1):
        ways.append(_ONE_SLOT)
    elif left > 1:
        ways.append(_TWO_SLOTS)
    if creature.count(_next_up(power)):
        ways.append(_HIGHER_SLOT)
    return ways


def _can_overcast(creature: Creature, power: Power) -> bool:
    """A priest only with a spell that was prepared today."""
    if ARCANE in power.tags or MEMORIZED not in power.tags:
        return True
    return creature.get(PREPARED.of(power.name)) > 0 or creature.has(f"{power.name} cast")


def _give_up(fight: Fight, creature: Creature, slots: str, count: int) -> None:
    """Spends slots, and loses the prepared spells that the rest have no room for."""
    creature.add_count(slots, -count)
    while True:
        held = [p.name for p in creature.sheet.powers if p.spends == slots and creature.get(PREPARED.of(p.name))]
        if sum([creature.get(PREPARED.of(name)) for name in held]) <= creature.count(slots):
            return
        at = fight.chooser.choose(fight, Question(creature, _GIVE_UP, tuple(held), len(held) - 1, len(held) > 1))
        creature.add(PREPARED.of(held[at]), -1)
        fight.emit(events.SPELL_GIVEN_UP, held[at])


def settle_overcast(fight: Fight, caster: Creature, finished: bool) -> None:
    """The damage comes once the spell is cast."""
    debt = caster.effect(_OVERCAST)
    if debt is None:
        return
    fight.remove_effect(caster, _OVERCAST)
    if finished:
        fight.emit(events.OVERCASTS, caster)
        harm = Harm(caster, None)
        harm.defenses = ()
        harm.to_body = roll_damage(fight, caster, Damage(debt.value, 4))
        harm.add(2 * harm.to_body, "")
        inflict(fight, harm)


class PaysForOvercasting(Rule):
    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        settle_overcast(fight, creature, True)


class FlexibleCasting(Casting):
    id: ClassVar[str] = "revised1e.casting"
    summary: ClassVar[str] = "A mage may pay for an unprepared spell with other slots. Any caster may overcast."
    asks: ClassVar[tuple[Topic, ...]] = (_PAYMENT, _GIVE_UP, _RISK, SPELL_KEPT)

    def conditions(self) -> dict[str, Rule]:
        return {_OVERCAST: PaysForOvercasting()}

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        if not creature.sheet.powers or not creature.able:
            return
        highest = 0
        for power in creature.sheet.powers:
            if power.level > highest and takes_slots(power) and not creature.count(power.spends):
                if not _payments(creature, power) and _can_overcast(creature, power):
                    highest = power.level
        if highest or creature.get(_WILLING):
            # It is worth the pain when a friend is down, and not even the worst roll can drop the caster.
            safe = fight.rules.wounds.vitality(creature) > 4 * highest and creature.hp > 8 * highest
            needed = safe and any([ally.status is Status.DYING for ally in fight.side(creature.side)])
            creature.set(_WILLING, int(highest > 0 and fight.offer(creature, _RISK, needed, pressing=needed)))

    def refuses(self, creature: Creature, power: Power) -> str:
        if not takes_slots(power):
            return super().refuses(creature, power)
        if _is_prepared(creature, power) or _in_place_of_preparing(creature, power):
            return ""
        if not _can_overcast(creature, power):
            return "it was not prepared today"
        return "" if creature.get(_WILLING) else "no slot can pay for it, though 'overcast' can"

    def pay(self, fight: Fight, creature: Creature, power: Power) -> None:
        if not takes_slots(power):
            super().pay(fight, creature, power)
            return
        willing = creature.get(_WILLING)
        ways = [] if willing == 2 else _payments(creature, power)
        if not ways and not willing:
            # The GM has forced it.
            return
        way = ways[fight.choose(creature, _PAYMENT, tuple(ways), 0)] if ways else _OVERCASTING
        if way == _AS_PREPARED:
            creature.add_count(power.spends, -1)
            if MEMORIZED in power.tags:
                creature.add(PREPARED.of(power.name), -1)
                if ARCANE not in power.tags and not creature.get(PREPARED.of(power.name)):
                    fight.add_effect(creature, Effect(f"{power.name} cast", ends=Ends.REST))
            return
        fight.emit(events.PAID_FOR, way)
        if way == _OVERCASTING:
            fight.add_effect(creature, Effect(_OVERCAST, value=power.level))
        elif way == EXTRA_SPELL.name:
            creature.add(EXTRA_SPELL, -1)
        else:
            _give_up(fight, creature, _next_up(power) if way == _HIGHER_SLOT else power.spends, 1 + (way == _TWO_SLOTS))

    def cast(self, fight: Fight, use: Use) -> bool:
        if SURVIVAL not in use.power.tags:
            return True
        use.targets = [each for each in use.targets if not is_dead(each) or survives_raising(fight, each)]
        return len(use.targets) > 0


class Overcast(Command):
    def __init__(self, spell: UsePower, from_book: bool) -> None:
        self.actor = spell.actor
        self.spell = spell
        self.from_book = from_book

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        power = self.spell.chosen(fight)
        if not takes_slots(power) or (self.from_book and ARCANE not in power.tags):
            return f"{power.name} is no spell that can be overcast{' from a book' if self.from_book else ''}"
        if not self.from_book and _payments(creature, power):
            return f"a slot can still pay for {power.name}, so it can be overcast only from the book"
        before = creature.tallies
        creature.set(_WILLING, 1)
        reason = self.spell.obstacle(fight, creature)
        creature.tallies = before
        return reason

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        creature.set(_WILLING, 1 + self.from_book)
        self.spell.perform(fight)
        creature.set(_WILLING, 0)

    def words(self, fight: Fight) -> str:
        return f"overcast {self.spell.words(fight).removeprefix('use ')}"


class Specialist(Rule):
    """`specialist illusion`."""

    as_bystander: tuple[str, ...] = ("before_check",)

    def __init__(self, words: list[str]) -> None:
        if len(words) != 1 or words[0] not in OPPOSED_SCHOOLS:
            raise InputError(f"it needs a school, as in 'specialist illusion'. They are {', '.join(OPPOSED_SCHOOLS)}.")
        self.school = words[0]

    def before_check(self, fight: Fight, roll: Roll) -> None:
        specialist = fight.bystander
        if roll.power is None:
            return
        if roll.roller is specialist and roll.kind == "save":
            if self.school in roll.power.tags:
                roll.add(1, "own school")
            elif not roll.power.tags.isdisjoint(OPPOSED_SCHOOLS[self.school]):
                roll.add(-1, "opposed school")
        if roll.source is specialist and self.school in roll.power.tags:
            roll.add(-1, "a specialist's spell")


class Willpower(Rule):
    """The trait by which Wisdom counts in saves against what attacks the mind."""

    def __init__(self, words: list[str]) -> None:
        pass

    def before_check(self, fight: Fight, roll: Roll) -> None:
        mental = roll.power is not None and not roll.power.tags.isdisjoint(_MIND)
        if roll.kind == "save" and (mental or roll.at_stake in ("charmed", "frightened", "confused")):
            roll.add(wisdom_save(roll.roller.score("wis")), "WIS")


class Heal(Special):
    """Everything but 1d4 skill points, and the ailments."""

    def resolve(self, fight: Fight, use: Use) -> None:
        for target in use.targets:
            short = fight.chance.die(target.index if use.user is None else use.user.index, HEALING, 4)
            fight.emit(events.HEALS_ALL_BUT, short)
            heal(fight, target, max(body_missing(fight, target), target.max_hp - target.hp - short))
            for ailment in ("blinded", "diseased", "feebleminded"):
                fight.remove_effect(target, ailment)


def body_missing(fight: Fight, creature: Creature) -> int:
    return (
        most_body(creature) - fight.rules.wounds.vitality(creature)
        if isinstance(fight.rules.wounds, BodyAndSkill)
        else 0
    )
