"""Special attacks and defenses, from a block's short lists and from the sentences that describe them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from rulewright.importers.adnd.attacks import Blow
from rulewright.importers.adnd.stats import as_dice
from rulewright.importers.prose import weapons
from rulewright.importers.prose.wording import NUMBER, count, singular
from rulewright.importers.sketch import Sketch
from rulewright.rulesets.revised1e.rules.tables import thac0
from rulewright.rulesets.revised1e.rules.turning import KINDS

ENERGIES = {
    **{"fire|heat|flame": "fire", "cold|frost|\\bice": "cold", "lightning|electric": "lightning"},
    **{"acid|corrosi": "acid", "poison|chlorine": "poison"},
}
_WEAPONS = {
    "blunt|bludgeon": "bludgeoning",
    "edged|cutting|slashing": "slashing",
    "piercing|edged|stabbing": "piercing",
}
_AFFLICTIONS = {
    **{r"sleep": "asleep", r"\bhold\b": "held", "paraly": "paralyzed", r"\bfear": "frightened", r"\bgas": "nauseated"},
    **{"petrif": "petrified", "stun": "stunned"},
}
_OTHERS = (
    r"^(?:\w+ ){0,2}(?:elves|dwarves|characters?|victims?|anyone|those|targets?|opponents?)\b"
    r"|immune to th(?:is|ese|eir|e (?!effects of))|not immune"
)
"""Where an immunity is not the monster's."""
_NEEDS_A_WEAPON = re.compile(
    r"(?:only (?:be )?(?:hit|harmed|hurt|damaged|struck|affected|injured)|(?:hit|harmed|hurt|damaged|struck) only)"
    r" (?:by|with)[^.;]{0,50}(?:magic|silver|\+\d)"
    r"|(?:immune to|cannot be \w+ by|unharmed by|unaffected by) (?:all )?"
    r"(?:non-? ?magic(?:al)?|normal|mundane|ordinary)[a-z, -]{0,20} (?:weapons|attacks)"
    r"|immune to [^.]{0,150}unless the weapon"
    r"|(?:magic|silver|\+\d)[^.;]{0,35}weapons?[^.;]{0,25} to (?:be )?hit"
)
_PROOF_AGAINST = re.compile(
    r"(?:immun(?:e|ity) to|(?:cannot be |not |un)(?:affected|harmed) by|no damage from|ignores(?= \w+ damage)) (.*)"
)
_MUNDANE = r"(?:non-? ?magic(?:al)?|normal|mundane|ordinary)"
_SAVE_ADJUSTED = r"\((?:save (?:at )?)?[+-]\d(?: (?:to|on) saves?)?\)"
_ROUNDS = {"round": 1, "turn": 10, "hour": 60}
DICE = r"\d\d?d\d\d?(?:[+-]\d\d?)?"
SAVE = r"\b(?:saving throws?|saves?(?! (?:that|for (?!half)|the|when|in)))\b"


@dataclass
class Monster:
    sketch: Sketch
    routines: list[list[Blow]]
    description: str = ""

    @property
    def blows(self) -> list[Blow]:
        return [blow for routine in self.routines for blow in routine if blow.count]

    def listed(self, name: str = "") -> list[Blow]:
        """The special attacks that are printed among its blows."""
        return [blow for routine in self.routines for blow in routine if not blow.count and name in blow.name]


def _named(table: dict[str, str], text: str) -> list[str]:
    return [name for words, name in table.items() if re.search(words, text)]


def _weapon_immunity(text: str, monster: Monster) -> bool:
    found = _NEEDS_A_WEAPON.search(text)
    if not found:
        return False
    rest = text[max(0, found.start() - 20) : found.end()] + re.split(r"immun|unaffected|half", text[found.end() :])[0]
    ways = ["magic", *["silver"] * ("silver" in rest), *["cold iron"] * bool(re.search(r"\biron\b", rest))]
    ways += _named(ENERGIES, rest) if "only" in found[0] else []
    immune = monster.sketch.keys.get("immune", [])
    immune[:] = [each for each in immune if not each.startswith("physical")]
    monster.sketch.add("immune", f"physical unless {' or '.join(ways)}")
    if plus := re.search(r"\+([2-9])", rest):
        monster.sketch.skip(f"needs a +{plus[1]} weapon, taken as any magic one")
    return True


def _immunities(text: str, monster: Monster) -> bool:
    found = _PROOF_AGAINST.search(text)
    if not found or re.search(_OTHERS, text):
        return False
    what = re.split(r"\b(?:but|although|though|unless|except|while|takes?|suffers?|half)\b", found[1])[0]
    normal = " unless magic" if re.search(rf"{_MUNDANE} (?:fire|cold|lightning|acid)", what) else ""
    immune = [*(energy + normal for energy in _named(ENERGIES, what)), *_named(_AFFLICTIONS, what)]
    immune += [] if "unless the weapon" in text else _named(_WEAPONS, what)
    monster.sketch.add("immune", *immune)
    # No spell of these rulesets charms or brings disease.
    return bool(immune or re.search(r"charm|mind|disease|illusion", what))


def _halves(text: str, monster: Monster) -> bool:
    if re.search(SAVE, text):
        return False
    read = False
    for key, amount in (("resist", r"(?:half|1/2)"), ("vulnerable", r"(?:double|twice)")):
        amount += r"(?: normal| the usual)? (?:damage|dmg)"
        found = re.search(
            rf"{amount} from ([^.;]*)|([^.;,]*) (?:do|does|inflicts?|causes?|deals?)(?: only)? {amount}", text
        )
        what = re.split(r"\bbut\b|, and |although", found[1] or found[2])[0] if found else ""
        kinds = _named(ENERGIES | _WEAPONS, what)
        monster.sketch.add(key, *kinds)
        read |= bool(kinds)
    return read


def _regeneration(text: str, monster: Monster) -> bool:
    rate = r"(\d\d?) ?(?:hp|hit points?|points?)?(?: of damage)?(?: ?/ ?| per | each | a | every )(?:melee |combat )?r"
    found, sketch = re.search(rf"regenerat[^.]{{0,120}}?\b{rate}", text), monster.sketch
    if not found:
        return bool(re.search(r"regenerat.*(?:fire|acid).*(?:fire|acid)|killed by fire or acid", text))
    if not any("regeneration" in trait for trait in sketch.keys.get("traits", [])):
        troll = "troll" in sketch.keys["name"].lower()
        rises = troll and not re.search(r"not regenerate (?:once|when|after)", monster.description)
        sketch.add("traits", "troll " * rises + f"regeneration {found[1]}" + " acid fire" * troll)
    if re.search(rf"after {NUMBER} rounds|{NUMBER} (?:melee )?rounds after", text):
        sketch.skip("the wait before it regenerates")
    return True


def _surprise(text: str, monster: Monster) -> bool:
    found = re.search(r"surpris(?:es|e|ing)\b[^.]{0,40}?\b1 ?(?:-|to) ?([3-5])\b(?![^.]{0,12}d[81])", text)
    if found:
        monster.sketch.add("traits", f"surprises {found[1]}")
    return bool(found)


def _undead(text: str, monster: Monster) -> bool:
    found = re.search(r"turned as (?:type (\d\d?) )?undead|be turned by|like all undead|^undead\b", text)
    if not found or re.search(r"not undead|(?:cannot|not) be turned", text):
        return False
    monster.sketch.keys["type"] = "undead"
    kind = re.search(rf"as an? ({'|'.join(KINDS)})", text)
    row = KINDS[int(found[1]) - 1] if 0 < int(found[1] or 0) <= len(KINDS) else kind and kind[1]
    if row and monster.sketch.ruleset == "revised1e":
        monster.sketch.keys["turns_as"] = row
    return True


def _habits(text: str, monster: Monster) -> bool:
    traits = {
        r"never (?:checks?|fails?) morale|never (?:needs? to )?(?:make|roll)s? morale": "fearless",
        r"\b(?:are|is|being) mindless": "mindless",
        r"(?:always|automatically) (?:loses? initiative|(?:attack|strike|act|go)\w* last)": "always acts last",
    }
    monster.sketch.add("traits", *_named(traits, text))
    steady = re.search(r"cannot be knocked prone", text)
    monster.sketch.add("immune", *["prone"] * bool(steady))
    if skill := re.search(r"attacks? as (?:if (?:they|it) \w+ )?an? (\d\d?)[ -]?(?:hd|hit di)", text):
        monster.sketch.keys["thac0"] = thac0("", int(skill[1]))
    return bool(_named(traits, text) or steady or skill)


def _drain(text: str, monster: Monster) -> bool:
    if not re.search(r"(?:energy|level)[ -]drain|drains? (?:\w+ ){1,4}levels?", text) or re.search("immune|kiss", text):
        return False
    levels = re.search(rf"\b({NUMBER}) (?:\w+ ){{0,2}}levels?\b(?! drain)", text)
    traits = monster.sketch.keys.setdefault("traits", [])
    if levels or not any(trait.startswith("level drain") for trait in traits):
        traits[:] = [trait for trait in traits if not trait.startswith("level drain")]
        traits.append(f"level drain {count(levels[1]) if levels else 1}")
    return True


SENTENCE_READERS: tuple[Callable[[str, Monster], bool], ...] = (
    *(_weapon_immunity, _immunities, _halves, _regeneration, _surprise, _undead, _habits, _drain),
)


def read_sentence(text: str, monster: Monster) -> bool:
    """Whether it gave a rule. It may give several."""
    return any([read(text, monster) for read in SENTENCE_READERS])


def _lasting(text: str) -> str:
    found = re.search(r"\b(\d\d?)(?:d(\d\d?)(?:\+(\d))?)? (round|turn|hour)s?", as_dice(text))
    if not found:
        return ""
    number = int(found[1]) * (int(found[2] or 1) + 1) // 2 + int(found[3] or 0)
    return f" for {min(10_000, number * _ROUNDS[found[4]])} rounds"


def rider(name: str, text: str) -> str:
    """What follows a hit that brings `name`. With no `text` about it, poison is deadly, as it is in these games."""
    if name == "paralysis":
        return f"save vs paralysis or paralyzed{_lasting(text)}"
    if name == "petrification":
        return "save vs petrification or petrified"
    deadly = r"\b(?:die|dies|death(?! ray)|slain|kill(?:s|ed)?|fatal|deadly|lethal)\b"
    failing = re.search(rf"{SAVE}.*", text)
    outcome = failing[0] if failing else text
    if re.search(deadly, outcome) or not re.search(rf"{SAVE}|\d", re.sub(_SAVE_ADJUSTED, "", text)):
        return "save vs poison or slain"
    for words, condition in (("paraly", "paralyzed"), ("sleep", "asleep"), ("unconscious|pass out", "unconscious")):
        if re.search(words, outcome):
            return f"save vs poison or {condition}{_lasting(outcome)}"
    hurt = re.search(rf"({DICE}|\d\d?) (?:\w+ ){{0,4}}(?:damage|hp)", as_dice(outcome))
    if hurt and not re.search(r"(?:per|each|every) (?:round|turn|hour)", outcome):
        return f"save vs poison {'half' if 'half' in outcome else 'or'} {hurt[1]} poison"
    return "save vs poison or slain" if re.search(deadly, text) else ""


def carriers(name: str, text: str, monster: Monster) -> list[Blow]:
    """The attacks that bring it, where the block does not print it beside any."""
    blows = [blow for blow in monster.blows if not re.search("bow|rock", blow.name)]
    words = text.replace("bitten", "bite").replace("stung", "sting")
    named = [blow for blow in blows if weapons.damage_kind(blow.name) and singular(blow.name.split()[-1]) in words]
    blows = [blow for blow in blows if "weapon" not in blow.name]
    if named or name != "poison" or len(blows) == 1:
        return named or blows
    return [blow for blow in blows if "sting" in blow.name] or [blow for blow in blows if "bite" in blow.name]
