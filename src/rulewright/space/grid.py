"""Moving on a map of 5-ft squares."""

from __future__ import annotations

from itertools import pairwise
from typing import Final

from mypy_extensions import i64

from rulewright.engine.creature import Creature
from rulewright.engine.effects import PRONE, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import FLANKING, FLYING, IN_DARKNESS, NOWHERE, SQUEEZING, STOOPING
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Attack, Power
from rulewright.space.aiming import area_caught
from rulewright.space.footing import FAR, STEP
from rulewright.space.geometry import Geometry, takes_room
from rulewright.space.open_ground import gathered
from rulewright.space.sight import UNIT, crossed
from rulewright.space.sizes import may_pass
from rulewright.space.survey import BARRED, THREATENED, Node, Survey
from rulewright.space.terrain import Square, Terrain

_WITS: Final = 8
"""The Intelligence from which a creature picks its way round the reach of its foes."""
_FLANK_STEPS: Final = 6
_CRAMPED_STEPS: Final = 8
_LONGEST_ARM: Final = 20
"""With more reach than this, it is taken to find somewhere to shoot from."""
_MAX_WALLED: Final = 32
_FROM_THE_GROUND: Final = 1
"""The value of an effect that the map gave, and may take away."""


def _sign(number: int) -> int:
    return int(number > 0) - int(number < 0)


def _melee_reach(creature: Creature) -> int:
    reach = 0
    for routine in creature.sheet.routines:
        if not routine.attacks[0].normal_range:
            reach = max(reach, routine.attacks[0].reach)
    return reach


def _melee_attack(creature: Creature, reach: int) -> Attack | None:
    attack: Attack | None = None
    for routine in creature.sheet.routines:
        if routine.attacks[0].reach == reach and not routine.attacks[0].normal_range:
            attack = routine.attacks[0]
    return attack


class Grid(Geometry):
    def __init__(self, terrain: Terrain, map_rules: frozenset[str]) -> None:
        super().__init__(terrain, map_rules)
        self._surveys: list[Survey] = []
        self._bare: Grid | None = None
        self._walled: dict[frozenset[int], Grid] = {}

    def bare(self) -> Grid:
        return self._bare or self

    def with_walls(self, squares: frozenset[int]) -> Grid:
        bare = self.bare()
        if squares and squares not in bare._walled:
            if len(bare._walled) >= _MAX_WALLED:
                bare._walled.clear()
            wall = Square("#")
            wall.wall = True
            terrain = [wall if place in squares else each for place, each in enumerate(bare.terrain.squares)]
            grid = bare._walled[squares] = Grid(Terrain(bare.terrain.width, terrain), self.map_rules)
            grid._bare = bare
        return bare._walled[squares] if squares else bare

    def survey(self, fight: Fight, mover: Creature, feet: int, careful: bool) -> Survey:
        """A `careful` one never walks on from a square that a foe threatens. It is good until the next is made."""
        if not self._surveys:
            self._surveys = [Survey(len(self.terrain.squares)), Survey(len(self.terrain.squares))]
        survey, footing = self._surveys[int(careful)], self.footing(mover)
        foes = fight.opposing(mover)
        if survey.is_of(footing, mover, feet, foes):
            return survey
        survey.begin(footing, mover, feet, foes)
        for other in foes:
            if other.able and self.distance(mover, other) <= feet + 30:
                if careful:
                    self._mark(survey, mover, other, _melee_reach(other) // 5, THREATENED)
                if not may_pass(mover, other):
                    self._mark(survey, mover, other, 0, BARRED)
        survey.search(footing, mover.place)
        return survey

    def _mark(self, survey: Survey, mover: Creature, other: Creature, squares: int, mark: int) -> None:
        for place in self._around(mover, other, squares):
            if self.distance_at(mover, place, other) <= 5 * squares + 5 * (squares == 2):
                survey.mark(place, mark)

    def _around(self, mover: Creature, other: Creature, squares: int) -> list[int]:
        """The places from which the mover's space would come within so many squares of the other's, on each axis."""
        terrain = self.terrain
        before, after = self.footing(mover).span - 1 + squares, self.span_at(other, other.place) + squares
        x, y, first = i64(terrain.x[other.place]), i64(terrain.y[other.place]), i64(0)
        places: list[int] = []
        for row in range(max(first, y - before), min(terrain.rows, y + after)):
            for column in range(max(first, x - before), min(terrain.width, x + after)):
                places.append(row * terrain.width + column)
        return places

    def reachable(self, fight: Fight, mover: Creature, feet: int) -> list[int]:
        reached = self.survey(fight, mover, feet, False).reached
        return [node.place for node in reached if self.may_stand(fight, mover, node.place)]

    def _way_to(self, fight: Fight, mover: Creature, place: int) -> Survey | None:
        if not self.may_stand(fight, mover, place):
            return None
        feet = feet_left(fight, mover)
        if mover.score("int") >= _WITS or mover.sheet.character:
            survey = self.survey(fight, mover, feet, True)
            if survey.reaches(place):
                return survey
        survey = self.survey(fight, mover, feet, False)
        if not survey.reaches(place):
            survey = self.survey(fight, mover, FAR // STEP, False)
        return survey if survey.reaches(place) else None

    def path(self, fight: Fight, mover: Creature, place: int) -> list[int]:
        survey = self._way_to(fight, mover, place)
        return [] if survey is None else survey.path(place)

    def feet_to(self, fight: Fight, mover: Creature, place: int) -> int:
        survey = self._way_to(fight, mover, place)
        if survey is None:
            return -1
        # A whole turn always buys one step.
        if mover.dashed and not mover.moved and mover.hooks.slowness and len(survey.path(place)) == 1:
            return min(survey.feet(place), feet_left(fight, mover))
        return survey.feet(place)

    def step(self, fight: Fight, mover: Creature, place: int) -> int:
        cost = STEP
        for edge in self.footing(mover).edges(mover.place):
            if edge.to == place:
                cost = edge.cost
        cost += mover.diagonals
        mover.diagonals = cost % STEP
        mover.place = place
        mover.height = self.terrain.squares[place].floor
        return cost // STEP * 5

    def length_of(self, trail: list[int]) -> int:
        x, y = self.terrain.x, self.terrain.y
        diagonals = sum([x[one] != x[other] and y[one] != y[other] for one, other in pairwise(trail)])
        return 5 * self.apart(len(trail) - 1, diagonals)

    def put(self, fight: Fight, creature: Creature, place: int) -> None:
        square, footing = self.terrain.squares[place], self.footing(creature)
        creature.place = place
        creature.height = max(creature.height, square.floor) if creature.sheet.fly else square.floor
        span = footing.spans[place] or footing.span
        headroom = footing.headroom(place, span)
        self._set(fight, creature, IN_DARKNESS, square.dark)
        self._set(fight, creature, SQUEEZING, span < footing.span)
        self._set(fight, creature, STOOPING, headroom < footing.height <= 2 * headroom)
        self._set(fight, creature, FLYING, creature.height > square.floor)
        if 2 * headroom < footing.height:
            fight.add_effect(creature, Effect(PRONE))

    def _set(self, fight: Fight, creature: Creature, name: str, holds: bool) -> None:
        effect = creature.effect(name)
        if holds and effect is None:
            fight.add_effect(creature, Effect(name, value=_FROM_THE_GROUND))
        elif not holds and effect is not None and effect.value == _FROM_THE_GROUND:
            fight.remove_effect(creature, name)

    def toward(self, fight: Fight, mover: Creature, target: Creature, within: int, feet: int) -> int:
        attack = _melee_attack(mover, within)
        if self._gets_at(mover, mover.place, target, within, attack):
            return mover.place
        if self.distance(mover, target) <= within + feet * 2 + 5:
            if mover.score("int") >= _WITS or mover.sheet.character:
                place = self._vantage(fight, mover, target, within, attack, self.survey(fight, mover, feet, True))
                if place != NOWHERE:
                    return place
            place = self._vantage(fight, mover, target, within, attack, self.survey(fight, mover, feet, False))
            if place != NOWHERE:
                return place
        footing = self.footing(mover)
        field = footing.field(target.place, self.span_at(target, target.place))
        best, least = mover.place, i64(field[mover.place])
        roomy = footing.span > 1 and footing.span <= footing.spans[mover.place]
        for node in self.survey(fight, mover, feet, False).reached:
            place, cost = node.place, i64(field[node.place])
            if roomy and footing.spans[place] < footing.span:
                cost += 2 * STEP
            if cost < least and self.may_stand(fight, mover, place):
                best, least = place, cost
        return best

    def gets_within(self, fight: Fight, mover: Creature, target: Creature, reach: int, feet: int) -> bool:
        attack = _melee_attack(mover, reach)
        survey = self.survey(fight, mover, feet, False)
        for node in survey.reached if reach > 30 else self._candidates(mover, target, reach, survey):
            if node.cost != FAR and self._gets_at(mover, node.place, target, reach, attack):
                if self.may_stand(fight, mover, node.place):
                    return True
        return False

    def _gets_at(self, mover: Creature, place: int, target: Creature, within: int, attack: Attack | None) -> bool:
        return (
            self.in_range(mover, place, target, within)
            if attack is None
            else self.reaches(mover, place, target, attack)
        )

    def _vantage(
        self, fight: Fight, mover: Creature, target: Creature, within: int, attack: Attack | None, survey: Survey
    ) -> int:
        """The nearest place to strike from, unless one a little further flanks."""
        best, least = i64(NOWHERE), i64(FAR)
        flanking = attack is not None and FLANKING in self.map_rules
        footing = self.footing(mover)
        for node in self._candidates(mover, target, within, survey):
            place, cost = node.place, node.cost
            if cost == FAR or (cost - _FLANK_STEPS * STEP if flanking else cost) >= least:
                continue
            if self._gets_at(mover, place, target, within, attack) and self.may_stand(fight, mover, place):
                if footing.spans[place] < footing.span:
                    cost += _CRAMPED_STEPS * STEP
                if flanking and self.flanks_from(fight, mover, place, target):
                    cost -= _FLANK_STEPS * STEP
                if cost < least:
                    best, least = place, cost
        return best

    def _candidates(self, mover: Creature, target: Creature, within: int, survey: Survey) -> list[Node]:
        """Few enough places to look through, among which are all that the target is within so many feet of."""
        if within <= 30:
            return [survey.nodes[at] for at in self._around(mover, target, within // 5)]
        if self.footing(mover).span > 1:
            return survey.reached
        span = self.span_at(target, target.place)
        return [node for node in survey.reached if self.sight.sees(target.place, node.place, span)]

    def flanking_step(self, fight: Fight, mover: Creature, target: Creature, attack: Attack) -> int:
        if FLANKING not in self.map_rules or self.flanks(fight, mover, target):
            return NOWHERE
        for edge in self.footing(mover).edges(mover.place):
            if edge.cost + mover.diagonals < 2 * STEP and self.reaches(mover, edge.to, target, attack):
                if self.flanks_from(fight, mover, edge.to, target) and self.may_stand(fight, mover, edge.to):
                    return edge.to
        return NOWHERE

    def away(self, fight: Fight, mover: Creature, threat: Creature, feet: int) -> int:
        best, most = mover.place, self.distance(mover, threat)
        for node in self.survey(fight, mover, feet, False).reached:
            distance = self.distance_at(mover, node.place, threat)
            if distance > most and self.may_stand(fight, mover, node.place):
                best, most = node.place, distance
        return best

    def has_way(self, mover: Creature, other: Creature, reach: int) -> bool:
        footing = self.footing(mover)
        overhead = other.height - self.terrain.squares[other.place].floor - 5 * (footing.span - 1)
        if overhead > reach and not mover.sheet.fly:
            return False
        if reach > _LONGEST_ARM or self.in_range(mover, mover.place, other, reach):
            return True
        return footing.field(other.place, self.span_at(other, other.place))[mover.place] < FAR

    def _exposure(self, mover: Creature, place: int, shooters: list[Creature]) -> int:
        total = 0
        for shooter in shooters:
            if self.sees(mover, place, shooter):
                total += 1 if self.sight.is_sheltered(shooter.place, place) else 2
        return total

    def shelter(self, fight: Fight, mover: Creature, shooters: list[Creature], feet: int) -> int:
        best, least = mover.place, self._exposure(mover, mover.place, shooters) * FAR
        if not least:
            return best
        for node in self.survey(fight, mover, feet, True).reached:
            if not node.mark and node.cost < least:
                cost = self._exposure(mover, node.place, shooters) * FAR + int(node.cost)
                if cost < least and self.may_stand(fight, mover, node.place):
                    best, least = node.place, cost
        return best

    def charge(self, fight: Fight, mover: Creature, target: Creature, attack: Attack, feet: int) -> int:
        x, y = self.terrain.x, self.terrain.y
        nearest: list[int] = []
        least = feet
        for place in self._around(mover, target, attack.reach // 5):
            distance = 5 * self.apart(abs(x[place] - x[mover.place]), abs(y[place] - y[mover.place]))
            if distance <= least and self.footing(mover).spans[place] and self.reaches(mover, place, target, attack):
                nearest = [*nearest, place] if distance == least else [place]
                least = distance
        # Of squares that count as equally near, the one straight ahead.
        for _, place in sorted([(abs(x[at] - x[mover.place]) + abs(y[at] - y[mover.place]), at) for at in nearest]):
            if place != mover.place and self.may_stand(fight, mover, place) and self.is_clear_run(fight, mover, place):
                return place
        return NOWHERE

    def is_clear_run(self, fight: Fight, mover: Creature, place: int) -> bool:
        terrain, footing, half = self.terrain, self.footing(mover), UNIT // 2
        x0, y0 = terrain.x[mover.place] * UNIT + half, terrain.y[mover.place] * UNIT + half
        for square in crossed(terrain, x0, y0, terrain.x[place] * UNIT + half, terrain.y[place] * UNIT + half)[1:]:
            if (
                square < 0
                or not footing.spans[square]
                or footing.hampered(square)
                or terrain.squares[square].floor > mover.height
            ):
                return False
            for other in fight.creatures:
                if other is not mover and takes_room(other) and other.able and square != place:
                    if self.distance_at(mover, square, other) == 0:
                        return False
        return True

    def pushed(self, fight: Fight, source: Creature, target: Creature, feet: int) -> int:
        terrain = self.terrain
        lead = self.span_at(target, target.place) - self.span_at(source, source.place)
        across = 2 * (terrain.x[target.place] - terrain.x[source.place]) + lead
        down = 2 * (terrain.y[target.place] - terrain.y[source.place]) + lead
        across, down = (_sign(across) * (2 * abs(across) > abs(down)), _sign(down) * (2 * abs(down) > abs(across)))
        place = target.place
        for steps in range(1, feet // 5 + 1):
            onward = terrain.at(terrain.x[place] + (across if across or down else 1), terrain.y[place] + down)
            if onward < 0 or 5 * self.apart(steps * abs(across), steps * abs(down)) > feet:
                break
            if not self.may_stand(fight, target, onward) or terrain.squares[onward].floor > target.height + 5:
                break
            place = onward
        return place

    def beside(self, fight: Fight, mover: Creature, center: Creature) -> list[int]:
        terrain = self.terrain
        left, top = (
            terrain.x[center.place] - self.footing(mover).span,
            terrain.y[center.place] - self.footing(mover).span,
        )
        side = self.footing(mover).span + self.span_at(center, center.place)
        ring = [terrain.at(left + step, top) for step in range(1, side + 1)]
        ring += [terrain.at(left + side, top + step) for step in range(1, side + 1)]
        ring += [terrain.at(left + side - step, top + side) for step in range(1, side + 1)]
        ring += [terrain.at(left, top + side - step) for step in range(1, side + 1)]
        return [at for at in ring if at >= 0 and self.may_stand(fight, mover, at) and self.sees(mover, at, center)]

    def caught(self, fight: Fight, user: Creature, power: Power, aim: Creature) -> list[Creature]:
        return area_caught(self, fight, user, power, aim) if power.shape else gathered(fight, user, power, aim)
