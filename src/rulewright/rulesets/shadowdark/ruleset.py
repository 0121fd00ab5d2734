"""The rules that make up the edition."""

from functools import partial

from rulewright.engine.rulebook import TraitMaker
from rulewright.rulesets.commands import declared_in
from rulewright.rulesets.common.rules.resistance import HalveOrDouble
from rulewright.rulesets.common.rules.stacking import OncePerSource
from rulewright.rulesets.common.rules.traits import SHARED_TRAITS, Label, Rating
from rulewright.rulesets.ruleset import Ruleset
from rulewright.rulesets.shadowdark import statblock
from rulewright.rulesets.shadowdark.calculators import CALCULATORS
from rulewright.rulesets.shadowdark.rules import (
    actions,
    casting,
    checks,
    conditions,
    crawling,
    criticals,
    dying,
    falling,
    gear,
    initiative,
    light,
    luck,
    modes,
    monsters,
    morale,
    rest,
    wounds,
)
from rulewright.rulesets.written_rules import rules_of

_TRAITS: dict[str, TraitMaker] = {
    **SHARED_TRAITS,
    "dwarf": Label,
    "halfling": Label,
    "human": Label,
    # With more words, it is a magic one's ability.
    gear.SHIELD: lambda words: None if words else Label(words),
    "two-handed weapon": gear.TwoHanded,
    "loading weapon": gear.Loading,
    "torchbearer": light.Torchbearer,
    light.DARK_ADAPTED: Label,
    monsters.LEGENDARY: Label,
    monsters.CHAOTIC: Label,
    monsters.WARDED: partial(Rating, monsters.WARDED, 15),
    "truesight": Label,
    "heads": monsters.Heads,
    "spells": monsters.SpellsATurn,
}

RULESET = Ruleset(
    name="shadowdark",
    title="Shadowdark",
    rules=(
        initiative.Clockwise,
        actions.ActionAndNearMove,
        checks.StatChecks,
        OncePerSource,
        criticals.CriticalHits,
        HalveOrDouble,
        wounds.Wounds,
        dying.DeathTimer,
        morale.HalfStrength,
        casting.SpellcastingCheck,
        falling.Fall,
        rest.FullRest,
        conditions.Conditions,
        wounds.AnyKnockout,
        actions.Timers,
        luck.Reroll,
        light.Light,
        crawling.Clock,
        monsters.Riders,
        *rules_of("shadowdark", on=True),
    ),
    options=(
        initiative.Chaos,
        luck.Pulp,
        modes.Momentum,
        *rules_of("shadowdark"),
    ),
    traits=_TRAITS,
    conventions=statblock.Shadowdark(),
    commands=declared_in("rulewright.rulesets.shadowdark.commands"),
    calculators=CALCULATORS,
)
