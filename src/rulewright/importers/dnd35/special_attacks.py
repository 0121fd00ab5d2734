"""Special attacks, from their names and from the paragraphs that describe them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulewright.abilities.reading.phrases import MATERIALS, usual
from rulewright.importers.dnd35.attacks import Blow, score_damage
from rulewright.importers.prose import damage, effects
from rulewright.importers.prose.wording import NUMBER, count, singular
from rulewright.importers.sketch import MAX_ROUNDS, Sketch, recharge_for

_CONDITIONS = {
    **{name: name for name in ("sickened", "shaken", "nauseated", "dazed", "entangled", "fatigued", "exhausted")},
    **{"paraly[sz]": "paralyzed", "stun": "stunned", "blind": "blinded", "deafen": "deafened", "prone": "prone"},
    **{"frightened|panicked": "frightened", "asleep": "asleep", "slow(?:ed| spell)": "slowed"},
    "to stone|petrif": "paralyzed",
}
_DICE = r"\d\d?d\d\d?(?: ?[+-] ?\d\d?)?"
_EVERY_FEW_ROUNDS = 5
_OTHER_EFFECTS = (
    r"penalty|catch(?:es)? (?:on )?fire|transform|to stone|conceal|as the spell|similar to|dispel|\bdies?\b"
)
_ALL_AROUND = r"aura|presence|stench|despair"


@dataclass
class Special:
    """All in lower case."""

    name: str
    """As listed, with any stats: `rake 1d4+2`."""
    text: str
    carriers: list[Blow]
    """The attacks that are printed with it."""
    blows: list[Blow]
    sketch: Sketch

    @property
    def words(self) -> str:
        return f"{self.name} {self.text}"

    def attacks(self) -> list[str]:
        """How traits name the attacks that it goes with: those printed with it, or else those that its text names."""
        sentence = re.search(r"\bhits? [^.]{0,80}?\bwith [^.]{0,80}", self.text)
        named = [each for each in self.blows if sentence and singular(each.word) in sentence[0]]
        return list(dict.fromkeys(each.word for each in self.carriers or named))

    def trait(self, text: str) -> bool:
        self.sketch.add("traits", " ".join(text.split()))
        return True

    def each_attack(self, pattern: str) -> bool:
        for attack in self.attacks() or [""]:
            self.trait(pattern.format(attack))
        return True

    def dice(self) -> str:
        found = re.search(_DICE, self.words)
        return damage.dice(found[0]) if found else ""


def _ailment(text: str) -> str:
    named = {"paraly": "paralyzed", "unconscious|sleep": "unconscious", r"\bnone\b|^ ?0": "none"}
    return score_damage(text) or next((name for word, name in named.items() if re.search(word, text)), "")


def _poison(special: Special) -> bool:
    words, dc = special.words, re.search(r"\bdc (\d\d?)", special.words)
    stages = re.search(r"initial (?:damage|effect)?(.{0,80}?)secondary (?:damage|effect)?([^.;]{0,80})", words)
    stages = stages or re.search(r"dc \d+[,;] ([^/()]{1,30})/([^/()]{1,30})", words)
    if not (dc and stages) or (not special.attacks() and len({each.word for each in special.blows}) != 1):
        return False
    second = _ailment(stages[2])
    first = second if stages[1].strip() == "and" else _ailment(stages[1])
    second = first if re.match(r" ?(?:the )?same", stages[2]) else second
    return bool(first and second) and special.each_attack(f"poison {{}} dc {dc[1]} {first} then {second}")


def _score_damage(special: Special) -> bool:
    loss, save = score_damage(special.words), effects.saving(special.text)
    dc = f"dc {save.dc}" if save else ""
    fatal = "fatal" if re.search(r"reduced to (?:\w+ )?0[^.]{0,40}dies", special.text) else ""
    return bool(loss and special.attacks()) and special.each_attack(f"ability damage {{}} {loss} {dc} {fatal}")


def _energy_drain(special: Special) -> bool:
    levels = re.search(rf"\b({NUMBER}) (?:negative )?levels?", special.words)
    if not levels:
        special.sketch.skip("how many levels it drains, taken as 1")
    return special.each_attack(f"energy drain {count(levels[1]) if levels else 1} {{}}")


def _grab(special: Special) -> bool:
    size = "any size" if re.search(r"any size", special.text) else ""
    return special.each_attack(f"improved grab {size} {{}}")


def _with_dice(special: Special) -> bool:
    trait = re.split(r" ?[+(\d]", special.name)[0]
    if rest := re.search(r"\b(?:plus|or) .*", special.name):
        special.sketch.skip(f"{trait}: {rest[0]}")
    if trait == "rend" and not any("claw" in each.name for each in special.blows):
        paired = [each.word for each in special.blows if each.count > 1]
        return bool(paired and special.dice()) and special.trait(f"rend {special.dice()} {paired[0]}")
    return bool(special.dice() or trait in ("rend", "powerful charge")) and special.trait(f"{trait} {special.dice()}")


def _rake(special: Special) -> bool:
    """With no bonus printed, it is that of the claws."""
    printed = re.search(r"(?<![\w])([+-]\d\d?)(?![\dd])", re.sub(_DICE, "", special.words))
    claws = [each for each in special.blows if "claw" in each.name] or special.blows
    bonus = printed[1] if printed else f"{claws[0].bonuses[0]:+}" if claws else ""
    return bool(bonus and special.dice()) and special.trait(f"rake {bonus} {special.dice()}")


def _regeneration(special: Special) -> bool:
    points = re.search(r"\d{1,3}", special.name)
    if not points:
        return False
    sentence = re.search(r"[^.]{0,150}(?:normal|lethal) damage[^.]{0,200}|\(.*\)", special.words.replace("nonleth", ""))
    kinds = re.findall(rf"\b(?:{damage.KIND}|{'|'.join(MATERIALS)})", sentence[0] if sentence else "")
    if not kinds and "no form" not in special.text:
        special.sketch.skip("what stops its regeneration")
    return special.trait(f"regeneration {points[0]} {' '.join(dict.fromkeys(map(usual, kinds)))}")


def _outcome(text: str) -> dict[str, Any]:
    """The damage, or else the condition, as a power's keys."""
    hurts = damage.damages(text) or damage.damages(re.sub(r"\bdamage (\d+d\d+(?:\+\d+)?)", r"\1 damage", text))
    typed = re.search(rf"\b(?:{damage.KIND})\b", text)
    if hurts and not score_damage(text):
        return {"damage": str(damage.Hurt(hurts[0].dice, hurts[0].kind or (usual(typed[0]) if typed else "")))}
    failing = re.search(r"\bor (?:be|become|fall|turn)\b.*", text)
    searched = failing[0] if failing else text
    named = [(found.start(), name) for word, name in _CONDITIONS.items() if (found := re.search(word, searched))]
    if not named:
        return {}
    lasts = min(MAX_ROUNDS, effects.rounds(searched) or effects.rounds(text))
    return {"condition": min(named)[1], **({"rounds": lasts} if lasts else {})}


def _name_the_rest(special: Special, outcome: dict[str, Any]) -> None:
    """Only one outcome is played, so a text that has others is kept as a reminder."""
    text = special.text
    conditions = {name for word, name in _CONDITIONS.items() if re.search(word, text)} - {outcome.get("condition")}
    played = outcome.get("damage", "").partition(" ")[0]
    dice = set(map(damage.dice, re.findall(rf"({_DICE})(?: points? of)?(?: \w+)? damage", text))) - {played}
    if conditions or dice or score_damage(text) or re.search(_OTHER_EFFECTS, text):
        special.sketch.skip(f"part of {special.name}", text)


def _save(words: str) -> effects.Saving | None:
    save = effects.saving(words)
    return save._replace(half=True) if save and re.search(r"\b(?:half|halves)\b", words) else save


def _rider(special: Special) -> bool:
    save, outcome = _save(special.words), _outcome(special.words)
    if not (save and outcome):
        return False
    result = outcome.get("damage") or outcome["condition"]
    lasts = f" for {outcome['rounds']} rounds" if "rounds" in outcome else ""
    how = "half" if save.half and "damage" in outcome else "or"
    for blow in special.carriers:
        blow.clauses.append(f"DC {save.dc} {save.against} {how} {result}{lasts}")
    _name_the_rest(special, outcome)
    return True


def _power(special: Special) -> bool:
    words, name = special.words, re.split(r" ?[(\d]", special.name)[0] or special.name
    save, outcome, area = _save(words), _outcome(words), effects.area(words)
    within = re.search(rf"(?:within|range(?: of)?) (\d{{1,3}}){effects.FEET}", words)
    around, gaze = re.search(_ALL_AROUND, name), "gaze" in name
    if not (save and outcome and (area or (within and (around or gaze)))):
        return False
    power = {"name": name, **outcome, "save": str(save._replace(half=save.half and "damage" in outcome))}
    if around or gaze:
        feet = int(within[1]) if within else int(area.split()[0])
        # One save settles an aura, where a gaze is met again each round.
        power |= {"cost": "free", "range": feet, "targets": 20} | ({"uses": 1} if around else {})
        power |= {"up_to_level": "{max(0,level-1)}"} if re.search(r"fewer (?:hd|hit dice)", words) else {}
    else:
        power |= {"area": area} | effects.usage(words)
        if wait := re.search(r"(?:every|wait|again for) (\d\d?)(d\d)? rounds", words):
            power["recharge"] = _EVERY_FEW_ROUNDS if wait[2] else recharge_for(int(wait[1]))
            power.pop("uses", None)
        elif re.search(r"(?:every|per|/) ?(?:\w+ )?(?:minute|hour)", words):
            power.setdefault("uses", 1)
    special.sketch.add_power(power)
    _name_the_rest(special, outcome)
    return True


_READERS: dict[str, Callable[[Special], bool]] = {
    r"poison(?! use)\b": _poison,
    r"energy drain": _energy_drain,
    r"improved grab": _grab,
    r"trip\b": lambda special: special.each_attack("trip {}"),
    r"(?:constrict|rend|powerful charge|sneak attack)(?! [a-z])": _with_dice,
    r"rake\b": _rake,
    r"regeneration": _regeneration,
    rf"(?:[\dd]+ )?{effects.ABILITY}(?: damage| drain|$)": _score_damage,
}


def read_special_attack(special: Special) -> bool:
    """Whether it became a rule."""
    reader = next((read for pattern, read in _READERS.items() if re.match(pattern, special.name)), None)
    if reader is not None:
        return reader(special)
    if re.search(r"disease|fever|\brot\b|curse|swallow|trample|engulf|throes|spell", special.name):
        # These have saves and dice, but work at another time or on other terms.
        return False
    return _rider(special) if special.carriers else _power(special)
