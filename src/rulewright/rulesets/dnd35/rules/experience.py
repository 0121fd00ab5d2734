"""The switches that change how XP is earned and spent. The awards and the XP commands read them."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.rule import Rule


class StoryMode(Rule):
    id: ClassVar[str] = "dnd35.xp.story-mode"
    summary: ClassVar[str] = "Fights give half their XP, or with =only none; 'story' awards make up the rest."
    settings: ClassVar[tuple[str, ...]] = ("half", "only")


class FreeForm(Rule):
    id: ClassVar[str] = "dnd35.variant.free-form-xp"
    summary: ClassVar[str] = "75 XP x the party's average level for each fight, or with =night 300 x for a game night."
    settings: ClassVar[tuple[str, ...]] = ("encounter", "night")


class Rate(Rule):
    id: ClassVar[str] = "dnd35.variant.xp-rate"
    summary: ClassVar[str] = "Every XP award is this percentage of the usual, and treasure should be too."
    settings: ClassVar[tuple[str, ...]] = ("120",)


class PowerComponents(Rule):
    id: ClassVar[str] = "dnd35.variant.power-components"
    summary: ClassVar[str] = "A rare ingredient, used up, stands in for the XP cost of a spell or an item."
