"""Rules that are only switched on or off. Traits do their work, so that plain creatures pay nothing."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.rule import Rule
from rulewright.rulesets.heroic2e.rules.weapons import MISHAPS


class Tactics(Rule):
    id: ClassVar[str] = "heroic2e.tactics"
    summary: ClassVar[str] = "Each round an adventurer puts the hero die on attack, damage, AC or a sweep."


class DaringFeats(Rule):
    id: ClassVar[str] = "heroic2e.daring.declare"
    summary: ClassVar[str] = "From level 4, luck buys a daring feat with a hit."


class WeaponEffects(Rule):
    id: ClassVar[str] = "heroic2e.effect.choose"
    summary: ClassVar[str] = "A natural 19 or 20 adds one of the weapon's effects."


class WeaponLength(Rule):
    id: ClassVar[str] = "heroic2e.combat.weapon-length"
    summary: ClassVar[str] = "The shorter weapon has disadvantage until it gets inside the longer."


class Mishaps(Rule):
    id: ClassVar[str] = MISHAPS
    summary: ClassVar[str] = "On a natural 1 a weapon is dropped or broken, and a bare-handed attacker falls."
