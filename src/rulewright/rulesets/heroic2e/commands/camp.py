"""Commands for what luck buys, what a class can do outside a fight, and advancement."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from rulewright.engine import rolls
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.downtime import GOLD, MINUTES, XP
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.setup import GM_LUCK
from rulewright.errors import InputError, suggest
from rulewright.rulesets.heroic2e.calculators import milestone_xp
from rulewright.rulesets.heroic2e.characters.stats import levels_at, roles_in
from rulewright.rulesets.heroic2e.commands.skills import USUAL_DC
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.casting import MEMORIZED, RESTED
from rulewright.rulesets.heroic2e.rules.luck import luck_of, roll_hero_die, spend_luck
from rulewright.rulesets.heroic2e.rules.stats import fact
from rulewright.rulesets.heroic2e.rules.warriors import DISEASED
from rulewright.rulesets.old_commands import Ruling, Words

_NEXT_CURE = declare("can cure again on day", Reset.NEVER, Audience.PLAYERS)
_MINUTES_A_DAY = 24 * 60


def _with(trait: str, words: Words) -> Creature:
    creature = words.creature()
    if trait not in creature.sheet.traits:
        raise InputError(f"{creature.name} does not have {trait}. Name one who has.")
    return creature


def _for_luck(trait: str, outcome: str, checked: bool = False) -> Callable[[Fight, Words], None]:
    def run(fight: Fight, words: Words) -> None:
        creature = _with(trait, words)
        if not luck_of(fight, creature):
            raise InputError(f"{trait} takes 1 luck, and {creature.name} has none. It comes back in the morning.")
        spend_luck(fight, creature)
        passed = not checked or rolls.check(fight, creature, "wis", USUAL_DC).success
        fight.emit(events.ANSWER, outcome if passed else "")

    return run


def _omen(fight: Fight, words: Words) -> None:
    fight.set(GM_LUCK, fight.get(GM_LUCK) + 1)
    fight.emit(events.ILL_OMEN, fight.get(GM_LUCK))


def _order(fight: Fight, words: Words) -> None:
    warrior = _with("steely nerve", words)
    listener = words.creature() if words.tokens else None
    if listener is not None and listener.sheet.level > 5:
        raise InputError(f"{listener.name} is above level 5, and takes no orders. Try persuasion.")
    roll = fight.rules.checks.check(warrior, "cha", 12)
    roll.add(roll_hero_die(fight, warrior), "hero die")
    name = "the listener" if listener is None else listener.name
    fight.emit(events.SUMMONED_ANSWERS, name, rolls.make(fight, roll).success)


def _cure(fight: Fight, words: Words) -> None:
    paladin = _with("cure disease", words)
    patient, today = words.creature(), fight.get(MINUTES) // _MINUTES_A_DAY + 1
    disease = patient.effect(DISEASED)
    if today < paladin.get(_NEXT_CURE):
        raise InputError(f"{paladin.name} cures once a week. Wait until day {paladin.get(_NEXT_CURE)}.")
    if disease is None or disease.magical:
        raise InputError(f"{patient.name} has no natural disease. Mark one with 'effect {DISEASED} on'.")
    paladin.set(_NEXT_CURE, today + 7)
    fight.remove_effect(patient, DISEASED)
    fight.emit(events.CURED, patient)


def _memorise(fight: Fight, words: Words) -> None:
    caster = words.creature()
    spells = {power.name: power for power in caster.sheet.powers if fact(caster, MEMORIZED.of(power.name).key)}
    if not spells:
        raise InputError(f"{caster.name} has no spells to memorise.")
    if not caster.has(RESTED) or fight.outcome is not Outcome.CAMP:
        raise InputError("spells are memorised in camp after a night's rest, before any is cast. Use 'rest' first.")
    chosen: Counter[str] = Counter()
    while name := words.one_of(list(spells), ""):
        chosen[name] += 1
    if words.tokens or not chosen:
        text = words.text()
        raise InputError(f"'{text}' is not a spell of {caster.name}'s. {suggest(text, spells)}")
    for slots, count in Counter(spells[name].spends for name in chosen.elements()).items():
        if count > caster.count(slots):
            raise InputError(f"that is {count} spells for {caster.count(slots)} {slots}. Name fewer.")
    for name in spells:
        caster.set(MEMORIZED.of(name), chosen[name])
    fight.emit(events.MEMORIZES, caster, ", ".join(chosen.elements()))


def _gain(fight: Fight, creature: Creature, points: int) -> None:
    creature.add(XP, points)
    fight.emit(events.GAINS_XP, creature, points, creature.get(XP))
    roles = roles_in(creature.sheet.role)
    if roles and max(levels_at(roles, creature.get(XP)).values()) > creature.sheet.level:
        fight.emit(events.NEW_LEVEL)


def _milestone(fight: Fight, words: Words) -> None:
    for creature in words.creatures() if words.tokens else fight.side(PARTY):
        if roles := roles_in(creature.sheet.role):
            _gain(fight, creature, milestone_xp(roles, creature.get(XP)))


def _spend(fight: Fight, words: Words) -> None:
    gold = words.number()
    creature = words.creature()
    if not 0 < gold <= creature.get(GOLD):
        raise InputError(f"{creature.name} has {creature.get(GOLD)} gold. Spend from 1 to that, or give it 'gold'.")
    creature.add(GOLD, -gold)
    _gain(fight, creature, gold)


RULINGS = (
    Ruling("omen", _omen),
    Ruling("miracle NAME", _for_luck("minor miracle", "an ordinary item turns up, or a few small ones")),
    Ruling(
        "divination NAME", _for_luck("divination", "the GM says briefly, and truly, whether the plan is wise", True)
    ),
    Ruling("insight NAME", _for_luck("insight", "the GM answers one question about an adversary, briefly and truly")),
    Ruling("order NAME [TARGET]", _order),
    Ruling("cure PALADIN NAME", _cure),
    Ruling("memorise NAME SPELLS", _memorise),
    Ruling("milestone [NAMES]", _milestone, award="A milestone"),
    Ruling("spend GOLD NAME", _spend, award="Gold spent"),
)
