"""The rules that make up the edition."""

from functools import partial

from rulewright.engine.rulebook import TraitMaker
from rulewright.rulesets.commands import declared_in
from rulewright.rulesets.common.rules.resistance import HalveOrDouble
from rulewright.rulesets.common.rules.stacking import OncePerSource
from rulewright.rulesets.common.rules.traits import SHARED_TRAITS, Label, Rating
from rulewright.rulesets.dnd5e.calculators import CALCULATORS
from rulewright.rulesets.dnd5e.characters import features as classes
from rulewright.rulesets.dnd5e.rules import (
    actions,
    attack_traits,
    bonds,
    breaths,
    casting,
    checks,
    conditions,
    criticals,
    dying,
    exhaustion,
    falling,
    grappling,
    heads,
    initiative,
    legendary,
    mastery,
    monster_moves,
    monster_traits,
    morale,
    multiattack,
    opportunity,
    readying,
    rest,
    revision,
    sight,
    wounds,
)
from rulewright.rulesets.dnd5e.statblock import WithMonsters
from rulewright.rulesets.ruleset import Preset, Ruleset
from rulewright.rulesets.written_rules import rules_of

_BG3 = tuple(
    f"dnd5e.bg3.{name}" for name in ("high-ground", "thrown", "darkness", "auto-perception", "disarm", "no-con-checks")
)
_TRAITS: dict[str, TraitMaker] = {
    **{name: partial(Rating, name, feet, default=feet) for name, feet in sight.USUAL_FEET.items()},
    grappling.ABDUCT: Label,
    opportunity.AGILE: Label,
    "aggressive": monster_moves.Aggressive,
    "aims by sight": sight.AimsBySight,
    "animated by magic": monster_traits.AnimatedByMagic,
    "bonds ac": bonds.Bonds,
    "charge": monster_moves.Charge,
    mastery.CLEAVE: mastery.Cleave,
    "different targets": attack_traits.DifferentTargets,
    sight.ECHOLOCATION: Label,
    "escape dc": grappling.EscapeDC,
    "flight": monster_moves.Flight,
    opportunity.FLYBY: Label,
    "head count": heads.Heads,
    "holds at most": attack_traits.HoldsAtMost,
    "keen": monster_traits.KeenSenses,
    "lair actions": legendary.LairActions,
    "legendary actions": legendary.LegendaryActions,
    "legendary attack": legendary.LegendaryAttack,
    "legendary power": legendary.LegendaryPower,
    "legendary resistance": legendary.LegendaryResistance,
    "nimble escape": monster_moves.NimbleEscape,
    "only against": attack_traits.OnlyAgainst,
    "only the prone": lambda words: attack_traits.OnlyAgainst(["prone", *words]),
    "powers in multiattack": multiattack.PowersInMultiattack,
    "pounce": monster_moves.Charge,
    "rampage": monster_moves.Rampage,
    "reactive": heads.Reactive,
    "reactive heads": heads.ReactiveHeads,
    "riders spare": attack_traits.RidersSpare,
    "riders up to": attack_traits.RidersUpTo,
    "sunlight sensitivity": monster_traits.SunlightSensitivity,
    "swarm": monster_traits.Swarm,
    "tactical master": mastery.TacticalMaster,
    "two breaths": breaths.TwoBreaths,
}
_TOPICS = (
    legendary.LAIR_ACTION,
    legendary.LEGENDARY_ACTION,
    legendary.LEGENDARY_SAVE,
    mastery.CLEAVING,
    mastery.OTHER_MASTERY,
    mastery.TACTICAL_MASTER,
    monster_moves.FOLLOW_UP,
    multiattack.MULTIATTACK,
    readying.RELEASE,
)

RULESET = Ruleset(
    name="dnd5e",
    title="D&D 5e",
    rules=(
        initiative.DexterityOrder,
        actions.Turn,
        checks.ProficientChecks,
        OncePerSource,
        criticals.CriticalHits,
        HalveOrDouble,
        wounds.Wounds,
        dying.DeathSaves,
        morale.Steadfast,
        casting.Spellcasting,
        falling.Fall,
        rest.Resting,
        conditions.Conditions,
        conditions.Range,
        sight.Light,
        opportunity.OpportunityAttacks,
        dying.MeleeKnockout,
        *classes.RULES,
    ),
    options=(initiative.SurpriseOnlyHinders, exhaustion.EvenExhaustion, *rules_of("dnd5e")),
    revisions=(revision.REVISION,),
    presets={"bg3": Preset("The dice rules of Baldur's Gate 3 in early access.", _BG3)},
    traits={**SHARED_TRAITS, **_TRAITS, **classes.TRAITS},
    conventions=WithMonsters(),
    commands=declared_in("rulewright.rulesets.dnd5e.commands"),
    calculators=CALCULATORS,
    topics=(*_TOPICS, *classes.TOPICS),
)
