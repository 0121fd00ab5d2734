"""Sound choices for each class, which the builder advises and the ready-made characters take."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Advice:
    """Each list has the best first."""

    abilities: str
    scores: str
    """A ready-made character's, in that order."""
    armor: str
    shield: str
    weapons: str
    skills: str
    features: str = ""

    def liking(self, what: str) -> list[str]:
        text: str = getattr(self, what)
        return text.split(", ")


_USUAL = "17, 15, 13, 12, 10, 10"
_LATE = "defiant spirit, epic feat, evasion, sense unseen, quick reaction, lucky blow"
_ROGUISH = "dagger fighting, rogue evasion, coup de grace, viper strike, swashbuckler, uncanny agility, silver tongue"
_WIZARD = Advice("int, dex, con, wis, cha, str", _USUAL, "none", "none", "staff, dagger", "monster lore, search")
ADVICE = {
    "fighter": Advice(
        "str, con, dex, wis, cha, int",
        _USUAL,
        "chain mail",
        "large",
        "broad sword, long bow, dagger, spear, mace",
        "climbing, wrestling, monster lore",
        f"multiple attack, weapon specialization, battle cry, lucky blow, howling fury, {_LATE}",
    ),
    "paladin": Advice(
        "str, con, cha, wis, dex, int",
        "16, 12, 17, 13, 10, 9",
        "chain mail",
        "large",
        "broad sword, light crossbow, dagger, spear, mace",
        "persuasion, oration, monster lore",
        f"multiple attack, weapon specialization, battle cry, shield bearer, {_LATE}",
    ),
    "ranger": Advice(
        "dex, con, str, wis, int, cha",
        "17, 14, 14, 14, 10, 8",
        "studded leather",
        "none",
        "long bow, rapier, dagger, spear",
        "stealth, nature lore, sporting",
        f"multiple attack, archery, marksmanship, volley, dagger fighting, {_LATE}",
    ),
    "mage": _WIZARD,
    "sorcerer": _WIZARD,
    "cleric": Advice(
        "wis, con, str, cha, dex, int",
        "16, 15, 14, 12, 10, 10",
        "chain mail",
        "small",
        "mace, warhammer, staff, flail",
        "natural healing, oration, persuasion",
    ),
    "druid": Advice(
        "wis, dex, con, cha, str, int",
        "16, 15, 12, 15, 10, 9",
        "leather",
        "large",
        "spear, scimitar, dagger",
        "natural healing, survival, nature lore, sporting",
    ),
    "thief": Advice(
        "dex, con, int, cha, str, wis",
        _USUAL,
        "studded leather",
        "none",
        "rapier, dagger, short bow, short sword",
        "acrobatics, stealth, search, climbing",
        _ROGUISH,
    ),
    "bard": Advice(
        "dex, cha, int, con, str, wis",
        "16, 16, 14, 12, 10, 9",
        "chain mail",
        "none",
        "rapier, dagger, short bow",
        "reading, persuasion, oration, contacts",
        _ROGUISH,
    ),
}
SPECIES = ("orc", "goblin", "hobgoblin", "gnoll", "bugbear", "kobold", "ogre", "troll", "giant", "ghoul")
