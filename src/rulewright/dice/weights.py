"""Arithmetic on distributions, each a map from outcome to a whole-number weight."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb, gcd, prod
from typing import TypeAlias

from rulewright.errors import TooLargeError

Weights: TypeAlias = dict[int, int]

MAX_BITS = 13_000
"""The longest denominator, which stays within the digits that Python will print."""
MAX_SIZE = 60_000_000
"""Outcomes times bits of the denominator."""
MAX_WORK = 20_000_000
"""Steps on short numbers; a few seconds."""


def afford(work: float, outcomes: int = 1, bits: float = 1) -> None:
    if work > MAX_WORK or bits > MAX_BITS or outcomes * max(bits, 300) > MAX_SIZE:
        raise TooLargeError("its exact odds are too large to work out. Use fewer dice, or fewer sides.")


def _bits(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def reduced(weights: Weights) -> Weights:
    divisor = gcd(*weights.values())
    return {outcome: weight // divisor for outcome, weight in weights.items() if weight}


def mapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    result: Weights = defaultdict(int)
    for outcome, weight in weights.items():
        result[change(outcome)] += weight
    return dict(result)


def combined(left: Weights, right: Weights, operate: Callable[[int, int], int]) -> Weights:
    bits = _bits(left) + _bits(right)
    afford(len(left) * len(right) * (4 + bits / 100), bits=bits)
    result: Weights = defaultdict(int)
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            result[operate(a, b)] += a_weight * b_weight
        afford(0, len(result), bits)
    return dict(result)


def _unpacked(packed: int, width: int, lowest: int) -> Weights:
    """A polynomial that is held as one long number, `width` bytes to a coefficient, as weights."""
    raw = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    slots = (int.from_bytes(raw[at : at + width], "little") for at in range(0, len(raw), width))
    return {outcome: weight for outcome, weight in enumerate(slots, lowest) if weight}


def _packed(weights: Weights, width: int) -> int:
    outcomes = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join(weights.get(outcome, 0).to_bytes(width, "little") for outcome in outcomes), "little")


def added(left: Weights, right: Weights) -> Weights:
    span = max(left) - min(left) + max(right) - min(right) + 1
    if len(left) * len(right) < 8 * span:
        return combined(left, right, int.__add__)
    # One long multiplication does the whole convolution.
    bits = _bits(left) + _bits(right)
    afford((span * bits / 60) ** 1.585 / 50, span, bits)
    width = bits // 8 + 1
    return _unpacked(_packed(left, width) * _packed(right, width), width, min(left) + min(right))


def repeated(die: Weights, count: int) -> Weights:
    """The sum of `count` such dice, by J. C. P. Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return die
    die = reduced(die)
    lowest = min(die)
    terms = sorted((outcome - lowest, weight) for outcome, weight in die.items() if outcome != lowest)
    span = count * (max(die) - lowest)
    bits = count * (sum(die.values()) - 1).bit_length()
    afford(span * len(terms) * (2 + bits / 1000), span, bits)
    first = die[lowest]
    power = [first**count]
    for k in range(1, span + 1):
        total = sum((step * (count + 1) - k) * weight * power[k - step] for step, weight in terms if step <= k)
        power.append(total // (k * first))
    return {outcome: weight for outcome, weight in enumerate(power, lowest * count) if weight}


def ranked(kinds: Sequence[tuple[Weights, int]], window: tuple[int, int], score: Callable[[int], int]) -> Weights:
    """The summed scores of the dice that fall in `window` when sorted. `kinds` holds each die with its count.

    Values are dealt out from the nearer end. A state is how many dice of each kind are still to
    be given a value; once the window is full, all that the rest can do is counted in one step.
    """
    counts = tuple(count for _, count in kinds)
    size = sum(counts)
    start, stop = window
    from_top = size - start < stop
    if from_top:
        start, stop = size - stop, size - start
    values = sorted(((v, kind, w) for kind, (die, _) in enumerate(kinds) for v, w in die.items()), reverse=from_top)
    scores = [score(value) for value, _, _ in values]
    least = min(scores)
    left = [sum(die.values()) for die, _ in kinds]
    bits = sum((total - 1).bit_length() * count for total, count in zip(left, counts, strict=True)) + 1
    width = bits // 8 + 1
    span = (max(scores) - least) * (stop - start) + 1
    reach = [min(count, stop) + 1 for count in counts]
    afford(len(values) * prod(reach) * max(reach) * (2 + span * width / 1000), span, bits)

    states = {counts: 1}
    finished = 0
    for (_, kind, weight), points in zip(values, scores, strict=True):
        left[kind] -= weight
        shift = (points - least) * width * 8
        following: dict[tuple[int, ...], int] = defaultdict(int)
        for waiting, sums in states.items():
            dealt, free = size - sum(waiting), waiting[kind]
            filling = (left[kind] + weight) ** free
            for number in range(min(free + 1, stop - dealt)):
                ways = comb(free, number) * weight**number
                filling -= ways * left[kind] ** (free - number)
                inside = max(0, dealt + number - max(dealt, start))
                following[(*waiting[:kind], free - number, *waiting[kind + 1 :])] += sums * ways << shift * inside
            others = prod(left[other] ** waiting[other] for other in range(len(kinds)) if other != kind)
            finished += sums * filling * others << shift * (stop - max(dealt, start))
        states = following
    return _unpacked(finished, width, least * (stop - start))
