"""The GM's own commands, which change the fight directly and belong to nobody's turn."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Annotated

from rulewright.abilities.reading import phrases
from rulewright.abilities.reading.phrases import DAMAGE_TYPES, MATERIALS, usual
from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import Roll
from rulewright.engine.damage import grant_temporary, heal, inflict, roll_damage
from rulewright.engine.effects import NOBODY, is_bookkeeping
from rulewright.engine.events import DEGREE, EFFECT_ENDS, FALLS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.harm import Harm
from rulewright.engine.powers import resolve
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY, Cost, Damage, Imposed, Power, Save
from rulewright.engine.use import Use
from rulewright.errors import InputError, suggest
from rulewright.files.lexicon import read_modifier
from rulewright.rulesets import catalog
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.commands import (
    NO_DC,
    After,
    Dice,
    Mark,
    OneOf,
    Spelled,
    Suggest,
    gm_command,
)
from rulewright.table import events
from rulewright.text import listed


def _rolled(fight: Fight, parts: tuple[Damage, ...]) -> int:
    return max(0, sum(roll_damage(fight, None, part) if part.count else part.plus for part in parts))


def _damage_words(fight: Fight, actor: Creature | None) -> tuple[str, ...]:
    tags = catalog.ruleset(fight.rules.name).conventions.attack_tags
    return (*DAMAGE_TYPES, *MATERIALS, *tags, *fight.rules.wounds.pools, "half")


@gm_command("damage")
def damage(
    fight: Fight,
    amount: Dice,
    damage_type: Annotated[Sequence[str], OneOf(_damage_words)] = (),
    *,
    names: Sequence[Creature],
) -> None:
    """Deal damage, through resistances."""
    total = _rolled(fight, amount)
    kind = next((word for word in damage_type if word in DAMAGE_TYPES), "")
    for target in names:
        if target.status is Status.DEAD:
            fight.emit(events.DEAD_ALREADY, target)
        harm = Harm(target, None)
        harm.tags = frozenset(damage_type)
        harm.add(total // 2 if "half" in damage_type else total, kind)
        inflict(fight, harm)


@gm_command("heal")
def give_healing(fight: Fight, amount: Dice, names: Sequence[Creature]) -> None:
    """Give back hit points."""
    total = _rolled(fight, amount)
    for target in names:
        heal(fight, target, total)


@gm_command("temp")
def give_temporary(fight: Fight, amount: Dice, names: Sequence[Creature]) -> None:
    """Give temporary hit points."""
    total = _rolled(fight, amount)
    for target in names:
        grant_temporary(fight, target, total)


@gm_command("kill")
def kill(fight: Fight, names: Sequence[Creature]) -> None:
    """Kill outright."""
    for creature in names:
        fight.rules.dying.kill(fight, creature)


@gm_command("knockout")
def knock_out(fight: Fight, names: Sequence[Creature]) -> None:
    """Leave unconscious and stable."""
    for creature in names:
        if creature.status is Status.DEAD:
            fight.emit(events.ALIVE_AFTER_ALL, creature)
        fight.rules.wounds.set_vitality(creature, min(0, fight.rules.wounds.vitality(creature)))
        fight.rules.dying.knock_out(fight, creature)


def conditions_of(fight: Fight, actor: Creature | None = None) -> list[str]:
    return sorted(name for name in fight.rules.conditions if not is_bookkeeping(name))


@gm_command("effect")
def add_effect(
    fight: Fight,
    effect: Annotated[str, Suggest(conditions_of)],
    names: Annotated[Sequence[Creature], After("on", last=True)],
    rounds: Annotated[int, After("for", last=True)] = 0,
    secret: Annotated[bool, Spelled("in secret", "secretly")] = False,
) -> None:
    """Put on a condition, a modifier such as +2 ac, or a note, which is always secret."""
    if not 0 <= rounds < 10_000:
        raise InputError(f"an effect cannot last {rounds} rounds. Give from 1 to 9999, or leave that out.")
    name = usual(re.sub(r"^secret (?=[+-]|\S+$|(dis)?advantage )", "", effect))
    secret = secret or name != usual(effect)
    bonuses = (read_modifier(name, fight.rules.checks.skills()),) if re.match(r"[+-]|(dis)?advantage ", name) else ()
    source = None if fight.active == NOBODY else fight.creatures[fight.active]
    note = not bonuses and name != TOTAL_COVER and fight.rules.condition(name) is None
    for bearer in names:
        before = bearer.effects
        impose(fight, source, bearer, Imposed(name, rounds, bonuses=bonuses))
        for added in bearer.effects:
            if added not in before:
                added.secret = secret or note
    if note:
        edition = catalog.ruleset(fight.rules.name)
        written = edition.library.conditions
        switches = [each.id for each in edition.options if name in each().conditions() | written([each.id], True)]
        hint = f"It comes with the switch {switches[0]}." if switches else suggest(name, fight.rules.conditions, " ")
        fight.emit(events.ONLY_A_REMINDER, name, hint)


@gm_command("clear")
def clear(
    fight: Fight,
    effect: Annotated[str, Suggest(conditions_of)],
    names: Annotated[Sequence[Creature], After("from", last=True)],
) -> None:
    """End an effect."""
    name = usual(effect)
    held = [(bearer, each.name) for bearer in names for each in bearer.effects]
    if not any(own.lower() == name for _, own in held):
        raise InputError(
            f"'{name}' is not on them. {suggest(name, [own for _, own in held]) if held else 'Nothing is.'}"
        )
    for bearer, own in held:
        if own.lower() == name:
            fight.remove_effect(bearer, own)
            fight.emit(EFFECT_ENDS, bearer, own)


def _skills(fight: Fight, actor: Creature | None) -> list[str]:
    return [*ABILITIES, *fight.rules.checks.skills()]


def _check(fight: Fight, creature: Creature, skill: str, dc: int, called: Circumstances) -> Roll:
    checks = fight.rules.checks
    skills = checks.skills()
    ability = skills.get(skill, skill)
    if refusal := checks.refuses(ability):
        raise InputError(f"{refusal}. Call for a save instead.")
    roll = checks.check(creature, ability, dc, skill if skill in skills else "")
    roll.ranked = not dc and not roll.under
    return rolls.make(fight, called.applied_to(roll))


@gm_command("check")
def check(
    fight: Fight,
    names: Sequence[Creature],
    skill: Annotated[str, OneOf(_skills)],
    dc: int = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a check of a skill or an ability."""
    for creature in names:
        roll = _check(fight, creature, skill, dc, called)
        if dc and (degree := fight.rules.checks.degree(roll)):
            fight.emit(DEGREE, degree)


@gm_command("group check")
def group_check(
    fight: Fight,
    names: Sequence[Creature],
    skill: Annotated[str, OneOf(_skills)],
    dc: int = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a check that all pass together, if at least half of them do."""
    made = [_check(fight, creature, skill, dc, called) for creature in names if creature.status is not Status.DEAD]
    if any(roll.ranked for roll in made):
        raise InputError(f"a group check needs a DC. Give one, as in 'group check party {skill} 12'.")
    passed = sum(roll.success for roll in made)
    fight.emit(events.GROUP_CHECKED, passed > 0 and 2 * passed >= len(made), passed, len(made))


_SAVES = OneOf([*SAVE_ABILITY, "poison"])


@gm_command("save")
def save(
    fight: Fight,
    names: Sequence[Creature],
    saving_throw: Annotated[str, _SAVES],
    dc: int = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a saving throw, by any edition's name for it."""
    against = Save(phrases.save_name(saving_throw), dc or NO_DC)
    at_stake = "" if saving_throw in (*ABILITIES, "fortitude", "reflex", "will") else saving_throw
    for creature in names:
        roll = rolls.saving(fight, creature, against, None, at_stake)
        roll.ranked = roll.dc == NO_DC
        rolls.make(fight, called.applied_to(roll))


_OF_THE_SAVE = After("save", "dc")


@gm_command("trap")
def trap(
    fight: Fight,
    names: Sequence[Creature],
    damage: Dice = (),
    damage_type: Annotated[str, OneOf(DAMAGE_TYPES)] = "",
    saving_throw: Annotated[str, _OF_THE_SAVE, _SAVES] = "",
    dc: Annotated[int, _OF_THE_SAVE] = 0,
    half: Annotated[bool, _OF_THE_SAVE, Spelled("half on a save", "half")] = False,
    condition: Annotated[str, After("leaving"), OneOf(conditions_of)] = "",
    rounds: Annotated[int, After("for")] = 0,
) -> None:
    """Spring a trap on them: trap wren 2d10 piercing, DC 13 dex half, leaving prone."""
    if not (damage or condition):
        raise InputError("a trap needs its damage or a condition, as in 'trap wren 2d10, DC 13 dex half'.")
    if (dc or half) and not saving_throw:
        raise InputError("the saving throw is missing. Name it, as in 'trap wren 2d10, DC 13 dex half'.")
    if not 0 <= rounds < 10_000:
        raise InputError(f"a condition cannot last {rounds} rounds. Give from 1 to 9999, or leave that out.")
    against = Save(phrases.save_name(saving_throw), dc or NO_DC, half) if saving_throw else None
    if against and fight.rules.checks.save(names[0], against).dc == NO_DC:
        raise InputError(f"the save needs a DC. Give one, as in 'DC 13 {saving_throw}'.")
    parts = tuple(Damage(each.count, each.sides, each.plus, damage_type) for each in damage)
    power = Power("a trap", save=against, damage=parts, imposed=Imposed(condition, rounds) if condition else None)
    fight.emit(events.TRAP_SPRUNG, listed([each.name for each in names]))
    resolve(fight, Use(None, power, list(names)))


@gm_command("fall")
def fall(fight: Fight, names: Sequence[Creature], feet: int) -> None:
    """Let them fall so far."""
    if not 0 <= feet < 10_000:
        raise InputError(f"nobody falls {feet} ft. Give from 0 to 9999.")
    for creature in names:
        fight.emit(FALLS, creature, feet)
        fight.rules.falling.fall(fight, creature, feet)


def _calls(fight: Fight, actor: Creature | None) -> list[str]:
    return [call.name for call in catalog.ruleset(fight.rules.name).calls]


@gm_command("call")
def make_call(fight: Fight, call_and_ruling: Annotated[str, Suggest(_calls), Mark.AS_TYPED] = "") -> None:
    """Show what the rules leave to you. Words after its name are kept as your ruling."""
    tokens = call_and_ruling.split()
    calls = {call.id: call for ruleset in catalog.everything() for call in ruleset.calls}
    calls |= {call.name: call for call in catalog.ruleset(fight.rules.name).calls}
    name = tokens[0].lower() if tokens else ""
    short = [call.name for call in catalog.ruleset(fight.rules.name).calls if call.name.endswith(f".{name}")]
    name = short[0] if len(short) == 1 and name not in calls else name
    if name not in calls:
        own = [name for name in calls if name.partition(".")[0] not in catalog.EDITIONS]
        raise InputError(f"there is no call '{name}'. {suggest(name, own or calls)}")
    call = calls[name]
    fight.emit(events.CALL_REMINDER, call.reminder)
    if ruling := " ".join(tokens[1:]):
        fight.rulings = (*fight.rulings, (call.id, ruling))
        fight.emit(events.RULED, ruling)
        if call.takes_action and fight.active != NOBODY:
            fight.rules.actions.spend(fight.creatures[fight.active], Cost.ACTION)
            fight.emit(events.ACTION_USED, fight.creatures[fight.active])
