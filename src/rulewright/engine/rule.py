"""A rule, and the closed set of hooks through which it acts."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from rulewright.engine.chooser import Topic
    from rulewright.engine.commands import Command
    from rulewright.engine.creature import Creature
    from rulewright.engine.effects import Effect
    from rulewright.engine.fight import Fight
    from rulewright.engine.harm import Harm
    from rulewright.engine.powers import Use
    from rulewright.engine.rolls import Roll, Strike
    from rulewright.engine.sheet import Attack, Power, Reset, Routine


@mypyc_attr(allow_interpreted_subclasses=True)
class Rule:
    """A condition, a feature, a trait, a variant or a house rule. It holds settings, but no state.

    A rule overrides only the hooks that it needs, and costs nothing in the others. It is called for
    the creatures that have it: all of them for a rule of the rulebook, its bearer for a trait or a condition.
    A hook with `nearby` in its name is called for each bearer whoever acts, so it suits only traits and conditions.
    """

    id: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    needs: ClassVar[tuple[str, ...]] = ()
    """Rules that must be on."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    brings: ClassVar[tuple[str, ...]] = ()
    """Rules that come on with it, unless they are switched off."""
    settings: ClassVar[tuple[str, ...]] = ()
    """The values that it may be set to, the default first; a number there allows any whole number."""
    asks: ClassVar[tuple[Topic, ...]] = ()
    reads: ClassVar[tuple[str, ...]] = ()
    """Traits and conditions that have no rule of their own, and that it looks for."""
    for_one_fight: ClassVar[bool] = False
    """It is part of the ground, as a trap is, and stays behind with that."""
    order: ClassVar[int] = 0
    """Lower goes first in every hook."""
    reads_margin: ClassVar[bool] = False
    """It matters to this rule by how much an attack hit, so a player's plain "hit" will not do."""
    needs_map: ClassVar[bool] = False
    """A fight on open ground says that it leaves this rule out."""
    on_map: ClassVar[str] = ""
    """What it switches on in the map's own workings: see `engine.ground`."""

    def bind(self, switches: dict[str, str]) -> None:
        """Called once, as the rulebook is assembled, with every rule that is on and its value."""

    def conditions(self) -> dict[str, Rule]:
        """The conditions that it may impose, by name."""
        return {}

    def last_round_read(self) -> int:
        """The last round that it tells apart from the next. Exact odds merge all later ones."""
        return 0

    # What a condition or a trait does to its bearer as a whole.

    def returns_unless(self, fight: Fight, creature: Creature) -> frozenset[str] | None:
        """If the creature would get up again from where it lies: the types of damage that stop that."""
        return None

    def incapacitates(self) -> bool:
        return False

    def lulls(self) -> bool:
        """Whether it keeps its bearer out of the fight only until it is hurt, so that tactics leave it for last."""
        return False

    def binds_to_source(self) -> bool:
        """Whether it matters who imposed it, as with a hold or a fear, so that each source's stands apart."""
        return False

    def stops_threatening(self) -> bool:
        return False

    def slows(self) -> int:
        """How many feet of movement one foot takes; 0 for no movement at all."""
        return 1

    def imposed(self, fight: Fight, creature: Creature) -> None:
        """This condition has just been put on the creature."""

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        """This condition has just left the creature or, if it binds to its source, that source's has."""

    def scores_changed(self, fight: Fight, creature: Creature) -> None:
        """An effect with bonuses has come or gone, or the GM has changed an ability score."""

    # Fights, rounds and turns.

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        """Before initiative or, for a newcomer, as it joins."""

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        """Before the round is planned, for every creature that is here and not dead."""

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        """Once a round, for every creature that is here and not dead."""

    def start_of_nearby_turn(self, fight: Fight, bystander: Creature, creature: Creature) -> None:
        pass

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        pass

    def end_of_nearby_turn(self, fight: Fight, bystander: Creature, creature: Creature) -> None:
        pass

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        pass

    def between_rounds(self, fight: Fight) -> None:
        """Once for the whole fight, before the next round is planned. Only for rules of the rulebook."""

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        """As the party makes camp."""

    # Between fights.

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        pass

    def clock_runs(self, fight: Fight, minutes: int) -> None:
        """Once for the whole party. Only for rules of the rulebook."""

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        pass

    # Commands.

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        """Why the creature may not use this now, or nothing."""
        return ""

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        """Why a command is not legal, where that depends on more than `forbids` sees: its target, or its path."""
        return ""

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        """Commands of the rule's own."""
        return []

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """A legal command for tactics to give in place of the one planned, which may be to end the turn."""
        return None

    def before_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        """For the actor. If this or the next leaves it unable to act, the command is lost."""

    def before_nearby_command(self, fight: Fight, bystander: Creature, command: Command) -> None:
        pass

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        pass

    # Movement.

    def speed(self, creature: Creature, feet: int) -> int:
        """Its speed, given what the rules before this one make it."""
        return feet

    def before_step(self, fight: Fight, mover: Creature, place: int) -> None:
        """For a mover about to go one step of its own accord, to `place`."""

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        pass

    def after_nearby_move(self, fight: Fight, bystander: Creature, mover: Creature, origin: int) -> None:
        pass

    # Powers.

    def before_power(self, fight: Fight, use: Use) -> None:
        """For the user, once it is paid for. This and the next may set `use.foiled`."""

    def before_nearby_power(self, fight: Fight, bystander: Creature, use: Use) -> None:
        pass

    def shrugs_off(self, fight: Fight, use: Use, target: Creature) -> bool:
        """For each target, before any roll against it: whether the power passes it by."""
        return False

    def wards(self, power: Power) -> float:
        """For tactics: about how often `shrugs_off` would say yes."""
        return 0.0

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        pass

    # Rolls of a d20.

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        """For the attacker."""

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        """For the target."""

    def before_check(self, fight: Fight, roll: Roll) -> None:
        """For the creature that makes a check or a save."""

    def before_nearby_roll(self, fight: Fight, bystander: Creature, roll: Roll) -> None:
        pass

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        """For the roller, once the die is seen and before it counts."""

    def reads_both_dice(self, fight: Fight, roller: Creature) -> bool:
        """Whether `after_roll` looks at the die that was not kept. That slows exact odds down."""
        return False

    def after_nearby_roll(self, fight: Fight, bystander: Creature, roll: Roll) -> None:
        pass

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        """For the target, which may still turn the hit aside."""

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        """For the attacker, before damage is rolled."""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        """For the attacker, hit or miss."""

    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        """For the target, hit or miss."""

    # Damage and healing.

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        """Whether to roll damage die by die, for `on_damage_dice`. That slows exact odds down."""
        return False

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        """For the roller, who may change the faces or add to them. `extra` dice are not the weapon's own."""

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        """For the source, once the damage is rolled."""

    def before_nearby_damage(self, fight: Fight, bystander: Creature, harm: Harm) -> None:
        pass

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        """For the target, before its resistances."""

    def before_wounds(self, fight: Fight, harm: Harm) -> None:
        """For the target, after its resistances. Only what is left in `harm.amount` comes off hit points."""

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        """For the target, if it took any and is not dead."""

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        """For the target that this harm takes down, before the `dying` rule has it."""

    def on_felling(self, fight: Fight, harm: Harm) -> None:
        """For the source of that harm."""

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        """For a creature that goes down, leaves or is incapacitated."""

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        """How much of it the creature gets."""
        return amount
