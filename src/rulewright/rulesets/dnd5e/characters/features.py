"""What the classes and spells add to the ruleset."""

from functools import partial

from rulewright.engine.chooser import Topic
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.engine.use import Special
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.dnd5e.rules import features_ancestry as ancestry
from rulewright.rulesets.dnd5e.rules import features_divine as divine
from rulewright.rulesets.dnd5e.rules import features_magic as magic
from rulewright.rulesets.dnd5e.rules import features_metamagic as metamagic
from rulewright.rulesets.dnd5e.rules import features_monk as monk
from rulewright.rulesets.dnd5e.rules import features_rogue as rogue
from rulewright.rulesets.dnd5e.rules import features_rolls as rolls
from rulewright.rulesets.dnd5e.rules import features_spells as spells
from rulewright.rulesets.dnd5e.rules import features_warriors as warriors
from rulewright.rulesets.dnd5e.rules import features_weapons as weapons
from rulewright.rulesets.dnd5e.rules import opportunity
from rulewright.rulesets.dnd5e.rules import spells_control as control
from rulewright.rulesets.dnd5e.rules import spells_lasting as lasting
from rulewright.rulesets.dnd5e.rules import spells_reactions as reactions
from rulewright.rulesets.dnd5e.rules.spells_conditions import SpellConditions
from rulewright.rulesets.gear import EXTRA_ATTUNEMENT

_IN_THE_STATS = (
    *("agonizing blast", "archery", "danger sense", "defense", "disciple of life"),
    *("draconic resilience", "dueling", "expertise", "extra attack", "fast movement", "feral instinct"),
    *("ki-empowered strikes", divine.LAY_ON_HANDS.name, "persistent rage", "primal champion", "second wind"),
    *("archdruid", "beast spells", "divine health", weapons.DUAL_WIELDER, "font of inspiration", "hex warrior"),
    *("medium armor master", "mystic arcanum", opportunity.MOBILE, "potent cantrip", "preserve life"),
    *("dragon wings", "otherworldly wings", "purity of body", "signature spells", "spell mastery", "superiority dice"),
    *("thirsting blade", "armor of shadows", "ascendant step", "bewitching whispers", "chains of carceri"),
    *("dreadful word", "eldritch spear", "minions of chaos", "mire the mind", "sculptor of flesh", "sign of ill omen"),
    *("thief of five fates", metamagic.APOTHEOSIS, metamagic.DISTANT, metamagic.SUBTLE, "extended spell"),
    *("beast speech", "beguiling influence", "book of ancient secrets", "eldritch sight", "eyes of the rune keeper"),
    *("gaze of two minds", "mask of many faces", "master of myriad forms", "misty visions", "otherworldly leap"),
    *("visions of distant realms", "voice of the chain master", "whispers of the grave"),
    *("quickened spell", "twinned spell", "dragon companion", "devouring blade", "faithful steed", "use magic device"),
    EXTRA_ATTUNEMENT,
    *("body and mind", "favored enemy", "greater hunter's mark", "heightened focus", weapons.NICK, "roving"),
    *("paladin's channel divinity", "paladin's smite", "potent spellcasting", "tireless"),
    *("sear undead", "turn undead", "channel divinity", "words of creation"),
    *(f"dragonborn's {kind}" for kind in ("acid", "cold", "fire", "lightning", "poison")),
    *("slippery mind", weapons.TWO_WEAPON_STYLE, "unarmored defense", "unarmored movement"),
)
"""Features that need no rule of their own: they are worked into the sheet, or another rule looks for them."""

RULES: tuple[type[Rule], ...] = (SpellConditions,)
TRAITS: dict[str, TraitMaker] = {
    **dict.fromkeys(_IN_THE_STATS, Label),
    warriors.ACTION_SURGE.name: warriors.ActionSurge,
    "bardic inspiration": magic.BardicInspiration,
    "counts ammunition": weapons.CountsAmmunition,
    "cunning action": rogue.CunningAction,
    weapons.GREAT_WEAPON_STYLE: weapons.GreatWeaponFighting,
    monk.KI.name: monk.Ki,
    "lucky": ancestry.Lucky,
    "martial arts": monk.MartialArts,
    "metamagic": metamagic.Metamagic,
    "empowered healing": metamagic.EmpoweredHealing,
    "spares charges of": spells.SparesCharges,
    "empowered spell": metamagic.EmpoweredSpell,
    "reckless attack": warriors.RecklessAttack,
    "arcane recovery": partial(spells.Recovery, "arcane recovery", "wizard"),
    "elemental adept": spells.ElementalAdept,
    "elven accuracy": rolls.ElvenAccuracy,
    "fights the unseen": partial(rolls.Disregards, rolls.UNSEEN, False),
    "guards its reach": opportunity.GuardsItsReach,
    "horde breaker": weapons.HordeBreaker,
    "ignores cover with": partial(rolls.Disregards, (*rolls.COVER, "long range"), False),
    "natural recovery": partial(spells.Recovery, "natural recovery", "druid"),
    "potent misses": spells.PotentMisses,
    "precise hunter": lasting.PreciseHunter,
    "ranger's vanish": rogue.Vanish,
    "rogue's elusiveness": partial(rolls.Disregards, rolls.ANY_CAUSE, True),
    "savage attacker": weapons.SavageAttacker,
    "sculpt spells": spells.SculptSpells,
    "shoots in melee": partial(rolls.Disregards, ("foe within 5 ft",), False),
    "superior hunter's prey": lasting.SuperiorHuntersPrey,
    "supreme healing": spells.SupremeHealing,
    "wary of the unseen": partial(rolls.Disregards, rolls.UNSEEN, True),
    "sustains": lasting.Sustains,
    "two weapons": weapons.TwoWeapons,
    magic.WILD_SHAPE.name: magic.WildShape,
    reactions.COUNTERING.name: reactions.CastsCounterspell,
    reactions.REBUKING.name: reactions.CastsWhenHurt,
    reactions.SHIELDING.name: reactions.CastsShield,
}
SPECIALS: dict[str, Special] = {
    "control": control.Control(),
    "counterspell": reactions.COUNTERING,
    "lasting": lasting.Lasting(),
    "mark": lasting.Mark(),
    "pool": divine.HealingTouch(),
    "rebuke": reactions.REBUKING,
    "repeats": lasting.Repeating(),
    "rider": lasting.Rider(),
    "share": divine.PreserveLife(),
    "shield": reactions.SHIELDING,
    "sleep": control.Sleep(),
    "snare": control.Snare(),
}
TOPICS: tuple[Topic, ...] = (
    *(metamagic.EMPOWER, metamagic.EMPOWER_HEALING, metamagic.CAST_SUBTLY),
    *(reactions.COUNTERSPELL, reactions.COUNTERSPELL_SLOT, reactions.REBUKE, reactions.SHIELD),
)
