import pytest

from support import Game


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("attack.critical-effect", marks=pytest.mark.rule("revised1e.attack.critical-effect")),
        pytest.param("prof.lore", marks=pytest.mark.rule("revised1e.prof.lore")),
        pytest.param("paladin.senses", marks=pytest.mark.rule("revised1e.paladin.senses")),
        pytest.param("cleric.approval", marks=pytest.mark.rule("revised1e.cleric.approval")),
        pytest.param("misc.waking", marks=pytest.mark.rule("revised1e.misc.waking")),
    ],
)
def test_a_ruling_is_recorded_under_its_calls_id_and_takes_no_action(name):
    game = Game("revised1e").turn_to("hero")
    game.do(f"call {name} so be it")
    assert game.fight.rulings == ((f"revised1e.{name}", "so be it"),)
    assert game["hero"].actions == 1
