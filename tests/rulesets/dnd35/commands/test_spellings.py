"""The ways to type a command that other editions have too."""

from logs import any_roll, attack_roll, check_roll, event
from rulewright.rulesets.dnd35.rules import events
from support import hero, orc


def test_a_drain_that_names_no_ability_takes_levels(melee):
    game = melee(hero(level=5))
    assert event(events.NEGATIVE_LEVELS, actor="Hero", levels=2) in game.do("drain 2 hero")


def test_a_rival_with_no_skill_named_rolls_the_same_one(melee):
    game = melee(foes=orc(skills={"climb": 4}))
    assert any_roll(actor="Orc", total=10 + 4 + 2) in game.do("check hero climb against orc +2 rope", 3, 10)


def test_a_save_takes_any_editions_name_for_it(melee):
    game = melee(hero(saves={"reflex": 3}))
    assert check_roll(total=10 + 3, dc=12) in game.do("save hero breath dc 12", 10)


def test_an_attack_of_a_special_kind_needs_no_target_and_may_name_its_weapon(melee):
    game = melee(hero(attacks=["blade +5 1d8", "axe +7 1d8"]))
    assert attack_roll(target="Orc", total=2 + 7 - 4) in game.do("defensively attack with axe", 2)
