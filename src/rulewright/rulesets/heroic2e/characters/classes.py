"""What each class gets, level by level."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.rulesets.adnd.rules.tables import MAGE_SLOTS
from rulewright.rulesets.heroic2e.characters.weapons import ARMOURS, WEAPONS

HIGHEST_LEVEL = 20
STARTING_XP = 2500
HERO_DICE = (0, 1, 3, 4, 6, 8, 10, 12)
RACES: dict[str, dict[str, int]] = {
    "human": {},
    "dwarf": {"con": 1, "cha": -1},
    "elf": {"dex": 1, "con": -1},
    "gnome": {"int": 1, "wis": -1},
    "half-elf": {},
    "halfling": {"dex": 1, "str": -1},
}
SLOW_RACES = ("dwarf", "gnome", "halfling")
SMALL_RACES = ("gnome", "halfling")


@dataclass(frozen=True)
class Group:
    name: str
    hp: int
    attack_step: tuple[int, int]
    """So much to the attack bonus, every so many levels."""
    hero_die_at: range
    weapon_slots: int
    slot_every: int
    unskilled: int

    def attack_bonus(self, level: int) -> int:
        return max(0, level - 1) // self.attack_step[1] * self.attack_step[0]

    def hero_die(self, level: int) -> int:
        return HERO_DICE[bisect_right(self.hero_die_at, level)]


WARRIOR = Group("warrior", 5, (1, 1), range(2, 21, 3), 4, 3, -2)
PRIEST = Group("priest", 4, (2, 3), range(4, 21, 4), 2, 4, -3)
ROGUE = Group("rogue", 4, (1, 2), range(4, 21, 4), 2, 4, -3)
WIZARD = Group("wizard", 3, (1, 3), range(5, 21, 5), 1, 6, -5)
GROUPS = {group.name: group for group in (WARRIOR, PRIEST, ROGUE, WIZARD)}


def _by_level(*lists: tuple[int, str]) -> dict[str, int]:
    return {name: level for level, names in lists for name in names.split(", ")}


@dataclass(frozen=True)
class Class:
    group: Group
    least: Mapping[str, int]
    xp: tuple[int, ...]
    """From level 2. The last figure is what each later level adds."""
    skills: tuple[str, ...]
    free_degrees: int
    armours: tuple[str, ...] = tuple(ARMOURS)
    shields: bool = True
    weapons: tuple[str, ...] = tuple(WEAPONS)
    fixed: Mapping[str, int] = field(default_factory=dict)
    picks: tuple[int, ...] = ()
    offered: Mapping[str, int] = field(default_factory=dict)
    """Each feature that can be picked, with the level from which it can."""
    borrows: int = 0
    borrows_from: int = 0
    """How often, and from what level, it may pick a warrior's feature."""
    slots: str = ""
    spells: Mapping[str, int] = field(default_factory=dict)
    """With their levels, the most useful first."""

    def xp_for(self, level: int) -> int:
        *listed, step = (0, *self.xp)
        return listed[level - 1] if level <= len(listed) else listed[-1] + step * (level - len(listed))

    def level_at(self, xp: int) -> int:
        return max(level for level in range(1, HIGHEST_LEVEL + 1) if self.xp_for(level) <= xp)


def _thousands(text: str) -> tuple[int, ...]:
    return tuple(round(float(figure) * 1000) for figure in text.split())


_PALADIN_XP = _thousands("2.25 4.5 9 18 36 75 150 300 600 900 300")
_WIZARD_XP = _thousands("2.5 5 10 20 40 60 90 135 250 375 375")
_ROGUE_XP = _thousands("1.25 2.5 5 10 20 40 70 110 160 220 220")
_PRIEST_SLOTS = (
    "1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 6665321 6666421 7776431 7777532 8888642 9988642"
    " 9998752"
)
_BARD_SLOTS = "0 1 2 21 31 32 321 331 332 3321 3331 3332 33321 33331 33332 433321 443331 444332 444432 444443"
_WIZARD_SPELLS = _by_level(
    (1, "magic missile, sleep, shield, burning hands, shocking grasp, protection from evil"),
    (2, "stinking cloud, web"),
    (3, "lightning bolt, fireball, haste, slow, dispel magic"),
    (4, "ice storm, improved invisibility"),
    (5, "cone of cold, hold monster"),
)
_CLERIC_SPELLS = _by_level(
    (1, "cure light wounds, bless, command, protection from evil, cause light wounds"),
    (2, "hold person, silence"),
    (3, "prayer, dispel magic"),
    (4, "cure serious wounds"),
    (5, "flame strike, cure critical wounds"),
)
_DRUID_SPELLS = _by_level(
    (1, "cure light wounds, entangle, faerie fire"),
    (2, "barkskin"),
    (3, "dispel magic"),
    (4, "cure serious wounds"),
    (5, "cure critical wounds"),
)

SPECIALIZATION = "weapon specialization"
_FIRST = (1, f"archery, shield bearer, {SPECIALIZATION}")
_ROGUE_FEATURES = _by_level(
    (3, "coup de grace, insight, uncanny agility, dagger fighting, rogue evasion, hide in plain sight"),
    (3, "silver tongue, swashbuckler, viper strike"),
)
PRIESTLY = ("favor", "minor miracle", "divination")
MYSTICISM_AT = 9
_STAVES = ("quarterstaff", "staff")
_CLUBS = ("club", "heavy club", "two-handed club")
_LIGHTEST = ("none", "padded", "leather")


def _wizard() -> Class:
    return Class(
        WIZARD,
        {"int": 9},
        _WIZARD_XP,
        ("arcana", "reading"),
        1,
        armours=("none",),
        shields=False,
        weapons=("dagger", "knife", *_STAVES),
        fixed={"cantrip": 1, "channel": 1},
        slots=MAGE_SLOTS,
        spells=_WIZARD_SPELLS,
    )


CLASSES = {
    "fighter": Class(
        WARRIOR,
        {"str": 9},
        _thousands("2 4 8 16 32 64 125 250 500 750 250"),
        ("monster lore",),
        2,
        fixed={"horde bane": 5, "steely nerve": 6},
        picks=(1, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19),
        offered=_by_level(
            _FIRST,
            (3, "animal friendship, battle cry, dagger fighting, howling fury"),
            (5, "quick reaction, lucky blow, evasion"),
            (7, "marksmanship, multiple attack, sense unseen"),
            (9, "defiant spirit, volley"),
            (11, "epic feat, grand charger"),
        ),
    ),
    "paladin": Class(
        WARRIOR,
        {"str": 12, "con": 9, "wis": 13, "cha": 17},
        _PALADIN_XP,
        ("monster lore",),
        2,
        fixed=_by_level(
            (2, "divine health"),
            (3, "undead slayer"),
            (5, "steely nerve, divine strike"),
            (6, "horde bane"),
            (7, "detect evil"),
            (8, "aura of protection"),
            (MYSTICISM_AT, "mysticism"),
            (11, "cure disease"),
        ),
        picks=(1, 3, 4, 7, 11, 13, 15, 17, 19),
        offered=_by_level(
            _FIRST,
            (3, "battle cry, quick reaction"),
            (4, "warhorse, dagger fighting"),
            (7, "lucky blow, multiple attack, sense unseen"),
            (11, "defiant spirit, epic feat, grand charger, evasion"),
        ),
        slots="0 " * (MYSTICISM_AT - 1) + _PRIEST_SLOTS,
        spells=_CLERIC_SPELLS,
    ),
    "ranger": Class(
        WARRIOR,
        {"str": 13, "dex": 13, "con": 14, "wis": 14},
        _PALADIN_XP,
        ("monster lore",),
        2,
        fixed=_by_level(
            (1, "animal friendship"),
            (2, "tracking"),
            (3, "species enemy, woodland stealth"),
            (6, "horde bane"),
            (9, "forest warden, pass unseen"),
        ),
        picks=(1, 5, 7, 11, 13, 15, 17, 19),
        offered=_by_level(
            _FIRST,
            (5, "dagger fighting, steely nerve, evasion, lucky blow, marksmanship"),
            (7, "multiple attack, quick reaction, sense unseen"),
            (11, "defiant spirit, volley, epic feat"),
        ),
    ),
    "mage": _wizard(),
    "sorcerer": _wizard(),
    "cleric": Class(
        PRIEST,
        {"wis": 9},
        _thousands("1.5 3 6 13 27.5 55 110 225 450 675 225"),
        ("tradition", "reading"),
        2,
        weapons=tuple(name for name, weapon in WEAPONS.items() if weapon.kind == "bludgeoning"),
        fixed=dict.fromkeys((*PRIESTLY, "turn undead"), 1),
        slots=_PRIEST_SLOTS,
        spells=_CLERIC_SPELLS,
    ),
    "druid": Class(
        PRIEST,
        {"wis": 12, "cha": 15},
        _thousands("2 4 7.5 12.5 20 35 60 90 125 200 300 750 1500 3000 500"),
        ("nature lore", "reading"),
        2,
        armours=_LIGHTEST,
        weapons=(*_CLUBS, "dagger", "knife", "spear", *_STAVES, "scimitar"),
        fixed=dict.fromkeys(PRIESTLY, 1),
        slots=_PRIEST_SLOTS,
        spells=_DRUID_SPELLS,
    ),
    "thief": Class(
        ROGUE,
        {"dex": 9},
        _ROGUE_XP,
        ("stealth",),
        3,
        armours=(*_LIGHTEST, "studded leather"),
        shields=False,
        weapons=(
            *(*_CLUBS, "dagger", "knife", *_STAVES, "short bow", "latchet crossbow"),
            *("rapier", "short sword", "broad sword", "long sword", "scimitar", "cutlass"),
        ),
        fixed={"backstab": 1, "lucky": 2, "big score": 20},
        picks=tuple(range(3, 18, 2)),
        offered=_ROGUE_FEATURES,
        borrows=2,
    ),
    "bard": Class(
        ROGUE,
        {"dex": 12, "int": 13, "cha": 15},
        _ROGUE_XP,
        ("stealth",),
        3,
        armours=tuple(name for name, ac in ARMOURS.items() if ac <= ARMOURS["chain mail"]),
        shields=False,
        fixed={"cantrip": 1, "lucky": 2, "silver tongue": 5},
        picks=(3, *range(7, 18, 2)),
        offered={name: level for name, level in _ROGUE_FEATURES.items() if name != "silver tongue"},
        borrows=1,
        borrows_from=8,
        slots=_BARD_SLOTS,
        spells=_WIZARD_SPELLS,
    ),
}

_WARRIOR_LISTS = (*(CLASSES[role].offered for role in ("fighter", "paladin", "ranger")), CLASSES["fighter"].fixed)
WARRIOR_FEATURES = {
    name: min(other.get(name, HIGHEST_LEVEL) for other in _WARRIOR_LISTS) for each in _WARRIOR_LISTS for name in each
}
TRACKING_RISES_AT = (5, 8, 11, 14, 17, 19)
BY_SUBJECT = {
    "art": ("drawing", "calligraphy", "embroidery", "sculpting"),
    "craft": ("smithing", "carpentry", "brewing", "cooking", "pottery", "weaving"),
    "entertaining": ("music", "storytelling", "clowning", "dance"),
    "language": ("ancient", "imperial", "trade argot", "elvish", "dwarvish"),
    "trade": ("general", "gems", "silk", "spices"),
}
"""The lesser skills that can be taken again for another subject, with some subjects to offer."""
