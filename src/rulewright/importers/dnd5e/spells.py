"""Spellcasting: with slots, innate, or one spell as an action."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.files import bestiary
from rulewright.files.schema import PowerEntry
from rulewright.importers.dnd5e.work import Part, Work
from rulewright.importers.prose import effects
from rulewright.importers.prose.abilities import Keys, tagged
from rulewright.importers.prose.effects import ABILITY
from rulewright.importers.prose.terse import SELF

_LIST = re.compile(
    r"(?P<free>cantrips?(?: \([^()]{0,30}\))?|at[ -]will|constant) ?:"
    r"|(?P<uses>\d) ?/ ?(?:day|(?:short |long )?rest)(?P<each> each)? ?:"
    r"|(?:\d(?:st|nd|rd|th) ?- ?)?(?:(?P<level>\d)(?:st|nd|rd|th)[ -]level|level (?P<later>\d))"
    r" ?\((?P<slots>\d)(?: \w+-level)?(?: spell)? slots?\) ?:?",
    re.A,
)
_CASTS = re.compile(
    rf"{SELF} (?:uses spellcasting to |can (?:innately )?)?casts? (?:the )?(?P<spells>[^.]{{1,200}}?)(?: spell)?"
    r"(?: on itself| in response to [^.,]{1,30}| at will)?(?P<twice> twice)?"
    r"(?:,? (?:requiring|using|without)\b[^.]{0,200})?(?:\.|$|, and it )(?P<rest>.*)"
)
_OTHER_NAMES = {"blindness/deafness": "blindness"}
_NOT_FOR_A_FIGHT = frozenset(
    [
        "alarm",
        "animal messenger",
        "arcane eye",
        "arcane lock",
        "augury",
        "clairvoyance",
        "commune",
        "commune with nature",
        "comprehend languages",
        "control weather",
        "create food and water",
        "create or destroy water",
        "creation",
        "detect evil and good",
        "detect magic",
        "detect poison and disease",
        "detect thoughts",
        "disguise self",
        "divination",
        "dream",
        "druidcraft",
        "elementalism",
        "find the path",
        "friends",
        "geas",
        "gentle repose",
        "goodberry",
        "heroes' feast",
        "identify",
        "illusory script",
        "legend lore",
        "locate animals or plants",
        "locate creature",
        "locate object",
        "mage hand",
        "mending",
        "message",
        "nondetection",
        "pass without trace",
        "prestidigitation",
        "purify food and drink",
        "raise dead",
        "resurrection",
        "scrying",
        "sending",
        "speak with animals",
        "speak with dead",
        "speak with plants",
        "thaumaturgy",
        "tongues",
        "true resurrection",
        "unseen servant",
        "water breathing",
        "water walk",
        "wind walk",
        "zone of truth",
        "animate dead",
        "create undead",
        "minor illusion",
    ]
)


@dataclass
class Caster:
    """Innate spells are written out as powers, as each list may have its own DC."""

    work: Work
    idle: list[str] = field(default_factory=list)

    @cached_property
    def known(self) -> dict[str, PowerEntry]:
        return bestiary.spells("dnd5e")

    def names(self, text: str) -> Iterator[tuple[str, int]]:
        """Each spell of a list, and the level that it is cast at if that is given."""
        for piece in re.split(r",(?![^()]{0,80}\))", text.partition(". ")[0])[:60]:
            level = re.search(r"level (\d)|(\d)\w\w[ -]level", piece)
            name = re.sub(r"\(.*|^\W*(?:(?:and|or) )?| the \w+ casts these.*", "", piece).strip(" .*-\u2022")
            if name:
                bare = name.partition("'s ")[2]
                yield (
                    _OTHER_NAMES.get(name, bare if bare in self.known else name),
                    int(level[1] or level[2]) if level else 0,
                )

    def lacks(self, name: str, source: str) -> bool:
        if name in _NOT_FOR_A_FIGHT and name not in self.known:
            self.idle.append(name)
        elif name not in self.known:
            self.work.skip(f"{name[:60]} spell", source)
        return name not in self.known

    def stats(self, text: str) -> tuple[int, int | None]:
        """The DC and the attack bonus. The first that are given are the creature's own."""
        keys = self.work.keys
        ability = re.search(rf"ability(?: modifier)? is ({ABILITY})|using ({ABILITY})", text)
        dc, attack = re.search(r"save dc:? ?(\d\d?)", text), re.search(r"([+-]\d\d?) to hit", text)
        level = re.search(r"(\d\d?)\w\w[ -]level spellcaster", text)
        if ability:
            keys.setdefault("casting", (ability[1] or ability[2])[:3])
        if level:
            keys.setdefault("caster_level", int(level[1]))
        if dc and "spell_dc" not in keys:
            keys["spell_dc"] = int(dc[1])
            keys.update({"spell_attack": int(attack[1])} if attack else {})
        return int(dc[1]) if dc else 0, int(attack[1]) if attack else None

    def as_power(self, name: str, level: int, stats: tuple[int, int | None], limit: Keys) -> Keys:
        keys = self.known[name].model_dump(exclude_unset=True)
        dc, attack = stats
        if dc and keys.get("save"):
            keys["save"] = f"DC {dc} {re.sub(r'^dc [0-9]+ ', '', keys['save'])}"
        if keys.get("attack") is True and (dc or attack is not None):
            keys["attack"] = f"{dc - 8 if attack is None else attack:+}"
        if level > keys.get("level", 0) > 0:
            keys["level"] = level
        return keys | limit if limit else tagged(keys, "at will")

    def pool(self, name: str, limit: Keys, spells: int) -> Keys:
        """Several spells may share their uses."""
        if spells < 2 or "uses" not in limit:
            return limit
        self.work.keys.setdefault("tallies", {})[name] = limit["uses"]
        return {"spends": name}

    def read_lists(self, part: Part) -> bool:
        heads = list(_LIST.finditer(part.text))[:30]
        if not heads or (re.search(r"\bcasts ", part.text) and not re.search(r"following|prepared", part.text)):
            return False
        opening = part.text[: heads[0].start()]
        stats = self.stats(opening)
        lists = [
            part.text[head.end() : after and after.start()]
            for head, after in zip(heads, [*heads[1:], None], strict=True)
        ]
        slotted = any(head["slots"] for head in heads)
        for head, text in zip(heads, lists, strict=True):
            spells = [spell for spell in self.names(text) if not self.lacks(spell[0], f"{head[0]} {spell[0]}")]
            if head["slots"] and (level := int(head["level"] or head["later"])):
                slots = self.work.keys.setdefault("slots", [])
                slots += [0] * (level - len(slots))
                slots[level - 1] = int(head["slots"])
            if head["slots"] or (slotted and head[0].startswith("cantrip")):
                self.work.keys.setdefault("casting", "int")
                self.work.add("spells", *(name for name, _ in spells))
                continue
            limit = {"uses": int(head["uses"])} if head["uses"] else {}
            limit = limit if head["each"] else self.pool(f"{head['uses']} a day", limit, len(spells))
            for name, level in spells:
                own = {"range": 0} if f"{name} (self only" in text else {}
                self.work.add_power(self.as_power(name, level, stats, limit) | own)
        if free := re.search(r"can cast ([^.]{1,100}) at will", opening):
            for name, level in self.names(free[1].replace(" and ", ", ")):
                if not self.lacks(name, free[0]):
                    self.work.add_power(self.as_power(name, level, stats, {}))
        return True

    def read_cast(self, part: Part, cost: Keys) -> bool:
        """`The mephit casts Sleep`. `cost` is empty where the spell keeps its own casting time."""
        found = _CASTS.match(part.text)
        if not found or re.match(r"an? |one ", found["spells"]):
            return False
        stats = self.stats(part.text)
        listed = list(self.names(re.sub(r",? or (?!destroy|plants)", ", ", found["spells"])))
        spells = [spell for spell in listed if not self.lacks(spell[0], part.source)]
        limit = self.pool(part.name, effects.usage(part.aside), len(spells))
        rest = re.sub(
            r"its (?:innate )?spellcasting ability is \w+|(?:- )?(?:at will|\d/day( each)?):.*", "", found["rest"]
        )
        rest, once = re.subn(rf"{SELF} can't take this action again until the start of its next turn", "", rest)
        for name, level in spells:
            keys = self.as_power(name, level, stats, limit) | cost
            keys |= {"range": 0} if "on itself" in part.text else {}
            self.work.add_power(tagged(keys, *["once a round"] * once))
            # Those after the first share its recharge.
            limit = {"spends": self.work.powers[-1]["name"]} if "recharge" in limit else limit
        if spells:
            self.work.settle(part, not (rest.strip(" .") or found["twice"]), rest.strip(" ."))
        return bool(listed)

    def close(self) -> None:
        if self.idle:
            self.work.note("Spells for outside a fight", ", ".join(dict.fromkeys(self.idle)))
