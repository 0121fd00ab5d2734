"""The conditions that steps leave behind them, which are the same in every edition."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.abilities import events
from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import SCORE_CHANGES, Creature, Presence, Status
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import inflict, lower_maximum, roll_damage
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_DAMAGE, TO_TARGET
from rulewright.engine.movement import feet_left, walk
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import ABILITIES, Attack, Damage, Ends, Power, Routine, Sheet
from rulewright.engine.use import Use

ARMOR: Final = "armor"
AWAY: Final = "out of the fight"
LEVELS_LOST: Final = "levels lost"
LOOKING_AWAY: Final = "looking away"
MAXIMUM_LOWERED: Final = "maximum lowered"
MAXIMUM_RAISED: Final = "maximum raised"
OBEYING: Final = "obeying"
RUNNING_AWAY: Final = "running away"
SCORES_LOWERED: Final = "scores lowered"
SPLITS: Final = tuple([f"_split {times}" for times in range(1, 5)])
SUMMONED: Final = "summoned"
WORN_GEAR: Final = "worn gear"
WEAR: Final = declare("{} wear", Reset.NEVER, Audience.PLAYERS)
BROKEN: Final = declare("{} broken", Reset.NEVER, Audience.PLAYERS)
DISMISS: Final = Topic("dismiss", "No other foe is left. End the spell that keeps this one away?")
_ROUNDS_WORTH_WAITING: Final = 10


def lowered(ability: str) -> str:
    return f"{ability.upper()} lowered"


def _change(creature: Creature, ability: str) -> int:
    return creature.score(ability) // 2 - creature.sheet.abilities.get(ability, 10) // 2


class ScoresLowered(Rule):
    """Checks read a score as it stands, but attacks and AC were worked out from the sheet's."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if "spell" not in strike.attack.tags:
            ability = strike.attack.ability or ("str" if strike.melee else "dex")
            strike.add(_change(strike.roller, ability), lowered(ability))
            strike.add(_change(strike.roller, ability), lowered(ability), to=TO_DAMAGE)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.target.sheet.dex_ac > 0:
            strike.add(_change(strike.target, "dex"), lowered("dex"), to=TO_TARGET)


class Lowered(Rule):
    """The effect's value is what comes back, as far as a rest has not brought it back already."""

    def __init__(self, ability: str) -> None:
        self.counter = SCORE_CHANGES[ability]

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.add(self.counter, min(effect.value, max(0, -creature.get(self.counter))))
        fight.rescore(creature)
        if not any([creature.get(counter) for counter in SCORE_CHANGES.values()]):
            fight.remove_effect(creature, SCORES_LOWERED)


class MaximumLowered(Rule):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.max_hp += effect.value


class MaximumRaised(Rule):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        lower_maximum(fight, creature, effect.value)


class LevelsLost(Rule):
    """The effect's value is the levels, and its number the hit points that went with them."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        self.before_check(fight, strike)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        effect = roll.roller.effect(LEVELS_LOST)
        roll.add(0 if effect is None else -effect.value, LEVELS_LOST)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.max_hp += sum(effect.numbers)


class WornGear(Rule):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(-strike.roller.get(WEAR.of(strike.attack.name)), "wear", to=TO_DAMAGE)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        protection = max(0, target.sheet.ac - target.sheet.touch_ac)
        lost = protection if target.get(BROKEN.of(ARMOR)) else min(protection, target.get(WEAR.of(ARMOR)))
        strike.add(0 if strike.attack.touch else -lost, "worn armor", to=TO_TARGET)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"the {attack.name} is broken" if attack is not None and creature.get(BROKEN.of(attack.name)) else ""

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        for family in (WEAR, BROKEN):
            for gear in family.members_in(creature.tallies):
                creature.set(family.of(gear), 0)


class ForThisFight(Rule):
    def __init__(self, name: str) -> None:
        self.name = name

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, self.name)


class Ongoing(ForThisFight):
    """The effect's numbers are its dice, and whether it falls on its source's turns and not its bearer's."""

    as_bystander: tuple[str, ...] = ("start_of_turn",)

    def __init__(self, name: str, kind: str) -> None:
        super().__init__(name)
        self.kind = kind

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        bearer = fight.bystander
        for effect in bearer.effects_named(self.name):
            dice = effect.numbers
            if dice and bearer.in_play and creature.index == (effect.source if dice[3] else bearer.index):
                fight.emit(events.SUFFERS, bearer, self.name)
                harm = Harm(bearer, None if effect.source == NOBODY else fight.creatures[effect.source])
                harm.add(roll_damage(fight, None, Damage(dice[0], dice[1], dice[2], self.kind)), self.kind)
                inflict(fight, harm)


class LookingAway(ForThisFight):
    """From the effect's source."""

    binds_to_source: bool = True

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.roller.effect_from(self.name, strike.target.index) is not None:
            strike.disadvantage(self.name)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.target.effect_from(self.name, strike.roller.index) is not None:
            strike.advantage(f"target {self.name}")

    def sees(self, fight: Fight, looker: Creature, seen: Creature) -> bool | None:
        return None if looker.effect_from(self.name, seen.index) is None else False


class Obeying(ForThisFight):
    """It fights for the other side, until the one that it obeys is down or gone."""

    as_bystander: tuple[str, ...] = ("when_stopped",)
    turns_sides: bool = True

    def imposed(self, fight: Fight, creature: Creature) -> None:
        fight.work_out(creature)
        fight.shifted = True
        creature.target = NOBODY

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self.imposed(fight, creature)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        thrall = fight.bystander
        for effect in thrall.effects_named(self.name):
            if not creature.standing and (effect.source == creature.index or creature is thrall):
                fight.expire(thrall, effect)


class RunningAway(ForThisFight):
    """It spends its turns getting away from the effect's source."""

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(self.name)
        if effect is not None and effect.source != NOBODY and creature.able and not fight.space.engaged:
            place = fight.space.away(fight, creature, fight.creatures[effect.source], feet_left(fight, creature))
            walk(fight, creature, fight.space.path(fight, creature, place))
        creature.ready = False

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        """For what is left of a turn that it had begun."""
        return f"{creature.name} is running away" if fight.active == creature.index and not fight.out_of_turn else ""


class Away(ForThisFight):
    incapacitates: bool = True

    def imposed(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(self.name)
        if effect is not None:
            fight.add_effect(creature, Effect(TOTAL_COVER, effect.source, parent=self.name))

    def resists_power(self, fight: Fight, use: Use, target: Creature) -> bool:
        return True

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        """Rather than wait long for the last of its foes, a caster may end the spell."""
        effect = creature.effect(self.name)
        if effect is None or not effect.magical or effect.source == NOBODY:
            return
        caster = fight.creatures[effect.source]
        if caster.side == creature.side or (effect.ends is not Ends.NEVER and effect.left <= _ROUNDS_WORTH_WAITING):
            return
        if not any([each.standing and not each.has(self.name) for each in fight.opposing(caster)]):
            if fight.offer(caster, DISMISS, True):
                fight.remove_effect(caster, effect.parent)
                fight.expire(creature, effect)


class Transformed(ForThisFight):
    """If the form has hit points of its own, they are temporary ones, and it ends when they are gone."""

    def __init__(self, name: str, form: str, has_own_points: bool) -> None:
        super().__init__(name)
        self.form = form
        self.has_own_points = has_own_points

    def imposed(self, fight: Fight, creature: Creature) -> None:
        fight.transform(creature, creature.form)
        if self.has_own_points:
            creature.temp_hp = max(1, int(creature.sheet.hp.mean()))

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.transform(creature, creature.form)
        if self.has_own_points:
            creature.temp_hp = 0

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        effect = harm.target.effect(self.name)
        if effect is not None and self.has_own_points and not harm.target.temp_hp:
            fight.expire(harm.target, effect)


class Shrunk(Rule):
    reshapes: bool = True

    def reshaped(self, sheet: Sheet) -> Sheet:
        return replace(sheet, size=max(0, sheet.size - 1), space=0)

    def imposed(self, fight: Fight, creature: Creature) -> None:
        fight.work_out(creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.work_out(creature)


class Summoned(Rule):
    def _send_home(self, fight: Fight, creature: Creature) -> None:
        if creature.presence is not Presence.REMOVED:
            fight.emit(events.VANISHES, creature)
            fight.leave(creature, Presence.REMOVED)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.UP:
            self._send_home(fight, creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self._send_home(fight, creature)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        self._send_home(fight, creature)


def conditions() -> dict[str, Rule]:
    found: dict[str, Rule] = {lowered(ability): Lowered(ability) for ability in ABILITIES}
    for rule in (LookingAway(LOOKING_AWAY), Obeying(OBEYING), RunningAway(RUNNING_AWAY), Away(AWAY)):
        found[rule.name] = rule
    found.update({SCORES_LOWERED: ScoresLowered(), MAXIMUM_LOWERED: MaximumLowered(), LEVELS_LOST: LevelsLost()})
    found.update({WORN_GEAR: WornGear(), MAXIMUM_RAISED: MaximumRaised(), SUMMONED: Summoned()})
    found.update({name: Shrunk() for name in SPLITS})
    return found
