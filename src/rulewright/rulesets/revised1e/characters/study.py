"""The builder's questions about spells: learning them, and preparing them."""

from __future__ import annotations

from rulewright.rulesets.builder import Interview, Keys
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.characters.classes import most_spells
from rulewright.rulesets.revised1e.characters.magic import MAGE_SPELLS, PRIEST_SPELLS
from rulewright.rulesets.revised1e.characters.stats import Character

_NO_MORE = "no more"
_USUAL, _PICK = "the usual", "let me pick"


class _SpellLearner:
    def __init__(self, ask: Interview, who: Character) -> None:
        self.ask, self.school, self.score = ask, who.own.school, who.score("int")
        self.book, self.failed = list(who.own.book), list(who.own.failed_spells)

    def understands(self, name: str) -> bool:
        spell = MAGE_SPELLS.get(name)
        chance = magic.chance_to_learn(self.score, bool(self.school), spell is not None and spell.school == self.school)
        (face,) = self.ask.roll(f"learning {name}", 1, 100)
        self.ask.tell(f"{name}: d100 {face}, needing {chance} or less: {'understood' if face <= chance else 'failed'}")
        if face > chance:
            self.failed.append(name)
        return face <= chance

    def review(self, studied_at: int) -> None:
        """After a change of Intelligence."""
        if self.score > studied_at:
            self.failed = []
        elif self.score < studied_at:
            self.book = [name for name in self.book if self.understands(name)]

    def _make_room(self, held: list[str]) -> None:
        safe = self.ask.choose("The mind holds no more of that level. Which one is proof against loss?", held)
        others = [name for name in held if name != safe]
        lost = others[self.ask.roll("the spell that is lost", 1, len(others))[0] - 1]
        self.book.remove(lost)
        self.ask.tell(f"{lost} is forgotten")

    def study(self, level: int) -> None:
        names = [name for name, spell in MAGE_SPELLS.items() if spell.level == level]
        opposed = [name for name in names if magic.is_opposed(self.school, MAGE_SPELLS[name].school, level)]
        while True:
            held = [name for name in self.book if name in names]
            barred = dict.fromkeys(opposed, f"a specialist in {self.school} gives up its school")
            barred |= dict.fromkeys(self.failed, "it was failed, and stays so until INT changes")
            options = [name for name in names if name not in held and name not in barred]
            if not options:
                return
            full = len(held) >= most_spells(self.score)
            advice = 0 if not full and (MAGE_SPELLS[options[0]].has_stats or not held) else len(options)
            name = self.ask.choose(f"Try to learn which spell of level {level}?", [*options, _NO_MORE], advice, barred)
            if name == _NO_MORE:
                return
            if self.understands(name):
                self.ask.tell(f"{name} takes {level} day{'s' * (level > 1)} to learn")
                if full:
                    self._make_room(held)
                self.book.append(name)


def learn(ask: Interview, keys: Keys) -> Keys:
    who = Character(keys)
    if priestly := magic.priestly(who):
        rows = PRIEST_SPELLS[priestly.kind][: len(priestly.slots)]
        keys = {
            **keys,
            "spells": list(dict.fromkeys([*keys.get("spells", []), *(name for row in rows for name in row)])),
        }
    arcane = magic.arcane(who)
    if arcane is None:
        return keys
    student = _SpellLearner(ask, who)
    student.review(who.own.studied_at or student.score)
    for level in range(1, len(arcane.slots) + 1):
        student.study(level)
    return {**keys, "book": student.book, "failed_spells": student.failed, "studied_at": student.score}


def _choices(who: Character, casting: magic.Spellcasting, level: int) -> list[str]:
    if casting.kind != "mage":
        rows = PRIEST_SPELLS[casting.kind]
        return list(rows[level - 1]) if level <= len(rows) else []
    priestly = who.keys.get("spells", []) if magic.priestly(who) else []
    return [
        name
        for name, spell in MAGE_SPELLS.items()
        if spell.level == level and spell.has_stats and name in who.own.book and name not in priestly
    ]


def prepare(ask: Interview, keys: Keys) -> Keys:
    who = Character(keys)
    if not magic.spellcasting(who):
        return keys
    by_hand = ask.choose("Which spells are prepared each day?", [_USUAL, _PICK]) == _PICK
    prepared = []
    for casting in magic.spellcasting(who):
        double = casting.kind == "cleric" and magic.prepares_double(who, False)
        for level, slots in enumerate(casting.slots, 1):
            options = _choices(who, casting, level)
            for number in range(slots * (1 + double) if options else 0):
                # Every other one is the most useful, and the rest take turns.
                advice = 0 if number % 2 == 0 or len(options) == 1 else 1 + number // 2 % (len(options) - 1)
                prompt = f"Prepare which {casting.kind}'s spell of level {level} (number {number + 1})?"
                prepared.append(ask.choose(prompt, options, advice) if by_hand else options[advice])
    return {**keys, "prepared": prepared}
