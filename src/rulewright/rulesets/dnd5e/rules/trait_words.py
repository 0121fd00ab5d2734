"""The words that follow a trait's name."""

from __future__ import annotations

from rulewright.engine.sheet import SIZES
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.traits import dice_after, number_after


class TraitWords:
    """`20 ft 2d6 fire dc 13 prone up to large with claw then bite`: any of those, with attacks last."""

    def __init__(self, words: list[str], example: str) -> None:
        text, _, then = f" {' '.join(words)} ".partition(" then ")
        text, _, weapon = f"{text} ".partition(" with ")
        self.then = then.strip()
        self.weapon = weapon.strip()
        self.feet = 0
        self.dc = 0
        self.count = 0
        self.sides = 0
        self.kind = ""
        self.prone = False
        self.largest = len(SIZES)
        rest = [word for word in text.split() if word not in ("ft", "up", "to")]
        while rest:
            word = rest.pop(0)
            if word == "dc":
                self.dc = number_after(rest, example)
                del rest[0]
            elif word == "prone":
                self.prone = True
            elif word in SIZES:
                self.largest = SIZES.index(word)
            elif word.isdecimal():
                self.feet = number_after([word], example)
            elif word[0].isdecimal():
                self.count, self.sides = dice_after([word], example)
            elif self.count and not self.kind:
                self.kind = word
            else:
                raise InputError(f"'{word}' is not understood. Write it as in '{example}'.")
