"""The GM's judgements: each is prompted for, and the answer is kept."""

import pytest

from logs import event
from rulewright.table.events import RULED
from support import Game, calc


@pytest.mark.parametrize(
    ("name", "guidance"),
    [
        pytest.param("move.out-of-combat", "slip past", marks=pytest.mark.rule("dnd35.move.out-of-combat")),
        pytest.param("start.awareness", "Spot and Listen", marks=pytest.mark.rule("dnd35.start.awareness")),
        pytest.param("start.preparation", "Count the rounds", marks=pytest.mark.rule("dnd35.start.preparation")),
        pytest.param("init.simultaneous", "6 seconds", marks=pytest.mark.rule("dnd35.init.simultaneous")),
        pytest.param("init.reroll-event", "afresh", marks=pytest.mark.rule("dnd35.init.reroll-event")),
        pytest.param("action.improvised", "DC 13", marks=pytest.mark.rule("dnd35.action.improvised")),
        pytest.param("ready.specific", "exact action", marks=pytest.mark.rule("dnd35.ready.specific")),
        pytest.param("damage.nonlethal-ruling", "piercing", marks=pytest.mark.rule("dnd35.damage.nonlethal-ruling")),
        pytest.param("area.other", "diagonal", marks=pytest.mark.rule("dnd35.area.other")),
        pytest.param("size.tight-footing", "reach stay", marks=pytest.mark.rule("dnd35.size.tight-footing")),
        pytest.param("check.circumstance", "+2 on the roll", marks=pytest.mark.rule("dnd35.check.circumstance")),
        pytest.param("check.task", "each mile", marks=pytest.mark.rule("dnd35.check.task")),
        pytest.param("check.specific", "+2 to find", marks=pytest.mark.rule("dnd35.check.specific")),
        pytest.param("check.ad-hoc", "CON DC 12", marks=pytest.mark.rule("dnd35.check.ad-hoc")),
        pytest.param("save.kind", "Reflex for agility", marks=pytest.mark.rule("dnd35.save.kind")),
        pytest.param("save.dc-other", "10 to 20", marks=pytest.mark.rule("dnd35.save.dc-other")),
        pytest.param("spell.divination", "the answer", marks=pytest.mark.rule("dnd35.spell.divination")),
        pytest.param("xp.overcome", "gives no XP", marks=pytest.mark.rule("dnd35.xp.overcome")),
        pytest.param("xp.off-table", "8 or more", marks=pytest.mark.rule("dnd35.xp.off-table")),
        pytest.param("xp.noncombat", "party's level", marks=pytest.mark.rule("dnd35.xp.noncombat")),
        pytest.param("xp.mission", "largest encounter", marks=pytest.mark.rule("dnd35.xp.mission")),
        pytest.param("xp.roleplay", "50 XP", marks=pytest.mark.rule("dnd35.xp.roleplay")),
        pytest.param("xp.level-gap", "4 or more", marks=pytest.mark.rule("dnd35.xp.level-gap")),
        pytest.param("cr.override", "XP follows", marks=pytest.mark.rule("dnd35.cr.override")),
    ],
)
def test_a_call_gives_its_guidance_and_records_the_ruling(name, guidance):
    game = Game("dnd35")
    log = game.do(f"call {name} so be it")
    assert guidance in log.text
    assert event(RULED, ruling="so be it") in log
    assert game.fight.rulings == ((f"dnd35.{name}", "so be it"),)
    assert guidance in calc("dnd35", name)["reminder"]
