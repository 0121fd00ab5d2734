"""What a monster's power does beyond its damage and its one condition, as its tags tell."""

from __future__ import annotations

from typing import Final

from rulewright.engine.attacks import impose
from rulewright.engine.basic_commands import UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.effects import PRONE, Effect
from rulewright.engine.events import UNAFFECTED
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.movement import push, shift
from rulewright.engine.powers import resolve, resolve_plainly
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import SIZES, Damage, Ends, Imposed, Power
from rulewright.engine.use import Special, Use
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.traits import dice_after, number_after
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.attack_traits import TargetFilter, size_named
from rulewright.rulesets.dnd5e.rules.rest import drain

AFFLICTED: Final = "_afflicted"
AFTER: Final = "after "
ONCE: Final = "once"
_UNDER: Final = "_under "
_WITH_WORDS: Final = ("also", "only", "spares", "up to", "push", "pull", "ongoing")
_ALONE: Final = ("drains", "its turn", ONCE)


def _words_after(tags: frozenset[str], key: str) -> list[list[str]]:
    return [tag[len(key) :].split() for tag in sorted(tags) if tag.startswith(f"{key} ")]


def needs_ability(power: Power) -> bool:
    tags = power.tags
    return any([tag in tags for tag in _ALONE]) or any([bool(_words_after(tags, key)) for key in _WITH_WORDS])


def _ongoing(words: list[str]) -> Damage:
    example = "ongoing 2d6+3 acid"
    dice, _, plus = words[0].partition("+")
    count, sides = dice_after([dice], example)
    return Damage(count, sides, number_after([plus or "0"], example), " ".join(words[1:]))


class Ability(Special):
    def __init__(self, power: Power) -> None:
        tags = power.tags
        self.also = [" ".join(words) for words in _words_after(tags, "also")]
        self.victims = TargetFilter([word for words in _words_after(tags, "only") for word in words])
        self.spares = [word for words in _words_after(tags, "spares") for word in words]
        self.largest = min([size_named(words, "up to large") for words in _words_after(tags, "up to")] + [len(SIZES)])
        self.push = sum([number_after(words, "push 10") for words in _words_after(tags, "push")])
        self.pull = sum([number_after(words, "pull 10") for words in _words_after(tags, "pull")])
        self.ongoing = [_ongoing(words) for words in _words_after(tags, "ongoing")]
        if self.ongoing and power.imposed is None:
            raise InputError(f"the ongoing damage of {power.name} needs a condition to last as long as. Give it one.")

    def passes_by(self, user: Creature, power: Power, target: Creature) -> bool:
        if (target.sheet.kind or "humanoid") in self.spares or target.has(_immunity_name(user, power)):
            return True
        return bool(self.victims.excludes(user, target))

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        open_to_it = [target for target in targets if not self.passes_by(user, power, target)]
        return plain * len(open_to_it) / len(targets)

    def resolve(self, fight: Fight, use: Use) -> None:
        user, power = use.user, use.power
        if user is None:
            resolve_plainly(fight, use)
            return
        targets: list[Creature] = []
        for target in use.targets:
            if self.passes_by(user, power, target):
                fight.emit(UNAFFECTED, target, power.name)
            else:
                targets.append(target)
        self._fall_on(fight, use, user, [each for each in targets if each.sheet.size <= self.largest], True)
        if power.damage or power.attack is not None:
            self._fall_on(fight, use, user, [each for each in targets if each.sheet.size > self.largest], False)

    def _fall_on(self, fight: Fight, whole: Use, user: Creature, targets: list[Creature], fully: bool) -> None:
        if not targets:
            return
        power, dealt = whole.power, user.dealt
        failed: list[Creature] = []
        use = Use(user, power, targets)
        use.dice, use.save, use.imposed, use.failed = whole.dice, whole.save, whole.imposed if fully else None, failed
        resolve_plainly(fight, use)
        if "drains" in power.tags and len(targets) == 1 and user.dealt > dealt and not is_dead(targets[0]):
            drain(fight, targets[0], user.dealt - dealt)
        for target in targets:
            if target not in failed and ONCE in power.tags:
                fight.add_effect(target, Effect(_immunity_name(user, power)))
            elif target in failed and fully and not is_dead(target):
                self._afflict(fight, user, power, target)
                self._shove(fight, user, target)

    def _afflict(self, fight: Fight, user: Creature, power: Power, target: Creature) -> None:
        if PRONE in self.also and not target.has(PRONE):
            impose(fight, user, target, Imposed(PRONE))
        imposed = power.imposed
        main = None if imposed is None else target.effect_from(imposed.name, user.index)
        if imposed is None or main is None:
            return
        linked = [name for name in self.also if name != PRONE]
        for name in linked:
            impose(fight, user, target, Imposed(name, imposed.rounds, through_turn=imposed.through_turn))
        if "its turn" in power.tags and imposed.rounds:
            for name in [imposed.name, *linked]:
                _count_on_own_turns(fight, user, target, name, imposed)
        if linked or self.ongoing:
            number = [each.special is self for each in user.sheet.powers].index(True)
            fight.add_effect(target, Effect(f"{_UNDER}{user.id} {number}", user.index, number))
            fight.add_effect(target, Effect(AFFLICTED))

    def _shove(self, fight: Fight, user: Creature, target: Creature) -> None:
        if fight.space.engaged:
            return
        if self.push:
            push(fight, user, target, self.push)
        if self.pull:
            shift(fight, target, fight.space.toward(fight, target, user, 5, self.pull))


def _immunity_name(user: Creature, power: Power) -> str:
    return f"_inured to {power.name} {user.id}"


def _count_on_own_turns(fight: Fight, user: Creature, target: Creature, name: str, imposed: Imposed) -> None:
    effect = target.effect_from(name, user.index)
    if effect is not None and effect.ends is not Ends.NEVER:
        recounted = effect.ticked(0)
        recounted.clock = target.index
        recounted.left = imposed.rounds + int(imposed.through_turn and fight.active == target.index)
        fight.set_effects(target, [recounted if each is effect else each for each in target.effects])
        target.timing = True


class Afflicted(Rule):
    """Keeps a power's further conditions and ongoing damage to the life of its main condition."""

    as_bystander: tuple[str, ...] = ("start_of_turn", "end_of_turn")

    def _review(self, fight: Fight, creature: Creature, over: bool = False) -> list[tuple[Creature, Power, Ability]]:
        """Ends what has lapsed, and gives the rest."""
        lasting: list[tuple[Creature, Power, Ability]] = []
        for mark in creature.effects:
            if not mark.name.startswith(_UNDER):
                continue
            user = fight.creatures[mark.source]
            for power in user.sheet.powers[mark.value : mark.value + 1]:
                ability, imposed = power.special, power.imposed
                main = None if imposed is None else creature.effect_from(imposed.name, user.index)
                if not isinstance(ability, Ability):
                    continue
                if main is not None and not over:
                    lasting.append((user, power, ability))
                    continue
                fight.remove_effect(creature, mark.name)
                for name in ability.also:
                    linked = creature.effect_from(name, user.index)
                    if linked is not None and name != PRONE:
                        fight.expire(creature, linked)
        if not lasting:
            fight.remove_effect(creature, AFFLICTED)
        return lasting

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        bystander = fight.bystander
        for user, power, ability in self._review(fight, bystander):
            if ability.ongoing and creature is (user if "user's turn" in power.tags else bystander):
                fight.emit(events.SUFFERS, bystander, power.name, user)
                harm = Harm(bystander, user)
                for damage in ability.ongoing:
                    harm.add(roll_damage(fight, None, damage), damage.kind)
                inflict(fight, harm)

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        self._review(fight, creature)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        self._review(fight, fight.bystander)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        self._review(fight, creature, True)


class FollowsAHit(Rule):
    """A power tagged `after bite` falls on whoever that attack hits."""

    def __init__(self, words: list[str]) -> None:
        pass

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.success:
            tag = AFTER + strike.attack.name.lower()
            for power in strike.roller.sheet.powers:
                if tag in power.tags and not is_dead(strike.target):
                    resolve(fight, Use(strike.roller, power, [strike.target]))


class PicksVictims(Rule):
    """Refuses a power tagged `only` on a target that it is not for."""

    def __init__(self, words: list[str]) -> None:
        pass

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, UsePower) or not command.targets:
            return ""
        power = command.chosen(fight)
        ability = power.special
        if not isinstance(ability, Ability):
            return ""
        wanted = ability.victims.excludes(creature, fight.creatures[command.targets[0]])
        return f"{power.name} is only for {wanted}" if wanted else ""
