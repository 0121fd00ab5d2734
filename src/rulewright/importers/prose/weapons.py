"""What the name of an attack says about it, for the editions that print no more."""

from __future__ import annotations

import re

from rulewright.importers.prose.wording import attack_name, singular

_KINDS = {
    "piercing": "bite|gore|horn|sting|tusk|beak|fang|spike|quill|spine|mandible|proboscis|spear|lance|trident|pike|pick"
    "|dagger|rapier|short ?sword|bow|arrow|bolt|dart|javelin|fork",
    "slashing": "claw|talon|rake|pincer|sword|axe|scimitar|falchion|glaive|halberd|scythe|sickle|kukri|whip|blade",
    "bludgeoning": "slam|hoof|tail|wing|tentacle|butt|stamp|fist|kick|trample|club|mace|hammer|flail|staff"
    "|morning ?star|rock|boulder|sling",
}
MISSILE = r"bow\b|\bsling|\bjavelin|\bdart|\brock|\bboulder|\barrow|\bthrown"


def damage_kind(name: str) -> str:
    return next((kind for kind, words in _KINDS.items() if re.search(words, name.lower())), "")


def one_of_them(name: str, count: int) -> str:
    """The name for an attack line, as `claw` from `2 claws`."""
    name = attack_name(name)
    if count == 1:
        return name
    return re.sub(r"(?<=[ao]x)es$", "e", name) if name.endswith("axes") else singular(name)
