"""The four tactics, one of which an adventurer takes up at the start of each round."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_DAMAGE, TO_TARGET
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.traits import Label, trait_of
from rulewright.rulesets.common.rules.wounds import is_bloodied
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.criticals import MaximumDamage
from rulewright.rulesets.heroic2e.rules.hands import holds, in_hand
from rulewright.rulesets.heroic2e.rules.luck import roll_hero_die
from rulewright.rulesets.heroic2e.rules.sight import FROM_BEHIND
from rulewright.rulesets.heroic2e.rules.stats import (
    HERO_DIE,
    drive_back,
    fact,
    halve,
    has_bit,
    has_room,
    larger_by,
    marked,
    nearest_foe,
    pick,
    set_bit,
)
from rulewright.rulesets.heroic2e.rules.sweeping import HordeBane, Sweep

TACTIC: Final = Topic("tactic", "Which tactic this round?")
PUSH: Final = Topic("push", "Force the foe back 5 ft?")
CAUTIOUS: Final = "cautious"
AGGRESSIVE: Final = "aggressive"
DEFENSIVE: Final = "defensive"
FALL_BACK: Final = "falling back"
SWEEP: Final = "sweep"
TACTICS: Final = (CAUTIOUS, AGGRESSIVE, DEFENSIVE, FALL_BACK, SWEEP)

STANDING_TACTIC: Final = declare("standing tactic", Reset.FIGHT, Audience.NOBODY)
"""A fact, and a tally that overrides it: a place in `TACTICS` from 1, or below 0 to follow the advice."""
HANGS_BACK: Final = "hangs back"
_DAMAGED: Final = declare("damaged this round", Reset.FIGHT, Audience.NOBODY)
_DAMAGED_BY: Final = declare("damaged this round by", Reset.FIGHT, Audience.NOBODY)


def tactic_of(creature: Creature) -> str:
    for effect in creature.effects:
        if effect.name in TACTICS:
            return effect.name
    return ""


def open_to(fight: Fight, creature: Creature, foe: Creature) -> list[str]:
    options = [CAUTIOUS, AGGRESSIVE, DEFENSIVE]
    if has_room(fight, creature, foe):
        options.append(FALL_BACK)
    if holds(creature, "sweep"):
        options.append(SWEEP)
    return options


def _advice(fight: Fight, creature: Creature, foe: Creature) -> str:
    routines = creature.sheet.routines
    if is_bloodied(creature) or fact(creature, HANGS_BACK) or not routines:
        return FALL_BACK if fight.space.distance(creature, foe) <= foe.sheet.speed + 5 else DEFENSIVE
    sides = fact(creature, HERO_DIE)
    if not sides:
        return CAUTIOUS
    weapon = in_hand(creature) or routines[0].attacks[0]
    damage = 0.0
    for part in weapon.damage:
        damage += part.mean()
    if "sweep" in weapon.tags and trait_of(creature, HordeBane) is None:
        # Half damage wastes least on foes that a whole blow would more than kill.
        near = [each for each in foes_of(fight, creature) if fight.space.distance(creature, each) <= 10]
        if len(near) > 2 and (sides > 3 or foe.hp < damage):
            return SWEEP
    # A point on the roll is a twentieth of the damage; a point on the damage counts only on the faces that hit.
    return AGGRESSIVE if 21 + weapon.bonus - foe.sheet.ac > damage and foe.hp > damage else CAUTIOUS


def take_up(fight: Fight, creature: Creature, tactic: str, foe: Creature) -> None:
    last = tactic_of(creature)
    if last != tactic:
        fight.remove_effect(creature, last)
        fight.emit(events.TACTIC, creature, tactic)
    if tactic in (DEFENSIVE, FALL_BACK):
        fight.add_effect(creature, Effect(tactic, value=roll_hero_die(fight, creature)))
    elif last != tactic:
        fight.add_effect(creature, Effect(tactic))
    if tactic == FALL_BACK:
        drive_back(fight, foe, creature)


class FightingTactics(Label):
    # A fall back comes before a long weapon picks whom to hold off.
    order: ClassVar[int] = -3

    def conditions(self) -> dict[str, Rule]:
        return {
            CAUTIOUS: Cautious(),
            AGGRESSIVE: Aggressive(),
            DEFENSIVE: Defensive(DEFENSIVE),
            FALL_BACK: FallingBack(FALL_BACK),
            SWEEP: Sweep(),
        }

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        foe = nearest_foe(fight, creature)
        if foe is None or not creature.able or fight.outcome is not Outcome.UNDECIDED:
            self.end_of_fight(fight, creature)
            return
        options = open_to(fight, creature, foe)
        standing = creature.get(STANDING_TACTIC) or fact(creature, STANDING_TACTIC.key)
        wish = TACTICS[standing - 1] if standing > 0 else _advice(fight, creature, foe)
        advice = options.index(wish if wish in options else DEFENSIVE if wish == FALL_BACK else CAUTIOUS)
        # A player is stopped only when the advice is to change, and one who overrules it is left in peace.
        changes = standing == 0 and options[advice] != (tactic_of(creature) or CAUTIOUS)
        answer = pick(fight, creature, TACTIC, tuple(options), advice, changes)
        if answer != advice:
            creature.set(STANDING_TACTIC, TACTICS.index(options[answer]) + 1)
        take_up(fight, creature, options[answer], foe)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, tactic_of(creature))


class Cautious(Rule):
    order: ClassVar[int] = 2

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(roll_hero_die(fight, strike.roller), CAUTIOUS)


class Aggressive(Rule):
    # The die is part of the damage roll, so it follows every choice made on the hit.
    order: ClassVar[int] = 2

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if strike.attack.damage:
            most = strike.critical > 0 and isinstance(fight.rules.criticals, MaximumDamage)
            bonus = fact(strike.roller, HERO_DIE) if most else roll_hero_die(fight, strike.roller)
            strike.add(bonus, AGGRESSIVE, to=TO_DAMAGE)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.dealt and strike.melee:
            set_bit(strike.roller, _DAMAGED, strike.target)

    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.dealt:
            set_bit(strike.target, _DAMAGED_BY, strike.roller)

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        if creature.get(_DAMAGED):
            for foe in foes_of(fight, creature):
                # In an engaged fight a push changes too little to stop the table for.
                if _can_push(fight, creature, foe) and fight.offer(creature, PUSH, False, not fight.space.engaged):
                    fight.emit(events.FORCES_BACK, creature, foe)
                    drive_back(fight, creature, foe)
            creature.set(_DAMAGED, 0)
        if creature.get(_DAMAGED_BY):
            creature.set(_DAMAGED_BY, 0)


def _can_push(fight: Fight, creature: Creature, foe: Creature) -> bool:
    if not has_bit(creature, _DAMAGED, foe) or has_bit(creature, _DAMAGED_BY, foe) or not creature.able:
        return False
    return larger_by(foe, creature) <= 1 and not foe.has(FALL_BACK) and fight.space.distance(creature, foe) <= 5


class Defensive(Rule):
    def __init__(self, name: str) -> None:
        self.name = name

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        effect = strike.target.effect(self.name)
        if effect is not None and strike.target.able:
            strike.add(effect.value, DEFENSIVE, to=TO_TARGET)


def softened(harm: Harm) -> bool:
    """Whether falling back takes half the force out of it."""
    strike, target = harm.strike, harm.target
    if strike is None or not strike.melee:
        return False
    return target.able and target.has(FALL_BACK) and not marked(strike, FROM_BEHIND)


class FallingBack(Defensive):
    def before_damage(self, fight: Fight, harm: Harm) -> None:
        if softened(harm):
            halve(fight, harm, FALL_BACK)
