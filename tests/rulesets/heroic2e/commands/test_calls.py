import pytest

from support import Game


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("luck.omen", marks=pytest.mark.rule("heroic2e.luck.omen")),
        pytest.param("priest.minor-miracle", marks=pytest.mark.rule("heroic2e.priest.minor-miracle")),
        pytest.param("priest.divination", marks=pytest.mark.rule("heroic2e.priest.divination")),
        pytest.param("rogue.insight", marks=pytest.mark.rule("heroic2e.rogue.insight")),
        pytest.param("rogue.hide-in-plain-sight", marks=pytest.mark.rule("heroic2e.rogue.hide-in-plain-sight")),
        pytest.param("rogue.big-score", marks=pytest.mark.rule("heroic2e.rogue.big-score")),
        pytest.param("paladin.code", marks=pytest.mark.rule("heroic2e.paladin.code")),
        pytest.param("ranger.forest-warden", marks=pytest.mark.rule("heroic2e.ranger.forest-warden")),
        pytest.param("feature.animal-friendship", marks=pytest.mark.rule("heroic2e.feature.animal-friendship")),
        pytest.param("feature.detect-evil", marks=pytest.mark.rule("heroic2e.feature.detect-evil")),
        pytest.param("feature.grand-charger", marks=pytest.mark.rule("heroic2e.feature.grand-charger")),
        pytest.param("feature.warhorse", marks=pytest.mark.rule("heroic2e.feature.warhorse")),
        pytest.param("check.recovery", marks=pytest.mark.rule("heroic2e.check.recovery")),
        pytest.param("skill.social", marks=pytest.mark.rule("heroic2e.skill.social")),
        pytest.param("skill.lesser", marks=pytest.mark.rule("heroic2e.skill.lesser")),
        pytest.param("daring.target", marks=pytest.mark.rule("heroic2e.daring.target")),
    ],
)
def test_a_ruling_is_recorded_under_its_calls_id_and_takes_no_action(name):
    game = Game("heroic2e").turn_to("hero")
    game.do(f"call {name} so be it")
    assert game.fight.rulings == ((f"heroic2e.{name}", "so be it"),)
    assert game["hero"].actions == 1
