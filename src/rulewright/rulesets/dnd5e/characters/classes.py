"""The twelve classes, each with the subclass of the SRD, and the choices that a ready-made character has made."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

TOP_LEVEL = 20
_FULL_CASTER = (
    "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111"
    " 433321111 433331111 433332111 433332211"
)


def steps(level: int, *levels: int) -> int:
    """How many of those levels have been reached."""
    return sum(level >= each for each in levels)


@dataclass(frozen=True)
class Class:
    hit_die: int
    saves: str
    skills: str
    abilities: str
    """From the best score to the worst."""
    weapons: tuple[str, ...]
    features: Mapping[int, str]
    """By the level that gives them. One with a figure takes the place of the same with a lower."""
    armor: Mapping[int, str] = field(default_factory=dict)
    """By the level from which it is worn."""
    shield: bool = False
    unarmored: str = ""
    """The ability that it adds to AC when it wears no armour."""
    styles: Mapping[int, str] = field(default_factory=dict)
    improvements: tuple[int, ...] = (4, 8, 12, 16, 19)
    casts_with: str = ""
    casting: str = ""
    """full, half or pact."""
    spells: Mapping[str, int] = field(default_factory=dict)
    """Each with the last level at which it is kept. It is learned as soon as there is a slot for it."""

    def slots(self, level: int) -> list[int]:
        if self.casting == "pact":
            return [0] * (min(5, (level + 1) // 2) - 1) + [1 + steps(level, 2, 11, 17)]
        if not self.casting or (self.casting == "half" and level == 1):
            return []
        as_level = level if self.casting == "full" else (level + 1) // 2
        return [int(digit) for digit in _FULL_CASTER.split()[as_level - 1]]


def _spells(text: str) -> dict[str, int]:
    """`sleep 4, fireball`: a spell with no level after it is kept for good."""
    spells = {}
    for entry in text.split(", "):
        name, _, last = entry.rpartition(" ")
        spells[name if last.isdecimal() else entry] = int(last) if last.isdecimal() else TOP_LEVEL
    return spells


_MEDIUM_ARMOR = {1: "scale", 5: "half plate"}
_HEAVY_ARMOR = {1: "chain", 5: "splint", 9: "plate"}
_LIGHT_ARMOR = {1: "leather", 3: "studded"}

CLASSES = {
    "barbarian": Class(
        12,
        "str con",
        "athletics perception",
        "str con dex wis cha int",
        ("greataxe", "javelin"),
        {
            1: "rage, unarmored defense",
            2: "reckless attack, danger sense",
            3: "frenzy",
            5: "extra attack, fast movement",
            6: "berserker's mindless rage",
            7: "feral instinct",
            9: "brutal critical 1",
            10: "intimidating presence",
            11: "relentless rage",
            13: "brutal critical 2",
            14: "berserker's retaliation",
            15: "persistent rage",
            17: "brutal critical 3",
            18: "barbarian's indomitable might",
            20: "primal champion",
        },
        unarmored="con",
    ),
    "bard": Class(
        8,
        "dex cha",
        "perception performance persuasion",
        "cha dex con wis int str",
        ("rapier", "light crossbow"),
        {
            1: "bardic inspiration",
            2: "jack of all trades, song of rest",
            3: "cutting words",
            6: "countercharm",
            14: "peerless skill",
            20: "superior inspiration",
        },
        _LIGHT_ARMOR,
        casts_with="cha",
        casting="full",
        # Chain lightning is one of its magical secrets.
        spells=_spells(
            "vicious mockery, healing word, hideous laughter 8, thunderwave 4, sleep 4, cure wounds 8, shatter 10,"
            " hold person 14, hypnotic pattern, hold monster, mass cure wounds, chain lightning, power word stun,"
            " power word kill"
        ),
    ),
    "cleric": Class(
        8,
        "wis cha",
        "insight medicine",
        "wis con dex str cha int",
        ("mace",),
        {
            1: "disciple of life",
            2: "channel divinity",
            6: "blessed healer",
            8: "divine strike",
            10: "divine intervention",
            17: "supreme healing",
        },
        _MEDIUM_ARMOR,
        shield=True,
        casts_with="wis",
        casting="full",
        spells=_spells(
            "sacred flame, bless, cure wounds 8, healing word, guiding bolt 12, spiritual weapon, spirit guardians,"
            " flame strike, mass cure wounds, heal, fire storm"
        ),
    ),
    "druid": Class(
        8,
        "int wis",
        "nature perception",
        "wis con dex int cha str",
        ("scimitar",),
        {2: "wild shape, natural recovery", 6: "land's stride", 10: "nature's ward", 14: "nature's sanctuary"}
        | {18: "beast spells", 20: "archdruid"},
        {1: "hide"},
        shield=True,
        casts_with="wis",
        casting="full",
        spells=_spells(
            "produce flame, entangle 10, healing word, cure wounds 8, thunderwave 6, hold person 8, call lightning,"
            " blight, ice storm 14, mass cure wounds, heal, fire storm, sunburst"
        ),
    ),
    "fighter": Class(
        10,
        "str con",
        "athletics perception",
        "str con dex wis int cha",
        ("longsword", "javelin"),
        {
            1: "second wind",
            2: "action surge",
            3: "improved critical 19",
            5: "extra attack",
            7: "remarkable athlete",
            9: "indomitable",
            11: "extra attack 2",
            15: "improved critical 18",
            18: "survivor",
            20: "extra attack 3",
        },
        _HEAVY_ARMOR,
        shield=True,
        styles={1: "defense", 10: "dueling"},
        improvements=(4, 6, 8, 12, 14, 16, 19),
    ),
    "monk": Class(
        8,
        "str dex",
        "acrobatics stealth",
        "dex wis con str int cha",
        ("quarterstaff, two-handed", "dart"),
        {
            1: "martial arts, unarmored defense",
            2: "ki, unarmored movement, patient defense, step of the wind",
            3: "deflect missiles, open hand technique",
            4: "slow fall",
            5: "extra attack, stunning strike",
            6: "ki-empowered strikes, wholeness of body",
            7: "evasion, stillness of mind",
            10: "purity of body",
            14: "diamond soul",
            17: "quivering palm",
            18: "empty body",
            20: "perfect self",
        },
        unarmored="wis",
    ),
    "paladin": Class(
        10,
        "wis cha",
        "athletics persuasion",
        "str cha con wis dex int",
        ("longsword", "javelin"),
        {
            1: "lay on hands, divine sense",
            2: "divine smite",
            3: "sacred weapon, turn the unholy",
            5: "extra attack",
            6: "aura of protection",
            7: "aura of devotion",
            10: "aura of courage",
            11: "improved divine smite",
            14: "cleansing touch",
            15: "purity of spirit",
            20: "holy nimbus",
        },
        _HEAVY_ARMOR,
        shield=True,
        styles={2: "dueling"},
        casts_with="cha",
        casting="half",
        spells=_spells("bless, cure wounds"),
    ),
    "ranger": Class(
        10,
        "str dex",
        "perception stealth survival",
        "dex wis con str int cha",
        ("longbow", "shortsword", "shortsword"),
        {
            1: "favored enemy",
            3: "colossus slayer",
            5: "extra attack",
            7: "defensive tactics",
            8: "land's stride",
            11: "volley",
            14: "vanish",
            15: "evasion",
            18: "feral senses",
            20: "foe slayer",
        },
        _LIGHT_ARMOR,
        styles={2: "archery"},
        casts_with="wis",
        casting="half",
        spells=_spells("hunter's mark, cure wounds"),
    ),
    "rogue": Class(
        8,
        "dex int",
        "acrobatics perception stealth",
        "dex con wis int cha str",
        ("rapier", "shortbow"),
        {
            1: "sneak attack, expertise",
            2: "cunning action",
            3: "fast hands",
            5: "uncanny dodge",
            7: "evasion",
            11: "reliable talent",
            14: "blindsense",
            15: "slippery mind",
            17: "thief's reflexes",
            18: "elusive",
            20: "stroke of luck",
        },
        _LIGHT_ARMOR,
        improvements=(4, 8, 10, 12, 16, 19),
    ),
    "sorcerer": Class(
        6,
        "con cha",
        "arcana persuasion",
        "cha con dex wis int str",
        ("dagger",),
        {1: "draconic resilience", 2: "flexible casting", 3: "metamagic", 6: "elemental affinity"}
        | {14: "dragon wings", 18: "draconic presence"},
        casts_with="cha",
        casting="full",
        spells=_spells(
            "fire bolt, shield, magic missile 12, burning hands 4, sleep 2, scorching ray 10, fireball, haste 16,"
            " blight 10, cone of cold, disintegrate, chain lightning, finger of death, meteor swarm"
        ),
    ),
    "warlock": Class(
        8,
        "wis cha",
        "arcana intimidation",
        "cha con dex wis int str",
        ("dagger",),
        {
            1: "dark one's blessing",
            2: "agonizing blast",
            6: "dark one's own luck",
            10: "fiendish resilience",
            11: "mystic arcanum",
            14: "hurl through hell",
        },
        _LIGHT_ARMOR,
        casts_with="cha",
        casting="pact",
        spells=_spells(
            "eldritch blast, hellish rebuke, burning hands 4, scorching ray, hold person 8, fireball, counterspell,"
            " blight, hold monster"
        ),
    ),
    "wizard": Class(
        6,
        "int wis",
        "arcana investigation",
        "int con dex wis cha str",
        ("dagger",),
        {1: "arcane recovery", 2: "sculpt spells", 6: "potent cantrip", 10: "empowered evocation"}
        | {14: "overchannel", 18: "spell mastery", 20: "signature spells"},
        casts_with="int",
        casting="full",
        spells=_spells(
            "fire bolt, shield, magic missile 12, burning hands 4, sleep 4, scorching ray 10, web 8, fireball,"
            " counterspell, blight 10, cone of cold, hold monster 16, disintegrate, chain lightning, finger of death,"
            " meteor swarm"
        ),
    ),
}

SPELLS_BY_LEVEL = (
    "eldritch blast, fire bolt, produce flame, sacred flame, vicious mockery",
    "bless, burning hands, cure wounds, entangle, guiding bolt, healing word, hellish rebuke, hideous laughter,"
    " hunter's mark, magic missile, shield, sleep, thunderwave",
    "hold person, scorching ray, shatter, spiritual weapon, web",
    "call lightning, counterspell, fireball, haste, hypnotic pattern, spirit guardians",
    "blight, ice storm",
    "cone of cold, flame strike, hold monster, mass cure wounds",
    "chain lightning, disintegrate, heal",
    "finger of death, fire storm",
    "power word stun, sunburst",
    "meteor swarm, power word kill",
)
"""Those that the classes above learn, from cantrips up."""
