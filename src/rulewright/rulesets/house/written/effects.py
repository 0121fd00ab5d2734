"""What a written rule may do on its trigger, and what it may change in a creature's stats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rulewright.engine.attacks import impose
from rulewright.engine.chance import HEALING
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.damage import grant_temporary, heal, inflict, roll_damage
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.events import FLEES, GAINS_EFFECT, HAS_COUNT, HEALING_ROLLED
from rulewright.engine.harm import Harm
from rulewright.engine.log import Throw
from rulewright.engine.sheet import Attack, Bonus, Cost, Damage, Ends, Imposed, Power, Sheet
from rulewright.rulesets.house.rules import events
from rulewright.rulesets.house.written.secrets import hide_roll
from rulewright.rulesets.house.written.words import Has, Moment, Value, Word, by_phrase

BECOME = "become {}"
_EXHAUSTION = "exhaustion"
_WORST_EXHAUSTION = 6
_Settle = Callable[[Damage], Damage]


def _become(now: Moment, it: Creature, value: Value) -> None:
    impose(now.fight, None, it, Imposed(value.word, now.rounds, through_turn=True))


def _stop_being(now: Moment, it: Creature, value: Value) -> None:
    if effect := it.effect(value.word):
        now.fight.expire(it, effect)


def _hurt(now: Moment, it: Creature, value: Value) -> None:
    harm = Harm(it, None if it is now.me else now.me)
    harm.add(roll_damage(now.fight, None, Damage(value.count, value.sides, value.number, value.word)), value.word)
    inflict(now.fight, harm)


def _healing(now: Moment, it: Creature, value: Value) -> int:
    fight = now.fight
    if not value.count:
        return value.number
    total = value.number + fight.chance.total(it.index, HEALING, value.count, value.sides)
    if fight.log is not None:
        fight.emit(HEALING_ROLLED, Throw(value.count, value.sides, value.number, fight.chance.faces(), total))
    return max(0, total)


def _exhaust(now: Moment, it: Creature, _: Value) -> None:
    """The rulebook's own exhaustion or, where it has none, -1 on every d20 for each level until a night's rest."""
    fight = now.fight
    if _EXHAUSTION in it.sheet.unaffected:
        return
    if _EXHAUSTION in fight.rules.conditions:
        fight.add_effect(it, Effect(_EXHAUSTION))
        return
    before = next((level for level in range(1, _WORST_EXHAUSTION + 1) if it.has(f"{_EXHAUSTION} {level}")), 0)
    level = min(before + 1, _WORST_EXHAUSTION)
    name = f"{_EXHAUSTION} {level}"
    fight.remove_effect(it, f"{_EXHAUSTION} {before}")
    bonuses = tuple(Bonus(to, -level, source=name) for to in ("attack", "save", "check"))
    fight.add_effect(it, Effect(name, ends=Ends.REST, bonuses=bonuses))
    fight.emit(GAINS_EFFECT, it, name, 0)


def _count(now: Moment, it: Creature, tally: str, change: int) -> None:
    it.set_count(tally, max(0, it.count(tally) + change))
    now.fight.emit(HAS_COUNT, it, it.count(tally), tally)


def _lose_turn(now: Moment, it: Creature, _: Value) -> None:
    if it.ready:
        it.ready, it.routine, it.swung = False, NOBODY, 0
        now.fight.emit(events.LOSES_TURN, it)


def _gain_action(now: Moment, it: Creature, _: Value) -> None:
    if it.ready:
        it.actions += 1
        now.fight.emit(events.GAINS_ACTION, it)


def _flee(now: Moment, it: Creature, _: Value) -> None:
    if it.standing:
        now.fight.leave(it, Presence.FLED)
        now.fight.emit(FLEES, it)


def _stay_up(now: Moment, _: Creature, __: Value) -> None:
    now.fight.rules.wounds.set_vitality(now.harm.target, 1)
    now.fight.emit(events.KEPT_UP, now.harm.target)


def _doubled(harm: Harm) -> None:
    for portion in harm.portions:
        portion.amount *= 2


def _average(dice: Damage) -> Damage:
    return Damage(0, 0, int(dice.mean()), dice.kind, dice.extra)


def _most(dice: Damage) -> Damage:
    return Damage(0, 0, dice.count * dice.sides + dice.plus, dice.kind, dice.extra)


@lru_cache(maxsize=1024)
def _settled(attack: Attack, settle: _Settle) -> Attack:
    riders = tuple(replace(rider, damage=tuple(map(settle, rider.damage))) for rider in attack.riders)
    return replace(attack, damage=tuple(map(settle, attack.damage)), riders=riders)


def _deal(now: Moment, settle: _Settle) -> None:
    if hasattr(now, "use"):
        now.use.power = replace(now.use.power, damage=tuple(map(settle, now.use.power.damage)))
    else:
        strike = now.strike
        strike.attack = _settled(strike.attack, settle)
        strike.extra = strike.extra and [settle(damage) for damage in strike.extra]


EFFECTS = by_phrase(
    Word(BECOME, Has.FIGHT, _become, "condition"),
    Word("stop being {}", Has.FIGHT, _stop_being, "condition"),
    Word("take {} damage", Has.FIGHT, _hurt, "damage"),
    Word("regain {} hit points", Has.FIGHT, lambda now, it, v: heal(now.fight, it, _healing(now, it, v)), "dice"),
    Word(
        "gain {} temporary hit points",
        Has.FIGHT,
        lambda now, it, v: grant_temporary(now.fight, it, _healing(now, it, v)),
        "dice",
    ),
    Word("gain exhaustion", Has.FIGHT, _exhaust),
    Word("gain {}", Has.FIGHT, lambda now, it, v: _count(now, it, v.word, v.number), "count"),
    Word("lose {}", Has.FIGHT, lambda now, it, v: _count(now, it, v.word, -v.number), "count"),
    Word("gain an action", Has.FIGHT, _gain_action),
    Word("lose the rest of the turn", Has.FIGHT, _lose_turn),
    Word("flee", Has.FIGHT, _flee),
    Word("die", Has.FIGHT, lambda now, it, _: now.fight.rules.dying.kill(now.fight, it)),
    Word("stay up", Has.FALLING, _stay_up, "", "the one that drops stays up, with 1 hit point"),
    Word("take no damage", Has.INCOMING, lambda now, *_: now.harm.negate(), "", "it takes no damage"),
    Word("take half damage", Has.INCOMING, lambda now, *_: now.harm.halve(), "", "it takes half damage"),
    Word("take double damage", Has.INCOMING, lambda now, *_: _doubled(now.harm), "", "it takes double damage"),
    Word("deal average damage", Has.DEALING, lambda now, *_: _deal(now, _average), "", "it deals average damage"),
    Word("deal maximum damage", Has.DEALING, lambda now, *_: _deal(now, _most), "", "it deals maximum damage"),
    Word("hide the roll", Has.RESULT, lambda now, *_: hide_roll(now.fight, now.roll), "", "the roll is secret"),
)


def _hit_points(sheet: Sheet, dice: Damage) -> Sheet:
    return replace(sheet, hp=Damage(0, 0, max(1, dice.plus)))


def _quick(power: Power) -> Power:
    if power.cost is not Cost.ACTION or not ("potion" in power.name.lower() or "potion" in power.tags):
        return power
    return replace(power, cost=Cost.BONUS, forms=tuple(map(_quick, power.forms)))


CHANGES = by_phrase(
    Word("hit points are {}", Has.STATS, lambda sheet, v: _hit_points(sheet, Damage(0, 0, v.number)), "number"),
    Word("hit points are average", Has.STATS, lambda sheet, _: _hit_points(sheet, _average(sheet.hp))),
    Word("hit points are maximum", Has.STATS, lambda sheet, _: _hit_points(sheet, _most(sheet.hp))),
    Word(
        "hit points are {} higher",
        Has.STATS,
        lambda sheet, v: replace(sheet, hp=sheet.hp.raised(v.number)),
        "number",
    ),
    Word(
        "potions take a bonus action",
        Has.STATS,
        lambda sheet, _: replace(sheet, powers=tuple(map(_quick, sheet.powers))),
    ),
)
