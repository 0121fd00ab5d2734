"""Preparing spells, and researching new ones."""

from __future__ import annotations

from typing import Annotated

from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError
from rulewright.rulesets.adnd.commands import party_spells, spells_named
from rulewright.rulesets.commands import After, Suggest, gm_command
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.characters.finishing import preparation_refusal
from rulewright.rulesets.revised1e.commands.limits import bounded
from rulewright.rulesets.revised1e.rules import casting, events, tables

_RESEARCH = Purpose("research")


@gm_command("prepare")
def prepare(fight: Fight, caster: Creature, spells: Annotated[str, Suggest(party_spells)]) -> None:
    """Replace the day's spells of those levels, in camp and rested."""
    known = {power.name: power for power in caster.sheet.powers if casting.MEMORIZED in power.tags}
    if not known:
        raise InputError(f"{caster.name} keeps no list of prepared spells. Give it one under 'prepared' in its file.")
    if fight.outcome is not Outcome.CAMP or any(
        caster.count(power.spends) < casting.allotment(caster, power.spends) for power in known.values()
    ):
        raise InputError(f"{caster.name} has to be rested to prepare spells. Make camp, and 'rest'.")
    names = spells_named(spells, caster, known)
    if reason := preparation_refusal(caster.sheet, names):
        raise InputError(f"{reason}. Prepare fewer.")
    tallies = {known[name].spends for name in names}
    for name, power in known.items():
        if power.spends in tallies:
            caster.set(casting.PREPARED.of(name), names.count(name))
    minutes = 15 * sum(known[name].level for name in names)
    fight.emit(events.PREPARES, caster, ", ".join(names), minutes)


@gm_command("research")
def research(
    fight: Fight,
    caster: Creature,
    spell_level: int,
    in_school: bool = False,
    chance: Annotated[int | None, After("chance")] = None,
) -> None:
    """Roll to create a new spell."""
    bounded(spell_level, 1, 9, "a spell's level")
    given = chance is not None
    classes = caster.sheet.role.split("/")
    role = next((name for name in ("mage", "cleric", "druid") if name in classes), "")
    if not role:
        raise InputError(f"{caster.name} is no mage, cleric or druid, and cannot research a spell.")
    if given != (casting.DmgResearch.id in fight.rules.switches):
        fix = f"Switch on {casting.DmgResearch.id} for that." if given else "Add it, as in 'chance 40'."
        raise InputError(f"the DMG's chance is {'not ' * given}what decides research here. {fix}")
    specialist = any(trait.startswith("specialist ") for trait in caster.sheet.traits)
    school = ("own" if in_school else "other") if specialist else "none"
    score = caster.score("int" if role == "mage" else "wis")
    terms = magic.research(role, tables.level_of(caster), score, spell_level, len(classes) > 1, school)
    if not terms.possible:
        raise InputError(f"{caster.name} cannot research that: {terms.breakdown[0]}. Try a lower level.")
    chance = terms.chance if chance is None else bounded(chance, 0, 100, "the chance")
    face = fight.chance.die(caster.index, _RESEARCH, 100)
    result = "the spell is created" if face <= chance else "it fails"
    fight.emit(events.RESEARCH_ROLLED, caster, face, chance, result)
