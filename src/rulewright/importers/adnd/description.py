"""Goes through all that a block says about special abilities: each becomes a rule, or is named as skipped."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulewright.importers.adnd import powers, specials
from rulewright.importers.adnd.passages import Passage, passages
from rulewright.importers.adnd.specials import DICE, SAVE, Monster
from rulewright.importers.prose.layout import cut, listed, unbracketed
from rulewright.importers.prose.wording import sentences

_UNHEADED = "rules in its description"
_SPEAKS_OF_RULES = re.compile(
    rf"{SAVE}|\bimmun|(?:half|double|full|extra|no|additional) damage|(?:bonus|penalty|penalties) of|\bcast\b|at will"
    r"|[+-]\d\b[^.]{0,25}(?:hit|attack|armou?r|bonus|penalty)|per day|\bsurpris\w+[^.]{0,40}\d|\binvisible\b"
    r"|only (?:be )?(?:hit|harmed)|magic resist|\bswallow|\dd\d+ rounds|(?:per|each|every) round|automatic"
)
_SPEAKS_OF_DAMAGE = re.compile(rf"({DICE}|\d+(?= points? of))[^.]{{0,25}}damage")
_SPEAKS_OF_OTHERS = re.compile(r"\b(?:leaders?|chief\w*|captains?|kings?|shamans?|lair|out of every|females|young)\b")
_POINTER = re.compile(r"(?:see|as) (?:below|above|text|description)|special")
_RIDERS = {"poison": r"poison|venom", "paralysis": r"paraly", "petrification": r"petrif|to stone"}
_THROWS = r"(?:hurl|throw)\w* (?:large |huge )?(?:rock|boulder|stone)"
_POWERS = {
    r"gaze": powers.gaze,
    r"\bhugs?\b": powers.hug,
    r"(?<!hold )breath": powers.breath,
    rf"{_THROWS}|(?:rock|boulder) (?:hurl|throw)|^ranged attack": powers.missile,
}
_NEEDS_NO_RULE = re.compile(r"unarmed combat|.* mods|sleeping dragon|hold breath|climb\w*|example|treasure")
"""Our rulesets have grappling rules of their own, and the rest have no part in a fight."""


def _about(pattern: str, text: Sequence[Passage]) -> list[Passage]:
    """The headed passages on a thing or, failing those, the sentences that give its stats."""
    told = [each for each in text if not re.search(r"immun|resist|sav(?:e|ing)|neutral", each.title)]
    numbered = (each for each in told if re.search(pattern, each.text) and re.search(rf"{SAVE}|\dd\d|\d-\d", each.text))
    return [each for each in told if re.search(pattern, each.title)] or list(numbered)[:2]


def _marked(about: Sequence[Passage], read: bool) -> bool:
    for each in about:
        each.read |= read
    return read


def _read_rider(kind: str, name: str, monster: Monster, text: Sequence[Passage]) -> bool:
    pattern = _RIDERS[kind]
    about = _about(pattern, text)
    words = " ".join([*re.findall(r"\(.*\)", name), *(f"{each.title} {each.text}" for each in about)])
    blows = [blow for blow in monster.blows if any(re.search(pattern, each) for each in blow.specials)]
    blows, clause = blows or specials.carriers(kind, f"{name} {words}", monster), specials.rider(kind, words)
    if not (clause and blows):
        return False
    for blow in blows:
        if all(each.partition(" for ")[0] != clause.partition(" for ")[0] for each in blow.clauses):
            blow.clauses.append(clause)
    bonus = re.search(rf"{SAVE}[^.]{{0,50}}?(?<![\w])([+-]\d)\b|([+-]\d) [a-z ]{{0,20}}{SAVE}", words)
    if bonus:
        monster.sketch.skip(f"{bonus[1] or bonus[2]} on saves against its {kind}")
    return _marked(about, True)


def _read_named(name: str, monster: Monster, text: Sequence[Passage]) -> bool:
    for pattern, read in _POWERS.items():
        if re.search(pattern, name):
            about = [each for each in text if name in (each.title, each.text)] or _about(pattern, text)
            return _marked(about, read(" ".join([name, *(each.text for each in about)]), monster))
    for blow in (blow for blow in monster.listed() if name.startswith(blow.name) and blow.hurts):
        about = _about(re.escape(blow.name), text)
        return _marked(about, powers.blast(blow, " ".join(each.text for each in about), monster))
    for kind, pattern in _RIDERS.items():
        if re.search(pattern, unbracketed(name)) and not re.search("immun|cloud|gas|spit|spray|resist", name):
            return _read_rider(kind, name, monster, text)
    if "regenerat" in name and not re.search(r"\d", name):
        return _regenerates(monster)
    return specials.read_sentence(name, monster)


def _regenerates(monster: Monster) -> bool:
    return any("regeneration" in trait for trait in monster.sketch.keys.get("traits", []))


def _has_a_rule(sentence: str, monster: Monster) -> bool:
    """Damage that its attacks already have is not another rule."""
    dealt = {hurt.dice for blow in monster.blows for hurt in blow.hurts}
    harms = set(_SPEAKS_OF_DAMAGE.findall(sentence)) - dealt
    return bool(harms or _SPEAKS_OF_RULES.search(sentence) or ("regenerat" in sentence and not _regenerates(monster)))


def _read_passage(passage: Passage, monster: Monster) -> None:
    said = sentences(passage.text)
    if re.fullmatch(r"at will|\d/day", passage.title):
        powers.spells(passage.text, monster, passage.title)
        passage.read = True
        return
    if "half damage" in passage.title:
        said = [f"half damage from {passage.text}"]
    elif not passage.title and _SPEAKS_OF_OTHERS.search(passage.text):
        passage.read = True
        return
    read = [specials.read_sentence(sentence, monster) for sentence in said]
    by_title = passage.title == "undead" and specials.read_sentence("undead", monster)
    left = (sentence for sentence, done in zip(said, read, strict=True) if not done)
    passage.read = (any(read) or by_title) and not any(_has_a_rule(sentence, monster) for sentence in left)


def _names(listing: str, monster: Monster, text: Sequence[Passage]) -> Iterator[str]:
    """Those beside its attacks, those in its lists, and those that only the description has."""
    yield from (name for blow in monster.blows for name in blow.specials)
    yield from (" ".join([blow.name, *blow.specials]) for blow in monster.listed())
    for part in cut(listing, ";"):
        # `immune to sleep, charm and hold` stays whole.
        yield from [part.strip(" .")] if re.search(r"immun|unaffected|only|damage from|to hit", part) else listed(part)
    headings = "|".join([*_POWERS, *(rf"^(?:{each})" for each in _RIDERS.values())])
    for each in (each for each in text if not each.read):
        if re.search(headings, each.title):
            yield each.title
        elif not each.title and re.search(_THROWS, each.text):
            yield "throws rocks"
        elif not each.title and re.search(rf"(?:\bbit(?:e|ten)|\bhit|stung|sting|touch).*{SAVE}", each.text):
            outcomes = {**_RIDERS, "paralysis": r"paraly[sz]ed", "poison": r"poison or"}
            yield from [kind for kind, pattern in outcomes.items() if re.search(pattern, each.text)][:1]


def read_specials(listing: str, monster: Monster) -> bool:
    """Whether anything came of them, as a rule or as a reminder."""
    sketch, text = monster.sketch, list(passages(monster.description))
    for passage in text:
        _read_passage(passage, monster)
    names = [name for name in dict.fromkeys(_names(listing, monster, text)) if name not in ("standard", "normal")]
    own = [name for name in names if not _POINTER.fullmatch(unbracketed(name))]
    for name in own:
        if not _read_named(name, monster, text) and all(each.title != name for each in text):
            sketch.skip(name[:80])
    unread = [each for each in text if not each.read and not _NEEDS_NO_RULE.fullmatch(each.title)]
    for each in (each for each in unread if each.title and each.text):
        sketch.skip(each.title, each.text)
    if left := [f"{each.text.capitalize()}." for each in unread if not each.title and _has_a_rule(each.text, monster)]:
        sketch.skip(_UNHEADED, " ".join(left))
    found = bool(own or sketch.skipped or any(each.read for each in text))
    if names and not found:
        sketch.skip("special abilities that are described elsewhere")
    return found or bool(names)
