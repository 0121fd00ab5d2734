"""Difficulty Classes."""

from __future__ import annotations

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within

_LADDER = {
    0: "very easy",
    5: "easy",
    10: "average",
    15: "tough",
    20: "challenging",
    25: "formidable",
    30: "heroic",
    40: "nearly impossible",
}
_SAMPLES = {
    "hear a great din": -10,
    "force a plain door": 13,
    "stabilize the dying": 15,
    "force a strong door": 18,
    "force an iron door": 28,
    "follow week-old tracks after snow": 43,
}
_EVEN_ODDS = 11
"""A d20 reaches this half of the time."""
_USUAL_SAVE = 15


def benchmarks(dc: int | None = None, modifier: int | None = None) -> Answer:
    """Benchmark DCs; or whom a --dc suits, the DC that suits a --modifier, and with both the chance."""
    if dc is None and modifier is None:
        ladder = {name: value for value, name in _LADDER.items()}
        return {"ladder": ladder, "samples": _SAMPLES, "working": ["a task suits a modifier of DC - 11: even odds"]}
    if modifier is not None:
        within("modifier", modifier, -100, 100)
    dc = (modifier or 0) + _EVEN_ODDS if dc is None else within("dc", dc, -100, 200)
    grade = _LADDER[max((step for step in _LADDER if step <= dc), default=0)]
    answer: dict[str, object] = {"dc": dc, "grade": grade, "suits_modifier": dc - _EVEN_ODDS}
    breakdown = [f"DC {dc} - {_EVEN_ODDS} = {dc - _EVEN_ODDS:+}, which passes half of the time"]
    if modifier is not None:
        faces = max(0, min(20, 21 + modifier - dc))
        answer["percent"] = 5 * faces
        breakdown.append(f"{modifier:+} passes on {faces} faces of 20")
    return {**answer, "working": breakdown}


def save_dc(spell_level: int | None = None, hit_dice: int | None = None, modifier: int = 0) -> Answer:
    """The save DC of a spell or of a monster's ability, with its ability --modifier; or of anything else."""
    within("modifier", modifier, -5, 50)
    if spell_level is not None and hit_dice is not None:
        raise InputError("give 'spell level' for a spell, or 'hit dice' for a monster's ability, and not both.")
    if spell_level is not None:
        part, name = within("spell-level", spell_level, 0, 9), "spell level"
    elif hit_dice is not None:
        part, name = within("hit-dice", hit_dice, 0, 100) // 2, "half its Hit Dice"
    elif modifier:
        raise InputError("'modifier' needs a 'spell level' or 'hit dice' to go with it. Add one.")
    else:
        return {
            "dc": _USUAL_SAVE,
            "working": [f"neither a spell nor a monster's: 10 to 20, and {_USUAL_SAVE} if in doubt"],
        }
    dc = 10 + part + modifier
    return {"dc": dc, "working": [f"10 + {part} {name} {modifier:+} ability = {dc}"]}
