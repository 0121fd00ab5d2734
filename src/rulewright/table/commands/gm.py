"""The GM's own commands, which change the fight directly and belong to nobody's turn."""

from __future__ import annotations

import re
from collections.abc import Callable

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.creature import Creature, Status
from rulewright.engine.damage import grant_temporary, heal, inflict, roll_damage
from rulewright.engine.effects import NOBODY
from rulewright.engine.events import DEGREE, EFFECT_ENDS, FALLS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import ABILITIES, Cost, Damage, Imposed, Save
from rulewright.errors import InputError, suggest
from rulewright.files import phrases
from rulewright.files.phrases import DAMAGE_TYPES, MATERIALS, usual
from rulewright.rulesets import catalog
from rulewright.rulesets.circumstances import take_circumstances
from rulewright.rulesets.commands import Ruling
from rulewright.table import events
from rulewright.table.commands.actions import words_of
from rulewright.table.commands.downtime import DOWNTIME
from rulewright.table.commands.edits import EDITS
from rulewright.table.commands.layout import LAYOUT
from rulewright.table.names import begins_with_name, creatures_named
from rulewright.table.secrecy import take_secret
from rulewright.table.verbs import own_rulings
from rulewright.table.words import FILLERS


def _rolled(fight: Fight, parts: tuple[Damage, ...]) -> int:
    return max(0, sum(roll_damage(fight, None, part) if part.count else part.plus for part in parts))


def _damage(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, tokens, "damage 7 fire ogre1")
    dice = words.dice()
    known = (*DAMAGE_TYPES, *MATERIALS, *catalog.ruleset(fight.rules.name).conventions.attack_tags, "half")
    # Only the words before the names describe the damage, so a fire giant can still be named.
    qualities = []
    while len(words.tokens) > 1 and usual(words.tokens[0]) in known:
        qualities.append(usual(words.tokens.pop(0)))
    rest = [token for token in words.tokens if token not in FILLERS]
    if len(rest) > 1 and not begins_with_name(fight, rest) and begins_with_name(fight, rest[1:]):
        phrases.one_of(rest[0], DAMAGE_TYPES, "a damage type or a creature")
    targets = words.creatures()
    amount = _rolled(fight, dice)
    for target in targets:
        if target.status is Status.DEAD:
            fight.emit(events.DEAD_ALREADY, target)
        harm = Harm(target, None)
        harm.tags = frozenset(qualities)
        harm.add(amount // 2 if "half" in qualities else amount, next((q for q in qualities if q in DAMAGE_TYPES), ""))
        inflict(fight, harm)


def _heal(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, tokens, "heal 7 vet1")
    dice, targets = words.dice(), words.creatures()
    amount = _rolled(fight, dice)
    for target in targets:
        heal(fight, target, amount)


def _temporary(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, tokens, "temp 5 vet1")
    dice, targets = words.dice(), words.creatures()
    amount = _rolled(fight, dice)
    for target in targets:
        grant_temporary(fight, target, amount)


def _kill(fight: Fight, tokens: list[str]) -> None:
    for creature in creatures_named(fight, tokens):
        fight.rules.dying.kill(fight, creature)


def _knock_out(fight: Fight, tokens: list[str]) -> None:
    for creature in creatures_named(fight, tokens):
        if creature.status is Status.DEAD:
            fight.emit(events.ALIVE_AFTER_ALL, creature)
        fight.rules.wounds.set_vitality(creature, min(0, fight.rules.wounds.vitality(creature)))
        fight.rules.dying.knock_out(fight, creature)


def _effect_and_bearers(fight: Fight, tokens: list[str], link: str, example: str) -> tuple[str, list[Creature]]:
    at = len(tokens) - 1 - tokens[::-1].index(link) if link in tokens else 0
    if not at:
        raise InputError(f"'{link}' is missing. Write it as in '{example}'.")
    return usual(" ".join(tokens[:at])), creatures_named(fight, tokens[at + 1 :])


def _effect(fight: Fight, tokens: list[str]) -> None:
    """`effect prone on ogre1`, `effect +2 ac on vet1 for 3 rounds in secret`. A mere note is always secret."""
    rounds = 0
    tokens, secret = take_secret(tokens)
    if lasting := re.search(r" for (\d{1,4})(?: rounds?)?$", " ".join(tokens), re.A):
        rounds, tokens = int(lasting[1]), " ".join(tokens)[: lasting.start()].split()
    name, bearers = _effect_and_bearers(fight, tokens, "on", "effect prone on ogre1 for 2 rounds")
    bonuses = (phrases.read_modifier(name),) if re.match(r"[+-]|(dis)?advantage ", name) else ()
    source = None if fight.active == NOBODY else fight.creatures[fight.active]
    note = not bonuses and name not in (*fight.rules.conditions, TOTAL_COVER)
    for bearer in bearers:
        before = bearer.effects
        impose(fight, source, bearer, Imposed(name, rounds, bonuses=bonuses))
        for effect in bearer.effects:
            if effect not in before:
                effect.secret = secret or note
    if note:
        fight.emit(events.ONLY_A_REMINDER, name, suggest(name, fight.rules.conditions, " "))


def _clear(fight: Fight, tokens: list[str]) -> None:
    name, bearers = _effect_and_bearers(fight, tokens, "from", "clear prone from ogre1")
    held = [(bearer, effect.name) for bearer in bearers for effect in bearer.effects]
    if not any(own.lower() == name for _, own in held):
        raise InputError(
            f"'{name}' is not on them. {suggest(name, [own for _, own in held]) if held else 'Nothing is.'}"
        )
    for bearer, own in held:
        if own.lower() == name:
            fight.remove_effect(bearer, own)
            fight.emit(EFFECT_ENDS, bearer, own)


def _test(fight: Fight, tokens: list[str], example: str) -> tuple[list[Creature], str, int]:
    """`vet1 vet2 sleight of hand 15`: who, what, and the DC or 0."""
    dc = 0
    if len(tokens) > 2 and re.fullmatch(r"\d{1,3}", tokens[-1], re.A):
        dc, tokens = int(tokens[-1]), [token for token in tokens[:-1] if token != "dc"]
    if len(tokens) < 2:
        raise InputError(f"say who rolls what, as in '{example}'.")
    skills = fight.rules.checks.skills()
    at = next((at for at in range(1, len(tokens)) if " ".join(tokens[at:]) in skills), len(tokens) - 1)
    return creatures_named(fight, tokens[:at]), usual(" ".join(tokens[at:])), dc


def _check(fight: Fight, tokens: list[str]) -> None:
    tokens, called = take_circumstances(tokens)
    creatures, what, dc = _test(fight, tokens, "check vet1 athletics 15")
    checks = fight.rules.checks
    skills = checks.skills()
    ability = skills.get(phrases.one_of(what, [*ABILITIES, *skills], "an ability or a skill"), what)
    if refusal := checks.refuses(ability):
        raise InputError(f"{refusal}. Call for a save instead.")
    for creature in creatures:
        roll = checks.check(creature, ability, dc, what if what in skills else "")
        roll.ranked = not dc and not roll.under
        rolls.make(fight, called.applied_to(roll))
        if dc and (degree := checks.degree(roll)):
            fight.emit(DEGREE, degree)


def _save(fight: Fight, tokens: list[str]) -> None:
    tokens, called = take_circumstances(tokens)
    creatures, what, dc = _test(fight, tokens, "save vet1 dex 15")
    for creature in creatures:
        rolls.make(fight, called.applied_to(fight.rules.checks.save(creature, Save(phrases.save_name(what), dc))))


def _fall(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, tokens, "fall vet1 30")
    feet = words.number()
    if not 0 <= feet < 10_000:
        raise InputError(f"nobody falls {feet} ft. Give from 0 to 9999.")
    for creature in words.creatures():
        fight.emit(FALLS, creature, feet)
        fight.rules.falling.fall(fight, creature, feet)


def _call(fight: Fight, tokens: list[str]) -> None:
    """With no ruling after the call's name, only its reminder is shown."""
    calls = {call.id: call for ruleset in catalog.everything() for call in ruleset.calls}
    calls |= {call.name: call for call in catalog.ruleset(fight.rules.name).calls}
    name = tokens[0].lower() if tokens else ""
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


_RULINGS: dict[str, Callable[[Fight, list[str]], None]] = {
    "damage": _damage,
    "heal": _heal,
    "temp": _temporary,
    "kill": _kill,
    "knockout": _knock_out,
    "effect": _effect,
    "clear": _clear,
    "check": _check,
    "save": _save,
    "fall": _fall,
    "call": _call,
    **EDITS,
    **LAYOUT,
    **DOWNTIME,
}


def rulings_for(fight: Fight) -> dict[str, Callable[[Fight, list[str]], None]]:
    """Ours and the ruleset's own, which win."""

    def typed(ruling: Ruling) -> Callable[[Fight, list[str]], None]:
        return lambda fight, tokens: ruling.run(fight, words_of(fight, tokens, ruling.usage))

    return {**_RULINGS, **{verb: typed(ruling) for verb, ruling in own_rulings(fight).items()}}
