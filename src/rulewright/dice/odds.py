"""The exact distribution of an expression."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from math import comb

from rulewright.dice.notation import parse
from rulewright.dice.tree import Group, Labeled, Negation, Node, Number, Operation, Pool, kept_window, operate
from rulewright.dice.weights import Weights, added, afford, combined, mapped, ranked, reduced, repeated
from rulewright.errors import InputError, TooLargeError

RARE = Fraction(1, 10**9)
"""An explosion is followed until going on is less likely than this."""
MAX_EXPLOSIONS = 100


@dataclass(frozen=True)
class Odds:
    """The exact chances of an expression's totals."""

    expression: str
    _weights: Weights
    notes: tuple[str, ...] = ()
    """Where an endless explosion was cut, and how anything ambiguous was read."""
    cut: bool = False

    @property
    def outcomes(self) -> dict[int, Fraction]:
        """Each total that can come up, from the lowest, with its chance."""
        whole = sum(self._weights.values())
        return {total: Fraction(self._weights[total], whole) for total in sorted(self._weights)}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self._weights.items()), sum(self._weights.values()))

    def at_least(self, total: int) -> Fraction:
        reaching = sum(weight for outcome, weight in self._weights.items() if outcome >= total)
        return Fraction(reaching, sum(self._weights.values()))


def odds(expression: str) -> Odds:
    """The exact distribution of dice notation such as `2d20kh1 + 5`."""
    parsed = parse(expression)
    cuts: list[str] = []
    try:
        weights = _weights(parsed.root, cuts)
    except ZeroDivisionError:
        raise InputError(f"'{expression}' can divide by zero. Keep the divisor above 0, as in max(1, ...).") from None
    except TooLargeError as error:
        raise TooLargeError(f"'{expression}' can be rolled, but {error}") from None
    comment = [f"'{parsed.comment}' is a comment."] if parsed.comment else []
    return Odds(parsed.text, weights, (*dict.fromkeys(cuts), *parsed.notes, *comment), bool(cuts))


def _weights(node: Node, cuts: list[str]) -> Weights:
    match node:
        case Number(value):
            return {value: 1}
        case Labeled(operand):
            return _weights(operand, cuts)
        case Negation(operand):
            return mapped(_weights(operand, cuts), int.__neg__)
        case Operation("+", left, right):
            return added(_weights(left, cuts), _weights(right, cuts))
        case Operation("-", left, right):
            return added(_weights(left, cuts), _weights(Negation(right), cuts))
        case Operation(operator, left, right):
            return combined(_weights(left, cuts), _weights(right, cuts), partial(operate, operator))
        case Group(members, ranks):
            dice = [_weights(member, cuts) for member in members]
            if ranks:
                return _ranked([(die, 1) for die in dice], kept_window(ranks, len(dice)), None)
            total = dice[0]
            for die in dice[1:]:
                total = added(total, die)
            return total
        case Pool():
            return _pool(node, cuts)


def _ranked(kinds: list[tuple[Weights, int]], window: tuple[int, int], pool: Pool | None) -> Weights:
    if window[0] == window[1]:
        whole = 1
        for die, number in kinds:
            whole *= sum(die.values()) ** number
        return {0: whole}
    return ranked(kinds, window, pool.score if pool else int)


def _pool(pool: Pool, cuts: list[str]) -> Weights:
    if pool.count == 0:
        return {0: 1}
    die = _rerolled(pool)
    if pool.explode & die.keys():
        if pool.compound:
            die = _exploded(pool, die, cuts, scored=False)
        elif pool.ranks:
            return _exploded_and_ranked(pool, die, cuts)
        else:
            return repeated(_exploded(pool, die, cuts, scored=True), pool.count)
    if pool.alters_dice:
        die = mapped(die, pool.clamp)
    if pool.ranks:
        return _ranked([(die, pool.count)], kept_window(pool.ranks, pool.count), pool)
    return repeated(mapped(die, pool.score) if pool.judges_dice else die, pool.count)


def _rerolled(pool: Pool) -> Weights:
    faces = [face for face in range(1, pool.sides + 1) if face not in pool.reroll]
    again = len(pool.reroll_once.intersection(faces))
    return reduced({face: again + (0 if face in pool.reroll_once else len(faces)) for face in faces})


def _split(pool: Pool, die: Weights) -> tuple[Weights, Weights]:
    """The faces that explode, and those that do not."""
    return (
        {face: weight for face, weight in die.items() if face in pool.explode},
        {face: weight for face, weight in die.items() if face not in pool.explode},
    )


def _exploded(pool: Pool, die: Weights, cuts: list[str], scored: bool) -> Weights:
    """One die with all that it sets off. The last die allowed counts but does not explode."""
    exploding, resting = _split(pool, die)
    chance = Fraction(sum(exploding.values()), sum(die.values()))
    depth = next(depth for depth in count(1) if chance ** (depth + 1) < RARE or depth == MAX_EXPLOSIONS)
    cuts.append(
        f"{pool.text} can explode without end: each die is cut off after {depth} explosions."
        f" The chance that a die would go further is {float(chance ** (depth + 1)):.1e}."
    )
    afford(depth * depth * pool.sides * len(exploding) * 4)
    if scored:
        die, exploding, resting = (mapped(w, lambda f: pool.score(pool.clamp(f))) for w in (die, exploding, resting))
    chain = die
    for _ in range(depth):
        whole = sum(chain.values())
        chain = added(exploding, chain)
        for value, weight in resting.items():
            chain[value] = chain.get(value, 0) + weight * whole
    return chain


def _exploded_and_ranked(pool: Pool, die: Weights, cuts: list[str]) -> Weights:
    """Each explosion adds a die to those ranked, so the pool is `count` resting faces and some exploding ones."""
    exploding, resting = (mapped(part, pool.clamp) for part in _split(pool, die))
    whole = sum(die.values())
    chance = Fraction(sum(exploding.values()), whole)
    left_out = Fraction(1)
    for most in count():
        left_out -= comb(pool.count + most - 1, most) * chance**most * (1 - chance) ** pool.count
        if left_out < RARE:
            break
        afford(most**3 * pool.count * pool.sides / 4, bits=(pool.count + most) * whole.bit_length())
    cuts.append(
        f"{pool.text} can explode without end: rolls with over {most} explosions are cut off and left out."
        f" Their chance is {float(left_out):.1e}."
    )
    result: Weights = defaultdict(int)
    for extra in range(most + 1):
        orders = comb(pool.count + extra - 1, extra) * whole ** (most - extra)
        window = kept_window(pool.ranks, pool.count + extra)
        for total, weight in _ranked([(resting, pool.count), (exploding, extra)], window, pool).items():
            result[total] += weight * orders
    return dict(result)
