"""Commands for skills: checks with help and recovery, contests, speeches, tending and hiding."""

from __future__ import annotations

import re

from rulewright.engine import rolls
from rulewright.engine.basic_commands import unaffordable
from rulewright.engine.chance import HEALING, Purpose
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.damage import heal, inflict
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.sheet import ABILITIES, Cost, Ends
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.events import HIDES
from rulewright.rulesets.common.rules.falling import impact
from rulewright.rulesets.common.rules.morale import can_break
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.ability_scores import outdoes, strength
from rulewright.rulesets.heroic2e.rules.checks import INSPIRED, SKILLS, degrees
from rulewright.rulesets.heroic2e.rules.luck import roll_hero_die
from rulewright.rulesets.heroic2e.rules.morale import check_morale
from rulewright.rulesets.heroic2e.rules.sight import HIDDEN
from rulewright.rulesets.heroic2e.rules.stats import BULK, HEAVY_ARMOUR, ROUNDS_A_MINUTE, fact, nearest_foe
from rulewright.rulesets.old_commands import Order, Ruling, Words

USUAL_DC = 11
_DIFFICULTY = Purpose("difficulty")
_SPEECHES = "speeches made"
_PATIENTS = "patients tended"
_TENDED = "tended today"
_MOST_PATIENTS = 6
_FAR_ENOUGH = 75


def _subject(words: Words, *more: str) -> str:
    what = words.one_of([*ABILITIES, *SKILLS, *more], "")
    if not what:
        raise InputError("an ability or a skill is missing. Give one, such as dex or climbing.")
    return what


def _set_up(fight: Fight, creature: Creature, what: str, dc: int) -> Roll:
    return fight.rules.checks.check(creature, SKILLS.get(what, what), dc, what if what in SKILLS else "")


def _passes_unseen(creature: Creature) -> bool:
    return "pass unseen" in creature.sheet.traits and fact(creature, BULK) < HEAVY_ARMOUR


def _helper(words: Words, creature: Creature, what: str) -> Creature | None:
    """`by NAME`, and `with SKILL` if that is another which the GM finds relevant."""
    if not words.tokens:
        return None
    other = words.after("with")
    words.flag("by")
    helper, skill = words.creature(), _subject(other) if other.tokens else what
    if helper is creature or not helper.able:
        raise InputError(f"{helper.name} cannot help. Name another who is able to.")
    if not (degrees(helper, skill) or skill in helper.sheet.skills):
        raise InputError(f"{helper.name} has no degree in {skill}. If another skill bears on it, add 'with' and that.")
    return helper


def _try(fight: Fight, words: Words) -> None:
    flags = {word for word in ("recovery", "level", "hero die", "wilderness", "magic", "random") if words.flag(word)}
    signed = [token for token in words.tokens if re.fullmatch(r"[+-]\d{1,3}", token, re.A)]
    words.tokens = [token for token in words.tokens if token not in signed]
    helping, aim = words.after("helped"), words.after("on")
    creature, what = words.creature(), _subject(words, "parkour")
    parkour = what == "parkour"
    if parkour and "uncanny agility" not in creature.sheet.traits:
        raise InputError(f"parkour needs uncanny agility, which {creature.name} lacks. Try climbing.")
    what = "acrobatics" if parkour else what
    helper, target = _helper(helping, creature, what), aim.creature() if aim.tokens else None
    dc = fight.chance.total(NOBODY, _DIFFICULTY, 2, 8) + 5 if "random" in flags else words.number(USUAL_DC)

    def attempt() -> Roll:
        roll = _set_up(fight, creature, what, dc)
        roll.source, roll.magical = target, "magic" in flags
        roll.add(sum(map(int, signed)), "the GM")
        roll.add(creature.sheet.level if "level" in flags else 0, "level")
        roll.add(roll_hero_die(fight, creature) if "hero die" in flags else 0, "hero die")
        roll.add(3 if "wilderness" in flags and what == "stealth" and _passes_unseen(creature) else 0, "pass unseen")
        if helper is not None:
            roll.advantage(f"{helper.name}'s help")
        return rolls.make(fight, roll)

    roll = attempt()
    if roll.success or roll.doomed:
        return
    if parkour:
        fight.emit(events.HAS_TO_GET_DOWN, creature)
        if roll.natural == 1:
            inflict(fight, impact(fight, creature, 1, 6))
    elif "recovery" in flags and roll.natural == 1:
        fight.emit(events.NO_RECOVERY)
    elif "recovery" in flags:
        fight.emit(events.RECOVERY, attempt().success)


def _contest(fight: Fight, words: Words) -> None:
    what = _subject(words)
    words.flag("against")
    one, other = words.creature(), words.creature()

    def figure(creature: Creature) -> int:
        if what in SKILLS:
            return _set_up(fight, creature, what, 0).sum_of(TO_ROLL)
        return strength(creature) if what == "str" else creature.score(what)

    outdoes(fight, one, figure(one), other, figure(other))


def _count_today(fight: Fight, creature: Creature, name: str) -> int:
    """Adds one, and returns how many there were before it."""
    earlier = creature.effect(name)
    count = earlier.value if earlier else 0
    fight.add_effect(creature, Effect(name, value=count + 1, ends=Ends.REST))
    return count


def _orate(fight: Fight, words: Words) -> None:
    hostile = words.flag("against foes")
    speaker = words.creature()
    roll = _set_up(fight, speaker, "oration", words.number(USUAL_DC))
    roll.add(-3 * _count_today(fight, speaker, _SPEECHES), "earlier speeches")
    if not rolls.make(fight, roll).success:
        return
    for other in foes_of(fight, speaker) if hostile else fight.side(speaker.side):
        if hostile and can_break(other):
            check_morale(fight, other)
        elif not hostile and other is not speaker and other.standing:
            fight.add_effect(other, Effect(INSPIRED, speaker.index, ends=Ends.ROUND_END, left=60 * ROUNDS_A_MINUTE))
            fight.emit(events.INSPIRED, other)


def _tend(fight: Fight, words: Words) -> None:
    healer = words.creature()
    if not degrees(healer, "natural healing"):
        raise InputError(f"{healer.name} has no degree in natural healing. Name one who has.")
    if fight.outcome is Outcome.UNDECIDED:
        raise InputError("natural healing has to wait for the end of the fight. For the dying, use 'aid'.")
    for patient in words.creatures():
        if patient.has(_TENDED):
            raise InputError(f"{patient.name} has been tended today. Wait for a night's rest.")
        if _count_today(fight, healer, _PATIENTS) >= _MOST_PATIENTS:
            raise InputError(f"{healer.name} can tend only {_MOST_PATIENTS} in a day. Wait for a night's rest.")
        fight.add_effect(patient, Effect(_TENDED, ends=Ends.REST))
        heal(fight, patient, fight.chance.die(healer.index, HEALING, 3) + 1)


class Hide(Command):
    def __init__(self, actor: int, dc: int, in_woods: bool) -> None:
        self.actor = actor
        self.dc = dc
        self.in_woods = in_woods

    def _feet(self, fight: Fight, creature: Creature) -> int:
        foe = nearest_foe(fight, creature)
        return _FAR_ENOUGH if foe is None else fight.space.distance(creature, foe)

    def _needs_no_roll(self, fight: Fight, creature: Creature) -> bool:
        return self.in_woods and _passes_unseen(creature) and self._feet(fight, creature) >= 30

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if fact(creature, BULK) == HEAVY_ARMOUR:
            return "there is no hiding in heavy armour"
        if not self.dc and self._feet(fight, creature) < _FAR_ENOUGH and not self._needs_no_roll(fight, creature):
            return f"a foe is within {_FAR_ENOUGH} ft, so the GM has to give a DC, as in 'hide 15'"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        roll = _set_up(fight, creature, "stealth", self.dc or 8)
        roll.add(3 if self.in_woods and _passes_unseen(creature) else 0, "pass unseen")
        if self._needs_no_roll(fight, creature) or rolls.make(fight, roll).success:
            fight.add_effect(creature, Effect(HIDDEN))
            fight.emit(HIDES, creature)

    def words(self, fight: Fight) -> str:
        return "hide"


def _hide(fight: Fight, creature: Creature, words: Words) -> Command:
    return Hide(creature.index, words.number(0), words.flag("woods"))


ORDERS = (Order("hide [DC] [in woods]", _hide),)
RULINGS = (
    Ruling(
        "try NAME SKILL [DC|random] [+N] [level] [hero die] [wilderness] [magic] [recovery] [on NAME]"
        " [helped by NAME [with SKILL]]",
        _try,
    ),
    Ruling("contest NAME against NAME ABILITY|SKILL", _contest),
    Ruling("orate NAME [DC] [against foes]", _orate),
    Ruling("tend HEALER NAMES", _tend),
)
