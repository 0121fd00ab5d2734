"""What does not change in a fight. The same for every edition: ascending AC and attack bonuses."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Final

from rulewright.engine.counters import Reset

ABILITIES: Final = ("str", "dex", "con", "int", "wis", "cha")
SAVE_ABILITY: Final = {
    **{ability: ability for ability in ABILITIES},
    **{"fortitude": "con", "reflex": "dex", "will": "wis"},
    **{"death": "con", "petrification": "con", "wand": "dex", "breath": "dex", "spell": "wis"},
}
"""Every name for a save, with the ability through which one edition's is read in another."""
SIZES: Final = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
MEDIUM: Final = 4
PHYSICAL: Final = frozenset(("bludgeoning", "piercing", "slashing", ""))
"""Damage types that armor and hide deal with. Untyped damage counts as one."""


class Cost(Enum):
    """What a command takes out of a turn."""

    ACTION = "action"
    BONUS = "bonus"
    FURTHER_ATTACK = "further attack"
    # A power of these costs is used only when a rule says so.
    REACTION = "reaction"
    LEGENDARY = "legendary"
    LAIR = "lair"


class Ends(Enum):
    NEVER = "never"
    TURN_START = "start"
    TURN_END = "end"
    ROUND_END = "round"
    FIGHT = "fight"
    SHORT_REST = "short rest"
    REST = "rest"


class Damage:
    """Dice and a flat number of one damage type. `extra` marks dice that are not the weapon's own."""

    def __init__(self, count: int, sides: int, plus: int = 0, kind: str = "", extra: bool = False) -> None:
        self.count = count
        self.sides = sides
        self.plus = plus
        self.kind = kind
        self.extra = extra
        self.source = ""
        """What added it to a blow, for a player who is asked to roll it."""

    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus

    def raised(self, plus: int) -> Damage:
        return Damage(self.count, self.sides, self.plus + plus, self.kind, self.extra)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


def mean_of(parts: tuple[Damage, ...]) -> float:
    # Compiled, `sum` of floats with no float to start from can be taken for an int.
    return sum([part.mean() for part in parts], 0.0)


@dataclass(frozen=True)
class Bonus:
    """A standing modifier that an item, a feat or a spell gives to one kind of roll."""

    to: str
    """attack, confirm, damage, ac, attackers (rolls to hit its bearer), save, check or an ability score."""
    value: int = 0
    """The flat amount or, with `sides`, the number of dice; negative for a penalty."""
    sides: int = 0
    edge: int = 0
    """1 for advantage, -1 for disadvantage."""
    kind: str = ""
    only: str = ""
    """Limits it to an ability, a skill, a save, `melee` or `ranged`."""
    source: str = ""


@dataclass(frozen=True)
class Save:
    against: str
    """An ability, one of 3.5's three saves or one of AD&D's five; the rulebook's checks translate."""
    dc: int
    """0 where none is printed, as in AD&D."""
    half: bool = False


@dataclass(frozen=True)
class Imposed:
    """An effect that a hit or a power leaves on its target."""

    name: str
    rounds: int = 0
    """0 lasts until something removes it."""
    repeat_save: bool = False
    bonuses: tuple[Bonus, ...] = ()
    value: int = 0
    through_turn: bool = False
    """It runs out as its source's turn ends, not as it starts."""
    rolled: Damage | None = None
    """The dice of its rounds, of which `rounds` is then the average."""


@dataclass(frozen=True)
class Rider:
    """What follows a hit, unless the target saves."""

    save: Save | None
    damage: tuple[Damage, ...] = ()
    imposed: Imposed | None = None


@dataclass(frozen=True)
class Attack:
    name: str
    bonus: int
    damage: tuple[Damage, ...]
    threat: int = 20
    multiplier: int = 2
    reach: int = 5
    """In feet; for a ranged attack, the longest range."""
    least_reach: int = 0
    """A reach weapon cannot strike this near, on a map."""
    normal_range: int = 0
    """0 for a melee attack."""
    tags: frozenset[str] = frozenset()
    touch: bool = False
    speed: int = -1
    """The speed factor, or -1 if none is given."""
    adjustment: int = 0
    """The part of the bonus that is not THAC0."""
    ability: str = ""
    """The ability that the bonus was worked out from; empty where it was printed."""
    parts: tuple[tuple[str, int], ...] = ()
    """Where the bonus comes from, for the breakdown."""
    riders: tuple[Rider, ...] = ()


@dataclass(frozen=True)
class Routine:
    """The attacks that one action makes."""

    attacks: tuple[Attack, ...]


@dataclass(frozen=True)
class Power:
    """A spell, a breath weapon or a potion."""

    name: str
    cost: Cost = Cost.ACTION
    reach: int = 5
    """In feet; 0 is its user only."""
    shape: str = ""
    size: int = 0
    targets: int = 1
    attack: Attack | None = None
    """Set if it needs an attack roll, which then carries its damage."""
    volleys: int = 1
    """Beams, each with its own attack roll, or darts that share one damage roll."""
    save: Save | None = None
    damage: tuple[Damage, ...] = ()
    heal: Damage | None = None
    cure: str = ""
    """Which pool healing fills first, where there are two: light, serious or empty for the body."""
    temporary: bool = False
    """Its healing is temporary hit points."""
    imposed: Imposed | None = None
    helpful: bool = False
    spends: str = ""
    """The tally that one use takes `points` from."""
    points: int = 1
    recharge: int = 0
    level: int = -1
    """The spell level or tier; -1 if it is no spell."""
    ability: str = ""
    concentration: bool = False
    speed: int = -1
    tags: frozenset[str] = frozenset()
    affects: frozenset[str] = frozenset()
    """The types of creature that it works on; empty for all."""
    spares: frozenset[str] = frozenset()
    """The types that it passes by."""
    up_to_level: int = -1
    special: Any = None
    """Its `Special`, if it has one: see `engine.use`. That may take the fields above as no more than a summary."""
    steps_of: str = ""
    """The power whose steps it has, if not that of its own name: a scroll has its spell's."""
    caster_level: int = 0
    dc: int = 0
    attack_bonus: int = 0
    """With `dc`, its user's, for an ability that gives none of its own."""
    label: str = ""
    forms: tuple[Power, ...] = ()
    """Other ways to use it, each with a label: from a higher slot, or at a lower level."""

    def form(self, number: int) -> Power:
        return self.forms[number - 1] if number else self


@dataclass(frozen=True)
class Defense:
    """Immunity, resistance or vulnerability to one damage type, or to `physical` damage."""

    how: str
    kind: str
    amount: int = 0
    """What a resistance subtracts; 0 halves."""
    unless: frozenset[str] = frozenset()
    """Attack tags or damage types that get past it."""

    def meets(self, kind: str, tags: frozenset[str]) -> bool:
        if self.kind != kind and self.kind != "all" and not (self.kind == "physical" and kind in PHYSICAL):
            return False
        return kind not in self.unless and self.unless.isdisjoint(tags)


@dataclass(frozen=True)
class Tally:
    """A pool that a sheet declares: uses, slots, luck."""

    name: str
    start: int
    resets: Reset = Reset.LONG_REST


@dataclass(frozen=True)
class Sheet:
    name: str
    ac: int
    hp: Damage
    """Dice are rolled afresh for each fight."""
    level: int = 1
    """Level or Hit Dice; 0 for under one Hit Die."""
    size: int = MEDIUM
    speed: int = 30
    fly: int = 0
    swim: int = 0
    climb: int = 0
    maneuverability: str = "good"
    space: int = 0
    """The feet that it takes up, if not those of its size."""
    kind: str = ""
    """Humanoid, undead and so on."""
    role: str = ""
    """The character class."""
    character: bool = False
    abilities: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    proficient: frozenset[str] = frozenset()
    initiative: int | None = None
    morale: int = 0
    dex_ac: int = 0
    """The part of AC that is lost when caught off guard."""
    touch_ac: int = 10
    routines: tuple[Routine, ...] = ()
    powers: tuple[Power, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    defenses: tuple[Defense, ...] = ()
    unaffected: frozenset[str] = frozenset()
    """Conditions that it is immune to, and `critical hits`."""
    traits: tuple[str, ...] = ()
    printed: str = ""
    """The ruleset that it was written for, by which its traits are read."""
    library: str = ""
    """The abilities, effects and tables that were written for it alone, as JSON."""
    tallies: tuple[Tally, ...] = ()
    targeting: str = ""
    """How it picks its target, if not as its tactics would."""
    tactics: int = 0
    """A level of `tactics.levels`, or 0 for its side's."""
    attacks_fallen: bool = False
    spending: str = "normal"
    """How freely tactics spend what can run out: save, normal or all."""
    policies: dict[str, str] = field(default_factory=dict)
    facts: dict[str, int] = field(default_factory=dict)
    """Stats that only some ruleset's rules read."""
    forms: tuple[Sheet, ...] = ()
    """Other shapes that it can take."""
    origin: Any = None
    """What it was read from, so that it can be stored and edited. No rule looks at it."""
