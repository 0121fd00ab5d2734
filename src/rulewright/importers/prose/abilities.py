"""A 5e ability that asks for a save, or heals, as a power's keys."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from rulewright.importers.prose import effects
from rulewright.importers.prose.attacks import victims
from rulewright.importers.prose.clauses import SAVE, read_outcomes
from rulewright.importers.prose.damage import AMOUNT, dice, phrase
from rulewright.importers.prose.outcomes import Outcome
from rulewright.importers.prose.terse import SELF, TYPE, types_in
from rulewright.importers.prose.wording import NUMBER, count

Keys = dict[str, Any]
_SAVE = re.compile(SAVE, re.A)
_ANOTHER_TRIGGER = re.compile(
    r"\b(?:enters?|ends its turn|whenever|thrown|throws|touches|hits|is hit|takes|trigger|has 0 hp|wall|underwater"
    r"|(?:first|next) time|makes one|worn or carried by|with the object|detailed below|swallow\w*|engulfs)\b"
)
_MORE_TO_IT = re.compile(
    r"\b(?:moves?|jumps?|teleports?|lasts|concentration|obscured|difficult terrain|provided|damage|regains"
    r"|reflection|(?:if|unless|while) (?![^.,]{0,40}(?:can see|incapacitated|dies)))\b"
)
_MANY = re.compile(r"\b(?:each|every|all|any|one or more)\b(?! of (?:its|the [\w' -]{1,30}'s) turns)|\bcreatures\b")


@dataclass
class Ability:
    keys: Keys
    whole: bool
    missed: str = ""


def outcome_keys(outcome: Outcome) -> Keys:
    """Its main condition is the first that is not prone, and the rest last as long as that."""
    main, *others = sorted(dict.fromkeys(outcome.conditions), key=lambda name: name == "prone") or [""]
    lasting = bool(outcome.modifiers) or main not in ("", "prone")
    if main == "prone" and outcome.modifiers:
        main, others = "", ["prone"]
    tags = [*(f"also {name}" for name in others), *outcome.tags]
    tags += [f"up to {outcome.largest}"] * bool(outcome.largest)
    tags += [f"spares {' '.join(outcome.spares)}"] * bool(outcome.spares)
    keys = {
        "save": outcome.save and str(outcome.save),
        "damage": phrase(outcome.hurts),
        "condition": main,
        "modifiers": outcome.modifiers,
        "rounds": lasting and min(outcome.rounds, 1000),
        "through_turn": lasting and outcome.through_turn,
        "save_ends": lasting and outcome.save_ends and bool(outcome.save),
        "value": outcome.value,
        "affects": outcome.affects,
        "tags": list(dict.fromkeys(tags)),
    }
    return {key: value for key, value in keys.items() if value}


def tagged(keys: Keys, *tags: str) -> Keys:
    return keys | {"tags": list(dict.fromkeys([*keys.get("tags", []), *tags]))} if tags else keys


def aim_keys(text: str) -> Keys:
    """Where it falls, from the words that name its targets."""
    area, within = effects.area(text), [int(feet) for feet in re.findall(r"within (\d{1,4}) ft", text)]
    point = re.search(r"\bpoint\b[^.]{0,40}?within (\d{1,4}) ft", text)
    several = re.search(rf"\b(?:up to|targets|creates) ({NUMBER}) (?:\w+ )?(?:creatures|targets|bolts)", text)
    if not area and within and not several and _MANY.search(text):
        area = f"{max(5, within[-1])} ft radius"
    if area.endswith(("cone", "line")):
        return {"area": area}
    if area:
        return {"area": area, "range": int(point[1])} if point else {"area": area, "tags": ["self"]}
    return {"range": max(5, within[0]) if within else 5} | ({"targets": count(several[1])} if several else {})


def _whom(text: str, outcome: Outcome) -> list[str]:
    """Notes the types that it takes or spares, and gives the tag for any other limit."""
    text = re.sub(r"(?:unless|if|while)[^.,]{0,50}incapacitated(?: condition)?", "", text)
    if spared := re.search(rf"(?:non-|isn't an? |other than an? )({TYPE})", text):
        outcome.spares = [spared[1]]
    elif "living creature" in text:
        outcome.spares = ["construct", "undead"]
    elif kinds := re.search(rf"\b(?:one|each|every|any) ({TYPE}(?: (?:or|and) {TYPE})?)\b", text):
        outcome.affects = types_in(kinds[1])
    only = victims(text)
    return [f"only {' '.join(only)}"] * bool(only)


def read_save(text: str) -> Ability | None:
    """Of terse text. None if nothing of it can be made to work."""
    save = _SAVE.search(text)
    if not save:
        return None
    aim, rest = text[: save.start()], text[save.end() :]
    if named := re.match(r"[ ,(].{0,400}?\. (?=(?:first )?failure)", rest):
        aim, rest = f"{aim} {named[0]}", f". {rest[named.end() :]}"
    rest = re.sub(r"^,? (?:unless|if) [^.]{0,40} incapacitated", "", rest)
    reading = read_outcomes(save[0] + rest)
    if len(reading.outcomes) != 1 or _ANOTHER_TRIGGER.search(aim):
        return None
    outcome = reading.outcomes[0]
    tags = _whom(aim, outcome) + ["magic"] * bool(re.search(r"\bmagic", aim + save[0] + rest[:30]))
    where = aim_keys(aim)
    keys = tagged(where | outcome_keys(outcome), *where.get("tags", []), *tags)
    crowded = bool(_MANY.search(aim)) and bool(re.search(r"space|grappled by", aim))
    return Ability(keys, not (reading.missed or crowded or _MORE_TO_IT.search(aim)), reading.missed)


def read_healing(text: str) -> Ability | None:
    found = re.search(rf"(?:regains|(gains)) ({AMOUNT}) (temporary )?hp", text, re.A)
    if not found or bool(found[1]) != bool(found[3]):
        return None
    before, after = text[: found.start()], text[found.end() :]
    within = re.search(r"within (\d{1,4}) ft", before)
    if re.fullmatch(rf"{SELF} (?:magically )?", before):
        reach = 0
    elif (within or "touches" in before) and not re.search(r"\b(?:if|when|each|save|uses)\b", before):
        reach = int(within[1]) if within else 5
    else:
        return None
    keys = {"heal": dice(found[2]), "range": reach} | ({"temporary": True} if found[3] else {})
    return Ability(keys, not after.strip(" ."), after.strip(" ."))
