"""The rules that make up the edition."""

from rulewright.engine.chooser import Topic
from rulewright.engine.rulebook import TraitMaker
from rulewright.engine.slots import Casting
from rulewright.rulesets.adnd.statblock import LABELS
from rulewright.rulesets.commands import declared_in
from rulewright.rulesets.common.rules.resistance import AtLeastOne
from rulewright.rulesets.common.rules.saddle import BeginsMounted
from rulewright.rulesets.common.rules.stacking import OncePerSource
from rulewright.rulesets.common.rules.traits import SHARED_TRAITS, Label
from rulewright.rulesets.heroic2e import statblock
from rulewright.rulesets.heroic2e.calculators import CALCULATORS
from rulewright.rulesets.heroic2e.rules import (
    actions,
    archery,
    casting,
    checks,
    conditions,
    criticals,
    daring_feats,
    defenses,
    dying,
    encumbrance,
    falling,
    fighting_tactics,
    hands,
    hiding,
    initiative,
    luck,
    maneuvers,
    morale,
    potions,
    reach,
    rest,
    rogues,
    sweeping,
    warriors,
    weapon_effects,
    weapons,
    wounds,
)
from rulewright.rulesets.ruleset import Ruleset
from rulewright.rulesets.written_rules import rules_of

_READ_BY_OTHERS = (
    *("cantrip", "cure disease", "divination", "evil", "insight", "minor miracle", "multiple attack", "mysticism"),
    *("no tools", "pass unseen", "quick reaction", "sense unseen", "summoned", "swashbuckler", "tracking", "wearing"),
    *("animal friendship", "forest warden", "grand charger", "warhorse", "weapon specialization", "woodland stealth"),
    *("channel", "divine health"),
)
_LEFT_TO_THE_GM = ("big score", "detect evil", "surprises")
TRAITS: dict[str, TraitMaker] = {
    **SHARED_TRAITS,
    **dict.fromkeys((*_READ_BY_OTHERS, *_LEFT_TO_THE_GM, *LABELS), Label),
    "archery": archery.Archery,
    "armed": weapons.Armed,
    "backstab": rogues.Backstab,
    "battle cry": warriors.BattleCry,
    "coup de grace": rogues.CoupDeGrace,
    "dagger fighting": weapons.DaggerFighting,
    "daring feats": daring_feats.DaringFeats,
    "defiant spirit": warriors.DefiantSpirit,
    "divine strike": warriors.DivineStrike,
    encumbrance.ENCUMBERED: encumbrance.Encumbered,
    "epic feat": daring_feats.EpicFeat,
    "evasion": defenses.Evasion,
    encumbrance.HEAVILY_ENCUMBERED: encumbrance.HeavilyEncumbered,
    "hide in plain sight": hiding.HideInPlainSight,
    "horde bane": sweeping.HordeBane,
    "howling fury": warriors.HowlingFury,
    "lucky blow": warriors.LuckyBlow,
    "memorizes": casting.Memorizing,
    encumbrance.OVERLOADED: encumbrance.Overloaded,
    "potions": potions.Potions,
    "rate of fire": weapons.RateOfFire,
    "reach": reach.Reach,
    "rides": BeginsMounted,
    "rogue evasion": defenses.RogueEvasion,
    "shield bearer": defenses.ShieldBearer,
    "silver tongue": rogues.SilverTongue,
    "species enemy": warriors.SpeciesEnemy,
    "tactics": fighting_tactics.FightingTactics,
    "turn undead": casting.TurnUndead,
    "viper strike": rogues.ViperStrike,
    "volley": archery.Volley,
    "weapon effects": weapon_effects.WeaponEffects,
    "weapon length": reach.WeaponLength,
}
_ASKING = (
    falling,
    archery,
    casting,
    sweeping,
    daring_feats,
    defenses,
    reach,
    rogues,
    fighting_tactics,
    warriors,
    weapon_effects,
)

RULESET = Ruleset(
    name="heroic2e",
    shares=("common", "adnd"),
    title="Heroic AD&D 2e",
    rules=(
        initiative.AlternatingSides,
        actions.Round,
        checks.SkillChecks,
        OncePerSource,
        criticals.MaximumDamage,
        AtLeastOne,
        wounds.Injury,
        dying.CheckAtZero,
        morale.Bloodied,
        Casting,
        falling.Fall,
        rest.NightsRest,
        wounds.GreatBlow,
        conditions.Situation,
        luck.LuckByDay,
        luck.Reroll,
        luck.GmPool,
        hands.Parry,
        maneuvers.HandToHand,
        *rules_of("heroic2e", on=True),
    ),
    traits=TRAITS,
    conventions=statblock.Heroic(),
    commands=declared_in("rulewright.rulesets.heroic2e.commands"),
    calculators=CALCULATORS,
    topics=tuple(each for module in _ASKING for each in vars(module).values() if isinstance(each, Topic)),
)
