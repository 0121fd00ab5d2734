"""Abilities into powers: those that are used, and those that go off by themselves."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.importers.dnd5e.work import Part, Work
from rulewright.importers.prose import effects
from rulewright.importers.prose.abilities import Keys, aim_keys, read_healing, read_save, tagged
from rulewright.importers.prose.damage import damages, phrase
from rulewright.importers.prose.outcomes import DAMAGES
from rulewright.importers.prose.terse import SELF

OPTIONS = "one of the following"
_PULSE = re.compile(
    rf"at the (start|end) of each of (?:its|{SELF}'s) turns, (each creature[^.]{{1,100}}?) takes ({DAMAGES})"
    r"(?:, and flammable[^.]*| unless[^.]{1,40} incapacitated condition)?(?:\.|$)",
    re.A,
)
_VANISHES = re.compile(
    rf"{SELF} (?:and its light )?(?:magically )?"
    r"(?:(?:turns|becomes?) invisible until it attacks|ha(?:s|ve) the invisible condition until [^.]{1,120}"
    r" attack roll)"
)
_OPTION = re.compile(r"(?:^|(?<=[.:] ))(?:- |\d\. )?([a-z]+ breath)\. (?=the )")


def _limit(work: Work, part: Part) -> Keys:
    limit = effects.usage(part.aside)
    if "uses" in limit and "short" in part.aside:
        work.add("short_rest", part.name)
    return limit


def add_used(work: Work, part: Part, cost: Keys) -> bool:
    if _VANISHES.match(part.text):
        keys = {"range": 0, "helpful": True, "condition": "vanished", "level": 0, "concentration": True}
        work.add_power({"name": part.name, **cost, **keys, **_limit(work, part)})
        return True
    if OPTIONS in part.text:
        return _add_options(work, part)
    ability = read_save(part.text) or read_healing(part.text)
    if not ability or re.search(r"starts its turn", part.text[:300]):
        return False
    work.add_power({"name": part.name, **cost, **ability.keys, **_limit(work, part)})
    work.settle(part, ability.whole, ability.missed)
    return True


def _add_options(work: Work, part: Part) -> bool:
    """A metallic dragon's breaths, which share one recharge."""
    pieces = _OPTION.split(part.text)[1:13]
    before = len(work.powers)
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        option = replace(part, title=name.title(), name=name, text=text)
        if OPTIONS in text or not add_used(work, option, {}):
            work.skip(option.title, part.source)
    for power in work.powers[before + 1 :]:
        if power.pop("recharge", 0) or power.pop("uses", 0):
            power["spends"] = work.powers[before]["name"]
    return bool(pieces)


def add_passive(work: Work, part: Part) -> bool:
    """An aura, a gaze or a death burst."""
    keys: Keys = {"name": part.name, "cost": "reaction"}
    if pulse := _PULSE.match(part.text):
        where = aim_keys(pulse[2])
        work.add_power(tagged(keys | where | {"damage": phrase(damages(pulse[3]))}, f"as its turn {pulse[1]}s"))
        return True
    opening = part.text[:400]
    dies, near = re.search(r"when (?:it|[^.,]{1,30}) dies", opening), "starts its turn" in opening
    ability = read_save(part.text) if dies or near else None
    if not ability:
        return False
    keys |= ability.keys | {"tags": [tag for tag in ability.keys.get("tags", []) if tag != "self"]}
    if not dies:
        # An aura falls on one creature at a time.
        keys["range"] = int(keys.pop("area").split()[0]) if "area" in keys else keys["range"]
    gaze = bool(re.search(r"can see (?:each other|the [\w ]{1,30}'s eyes)", opening))
    work.add_power(tagged(keys, "on death") if dies else tagged(keys, "aura", *["gaze"] * gaze))
    work.settle(part, ability.whole, ability.missed)
    return True


def after_pulse(part: Part) -> Part:
    """What a trait says once its aura is left out."""
    return replace(part, text=_PULSE.sub("", part.text, count=1).strip())
