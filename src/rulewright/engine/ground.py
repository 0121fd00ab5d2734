"""What rules may ask about where creatures stand. The answers are in `rulewright.space`."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Final

from rulewright.engine.counters import Audience, Reset, declare

if TYPE_CHECKING:
    from rulewright.engine.creature import Creature
    from rulewright.engine.fight import Fight
    from rulewright.engine.sheet import Attack, Power

NOWHERE: Final = -(10**9)

DARKNESS: Final = declare("darkness", Reset.NEVER, Audience.GM)
"""While it is 1, the whole place is dark."""
DIM_LIGHT: Final = declare("dim light", Reset.NEVER, Audience.GM)
SUNLIGHT: Final = declare("sunlight", Reset.NEVER, Audience.GM)

# The conditions through which the ground acts. What they do is each ruleset's affair.
HALF_COVER: Final = "half cover"
THREE_QUARTERS_COVER: Final = "three-quarters cover"
TOTAL_COVER: Final = "total cover"
DIFFICULT_TERRAIN: Final = "difficult terrain"
IN_DARKNESS: Final = "in darkness"
SQUEEZING: Final = "squeezing"
STOOPING: Final = "stooping"
FLANKED: Final = "flanked"
MOUNTED: Final = "mounted"
"""A rider takes no room of its own."""
FLYING: Final = "flying"
# What a creature may be immune to, and so pass through.
WALLS: Final = "walls"
BODIES: Final = "other creatures in its way"

# What a rule may switch on in the map's own workings, as its `on_map`.
DIAGONALS: Final = "every second diagonal counts double"
FLANKING: Final = "flanking is worth moving for"
MANEUVERABILITY: Final = "fliers are limited by their class"
REACH_BY_SIZE: Final = "reach goes by size"


class Space:
    """Holds no state: a creature's `place` is a number that only the space can read.

    In an `engaged` fight all can reach all, but it is not known who is beside whom.
    """

    def __init__(self, is_map: bool, engaged: bool) -> None:
        self.is_map = is_map
        self.engaged = engaged

    def bare(self) -> Space:
        """Without the walls that spells have raised."""
        return self

    def with_walls(self, squares: frozenset[int]) -> Space:
        """With those in place of any that spells had raised."""
        return self

    def distance(self, one: Creature, other: Creature) -> int:
        """In feet; 5 for creatures that are side by side."""
        return self.distance_at(one, one.place, other)

    @abstractmethod
    def distance_at(self, one: Creature, place: int, other: Creature) -> int:
        """As `distance`, if the first stood at `place`."""
        raise NotImplementedError

    def reaches(self, attacker: Creature, place: int, target: Creature, attack: Attack) -> bool:
        """Whether the attack could be made from `place`."""
        return self.distance_at(attacker, place, target) <= attack.reach

    def in_range(self, user: Creature, place: int, target: Creature, feet: int) -> bool:
        """Whether the target would be that near to `place`, with nothing solid between."""
        return self.distance_at(user, place, target) <= feet

    def threat(self, creature: Creature, target: Creature, place: int) -> Attack | None:
        """The melee attack with which a creature threatens the target if that stands at `place`."""
        if self.engaged or not (creature.able and creature.hooks.threatens):
            return None
        actual, height = target.place, target.height
        self.suppose(target, place)
        found: Attack | None = None
        for routine in creature.sheet.routines:
            for attack in routine.attacks:
                if found is None and not attack.normal_range:
                    found = attack if self.reaches(creature, creature.place, target, attack) else None
        target.place, target.height = actual, height
        return found

    def hemmed_in(self, fight: Fight, creature: Creature) -> bool:
        """Whether a foe that can act is known to stand right beside it."""
        if self.engaged:
            return False
        for other in fight.creatures:
            if other.side != creature.side and other.able and self.distance(creature, other) <= 5:
                return True
        return False

    def cover(self, fight: Fight, attacker: Creature, target: Creature, melee: bool) -> str:
        """The condition that the ground gives the target against this attacker, or nothing."""
        return ""

    def screen(self, fight: Fight, attacker: Creature, target: Creature) -> Creature | None:
        """A creature that stands in the way of a shot."""
        return None

    def flanks(self, fight: Fight, attacker: Creature, target: Creature) -> bool:
        """With no map, the GM says so by an effect."""
        return target.has(FLANKED)

    def above(self, place: int, height: int) -> int:
        """Where a move ends that is to reach that height over the place. On a map every move ends on the ground."""
        return place

    def gets_within(self, fight: Fight, mover: Creature, target: Creature, reach: int, feet: int) -> bool:
        """Whether a move of so many feet can bring the target within that reach."""
        return self.in_range(mover, self.toward(fight, mover, target, reach, feet), target, reach)

    def has_way(self, mover: Creature, other: Creature, reach: int) -> bool:
        """Whether any amount of moving would bring the other within that reach."""
        return self.engaged or mover.sheet.fly > 0 or other.height - mover.height <= reach

    def shelter(self, fight: Fight, mover: Creature, shooters: list[Creature], feet: int) -> int:
        """The place within a move that has the most cover from them."""
        return mover.place

    def flanking_step(self, fight: Fight, mover: Creature, target: Creature, attack: Attack) -> int:
        """A place 5 ft away from which it would flank as it does not now, or NOWHERE."""
        return NOWHERE

    def is_clear_run(self, fight: Fight, mover: Creature, place: int) -> bool:
        """Whether the straight line there is free of walls, creatures and difficult ground."""
        return True

    @abstractmethod
    def path(self, fight: Fight, mover: Creature, place: int) -> list[int]:
        """Each step of the cheapest way there, or none if there is no way."""
        raise NotImplementedError

    @abstractmethod
    def feet_to(self, fight: Fight, mover: Creature, place: int) -> int:
        """The movement that the way there takes, or -1 if there is none."""
        raise NotImplementedError

    @abstractmethod
    def step(self, fight: Fight, mover: Creature, place: int) -> int:
        """Moves it to the next place of a path, and returns the movement that took."""
        raise NotImplementedError

    def length_of(self, trail: list[int]) -> int:
        """The feet covered, where mud, water or wings make that other than the movement spent. Otherwise 0."""
        return 0

    def suppose(self, creature: Creature, place: int) -> None:
        """Sets it there for a moment's look. The caller puts back its `place` and `height`."""
        creature.place = place

    def put(self, fight: Fight, creature: Creature, place: int) -> None:
        """Sets it down there, however it came."""
        self.suppose(creature, place)

    @abstractmethod
    def toward(self, fight: Fight, mover: Creature, target: Creature, within: int, feet: int) -> int:
        """Where a move of at most `feet` ends, if it is to come `within` that distance of the target."""
        raise NotImplementedError

    @abstractmethod
    def away(self, fight: Fight, mover: Creature, threat: Creature, feet: int) -> int:
        raise NotImplementedError

    @abstractmethod
    def charge(self, fight: Fight, mover: Creature, target: Creature, attack: Attack, feet: int) -> int:
        """Where a clear, straight run of at most `feet` brings the attack into reach, or NOWHERE."""
        raise NotImplementedError

    @abstractmethod
    def pushed(self, fight: Fight, source: Creature, target: Creature, feet: int) -> int:
        """Where the target ends if driven straight back, as far as there is room."""
        raise NotImplementedError

    @abstractmethod
    def beside(self, fight: Fight, mover: Creature, center: Creature) -> list[int]:
        """The free places next to `center` that the mover fits in, clockwise."""
        raise NotImplementedError

    @abstractmethod
    def caught(self, fight: Fight, user: Creature, power: Power, aim: Creature) -> list[Creature]:
        """Those that a power reaches when aimed at `aim`, who comes first. On a map an area takes friends too."""
        raise NotImplementedError

    @abstractmethod
    def name(self, place: int) -> str:
        raise NotImplementedError

    @abstractmethod
    def find(self, name: str) -> int:
        """The place with that name, or NOWHERE."""
        raise NotImplementedError
