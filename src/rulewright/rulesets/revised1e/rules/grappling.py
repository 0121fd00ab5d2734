"""The grapple and its ladder: grappling, overborne, pinned, held."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import turns
from rulewright.engine.basic_commands import END_TURN, MakeAttack, out_of_reach, unaffordable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MOUNTED
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import MEDIUM, Attack, Cost, Damage, Ends, Power, Routine
from rulewright.rulesets.common.rules.conditions import Condition
from rulewright.rulesets.common.rules.events import GETS_NO_HOLD
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.contests import Unarmed, band_together, contest, most_attackers
from rulewright.rulesets.revised1e.rules.declaring import GRAPPLING, Maneuver, melee_routine
from rulewright.rulesets.revised1e.rules.movement import undeclared
from rulewright.rulesets.revised1e.rules.speeds import OPEN_HAND, is_small, is_weapon
from rulewright.rulesets.revised1e.rules.tables import strength_of
from rulewright.rulesets.revised1e.rules.weapons import attacks_this_round

OVERBORNE: Final = "overborne"
PINNED: Final = "pinned"
HELD: Final = "held"
HOLDS: Final = ("pummel", "overbear", "pin", "escape")
_FIRST_ROUND: Final = "_first round of the grapple"
_JUST_PINNED: Final = "_just pinned"
_JUST_FREE: Final = "_just broke free"
_GRAPPLE: Final = Topic("grapple", "Grapple this round?")
TOPICS: Final[tuple[Topic, ...]] = (_GRAPPLE,)


def opponents(fight: Fight, creature: Creature) -> list[Creature]:
    own = creature.effect(GRAPPLING)
    found = []
    for other in fight.creatures:
        theirs = other.effect(GRAPPLING)
        if own is not None and theirs is not None and other.side != creature.side:
            if theirs.source == creature.index or own.source == other.index:
                found.append(other)
    return found


def _in_the_grapple(fight: Fight, creature: Creature, other: Creature) -> bool:
    return other in opponents(fight, creature)


class Grab(Command):
    def __init__(self, actor: int, target: int) -> None:
        self.actor = actor
        self.target = target

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        foe = fight.creatures[self.target]
        if creature.has(GRAPPLING):
            return f"{creature.name} is grappling already"
        if len(opponents(fight, foe)) >= most_attackers(creature, foe):
            return f"there is no room for another on {foe.name}"
        return (
            undeclared(creature, Grabbing.name, "grapple")
            or unaffordable(fight, creature, Cost.ACTION)
            or out_of_reach(fight, creature, foe, 5)
        )

    def run(self, fight: Fight) -> None:
        creature, foe = fight.creatures[self.actor], fight.creatures[self.target]
        holding = opponents(fight, foe)
        group = band_together(fight, creature, foe, Grabbing.name)
        group = [creature, *holding, *[each for each in group[1:] if each not in holding]][
            : most_attackers(creature, foe)
        ]
        if contest(fight, group, [foe], []) <= 0:
            fight.rules.actions.spend(creature, Cost.ACTION)
            fight.emit(GETS_NO_HOLD, creature, foe)
            return
        # Taking hold leaves the action for the round's unarmed action.
        fight.emit(events.GRAPPLE_BEGINS, creature, foe)
        for each in (*group, foe):
            if not each.has(GRAPPLING):
                fight.add_effect(
                    each, Effect(GRAPPLING, self.actor if each is foe else self.target, int(each is not foe))
                )
                fight.add_effect(each, Effect(_FIRST_ROUND, ends=Ends.ROUND_END))

    def words(self, fight: Fight) -> str:
        return f"grapple {fight.creatures[self.target].name}"


class Wrestle(Command):
    """`hold` is one of HOLDS."""

    def __init__(self, actor: int, hold: str, target: int) -> None:
        self.actor = actor
        self.hold = hold
        self.target = target

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        foe = fight.creatures[self.target]
        if not _in_the_grapple(fight, creature, foe):
            return f"{creature.name} is not grappling {foe.name}"
        if self.hold in ("overbear", "pin") and creature.has(OVERBORNE):
            return f"{creature.name} is overborne, and has to escape that first"
        if self.hold == "overbear" and foe.has(OVERBORNE):
            return f"{foe.name} is overborne already"
        if self.hold == "pin" and (foe.has(PINNED) or not foe.has(OVERBORNE)):
            return f"{foe.name} is pinned already" if foe.has(PINNED) else f"{foe.name} has to be overborne first"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature, foe = fight.creatures[self.actor], fight.creatures[self.target]
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(events.TRIES, creature, self.words(fight))
        if self.hold == "escape":
            if contest(fight, [creature], opponents(fight, creature) or [foe], []) > 0:
                self._escape(fight, creature)
            else:
                fight.emit(events.STAYS_HELD, creature)
            return
        band_together(fight, creature, foe, GRAPPLING)
        group = [creature, *[each for each in opponents(fight, foe) if each is not creature and each.able]]
        if self.hold == "pummel":
            routine = melee_routine(creature)
            for _ in range(attacks_this_round(creature, creature.sheet.routines[routine]) if routine >= 0 else 1):
                if foe.standing and (foe.has(HELD) or contest(fight, group, [foe], []) > 0):
                    self._hurt(fight, creature, foe)
        elif contest(fight, group, [foe], []) > 0:
            state = OVERBORNE if self.hold == "overbear" else PINNED
            fight.remove_effect(foe, MOUNTED)
            fight.add_effect(foe, Effect(state, self.actor))
            if state == PINNED:
                fight.add_effect(foe, Effect(_JUST_PINNED, ends=Ends.ROUND_END))
            fight.emit(events.BECOMES, foe, state)
        else:
            fight.emit(events.HOLDS_OUT, foe)

    def _hurt(self, fight: Fight, creature: Creature, foe: Creature) -> None:
        dice = Damage(1, 3 if foe.sheet.size > MEDIUM else 2, strength_of(creature)[1], "bludgeoning")
        harm = Harm(foe, creature)
        harm.add(max(1, roll_damage(fight, creature, dice)), dice.kind)
        inflict(fight, harm)

    def _escape(self, fight: Fight, creature: Creature) -> None:
        state = PINNED if creature.has(PINNED) else OVERBORNE if creature.has(OVERBORNE) else GRAPPLING
        fight.remove_effect(creature, state)
        fight.emit(events.GETS_LOOSE, creature, state)
        if state == GRAPPLING:
            fight.add_effect(creature, Effect(_JUST_FREE, ends=Ends.ROUND_END))

    def words(self, fight: Fight) -> str:
        return self.hold if self.hold == "escape" else f"{self.hold} {fight.creatures[self.target].name}"


class Grabbing(Unarmed):
    verb: ClassVar[str] = "grapple"
    name: ClassVar[str] = "fighting unarmed"
    topic: ClassVar[Topic | None] = _GRAPPLE

    def advised(self, fight: Fight, creature: Creature, foe: Creature) -> bool:
        """For one in a grapple that began it, is losing it, or has nothing else to fight with there."""
        effect = creature.effect(GRAPPLING)
        if effect is None:
            return False
        close = any([not is_weapon(r.attacks[0]) or _suits_a_grapple(r.attacks[0]) for r in creature.sheet.routines])
        return effect.value > 0 or creature.has(PINNED) or not close

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        foe = self.aim(fight, creature)
        return [] if foe is None or creature.has(GRAPPLING) else [Grab(creature.index, foe.index)]


def _suits_a_grapple(attack: Attack) -> bool:
    return not attack.normal_range and (is_small(attack) or OPEN_HAND in attack.tags)


class Grappling(Rule):
    slows = 0

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if isinstance(action, Power):
            return (
                "a grappler can cast only a verbal spell" if action.level >= 0 and "verbal" not in action.tags else ""
            )
        if attack is not None and is_weapon(attack) and not _suits_a_grapple(attack) and not creature.has(_FIRST_ROUND):
            return "only a small weapon is of use in a grapple"
        return ""

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, MakeAttack) and not _in_the_grapple(fight, creature, fight.creatures[command.target]):
            return f"{creature.name} is grappling, and can fight nobody else"
        return ""

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not _in_the_grapple(fight, strike.target, strike.roller):
            strike.lose_dexterity(GRAPPLING)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Wrestle(creature.index, hold, foe.index) for hold in HOLDS for foe in opponents(fight, creature)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        effect, foes = creature.effect(GRAPPLING), opponents(fight, creature)
        if effect is None or not foes or (planned is not END_TURN and not planned.obstacle(fight, creature)):
            return None
        winning = effect.value > 0 and not creature.has(OVERBORNE)
        for hold in ("overbear", "pin", "pummel") if winning else ("escape",):
            command = Wrestle(creature.index, hold, foes[0].index)
            if not command.obstacle(fight, creature):
                return command
        return END_TURN

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if not (creature.standing and creature.has(PINNED)):
            fight.remove_effect(creature, GRAPPLING)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.remove_effect(creature, PINNED)
        fight.remove_effect(creature, OVERBORNE)
        for other in fight.creatures:
            if other.has(GRAPPLING) and not opponents(fight, other):
                fight.remove_effect(other, GRAPPLING)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, GRAPPLING)


class Pinned(Rule):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        turns.postpone(fight, creature)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"{creature.name} is pinned, and can only try to escape"

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, Wrestle) and command.hold == "escape":
            return ""
        return f"{creature.name} is pinned, and can only try to escape"

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not _in_the_grapple(fight, strike.target, strike.roller):
            strike.add(4, PINNED)

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        pin = creature.effect(PINNED)
        if pin is not None and not creature.has(_JUST_PINNED) and not creature.has(HELD):
            fight.add_effect(creature, Effect(HELD, pin.source, 1))
            fight.emit(events.HELD, creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        held = creature.effect(HELD)
        if held is not None and held.value and not held.magical:
            fight.remove_effect(creature, HELD)


def conditions() -> dict[str, Rule]:
    grabbing: Maneuver = Grabbing()
    return {
        Grabbing.name: grabbing,
        GRAPPLING: Grappling(),
        OVERBORNE: Condition(OVERBORNE),
        PINNED: Pinned(),
    }
