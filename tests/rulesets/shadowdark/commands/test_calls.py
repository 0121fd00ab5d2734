import pytest

from support import Game


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("base.dc", marks=pytest.mark.rule("shadowdark.base.dc")),
        pytest.param("base.fumble", marks=pytest.mark.rule("shadowdark.base.fumble")),
        pytest.param("base.hiding", marks=pytest.mark.rule("shadowdark.base.hiding")),
        pytest.param("base.conditions", marks=pytest.mark.rule("shadowdark.base.conditions")),
    ],
)
def test_a_ruling_is_recorded_under_its_calls_id_and_takes_no_action(name):
    game = Game("shadowdark").turn_to("hero")
    game.do(f"call {name} so be it")
    assert game.fight.rulings == ((f"shadowdark.{name}", "so be it"),)
    assert game["hero"].actions == 1
