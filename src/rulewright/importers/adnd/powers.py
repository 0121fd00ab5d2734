"""Breaths, gazes, missiles and spells, from the words about them."""

from __future__ import annotations

import re
from typing import Any

from rulewright.importers.adnd.attacks import Blow
from rulewright.importers.adnd.specials import DICE, ENERGIES, Monster
from rulewright.importers.adnd.stats import as_dice, hit_dice
from rulewright.importers.prose import damage, effects, weapons
from rulewright.importers.prose.layout import listed, unbracketed
from rulewright.importers.prose.wording import NUMBER, count
from rulewright.importers.sketch import known_spells, recharge_for

_SHAPES = {"cone": "cone", "cloud": "cube", "line": "line", "stream": "line", "bolt": "line", "radius": "radius"}
_EACH_HIT_DIE = r"(?:per|for each(?: of its)?) (?:hit di|hd)"
_CLOSE_BY = 10


def _area(text: str) -> str:
    """The longest of its measures. An inch is 10 ft."""
    text = re.sub(r'(\d\d?)"', lambda found: f"{int(found[1]) * 10} ft", text)
    lengths = [int(feet) for feet in re.findall(r"(?<!\d)([1-9]\d{0,2})[ -]?(?:ft|feet|foot|')", text)]
    shape = re.search("|".join(_SHAPES), text)
    return f"{max(lengths)} ft {_SHAPES[shape[0]]}" if lengths and shape else ""


def _amount(text: str, monster: Monster) -> str:
    """Damage equal to its hit points is taken at their mean."""
    dice, hp = hit_dice(monster.sketch), str(monster.sketch.keys.get("hp", ""))
    if printed := [blow.hurts[0].dice for blow in monster.listed("breath") if blow.hurts]:
        return printed[0]
    if re.search(r"(?:equal to|as many|same as)[^.]{0,50}(?:hit points|\bhp)", text):
        return hp if hp.isdecimal() else str(dice * 9 // 2)
    if each := re.search(rf"\b1(d\d\d?)? (?:\w+ ){{1,5}}{_EACH_HIT_DIE}", text):
        return f"{dice}{each[1] or ''}"
    hurt = re.search(
        rf"\b({DICE}|\d\d?(?:-\d\d?)?) ?(?:\w+ ){{0,3}}(?:damage|dmg|hp\b)|\(({DICE}|\d\d?-\d\d?)[,)]", text
    )
    return as_dice(hurt[1] or hurt[2]) if hurt else ""


def breath(text: str, monster: Monster) -> bool:
    sketch, amount = monster.sketch, _amount(text, monster)
    first, *others = re.split(r",? or an? (?=cloud|cone|blast|line)", text)
    area = _area(first)
    power: dict[str, Any] = {"name": "breath", "area": area} if area else {"name": "breath", "range": _CLOSE_BY}
    if amount:
        kinds = [(found.start(), kind) for words, kind in ENERGIES.items() if (found := re.search(words, text))]
        power |= {"damage": str(damage.Hurt(amount, min(kinds)[1] if kinds else "")), "save": "breath half"}
    elif re.search(r"to stone|petrif", text):
        power |= {"save": "petrification", "condition": "petrified"}
    else:
        return False
    by_hit_dice = re.search(r"times (?:per|a) day equal to (?:its|their) hit dice", text)
    power |= {"uses": hit_dice(sketch)} if by_hit_dice else effects.usage(text)
    doubts = {
        "its second breath": others,
        f"the reach of its breath, taken as one foe within {_CLOSE_BY} ft": not area,
        "how often it breathes, taken as at will": "uses" not in power,
    }
    for name in filter(doubts.get, doubts):
        sketch.skip(name, text[:1000])
    sketch.add_power(power)
    return True


def hug(text: str, monster: Monster) -> bool:
    printed = [blow.hurts[0].dice for blow in monster.listed("hug") if blow.hurts]
    hurt = re.search(rf"\b({DICE}|\d\d?-\d\d?)(?: ?\)|$| (?:\w+ ){{0,3}}(?:damage|hp|points))", text)
    paired = [blow for blow in monster.blows if blow.count > 1] or monster.blows[:1] * (len(monster.blows) > 1)
    # Some hug on a high roll of the die, or go on squeezing.
    if not (paired and (printed or hurt)) or re.search(r"\b(?:18|19|20)\b|(?:per|each|every) round", text):
        return False
    if paired[0].count == 1:
        first, second = monster.blows[:2]
        first.name = second.name = "paw"
    monster.sketch.add(
        "traits", f"bear hug {printed[0] if printed else as_dice(hurt[1] if hurt else '')} {paired[0].name}"
    )
    return True


def blast(blow: Blow, text: str, monster: Monster) -> bool:
    """A listed attack that takes no roll, where the description gives a save for half."""
    save = re.search(r"sav\w+ (?:throw )?(?:vs\.?|versus|against) (?:dragon )?(spell|breath|wand|death|poison)", text)
    if not (blow.hurts and save and "half" in text):
        return False
    kind = next((kind for words, kind in ENERGIES.items() if re.search(words, blow.name)), "")
    area, wait = _area(text), re.search(rf"once (?:per|every) ({NUMBER}) rounds", text)
    power = {"name": blow.name, "damage": str(blow.hurts[0]._replace(kind=kind)), "save": f"{save[1]} half"}
    limit = effects.usage(text) or ({"recharge": recharge_for(count(wait[1]))} if wait else {})
    monster.sketch.add_power(power | limit | ({"area": area} if area else {"range": _CLOSE_BY}))
    if not area:
        monster.sketch.skip(f"the reach of its {blow.name}, taken as one foe within {_CLOSE_BY} ft", text[:1000])
    return True


def gaze(text: str, monster: Monster) -> bool:
    """One foe a round meets it."""
    fate = re.search(r"\bto stone|petrif|\bor die\b", text)
    if fate:
        save, condition = ("death", "slain") if "die" in fate[0] else ("petrification", "petrified")
        monster.sketch.add_power({"name": "gaze", "cost": "free", "range": 30, "save": save, "condition": condition})
    return bool(fate)


def missile(text: str, monster: Monster) -> bool:
    """Thrown rocks, or a weapon that is given with its damage."""
    weapon = re.search(r"rock|boulder|stones|spear|javelin|(?:long|short|cross) ?bow|sling|dart", text)
    if not weapon:
        return False
    name = re.sub(r"boulder|stones", "rock", weapon[0])
    hurt = re.search(rf"{DICE}|\d\d?-\d\d?(?= ?(?:hp|points|damage|\)))", text)
    far = re.search(r"\b([1-9]\d{1,2}) ?(ft|feet|'|yards)", text)
    shots = [blow for blow in monster.blows if name in blow.name and re.search(weapons.MISSILE, blow.name)]
    if hurt and not shots:
        shots = [
            Blow(1, name if re.search(weapons.MISSILE, name) else f"thrown {name}", [damage.Hurt(as_dice(hurt[0]))])
        ]
        monster.routines.append(shots)
    for blow in shots:
        if far and not blow.clauses:
            feet = int(far[1]) * (3 if far[2] == "yards" else 1)
            blow.clauses.append(
                f"range {feet}/{3 * feet}" if "increment" in text and name != "rock" else f"range {feet}"
            )
    return bool(shots)


def spells(text: str, monster: Monster, often: str = "") -> None:
    """Each that the ruleset has is cast as often as it is listed or, for a spell-like ability, as `often` says."""
    known, unknown = known_spells(monster.sketch.ruleset), []
    heading = r"(?:\d(?:st|nd|rd|th)(?:[ -]level)?|(?:first|second|third|fourth|fifth) level|level \d) ?[:-]"
    for entry in listed(re.sub(heading, ",", text)):
        name = re.sub(r" ?x ?\d$|^\d ?x |^or ", "", unbracketed(entry))
        copies = re.search(r"\(x? ?([1-9])\)|x ?([1-9])|^([1-9]) ?x", entry)
        if name not in known:
            unknown.append(name)
        elif often:
            monster.sketch.add_power({k: v for k, v in known[name].items() if k != "level"} | effects.usage(often))
        else:
            monster.sketch.add_power(known[name] | {"uses": int(copies[copies.lastindex or 1]) if copies else 1})
    if unknown:
        monster.sketch.skip(f"{often or 'spells'}: {', '.join(unknown)}"[:150].strip(", "), text)
