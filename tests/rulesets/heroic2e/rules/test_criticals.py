import pytest
from rulesets.heroic2e.heroes import dealt, duel, dummy, pc

from rulewright.engine.creature import Presence
from support import Game, hero, orc


@pytest.mark.rule("heroic2e.combat.critical")
@pytest.mark.parametrize(("immune", "faces", "damage"), [([], [], 8 + 4 + 1), (["critical hits"], [2, 3], 2 + 3 + 1)])
def test_a_natural_20_hits_for_the_maximum_with_the_strength_die(immune, faces, damage):
    game = Game("heroic2e", hero(attacks=["blade +0 1d8+1d4+1"]), orc(ac=25, immune=immune)).turn_to("hero")
    game.do("attack orc", 20, *faces)
    assert game["orc"].hp == 30 - damage


def test_separate_damage_is_rolled_on_a_critical():
    game = Game("heroic2e", hero(attacks=["blade +0 1d8 plus 1d4 lightning"])).turn_to("hero")
    game.do("attack orc", 20, 1)
    assert game["orc"].hp == 21


@pytest.mark.rule("heroic2e.injury.bloodied")
def test_a_monster_checks_morale_once_at_half_hit_points():
    game = Game("heroic2e", foes=orc(morale=11))
    game.do("damage 14 orc")
    game.do("damage 1 orc", 5, 6)
    game.do("damage 10 orc")
    assert game["orc"].standing


@pytest.mark.rule("heroic2e.injury.bloodied")
def test_over_its_rating_it_flees_but_a_character_never_checks():
    game = Game("heroic2e", foes=orc(morale=11))
    game.do("damage 10 hero")
    game.do("damage 15 orc", 6, 6)
    assert game["orc"].presence is Presence.FLED
    assert game.reply.outcome == "win"


def test_an_ooze_takes_only_normal_damage():
    game = duel(pc(), dummy(type="ooze"))
    game.do("attack orc", 20)
    game.do("none", 3)
    assert dealt(game) == 3
