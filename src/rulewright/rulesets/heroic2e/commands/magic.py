"""Memorizing spells."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError
from rulewright.rulesets.adnd.commands import party_spells, spells_named
from rulewright.rulesets.commands import Suggest, gm_command
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.casting import MEMORIZED, RESTED
from rulewright.rulesets.heroic2e.rules.stats import fact


@gm_command("memorize", "memorise")
def memorize(fight: Fight, caster: Creature, spells: Annotated[str, Suggest(party_spells)]) -> None:
    """Pick the day's spells, after a night's rest: memorize ann sleep, sleep, web."""
    known = {power.name: power for power in caster.sheet.powers if fact(caster, MEMORIZED.of(power.name).key)}
    if not known:
        raise InputError(f"{caster.name} has no spells to memorize.")
    if not caster.has(RESTED) or fight.outcome is not Outcome.CAMP:
        raise InputError("spells are memorized in camp after a night's rest, before any is cast. Use 'rest' first.")
    chosen = Counter(spells_named(spells, caster, known))
    for slots, count in Counter(known[name].spends for name in chosen.elements()).items():
        if count > caster.count(slots):
            raise InputError(f"that is {count} spells for {caster.count(slots)} {slots}. Name fewer.")
    for name in known:
        caster.set(MEMORIZED.of(name), chosen[name])
    fight.emit(events.MEMORIZES, caster, ", ".join(chosen.elements()))
