"""Traits that no fight here turns on. They stay on the sheet as notes, and do not count as skipped."""

from __future__ import annotations

import re

from rulewright.importers.dnd5e.work import Part

_SUBJECTS = re.compile(
    "|".join(
        (
            r"can breathe (?:air and water|only underwater)|can hold its breath|can't wear or carry",
            r"carrying capacity|double damage to objects|can mimic|knows if it hears a lie|recall any path",
            r"can (?:magically )?communicate|communicates? (?:\w+ )?telepathically|communicate with it"
            r" telepathically|telepathy",
            r"(?:sense its emotions|read its thoughts|detect its thoughts)|reads the surface thoughts",
            r"(?:returns|comes back) to life|gains a new body|reviv(?:es|ing) with all|dies, its body disintegrates",
            r"remains motionless|can pinpoint|senses magic within|ft into the ethereal plane|is given a quarry",
            r"can climb difficult surfaces|climb icy surfaces|a space as narrow as 1 inch[^.]*\.?$",
            r"(?:long|high) jump|jump distance|heads is (?:awake|asleep)|alter its form|can't shape-shift",
            r"finishes a long rest, it can shape-shift|makes a wisdom \(perception\) check",
            r"advantage on dexterity \(stealth\) checks made (?:to hide in \w+ terrain|while underwater)",
            r"in contact with a web|magical darkness doesn't impede|has proficiency in one skill",
        )
    )
)
_SAME_IN_EACH_FORM = re.compile(r"statistics(?:, other than its size,)? are the same in each form\.")
_BEARS_ON_A_FIGHT = re.compile(
    r"\d+d\d+\)|\bsave\b|attack|\bac\b|enter an? [\w' ]+ space|\d damage|bonus action|command|control"
)


def is_note(part: Part) -> bool:
    if "all its hp" in part.text and re.search(r"new body|days", part.text) and "save" not in part.text:
        return True
    return bool(_SUBJECTS.search(part.text) or _SAME_IN_EACH_FORM.search(part.text)) and not _BEARS_ON_A_FIGHT.search(
        part.text
    )
