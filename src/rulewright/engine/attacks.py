"""One attack, from the roll to what rides on the hit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.engine import rolls
from rulewright.engine.chance import DURATION
from rulewright.engine.creature import Status, is_dead
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.effects import NOBODY, Effect, Figure
from rulewright.engine.events import CRITICAL_HIT, DAMAGE_MODIFIER, GAINS_EFFECT, HAS_EFFECT_ALREADY
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_DAMAGE
from rulewright.engine.sheet import Attack, Damage, Ends, Imposed, Power, Save

if TYPE_CHECKING:
    from rulewright.engine.creature import Creature
    from rulewright.engine.fight import Fight


def strike_at(fight: Fight, attacker: Creature, target: Creature, attack: Attack, occasion: str = "") -> Strike:
    strike = Strike(attacker, target, attack)
    strike.occasion = occasion
    return deliver(fight, strike)


def deliver(fight: Fight, strike: Strike) -> Strike:
    """For a strike that a rule has set up with modifiers of its own."""
    attacker, target = strike.roller, strike.target
    for rule in attacker.hooks.before_attack:
        rule.before_attack(fight, strike)
    for rule in target.hooks.before_attacked:
        rule.before_attacked(fight, strike)
    if fight.space.is_map:
        rolls.shelter(fight, strike, fight.space.cover(fight, attacker, target, strike.melee))
    rolls.throw(fight, strike)
    fight.rules.criticals.judge(fight, strike)
    for rule in target.hooks.when_hit:
        if strike.success:
            rule.when_hit(fight, strike)
    if fight.rules.blows_watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.as_bystander.when_hit:
                if strike.success:
                    fight.watcher = bystander.index
                    rule.when_hit(fight, strike)
    if strike.success:
        land(fight, strike)
    for rule in attacker.hooks.after_attack:
        rule.after_attack(fight, strike)
    for rule in target.hooks.after_attacked:
        rule.after_attacked(fight, strike)
    if fight.rules.blows_watched:
        _after_watching(fight, strike)
    return strike


def _after_watching(fight: Fight, strike: Strike) -> None:
    for bystander in fight.creatures:
        for rule in bystander.hooks.as_bystander.after_attack:
            fight.watcher = bystander.index
            rule.after_attack(fight, strike)
        for rule in bystander.hooks.as_bystander.after_attacked:
            fight.watcher = bystander.index
            rule.after_attacked(fight, strike)


def land(fight: Fight, strike: Strike) -> None:
    """All that follows from a hit."""
    attacker = strike.roller
    attacker.hits += 1
    for rule in attacker.hooks.on_hit:
        rule.on_hit(fight, strike)
    if strike.critical:
        attacker.criticals += 1
        fight.emit(CRITICAL_HIT)
    if strike.attack.damage:
        harm = _harm(fight, strike)
        inflict(fight, harm)
        if attacker.hooks.reads_types:
            strike.portions = harm.portions
    if strike.slays and not is_dead(strike.target):
        fight.rules.dying.kill(fight, strike.target)
    for rider in strike.attack.riders:
        if not is_dead(strike.target):
            fight.rules.short_forms.ride(fight, strike, rider)


def _harm(fight: Fight, strike: Strike) -> Harm:
    harm = Harm(strike.target, strike.roller)
    harm.strike = strike
    harm.tags = strike.attack.tags
    harm.margin = strike.margin
    # Modifiers join the weapon's own damage, so that a critical treats them as it treats that.
    plus = 0 if strike.modifiers is None else strike.sum_of(TO_DAMAGE)
    if fight.log is not None:
        for modifier in strike.modifiers_to(TO_DAMAGE):
            fight.emit(DAMAGE_MODIFIER, modifier)
    for damage in strike.attack.damage:
        _roll(fight, strike, harm, damage.raised(plus) if plus else damage)
        plus = 0
    if strike.extra is not None:
        for damage in strike.extra:
            _roll(fight, strike, harm, damage)
    harm.raise_to(fight.rules.resistance.least())
    return harm


def _roll(fight: Fight, strike: Strike, harm: Harm, damage: Damage) -> None:
    if strike.critical:
        harm.add(fight.rules.criticals.damage(fight, strike, damage), damage.kind)
    else:
        harm.add(roll_damage(fight, strike.roller, damage), damage.kind)


def _outlasts(old: Effect, new: Effect) -> bool:
    if old.save is not None or old.parent or old.until_hurt or old.value != new.value or old.bonuses != new.bonuses:
        return False
    return old.ends is Ends.NEVER or (new.ends is not Ends.NEVER and old.left > new.left)


def has_for_longer(fight: Fight, target: Creature, effect: Effect) -> bool:
    """If so, the log says so."""
    for old in target.effects:
        if old.name == effect.name and not fight.stand_apart(old, effect) and _outlasts(old, effect):
            fight.emit(HAS_EFFECT_ALREADY, target, effect.name)
            return True
    return False


def impose(
    fight: Fight,
    source: Creature | None,
    target: Creature,
    imposed: Imposed,
    save: Save | None = None,
    power: Power | None = None,
    figures: tuple[Figure, ...] = (),
) -> None:
    """Puts an effect on the target, unless the same is there for longer. Its rounds count its source's turns."""
    if is_dead(target):
        return
    effect = Effect(
        imposed.name,
        NOBODY if source is None else source.index,
        imposed.value,
        save=save if imposed.repeat_save else None,
        bonuses=imposed.bonuses,
        parent=fight.rules.casting.concentration if power is not None and power.concentration else "",
        magical=power is not None and (power.level >= 0 or "magic" in power.tags),
        figures=figures,
    )
    rounds, dice = imposed.rounds, imposed.rolled
    if dice is not None and not target.is_immune(imposed.name):
        rounds = max(1, dice.plus + fight.chance.total(effect.source, DURATION, dice.count, dice.sides))
    if rounds:
        effect.ends = Ends.TURN_END if imposed.through_turn else Ends.TURN_START
        effect.clock = target.index if source is None else source.index
        # The turn that is under way does not count.
        effect.left = rounds + (imposed.through_turn and effect.clock == fight.active)
    if not has_for_longer(fight, target, effect):
        if fight.log is not None and not (target.is_immune(imposed.name) and target.status is Status.UP):
            fight.emit(GAINS_EFFECT, target, imposed.name, rounds)
        fight.add_effect(target, effect)
