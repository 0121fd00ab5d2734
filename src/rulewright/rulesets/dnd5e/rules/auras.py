"""Monster traits that fall on every foe in range."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.basic_commands import MakeAttack, out_of_reach
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Status, is_dead
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.powers import resolve
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Ends, Imposed, Save
from rulewright.engine.use import Use
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.charm_and_fear import FRIGHTENED
from rulewright.rulesets.dnd5e.rules.legendary import foes_within
from rulewright.rulesets.dnd5e.rules.sight import sees
from rulewright.rulesets.dnd5e.rules.trait_words import TraitWords

AURA: Final = "aura"
ON_DEATH: Final = "on death"
PULSES: Final = ("as its turn starts", "as its turn ends")


class FrightfulPresence(Rule):
    """`frightful presence 120 ft dc 19`: it comes with the creature's attacks, and tries each foe once a fight."""

    def __init__(self, words: list[str]) -> None:
        parts = TraitWords(words, "frightful presence 120 ft dc 19")
        self.feet = parts.feet or 120
        self.dc = parts.dc

    def before_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if not isinstance(command, MakeAttack):
            return
        level = max(1, creature.sheet.level)
        save = Save("wis", self.dc or 10 + (level - 1) // 4 + fight.rules.checks.modifier(creature, "cha"))
        tried = f"_has faced {creature.id}"
        for foe in foes_within(fight, creature, self.feet):
            if foe.has(tried) or FRIGHTENED in foe.sheet.unaffected:
                continue
            fight.add_effect(foe, Effect(tried))
            fight.emit(events.FACES_FRIGHTFUL_PRESENCE, foe, creature)
            if not rolls.make(fight, rolls.saving(fight, foe, save, creature, FRIGHTENED)).success:
                impose(fight, creature, foe, Imposed(FRIGHTENED, 10, True), save)


class Aura(Rule):
    """Powers tagged `aura` fall on each foe that starts its turn in range. One tagged `once` spares those who save."""

    as_bystander: tuple[str, ...] = ("start_of_turn",)

    def __init__(self, words: list[str]) -> None:
        pass

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        bystander = fight.bystander
        if creature.side == bystander.side or not bystander.standing or creature.status is not Status.UP:
            return
        for power in bystander.sheet.powers:
            if AURA not in power.tags or out_of_reach(fight, bystander, creature, power.reach):
                continue
            inured, imposed = f"_inured to {power.name} {bystander.id}", power.imposed
            if creature.has(inured) or (imposed is not None and imposed.name in creature.sheet.unaffected):
                continue
            if "gaze" in power.tags and not _eyes_meet(fight, bystander, creature):
                continue
            fight.emit(events.IN_AURA, creature, power.name, bystander)
            before = None if imposed is None else creature.effect(imposed.name)
            resolve(fight, Use(bystander, power, [creature]))
            after = None if imposed is None else creature.effect(imposed.name)
            if after is None and "once" in power.tags:
                fight.add_effect(creature, Effect(inured))
            elif after is not None and after is not before and after.ends is Ends.TURN_START:
                # Its rounds are counted on the turns of whoever it falls on.
                recounted = after.ticked(0)
                recounted.clock = creature.index
                fight.add_effect(creature, recounted)


class Pulse(Rule):
    """Powers tagged `as its turn starts` or `as its turn ends` fall then on the foes in range."""

    def __init__(self, words: list[str]) -> None:
        pass

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.standing:
            _burst(fight, creature, PULSES[0])

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.standing:
            _burst(fight, creature, PULSES[1])


def _burst(fight: Fight, creature: Creature, tag: str) -> None:
    for power in creature.sheet.powers:
        caught = foes_within(fight, creature, power.reach) if tag in power.tags else []
        if caught:
            fight.emit(events.PULSES, creature, power.name)
            # With no map it is not known who is beside it, so the area's usual count applies.
            resolve(fight, Use(creature, power, caught if fight.space.is_map else caught[: power.targets]))


def _eyes_meet(fight: Fight, one: Creature, other: Creature) -> bool:
    return one.able and sees(fight, one, other) and sees(fight, other, one)


class DeathBurst(Rule):
    """Powers tagged `on death` go off as the creature dies."""

    def __init__(self, words: list[str]) -> None:
        pass

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if not is_dead(creature) or creature.has("_burst"):
            return
        creature.effects = (*creature.effects, Effect("_burst"))
        _burst(fight, creature, ON_DEATH)
