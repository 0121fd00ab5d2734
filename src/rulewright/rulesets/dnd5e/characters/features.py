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
from rulewright.rulesets.dnd5e.rules import features_monk as monk
from rulewright.rulesets.dnd5e.rules import features_rogue as rogue
from rulewright.rulesets.dnd5e.rules import features_warriors as warriors
from rulewright.rulesets.dnd5e.rules import features_weapons as weapons
from rulewright.rulesets.dnd5e.rules import spells_control as control
from rulewright.rulesets.dnd5e.rules import spells_lasting as lasting
from rulewright.rulesets.dnd5e.rules import spells_reactions as reactions
from rulewright.rulesets.dnd5e.rules.spells_conditions import SpellConditions

_IN_THE_STATS = (
    *("agonizing blast", "archery", "danger sense", "defense", "diamond soul", "disciple of life"),
    *("draconic resilience", "dueling", "expertise", "extra attack", "fast movement", "feral instinct"),
    *("ki-empowered strikes", divine.LAY_ON_HANDS.name, "persistent rage", "primal champion", "second wind"),
    *("slippery mind", weapons.TWO_WEAPON_STYLE, "unarmored defense", "unarmored movement"),
)
"""Features that need no rule of their own: they are worked into the sheet, or another rule looks for them."""

RULES: tuple[type[Rule], ...] = (SpellConditions,)
TRAITS: dict[str, TraitMaker] = {
    **dict.fromkeys(_IN_THE_STATS, Label),
    warriors.ACTION_SURGE.name: warriors.ActionSurge,
    "bardic inspiration": magic.BardicInspiration,
    "brutal critical": weapons.BrutalCritical,
    "channel divinity": divine.ChannelDivinity,
    "counts ammunition": weapons.CountsAmmunition,
    "cunning action": rogue.CunningAction,
    "divine smite": divine.DivineSmite,
    weapons.GREAT_WEAPON_STYLE: weapons.GreatWeaponFighting,
    "improved critical": weapons.ImprovedCritical,
    warriors.INDOMITABLE.name: warriors.Indomitable,
    monk.KI.name: monk.Ki,
    "lucky": ancestry.Lucky,
    "martial arts": monk.MartialArts,
    "metamagic": magic.Metamagic,
    "rage": warriors.Rage,
    "reckless attack": warriors.RecklessAttack,
    "savage attacks": partial(weapons.BrutalCritical, name="savage attacks"),
    "sneak attack": rogue.SneakAttack,
    "stunning strike": monk.StunningStrike,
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
    "guardians": lasting.Guardians(),
    "hold monster": control.Control(spares="undead"),
    "lasting": lasting.Lasting(),
    "laughter": control.Control(min_intelligence=5),
    "mark": lasting.Mark(),
    "pool": divine.HealingTouch(),
    "power word kill": control.PowerWord(100),
    "power word stun": control.PowerWord(150),
    "rage": warriors.BeginRage(),
    "rebuke": reactions.REBUKING,
    "repeats": lasting.Repeating(),
    "rider": lasting.Rider(),
    "share": divine.PreserveLife(),
    "shield": reactions.SHIELDING,
    "sleep": control.Sleep(spares="undead", as_if="charmed"),
    "snare": control.Snare(),
    "stabilize": control.Stabilize(),
    "trance": control.Control(as_if="charmed"),
    "turn undead": divine.TurnUndead(),
}
TOPICS: tuple[Topic, ...] = (
    *(divine.SMITE, divine.SMITE_SLOT, magic.INSPIRATION, monk.STUNNING_STRIKE, warriors.REROLL_SAVE),
    rogue.SNEAK_ATTACK,
    *(reactions.COUNTERSPELL, reactions.COUNTERSPELL_SLOT, reactions.REBUKE, reactions.SHIELD),
)
