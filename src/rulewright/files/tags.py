"""The tags of a power that the rules make something of."""

from __future__ import annotations

from collections.abc import Collection
from difflib import get_close_matches

from rulewright.abilities.reading.phrases import MATERIALS
from rulewright.engine.powers import UNAIMED
from rulewright.errors import InputError
from rulewright.rulesets import catalog

_EVERYWHERE = (
    *MATERIALS,
    *("at will", "opener", "potion", "self", "spell", "touch", UNAIMED),
    # These say what sort of magic it is, for whichever rule asks.
    *("abjuration", "alteration", "conjuration", "divination", "enchantment", "evocation", "illusion", "invocation"),
    *("necromancy", "transmutation", "mind", "mind-affecting"),
)


def is_label(tag: str) -> bool:
    """Whether it means the same on an ability as on any power."""
    return tag in _EVERYWHERE


def is_played(tag: str, ruleset: str) -> bool:
    """A known tag that ends in a space takes more words."""
    known = (*_EVERYWHERE, *catalog.ruleset(ruleset).conventions.power_tags)
    return any(tag.startswith(each) if each.endswith(" ") else tag == each for each in known)


def refuse_slip(tag: str, own_words: Collection[str]) -> None:
    """Any other word may be the user's own, and is only listed as not played."""
    if tag in own_words or any(is_played(tag, ruleset) for ruleset in catalog.EDITIONS):
        return
    known = [
        *_EVERYWHERE,
        *(each for name in catalog.EDITIONS for each in catalog.ruleset(name).conventions.power_tags),
    ]
    first, _, rest = tag.partition(" ")
    takes_words = [each.strip() for each in known if each.endswith(" ")]
    meant = [f"{word} {rest}" for word in get_close_matches(first, takes_words, 1, 0.75) if rest]
    meant += get_close_matches(tag, [each for each in known if not each.endswith(" ")], 1, 0.8)
    if meant:
        raise InputError(f"'{tag}' is not a tag. Did you mean '{meant[0]}'?")
