"""Preparing spells, and learning, copying and researching them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.downtime import purse
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError, suggest
from rulewright.rulesets import camp
from rulewright.rulesets.adnd.characters.spells import class_list, find, own_name, school_of
from rulewright.rulesets.adnd.commands import party_spells, spells_named
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.commands import After, Sheets, Suggest, gm_command
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.characters.finishing import preparation_refusal
from rulewright.rulesets.revised1e.characters.magic import EDITION, priests_spells, usual_prayers
from rulewright.rulesets.revised1e.characters.stats import Character, classes_in
from rulewright.rulesets.revised1e.characters.study import SpellLearner
from rulewright.rulesets.revised1e.commands.limits import bounded
from rulewright.rulesets.revised1e.rules import casting, events, tables
from rulewright.text import words

_RESEARCH = Purpose("research")
_COPYING = Purpose("copying a spell")
_LEARNING = Purpose("learning a spell")
_GOLD_A_LEVEL = 100


class _AtTheTable:
    """The builder's questions about spells, put through the fight."""

    def __init__(self, fight: Fight, caster: Creature) -> None:
        self.fight, self.caster = fight, caster

    def choose(self, prompt: str, options: Sequence[str], advice: int = 0, barred: Mapping[str, str] = {}) -> str:
        return options[self.fight.choose(self.caster, Topic(casting.SPELL_KEPT.key, prompt), tuple(options), advice)]

    def roll(self, label: str, count: int, sides: int) -> list[int]:
        return [self._face(sides) for _ in range(count)]

    def _face(self, sides: int) -> int:
        """On a die that the table has, which is rolled again if it comes up too high."""
        die = next(each for each in (2, 3, 4, 6, 8, 10, 12, 20, 100) if each >= sides)
        face = self.fight.chance.die(self.caster.index, _LEARNING, die)
        return face if face <= sides else self._face(sides)

    def tell(self, line: str) -> None:
        self.fight.emit(events.STUDIES, self.caster, line[:1].upper() + line[1:])


def _mages_spells(fight: Fight, actor: Creature | None) -> list[str]:
    return list(class_list(EDITION, "mage"))


def _in_camp(fight: Fight) -> None:
    if fight.outcome is not Outcome.CAMP:
        raise InputError("that takes days, and a fight is on. End it with 'camp' first.")


def _level_of(keys: Keys, name: str) -> int:
    """0 for a spell that is neither the edition's nor its own."""
    own = next((each.get("level", 0) for each in keys.get("spell", []) if words(each["name"]) == name), 0)
    spell = find(EDITION, name)
    return int(own or (spell.level if spell else 0))


def _repertoire(keys: Keys) -> list[str]:
    names = keys.get("book" if keys.get("race") else "spells", [])
    return [own_name(EDITION, words(name)) for name in names]


def _defining(keys: Keys, name: str, level: int) -> Keys:
    """The key that gives a new spell its level."""
    return {} if _level_of(keys, name) else {"spell": [*keys.get("spell", []), {"name": name, "level": level}]}


def _student(fight: Fight, caster: Creature, keys: Keys) -> SpellLearner:
    who = Character(keys)
    student = SpellLearner(_AtTheTable(fight, caster), who)
    student.book = _repertoire(keys)
    student.review(who.own.studied_at or student.score)
    return student


def _take_in(student: SpellLearner, keys: Keys, name: str, level: int) -> Keys:
    student.add(name, [each for each in student.book if _level_of(keys, each) == level])
    return _defining(keys, name, level)


def _keep(sheets: Sheets, caster: Creature, student: SpellLearner, changes: Keys) -> None:
    keys = sheets.keys(caster)
    changes = changes | student.keys()
    if not keys.get("race"):
        changes["spells"] = changes.pop("book")
    if "prepared" in keys:
        lost = set(_repertoire(keys)) - set(student.book)
        changes["prepared"] = [name for name in keys["prepared"] if own_name(EDITION, words(name)) not in lost]
    sheets.edit(caster, changes)


@gm_command("prepare")
def prepare(fight: Fight, sheets: Sheets, caster: Creature, spells: Annotated[str, Suggest(party_spells)]) -> None:
    """Replace the prepared spells of those levels, in camp and rested."""
    keys = sheets.keys(caster)
    known = {power.name: power for power in caster.sheet.powers if casting.takes_slots(power)}
    idle = [name for name in _repertoire(keys) if name not in known]
    granted = [name for name in priests_spells(Character(keys)) if name not in known] if "race" in keys else []
    if not (known or idle or granted):
        raise InputError(f"{caster.name} has no spells to prepare. Name a caster.")
    names = spells_named(spells, caster, [*known, *idle, *granted])
    if new := [name for name in dict.fromkeys(names) if name in granted]:
        had = keys.get("spells", usual_prayers(Character(keys)))
        sheets.edit(caster, {"spells": [*had, *new]})
        known = {power.name: power for power in caster.sheet.powers if casting.takes_slots(power)}
    if name := next((name for name in names if name in idle), ""):
        if _level_of(keys, name):
            raise InputError(f"{caster.name} has no slot of level {_level_of(keys, name)} for {name}. Leave it out.")
        raise InputError(
            f"the level of {name} is not known. Give it with 'learn {caster.name.lower()} {name} level 2'."
        )
    if fight.outcome is not Outcome.CAMP or any(
        caster.count(power.spends) < casting.allotment(caster, power.spends) for power in known.values()
    ):
        raise InputError(f"{caster.name} has to be rested to prepare spells. Make camp, and 'rest'.")
    if reason := preparation_refusal(caster.sheet, names):
        raise InputError(f"{reason}. Prepare fewer.")
    tallies = {known[name].spends for name in names}
    replaced = [name for name, power in known.items() if power.spends in tallies]
    kept = [name for name in keys.get("prepared", []) if own_name(EDITION, words(name)) not in replaced]
    sheets.edit(caster, {"prepared": [*kept, *names]})
    for name in replaced:
        caster.set(casting.PREPARED.of(name), names.count(name))
    minutes = casting.STUDY_MINUTES * sum(known[name].level for name in names)
    fight.emit(events.PREPARES, caster, ", ".join(names), minutes)
    camp.wait(fight, minutes)


@gm_command("learn")
def learn(
    fight: Fight,
    sheets: Sheets,
    mage: Creature,
    spell: Annotated[str, Suggest(_mages_spells)] = "",
    level: Annotated[int, After("level", last=True)] = 0,
) -> None:
    """Roll to learn a spell. With none named, review the book after a change of INT."""
    _in_camp(fight)
    keys, name = sheets.keys(mage), own_name(EDITION, spell)
    who = Character(keys)
    arcane = magic.arcane(who)
    if arcane is None:
        raise InputError(f"{mage.name} has no spell book. Name a mage.")
    if not name:
        _keep(sheets, mage, _student(fight, mage, keys), {})
        _AtTheTable(fight, mage).tell(f"its book is as INT {who.score('int')} allows")
        return
    if not _level_of(keys, name) and not level:
        raise InputError(f"there is no spell '{name}'. {suggest(name, _mages_spells(fight, mage), 'Add its level.')}")
    if name in _repertoire(keys):
        if _level_of(keys, name):
            raise InputError(f"{mage.name} knows {name} already. Name another.")
        sheets.edit(mage, _defining(keys, name, bounded(level, 1, 9, "a spell's level")))
        _AtTheTable(fight, mage).tell(f"{name} is of level {level}")
        return
    level = bounded(_level_of(keys, name) or level, 1, 9, "a spell's level")
    student, found = _student(fight, mage, keys), find(EDITION, name)
    bars = {
        "it is no mage's spell": found is not None and not school_of(found),
        f"it takes a slot of level {level}": not casting.allotment(mage, arcane.tally_for(level)),
        f"a specialist in {who.own.school} gives up its school": magic.is_opposed(
            who.own.school, school_of(found), level
        ),
        "it was failed, and stays so until INT rises": name in student.failed,
    }
    if reason := next((reason for reason, holds in bars.items() if holds), ""):
        raise InputError(f"{mage.name} cannot learn {name}: {reason}. Name another.")
    understood = student.understands(name)
    _keep(sheets, mage, student, _take_in(student, keys, name, level) if understood else {})
    if understood:
        _AtTheTable(fight, mage).tell(f"it takes {level} day{'s' * (level > 1)}")
        camp.wait(fight, level * camp.DAY_MINUTES)


@gm_command("transcribe")
def transcribe(fight: Fight, sheets: Sheets, mage: Creature, spell: Annotated[str, Suggest(party_spells)]) -> None:
    """Copy a known spell into a book, for days and gold. Or make a 'blank book'."""
    _in_camp(fight)
    if spell == "blank book":
        weeks = 3 + fight.chance.die(mage.index, _COPYING, 4)
        _AtTheTable(fight, mage).tell(f"a blank book takes d4 + 3 = {weeks} weeks")
        camp.wait(fight, 7 * weeks * camp.DAY_MINUTES)
        return
    keys = sheets.keys(mage)
    known = [name for name in _repertoire(keys) if _level_of(keys, name)]
    name = own_name(EDITION, spell)
    if name not in known:
        raise InputError(f"{mage.name} knows no spell '{name}'. {suggest(name, known, 'It has to learn one first.')}")
    level = _level_of(keys, name)
    gold = _GOLD_A_LEVEL * level
    if purse(mage) < 100 * gold:
        raise InputError(f"the materials cost {gold} gp, which {mage.name} does not have. Give them with 'gold'.")
    sheets.pay(mage, -100 * gold)
    risk = magic.chance_to_spoil(level, tables.class_level(mage.sheet, "mage", mage.get(tables.LEVELS_LOST)))
    face = fight.chance.die(mage.index, _COPYING, 100)
    fight.emit(events.COPY_ROLLED, mage, name, 1 + level, gold, face, risk, face > risk)
    camp.wait(fight, (1 + level) * camp.DAY_MINUTES)


@gm_command("recognize")
def recognize(fight: Fight, name: Creature, spell: Annotated[str, Suggest(_mages_spells)]) -> None:
    """Roll spellcraft to tell what a spell does."""
    found = find(EDITION, spell)
    if found is None:
        raise InputError(f"there is no spell '{spell}'. Use 'check {name.name.lower()} spellcraft'.")
    if not tables.is_trained(name, "spellcraft") and "mage" not in classes_in(name.sheet.role):
        raise InputError(f"{name.name} is no mage, and lacks the spellcraft proficiency. Name another.")
    roll = fight.rules.checks.check(name, "int", 0, "spellcraft")
    for school, opposed in tables.OPPOSED_SCHOOLS.items():
        if f"specialist {school}" in name.sheet.traits:
            roll.add(3 * (school_of(found) == school), "own school")
            roll.add(-3 * (school_of(found) in opposed), "opposed school")
    rolls.make(fight, roll)


@gm_command("research")
def research(
    fight: Fight,
    sheets: Sheets,
    caster: Creature,
    spell_level: int,
    in_school: bool = False,
    with_resources: bool = False,
    chance: Annotated[int | None, After("chance")] = None,
    spell: Annotated[str, After("called")] = "",
) -> None:
    """Roll to create a new spell, and add it to those known."""
    _in_camp(fight)
    bounded(spell_level, 1, 9, "a spell's level")
    keys, given, classes = sheets.keys(caster), chance is not None, classes_in(caster.sheet.role)
    role = next((name for name in ("mage", "cleric", "druid") if name in classes), "")
    if not role:
        raise InputError(f"{caster.name} is no mage, cleric or druid, and cannot research a spell.")
    if given != (casting.DMG_RESEARCH in fight.rules.switches):
        fix = f"Switch on {casting.DMG_RESEARCH} for that." if given else "Add it, as in 'chance 40'."
        raise InputError(f"the DMG's chance is {'not ' * given}what decides research here. {fix}")
    specialist = any(trait.startswith("specialist ") for trait in caster.sheet.traits)
    school = ("own" if in_school else "other") if specialist else "none"
    score = caster.score("int" if role == "mage" else "wis")
    level = tables.class_level(caster.sheet, role, caster.get(tables.LEVELS_LOST))
    terms = magic.research(role, level, score, spell_level, len(classes) > 1, school)
    if not terms.possible:
        raise InputError(f"{caster.name} cannot research that: {terms.breakdown[0]}. Try a lower level.")
    made = keys.get("researched", 0)
    if not with_resources and made + 1 > level * terms.spells_a_level:
        raise InputError(
            f"{caster.name} has created {made}, which is all that an adventurer of its level can. "
            "Gain a level, or add 'with resources'."
        )
    name = own_name(EDITION, spell) or f"new spell {chr(ord('a') + len(keys.get('spell', [])) % 26)}"
    if _level_of(keys, name) not in (0, spell_level) or any(power.name == name for power in caster.sheet.powers):
        raise InputError(f"there is a spell called {name} already. Give another name after 'called'.")
    chance = terms.chance if chance is None else bounded(chance, 0, 100, "the chance")
    face = fight.chance.die(caster.index, _RESEARCH, 100)
    fight.emit(events.RESEARCH_ROLLED, caster, face, chance, "the spell is created" if face <= chance else "it fails")
    if face > chance:
        return
    counted = {"researched": made + (not with_resources)}
    if role == "mage":
        student = _student(fight, caster, keys)
        _keep(sheets, caster, student, counted | _take_in(student, keys, name, spell_level))
    else:
        sheets.edit(caster, counted | _defining(keys, name, spell_level) | {"spells": [*keys.get("spells", []), name]})
    _AtTheTable(fight, caster).tell(f"it now knows {name}")
