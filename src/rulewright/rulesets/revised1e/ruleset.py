"""The rules that make up the edition."""

from functools import partial

from rulewright.rulesets.adnd.statblock import LABELS
from rulewright.rulesets.commands import declared_in
from rulewright.rulesets.common.rules.resistance import AtLeastOne
from rulewright.rulesets.common.rules.saddle import BeginsMounted
from rulewright.rulesets.common.rules.stacking import OncePerSource
from rulewright.rulesets.common.rules.traits import SHARED_TRAITS, Label, Rating
from rulewright.rulesets.revised1e.calculators import CALCULATORS
from rulewright.rulesets.revised1e.rules import (
    actions,
    casting,
    checks,
    conditions,
    counterspells,
    criticals,
    dying,
    energy_drain,
    falling,
    initiative,
    monk,
    morale,
    paladin,
    rest,
    subdual,
    turning,
    weapons,
    wounds,
)
from rulewright.rulesets.revised1e.statblock import Revised
from rulewright.rulesets.ruleset import Ruleset
from rulewright.rulesets.written_rules import rules_of

RULESET = Ruleset(
    name="revised1e",
    shares=("common", "adnd"),
    title="Revised AD&D 1e",
    rules=(
        initiative.Segments,
        actions.HalfMoveAndAttack,
        checks.RollUnder,
        OncePerSource,
        criticals.CumulativeCriticals,
        AtLeastOne,
        wounds.BodyAndSkill,
        dying.ShockAndBleeding,
        morale.Losses,
        casting.FlexibleCasting,
        falling.Fall,
        rest.NaturalHealing,
        conditions.Situation,
        conditions.Maneuvers,
        wounds.MassiveDamage,
        subdual.Illusions,
        energy_drain.LostLevels,
        counterspells.Disruption,
        counterspells.Counterspells,
        monk.RetryDelay,
    ),
    options=rules_of("revised1e"),
    traits={
        **SHARED_TRAITS,
        **dict.fromkeys(LABELS, Label),
        "armed": weapons.Armed,
        "backstab": weapons.Backstab,
        "evil": Label,
        "open hand": monk.OpenHand,
        "rides": BeginsMounted,
        "specialist": casting.Specialist,
        "surprises": partial(Rating, "surprises", 4),
        "sweep": weapons.Sweep,
        "tending": paladin.Tending,
        "turn undead": turning.TurnUndead,
        "very large": Label,
        "willpower": casting.Willpower,
    },
    conventions=Revised(),
    commands=declared_in("rulewright.rulesets.revised1e.commands"),
    calculators=CALCULATORS,
    topics=(*weapons.TOPICS, *paladin.TOPICS, *monk.TOPICS),
)
