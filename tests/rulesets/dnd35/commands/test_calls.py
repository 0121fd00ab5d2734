"""The GM's judgments: each is prompted for, and the answer is kept."""

import pytest

from logs import event
from rulewright.table.events import RULED
from support import Game


@pytest.mark.parametrize(
    "call",
    [
        pytest.param("dnd35.move.out-of-combat", marks=pytest.mark.rule("dnd35.move.out-of-combat")),
        pytest.param("dnd35.start.awareness", marks=pytest.mark.rule("dnd35.start.awareness")),
        pytest.param("dnd35.start.preparation", marks=pytest.mark.rule("dnd35.start.preparation")),
        pytest.param("dnd35.init.simultaneous", marks=pytest.mark.rule("dnd35.init.simultaneous")),
        pytest.param("dnd35.init.reroll-event", marks=pytest.mark.rule("dnd35.init.reroll-event")),
        pytest.param("dnd35.action.improvised", marks=pytest.mark.rule("dnd35.action.improvised")),
        pytest.param("dnd35.ready.specific", marks=pytest.mark.rule("dnd35.ready.specific")),
        pytest.param("dnd35.damage.nonlethal-ruling", marks=pytest.mark.rule("dnd35.damage.nonlethal-ruling")),
        pytest.param("dnd35.area.other", marks=pytest.mark.rule("dnd35.area.other")),
        pytest.param("dnd35.size.tight-footing", marks=pytest.mark.rule("dnd35.size.tight-footing")),
        pytest.param("dnd35.check.circumstance", marks=pytest.mark.rule("dnd35.check.circumstance")),
        pytest.param("dnd35.check.task", marks=pytest.mark.rule("dnd35.check.task")),
        pytest.param("dnd35.check.specific", marks=pytest.mark.rule("dnd35.check.specific")),
        pytest.param("dnd35.check.ad-hoc", marks=pytest.mark.rule("dnd35.check.ad-hoc")),
        pytest.param("dnd35.save.kind", marks=pytest.mark.rule("dnd35.save.kind")),
        pytest.param("dnd35.save.dc-other", marks=pytest.mark.rule("dnd35.save.dc-other")),
        pytest.param("dnd35.spell.divination", marks=pytest.mark.rule("dnd35.spell.divination")),
        pytest.param("dnd35.xp.overcome", marks=pytest.mark.rule("dnd35.xp.overcome")),
        pytest.param("dnd35.xp.off-table", marks=pytest.mark.rule("dnd35.xp.off-table")),
        pytest.param("dnd35.xp.noncombat", marks=pytest.mark.rule("dnd35.xp.noncombat")),
        pytest.param("dnd35.xp.mission", marks=pytest.mark.rule("dnd35.xp.mission")),
        pytest.param("dnd35.xp.roleplay", marks=pytest.mark.rule("dnd35.xp.roleplay")),
        pytest.param("dnd35.xp.level-gap", marks=pytest.mark.rule("dnd35.xp.level-gap")),
        pytest.param("dnd35.cr.override", marks=pytest.mark.rule("dnd35.cr.override")),
    ],
)
def test_a_call_is_reached_by_its_id_and_the_ruling_is_recorded(call):
    game = Game("dnd35")
    assert event(RULED, ruling="so be it") in game.do(f"call {call} so be it")
    assert game.fight.rulings == ((call, "so be it"),)
