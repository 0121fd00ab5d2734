"""The lower part of a stat block: each trait, attack, power and spell, and how much of it is played."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from rulewright.abilities.ability import Ability
from rulewright.abilities.reading.figures import listed as as_list
from rulewright.abilities.used import AGAIN
from rulewright.engine.attack_names import names_of_attacks
from rulewright.engine.powers import NOT_IN_A_FIGHT, SLOTS
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Cost, Power, Sheet
from rulewright.files import spells
from rulewright.files.expanding import own_traits
from rulewright.files.not_played import (
    FROM_THE_FILE,
    NOTE,
    OUTSIDE_A_FIGHT,
    ability_in,
    as_given,
    ignored_of,
    remarks_in,
)
from rulewright.files.sheets import keys_of
from rulewright.rulesets import catalog
from rulewright.rulesets.spellbook import Spell
from rulewright.table import sheet_words
from rulewright.table.commands.edits import NO_HIT_POINTS
from rulewright.table.sheet_words import capital
from rulewright.table.trait_lines import edition_words, trait_line
from rulewright.text import counted, words

PLAYED, PARTLY, NOT_PLAYED = "played", "partly played", "not played"
_TRAITS, _ATTACKS, _SPELLS, _NOTES = "Traits", "Attacks", "Spells", "Outside a fight"
_BY_COST = {
    Cost.ACTION: "Actions",
    Cost.FURTHER_ATTACK: "Actions",
    Cost.BONUS: "Bonus actions",
    Cost.REACTION: "Reactions",
    Cost.LEGENDARY: "Legendary actions",
    Cost.LAIR: "Lair actions",
}
_ORDER = (_TRAITS, _ATTACKS, *dict.fromkeys(_BY_COST.values()), _SPELLS, _NOTES)
_SENSE = re.compile(
    r"(?:darkvision|(?:blind|true)sight|(?:blind|tremor)sense)(?: \d+)?|"
    r"keen .*|sees? (?:the )?invisib\w+|true seeing|devil's sight|dark-adapted"
)
_BURROWS = re.compile(r"\bburrow\w* (?:feet |speed )?(\d+)\b")
_LEGENDARY = re.compile(
    r"legendary (?:actions ?(?P<pool>\d*)|attack (?P<name>.+?)(?: (?P<cost>\d))?(?P<moving> moving)?)"
)
_COST_TOLD = re.compile(r"^As an? (?:\w+ )?action: ")
_ALIGNMENTS = ("lawful", "chaotic", "good", "evil")
_UNASKED = frozenset(("aura", "on death", "as its turn starts", "as its turn ends"))
_CUT_SHORT = 790
"""Importers keep no more than about this much of a text."""


@dataclass(frozen=True)
class Item:
    name: str
    text: str = ""
    played: str = ""
    """Empty where it goes without saying, as for a plain attack."""
    limits: str = ""
    as_played: str = ""
    """What the rules do, where `text` is the book's."""
    left: str = ""
    """For one that is partly played: what is left out, or else the book's whole text."""

    def __str__(self) -> str:
        heading = self.name + f" ({self.limits})" * bool(self.limits) + f" [{self.played}]" * bool(self.played)
        return ": ".join(filter(None, (heading, f"{self.text} {self.left}".strip())))


def _book_text(text: str) -> str:
    text = " ".join(text.partition(" Not applied: ")[0].split())
    return text + "..." * (len(text) > _CUT_SHORT and not text.endswith("."))


def _figures(text: str) -> set[str]:
    return set(re.findall(r"\d+", text))


class Items:
    """Each ability claims the book's text and the reminders that are about it. What nothing claims is not played."""

    def __init__(self, sheet: Sheet, rules: Rulebook) -> None:
        self._sheet, self._rules, self._keys = sheet, rules, keys_of(sheet)
        self._printed: str = self._keys["rules"]
        self._minute = rules.actions.rounds_a_minute
        rules.hooks_for(sheet)  # its traits bring conditions of their own
        self._ignored = [line for line in dict.fromkeys(ignored_of(sheet, (), rules)) if line != NO_HIT_POINTS]
        self._reminders: dict[str, list[str]] = {}
        for line in self._ignored:
            self._reminders.setdefault(ability_in(line), []).append(line)
        lists = (OUTSIDE_A_FIGHT, FROM_THE_FILE)
        notes = {title: text for title, text in self._keys.get("notes", {}).items() if title not in lists}
        self._book = {ability_in(title): (title, _book_text(text)) for title, text in notes.items()}
        self._found: dict[str, list[Item]] = {title: [] for title in _ORDER}
        self._on_attacks: dict[str, list[str]] = {}
        self._of_powers: dict[str, tuple[str, Ability]] = {}
        self._attacks = {attack.name.lower() for routine in sheet.routines for attack in routine.attacks}
        dcs = {power.save.dc for power in sheet.powers if power.save and self._spell(power)}
        self._dc = self._keys.get("spell_dc") or (dcs.pop() if len(dcs) == 1 else 0)
        self.senses: list[str] = []
        burrows = _BURROWS.search(" ".join([*sheet.traits, self._book.get("burrowing", ("", ""))[1]]))
        self.speeds = [f"burrow {burrows[1]} ft"] if burrows else []
        self.alignment = " ".join(each for each in _ALIGNMENTS if each in sheet.traits)
        for trait in sheet.traits:
            if as_given(trait, sheet.origin, rules) in self._ignored:
                continue
            if trait not in (*_ALIGNMENTS, NO_HIT_POINTS):
                self._trait(trait)
        self._powers()
        self._routines()
        self._the_rest()

    def sections(self) -> dict[str, list[Item]]:
        own = {_BY_COST[Cost.BONUS]: edition_words(self._printed)["bonus"]}
        return {own.get(title, title): items for title, items in self._found.items() if items}

    def _marked(self, item: Item, *names: str) -> Item:
        """With the reminders and the book's text that go by any of those names."""
        lines = [line for name in names for line in self._reminders.pop(name, [])]
        book = " ".join(self._book.pop(name)[1] for name in names if name in self._book)
        if not lines:
            return item
        said = [line.partition(": ")[2] or line for line in lines if re.search(r": |, (?:from|taken as|as it) ", line)]
        left = [f"Left to you: {'; '.join(said)}."] * bool(said) + [f"The book: {book}"] * bool(book not in item.text)
        return replace(item, played=PARTLY, left=" ".join(left))

    def _headings(self, ability: Ability) -> list[str]:
        """Those of the book that it was found by."""
        table = catalog.ruleset(self._printed).catalog.own.entries("ability").get(ability.origin.key, {})
        titles = [words(ability.origin.name), *as_list(table.get("titles", []))]
        return [name for name in self._book if any(fnmatchcase(name, each) for each in titles)][:1]

    def _written(self, trait: str, ability: Ability, item: Item) -> Item:
        """The book's words stand for it, unless they are an attack's, or its figures have been changed since."""
        headings = [name for name in self._headings(ability) if name not in self._attacks]
        title, book = self._book[headings[0]] if headings else ("", "")
        if book and _figures(trait) <= _figures(f"{title} {book}"):
            name = re.sub(r"^part of | \(.*", "", title)
            item = replace(item, name=capital(name), text=book, as_played=item.text)
        return self._marked(item, *dict.fromkeys([words(ability.origin.name), *headings]))

    def _trait(self, trait: str) -> None:
        rule, shown = self._rules.trait(trait, self._sheet), trait in own_traits(self._sheet)
        if isinstance(rule, Ability):
            names = [keys["name"] for keys in rule.powers] or [rule.origin.name] * (not shown)
            self._of_powers |= {words(name): (trait * shown, rule) for name in names}
        if not shown or (isinstance(rule, Ability) and rule.powers):
            return
        if trait.startswith(NOTE):
            title, text = self._book.pop(ability_in(trait.removeprefix(NOTE)), (trait.removeprefix(NOTE), ""))
            self._found[_NOTES].append(Item(capital(title), text * (text != title)))
        elif _SENSE.fullmatch(trait):
            feet = re.findall(r"\d+", f"{trait} {self._book.pop(trait, ('', ''))[1]}")
            self.senses.append(trait.rstrip(" 0123456789") + "".join(f" {each} ft" for each in feet[:1]))
        elif legendary := _LEGENDARY.fullmatch(trait):
            self._legendary(legendary)
        elif isinstance(rule, Ability):
            item = Item(capital(rule.origin.name), rule.own_summary or rule.describe(), PLAYED)
            self._found[_TRAITS].append(self._written(trait, rule, item))
        elif (line := trait_line(trait, self._printed)) is not None:
            if line.attack in self._attacks:
                self._on_attacks.setdefault(line.attack, []).append(line.text)
            else:
                item = Item(capital(line.heading), line.text or self._book.get(trait, ("", ""))[1], PLAYED)
                self._found[_TRAITS].append(self._marked(item, *{words(line.heading)} - self._attacks))

    def _legendary(self, trait: re.Match[str]) -> None:
        items = self._found[_BY_COST[Cost.LEGENDARY]]
        if name := trait["name"]:
            text = f"It {'moves up to half its speed, and ' * bool(trait['moving'])}makes one {name} attack."
            limits = f"costs {trait['cost']} actions" * (trait["cost"] not in (None, "1"))
            items.append(self._marked(Item(f"{capital(name)} attack", text, PLAYED, limits), f"{name} attack"))
        else:
            items.insert(0, Item("In a round", f"{trait['pool'] or 3}, each after another creature's turn."))

    def _routines(self) -> None:
        routines, items = self._sheet.routines, self._found[_ATTACKS]
        if any(len(routine.attacks) > 1 for routine in routines):
            ways = "; or ".join(dict.fromkeys(map(sheet_words.routine_words, routines)))
            items.append(self._marked(Item("In a turn", f"{ways}."), "multiattack"))
        called = {
            id(attack): name
            for routine, names in zip(routines, names_of_attacks(self._sheet), strict=True)
            for attack, name in zip(routine.attacks, names, strict=True)
        }
        texts = (
            (blows[0].name, called[id(blows[0])], sheet_words.attack_words(blows, self._rules.descending, self._minute))
            for routine in routines
            for blows in sheet_words.alike(routine)
        )
        for name, title, text in dict.fromkeys(texts):
            text = " ".join([text, *self._on_attacks.get(name.lower(), [])])
            items.append(self._marked(Item(capital(title) or "Attack", text), words(name)))

    def _spell(self, power: Power) -> Spell | None:
        is_cast = power.level >= 0 and power.cost not in (Cost.LEGENDARY, Cost.LAIR)
        return spells.find(power.name, self._printed, self._rules.switches) if is_cast else None

    def _powers(self) -> None:
        lists: dict[tuple[int, str], list[str]] = {}
        told: set[int] = set()
        for power in self._sheet.powers:
            trait, ability = self._of_powers.get(words(power.steps_of or power.name), ("", None))
            if AGAIN in power.tags or (trait and id(ability) in told):
                continue
            if (spell := self._spell(power)) is not None and not trait:
                lists.setdefault(self._list_for(power), []).append(self._spell_name(power, spell))
                continue
            told.add(id(ability))
            self._place(power, self._power(power, trait, ability))
        self._found[_SPELLS] += self._casting() if lists else []
        self._found[_SPELLS] += [Item(title, ", ".join(names)) for (_, title), names in sorted(lists.items())]

    def _place(self, power: Power, item: Item) -> None:
        """One that only goes off by itself costs a reaction in name alone."""
        follows = [name for name in self._attacks if f"after {name}" in power.tags]
        if power.cost is not Cost.REACTION or not (follows or power.tags & _UNASKED):
            self._found[_BY_COST[power.cost]].append(item)
        elif len(follows) == 1 and item.played == PLAYED and not item.limits:
            self._on_attacks.setdefault(follows[0], []).append(item.text)
        else:
            self._found[_TRAITS].append(item)

    def _power(self, power: Power, trait: str, ability: Ability | None) -> Item:
        item = Item(capital(power.name), "", PLAYED, sheet_words.limits_of(power, self._sheet))
        if power.name in self._ignored:
            self._reminders.pop(ability_in(power.name), None)
            return replace(item, text=self._book.pop(ability_in(power.name), ("", ""))[1], played=NOT_PLAYED)
        if ability is None:
            text = sheet_words.power_words(power, self._rules.descending, self._minute)
            return self._marked(replace(item, text=text), ability_in(power.name))
        item = replace(item, text=ability.own_summary or capital(_COST_TOLD.sub("", ability.describe())))
        return self._written(trait, ability, item) if trait else self._marked(item, ability_in(power.name))

    def _casting(self) -> Iterator[Item]:
        keys = self._keys
        parts = [f"caster level {keys.get('caster_level')}"] * ("caster_level" in keys)
        parts += [f"save DC {self._dc}"] * bool(self._dc)
        parts += [f"{keys.get('spell_attack', 0):+} to hit"] * ("spell_attack" in keys)
        yield from [Item("Casting", ", ".join(parts))] * bool(parts)

    def _list_for(self, power: Power) -> tuple[int, str]:
        """Its place among the lists, and the title of its own."""
        slots = SLOTS.of(power.level).key
        if power.spends.endswith(" slots") and power.spends != slots:
            count = next((tally.start for tally in self._sheet.tallies if tally.name == power.spends), 0)
            return 10, f"{capital(power.spends)} ({count})"
        if power.spends not in ("", slots) or ("at will" in power.tags and power.level):
            return 10, capital(sheet_words.limits_of(power, self._sheet).replace("/day", "/day each") or "at will")
        count = next((tally.start for tally in self._sheet.tallies if tally.name == slots), 0)
        title = f"{edition_words(self._printed)['spell_level']} {power.level}" if power.level else "Cantrips"
        return power.level, title + f" ({counted(count, 'slot')})" * bool(count)

    def _spell_name(self, power: Power, spell: Spell) -> str:
        lines = self._reminders.pop(ability_in(power.name), [])
        self._book.pop(ability_in(f"{power.name} spell"), None)
        dc = power.save.dc if power.save and power.save.dc != self._dc else 0
        partly = bool((lines or spell.leaves) and NOT_IN_A_FIGHT not in power.tags)
        asides = ", ".join([f"DC {dc}"] * bool(dc) + ([NOT_PLAYED] if power.name in lines else [PARTLY] * partly))
        return power.name + f" ({asides})" * bool(asides)

    def _the_rest(self) -> None:
        unknown = []
        for name, lines in self._reminders.items():
            title, text = self._book.pop(name, (lines[0].removeprefix("its "), ""))
            if name.endswith(" spell"):
                unknown.append(name.removesuffix(" spell"))
                continue
            played = PARTLY if all(line.startswith("part of ") for line in lines) else NOT_PLAYED
            self._found[_TRAITS].append(Item(capital(title.removeprefix("part of ")), text * (text != title), played))
        self._found[_SPELLS] += [Item("Others", ", ".join(unknown), NOT_PLAYED)] * bool(unknown)
        self._found[_NOTES] += [Item(capital(each)) for each in remarks_in(self._keys.get("notes", {}))]
        others = [(title, text) for name, (title, text) in self._book.items() if not name.endswith(" spell")]
        self._found[_TRAITS] += [Item(capital(title.removeprefix("part of ")), text) for title, text in others]
