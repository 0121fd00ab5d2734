"""What is typed at the table under these rules."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.chance import Purpose
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Status
from rulewright.engine.downtime import XP
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.errors import InputError, suggest
from rulewright.rulesets.old_commands import Order, Ruling, Words
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.characters.finishing import preparation_refusal
from rulewright.rulesets.revised1e.rules import casting, declaring, energy_drain, events, monk, tables, turning
from rulewright.rulesets.revised1e.rules.charging import Charge, Charging
from rulewright.rulesets.revised1e.rules.conditions import Manoeuvres
from rulewright.rulesets.revised1e.rules.contests import Overrun, Overrunning, Rush, Rushing
from rulewright.rulesets.revised1e.rules.grappling import Grab, Grabbing
from rulewright.rulesets.revised1e.rules.initiative import Segments
from rulewright.rulesets.revised1e.rules.movement import Flee
from rulewright.rulesets.revised1e.rules.parry import Parrying

_RESEARCH = Purpose("research")
_MINUTES_A_DAY = 24 * 60


class DmgResearch(Rule):
    id: ClassVar[str] = "revised1e.spell.research-dmg"
    summary: ClassVar[str] = "Research succeeds on a chance that the GM takes from the DMG, not on the roll to learn."


def _bounded(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise InputError(f"{what} cannot be {number}. Give a number from {least} to {most}.")
    return number


def _read_declaration(fight: Fight, creature: Creature, words: Words) -> declaring.Declaration:
    moving = words.after("move")
    names = [declaring.name_of(declaring.action_at(creature, at)) for at in range(declaring.action_count(creature))]
    action = words.one_of(names, "")
    manoeuvres = {each.verb: each for each in declaring.manoeuvres_in(fight)}
    manoeuvre = manoeuvres.get(words.one_of(list(manoeuvres), ""))
    words.flag("with")
    aimed = manoeuvre is not None and manoeuvre.aimed
    if (words.tokens and not aimed) or not (action or manoeuvre or moving.tokens):
        typed = words.text()
        raise InputError(f"{creature.name} cannot declare '{typed}'. {suggest(typed, [*names, *manoeuvres])}")
    foe = words.creature() if words.tokens else declaring.nearest_foe(fight, creature)
    if foe is not None and foe.side == creature.side:
        raise InputError(f"{foe.name} is no foe of {creature.name}'s. Name another.")
    if manoeuvre is not None and (reason := declaring.refusal(fight, creature, manoeuvre, foe)):
        raise InputError(f"{creature.name} cannot {manoeuvre.verb}: {reason}. Declare something else.")
    declaration = declaring.Declaration(names.index(action) if action else 0, manoeuvre, foe)
    declaration.feet = _bounded(moving.number(), 1, 10_000, "a move") if moving.tokens else 0
    return declaration


def _declare(fight: Fight, words: Words) -> None:
    creature = words.creature()
    if fight.outcome is Outcome.CAMP or not creature.standing:
        raise InputError(f"{creature.name} is in no fight, so there is nothing to declare.")
    declaration, rule = _read_declaration(fight, creature, words), fight.rules.initiative
    if isinstance(rule, Segments):
        rule.declare(fight, creature, declaration)
        return
    declaring.withdraw_declaration(fight, creature)
    declaring.record(fight, creature, declaration)
    if isinstance(declaration.manoeuvre, Parrying):
        declaration.manoeuvre.begin(fight, creature)


def _foe(fight: Fight, creature: Creature, words: Words, condition: str = "") -> Creature:
    """The one named, or else the one that was declared, or else the nearest."""
    if words.tokens:
        return words.creature()
    effect = creature.effect(condition)
    foe = fight.creatures[effect.source] if effect and effect.source >= 0 else declaring.nearest_foe(fight, creature)
    if foe is None:
        raise InputError(f"{creature.name} has no foe left. Name a target.")
    return foe


def _rush(fight: Fight, creature: Creature, words: Words) -> Command:
    lines = _bounded(words.after("lines").number(1), 1, 100, "the lines")
    return Rush(creature.index, _foe(fight, creature, words, Rushing.name).index, lines)


def _overrun(fight: Fight, creature: Creature, words: Words) -> Command:
    lines = []
    while words.tokens:
        rest = words.after("then")
        lines.append([foe.index for foe in words.creatures()])
        words = rest
    return Overrun(creature.index, lines or [[_foe(fight, creature, words, Overrunning.name).index]])


def _spell(creature: Creature, words: Words) -> UsePower:
    words.tokens.insert(0, "cast")
    command = words.command(creature)
    if not isinstance(command, UsePower):
        raise InputError(f"that spell is not on {creature.name}'s sheet. Cast it with 'cast', and use 'damage'.")
    return command


def _overcast(fight: Fight, creature: Creature, words: Words) -> Command:
    from_book = words.flag("from book") or words.flag("from the book")
    return casting.Overcast(_spell(creature, words), from_book)


def _turn(fight: Fight, creature: Creature, words: Words) -> Command:
    words.flag("undead")
    for at, power in enumerate(creature.sheet.powers):
        if power.name == turning.TURN_UNDEAD:
            return UsePower(creature.index, at, [_foe(fight, creature, words).index])
    raise InputError(f"{creature.name} cannot turn undead. A cleric can, or one with the trait 'turn undead'.")


def _raise(fight: Fight, words: Words) -> None:
    # The dead have left play once the party makes camp, so they are looked for here.
    dead = {
        c.name.lower().replace(" ", ""): c for c in fight.creatures if c.status is Status.DEAD and c.sheet.character
    }
    typed = words.text().replace(" ", "")
    found = [dead[typed]] if typed in dead else [c for name, c in dead.items() if typed and name.startswith(typed)]
    if len(found) != 1:
        raise InputError(
            f"no one dead character is called '{typed}'. {suggest(typed, dead) if dead else 'None is dead.'}"
        )
    energy_drain.raise_dead(fight, found[0])


def _drain(fight: Fight, words: Words) -> None:
    count = _bounded(words.number(1), 1, 100, "the levels")
    for creature in words.creatures():
        energy_drain.drain(fight, creature, count)


def _prepare(fight: Fight, words: Words) -> None:
    creature = words.creature()
    spells = {power.name: power for power in creature.sheet.powers if casting.MEMORIZED in power.tags}
    if not spells:
        raise InputError(f"{creature.name} keeps no list of prepared spells. Give it one under 'prepared' in its file.")
    if fight.outcome is not Outcome.CAMP or any(
        creature.count(power.spends) < casting.allotment(creature, power.spends) for power in spells.values()
    ):
        raise InputError(f"{creature.name} has to be rested to prepare spells. Make camp, and 'rest'.")
    names = []
    while name := words.one_of(list(spells), ""):
        names.append(name)
    if words.tokens or not names:
        typed = words.text()
        raise InputError(f"{creature.name} knows no spell '{typed}'. {suggest(typed, spells)}")
    if reason := preparation_refusal(creature.sheet, names):
        raise InputError(f"{reason}. Prepare fewer.")
    tallies = {spells[name].spends for name in names}
    for name, power in spells.items():
        if power.spends in tallies:
            creature.set(casting.PREPARED.of(name), names.count(name))
    minutes = 15 * sum(spells[name].level for name in names)
    fight.emit(events.PREPARES, creature, ", ".join(names), minutes)


def _research(fight: Fight, words: Words) -> None:
    given, in_school = words.after("chance"), words.flag("in school")
    spell_level = _bounded(words.number(), 1, 9, "a spell's level")
    creature = words.creature()
    classes = creature.sheet.role.split("/")
    role = next((name for name in ("mage", "cleric", "druid") if name in classes), "")
    if not role:
        raise InputError(f"{creature.name} is no mage, cleric or druid, and cannot research a spell.")
    if bool(given.tokens) != (DmgResearch.id in fight.rules.switches):
        mend = f"Switch on {DmgResearch.id} for that." if given.tokens else "Add it, as in 'chance 40'."
        raise InputError(f"the DMG's chance is {'not ' * bool(given.tokens)}what decides research here. {mend}")
    specialist = any(trait.startswith("specialist ") for trait in creature.sheet.traits)
    school = ("own" if in_school else "other") if specialist else "none"
    score = creature.score("int" if role == "mage" else "wis")
    terms = magic.research(role, tables.level_of(creature), score, spell_level, len(classes) > 1, school)
    if not terms.possible:
        raise InputError(f"{creature.name} cannot research that: {terms.working[0]}. Try a lower level.")
    chance = _bounded(given.number(), 0, 100, "the chance") if given.tokens else terms.chance
    face = fight.chance.die(creature.index, _RESEARCH, 100)
    result = "the spell is created" if face <= chance else "it fails"
    fight.emit(events.RESEARCH_ROLLED, creature, face, chance, result)


def _challenge(fight: Fight, words: Words) -> None:
    won = words.one_of(["won", "lost"]) == "won"
    creature = words.creature()
    if "monk" not in creature.sheet.role:
        raise InputError(f"{creature.name} is no monk. Only monks fight for their levels.")
    if wait := creature.get(monk.CHALLENGE_WAIT):
        raise InputError(f"{creature.name} may not try again for {-(-wait // _MINUTES_A_DAY)} days. Use 'wait'.")
    if won:
        fight.emit(events.WINS_LEVEL, creature)
        return
    days = int(fight.rules.switches.get(monk.RetryDelay.id, 0))
    creature.set(XP, max(0, creature.get(XP) - monk.CHALLENGE_XP))
    creature.set(monk.CHALLENGE_WAIT, days * _MINUTES_A_DAY)
    while tables.level_of(creature) > 1 and creature.get(XP) < tables.xp_for("monk", tables.level_of(creature)):
        energy_drain.lose_levels(fight, creature, 1)
    fight.emit(events.LOSES_CHALLENGE, creature, creature.get(XP), tables.level_of(creature), days)


_DECLARE = "declare NAME [ACTION] [MANOEUVRE [TARGET]] [move FEET]"

ORDERS = (
    Order("charge [TARGET]", lambda f, c, w: Charge(c.index, _foe(f, c, w, Charging.name).index), Manoeuvres.id),
    Order("flee", lambda fight, creature, words: Flee(creature.index), Manoeuvres.id),
    Order(
        "grapple [TARGET], and then: pummel, overbear, pin or escape",
        lambda f, c, w: Grab(c.index, _foe(f, c, w, Grabbing.name).index),
        Manoeuvres.id,
    ),
    Order("rush [TARGET] [lines N]", _rush, Manoeuvres.id),
    Order("overrun [TARGETS] [then TARGETS]", _overrun, Manoeuvres.id),
    Order("overcast SPELL [on TARGETS] [from book]", _overcast),
    Order("turn [TARGET]", _turn),
)
RULINGS = (
    Ruling(_DECLARE, _declare, Segments.id),
    Ruling(_DECLARE, _declare, Manoeuvres.id),
    Ruling("raise NAME", _raise),
    Ruling("drain [N] NAMES", _drain, energy_drain.LostLevels.id),
    Ruling("prepare NAME SPELLS", _prepare),
    Ruling("research NAME LEVEL [in school] [chance N]", _research),
    Ruling("challenge NAME won|lost", _challenge),
)
