"""What is on a sheet that the rules make nothing of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from rulewright.abilities.circumstances import is_weapon
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import ABILITIES, Imposed, Sheet
from rulewright.files import tags
from rulewright.files.powers import does_nothing
from rulewright.files.roster import Member
from rulewright.rulesets.house.written import abilities_in, idle_conditions, words_asked_about


def ignored_of(sheet: Sheet, effects: tuple[Imposed, ...], rules: Rulebook) -> Iterator[str]:
    asked_about = words_asked_about(sheet, rules)

    def idle(imposed: Imposed | None) -> bool:
        known = (*rules.conditions, TOTAL_COVER, *asked_about)
        return imposed is not None and not imposed.bonuses and imposed.name not in known

    yield from (trait for trait in sheet.traits if rules.trait(trait, sheet) is None and trait not in asked_about)
    yield from (f"being {imposed.name}" for imposed in effects if idle(imposed))
    attacks = [attack for routine in sheet.routines for attack in routine.attacks]
    for ability in abilities_in(rules.trait(trait, sheet) for trait in sheet.traits):
        name, wants = ability.origin.name, ability.wants
        yield from idle_conditions([ability], rules)
        yield from [f"part of {name}: {ability.leaves}"] * bool(ability.leaves)
        lacks = [word for word in wants.weapons if not any(is_weapon(attack, word) for attack in attacks)]
        lacks += [word for word in wants.powers if word not in (power.name.lower() for power in sheet.powers)]
        yield from (f"{name}, as it has no {word}" for word in lacks)
    printed = cast(Member, sheet.origin).printed
    for power in sheet.powers:
        if does_nothing(power):
            yield power.name
            continue
        if power.imposed is not None and idle(power.imposed):
            yield f"{power.imposed.name}, from {power.name}"
        unread = [tag for tag in sorted(power.tags) if not tags.is_played(tag, printed) and tag not in asked_about]
        yield from (f"{tag}, from {power.name}" for tag in unread)
    for attack in attacks:
        yield from (f"{r.imposed.name}, from {attack.name}" for r in attack.riders if r.imposed and idle(r.imposed))
    if not rules.hooks_for(sheet).scores_changed:
        yield from (f"{bonus.source}, on {bonus.to.upper()}" for bonus in sheet.bonuses if bonus.to in ABILITIES)
    if any(tally.name == "luck" for tally in sheet.tallies) and not any("luck" in name for name in rules.switches):
        yield from ["luck"] * ("luck" not in asked_about)
