"""The calculators, by the rule that each works out."""

from collections.abc import Callable

from rulewright.rulesets.calculators import Answer, Calculator
from rulewright.rulesets.dnd35.calculators import (
    chases,
    dcs,
    distances,
    experience,
    new_characters,
    raise_dead,
    ratings,
    spells,
    weapons,
)


def _for(name: str, function: Callable[..., Answer], *rules: str) -> list[Calculator]:
    return [Calculator(f"dnd35.{rule}", name, function) for rule in rules]


CALCULATORS = (
    *_for("xp", experience.xp, "xp.award", "xp.participants", "xp.summoned", "xp.high-cr", "xp.fractional-cr"),
    *_for("difficulty", experience.difficulty, "xp.difficulty"),
    *_for("free-form-xp", experience.free_form, "variant.free-form-xp"),
    *_for("story", experience.story, "xp.story-awards"),
    *_for("pace", experience.pace, "xp.pace"),
    *_for("spend-xp", experience.spend, "xp.spend"),
    *_for("power-component", experience.power_component, "variant.power-components"),
    *_for("npc", ratings.npc, "cr.npc", "cr.npc-class"),
    *_for("el", ratings.encounter_level, "cr.encounter-level"),
    *_for("trap", ratings.trap, "cr.trap"),
    *_for("level-loss", raise_dead.level_loss, "death.level-loss", "death.xp-order"),
    *_for("raise-dead", raise_dead.calculator_for(raise_dead.RAISE_DEAD), "death.raise-dead"),
    *_for("reincarnate", raise_dead.calculator_for(raise_dead.REINCARNATE), "death.reincarnate"),
    *_for("resurrection", raise_dead.calculator_for(raise_dead.RESURRECTION), "death.resurrection"),
    *_for("true-resurrection", raise_dead.calculator_for(raise_dead.TRUE_RESURRECTION), "death.true-resurrection"),
    *_for("new-level", new_characters.new_level, "newpc.level"),
    *_for("wealth", new_characters.wealth, "newpc.wealth"),
    *_for("spending", new_characters.spending, "newpc.spend-limits"),
    *_for("treasure", new_characters.treasure, "variant.xp-rate"),
    *_for("weapon-damage", weapons.resize_damage, "weapon.resize-damage"),
    *_for("weapon-cost", weapons.resize_cost, "weapon.resize-cost"),
    *_for("weapon-equivalent", weapons.equivalent, "variant.weapon-equivalencies"),
    *_for("weapon-check", weapons.design_check, "weapon.design-check"),
    *_for("new-spell", spells.design, "spell.design"),
    *_for("damage-cap", spells.damage_cap, "spell.damage-cap"),
    *_for("dc", dcs.benchmarks, "check.example-dcs"),
    *_for("save-dc", dcs.save_dc, "save.dc-spell", "save.dc-monster"),
    *_for("chase", chases.short_chase, "chase.short"),
    *_for("long-chase", chases.long_chase, "chase.long"),
    *_for("speed", distances.reduced_speed, "move.armor-speed"),
    *_for("falling", distances.falling, "base.falling"),
    *_for("area", distances.area, "area.burst", "area.cone"),
)
