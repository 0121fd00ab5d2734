import pytest

from rulewright import InputError, load_plugin, simulate
from rulewright.lab.warnings import warnings_for
from support import cli, encounter, encounter_text, hero, orc

ARCHER = orc(fly=40, height=60, attacks=["bow +5 1d8+3 piercing range 150/600"])
TROLL = orc(traits=["troll regeneration 10 acid fire"])


def shove(*tags):
    return orc(powers=[{"name": "gust", "damage": "1d6", "tags": tags}])


def test_a_plain_fight_has_no_warnings():
    assert warnings_for(encounter(start=60)) == []


def test_a_lich_cannot_be_hurt_by_plain_weapons():
    assert "Nobody in the party can hurt Lich." in warnings_for(encounter(foes={"creature": "lich"}))
    armed = hero(attacks=["blade +5 1d8+3 slashing, magic"])
    assert not any("hurt" in line for line in warnings_for(encounter(party=armed, foes={"creature": "lich"})))


def test_a_trait_that_makes_weapons_magic_counts():
    fight = encounter(party=hero(traits=["magic weapons"]), foes=orc(immune=["physical unless magic"]))
    assert warnings_for(fight) == []


def test_a_foe_in_the_air_or_behind_a_wall_cannot_be_reached():
    assert warnings_for(encounter(foes=ARCHER, start=30)) == ["Nobody in the party can reach Orc."]
    assert warnings_for(encounter(foes=orc(fly=40, height=60), start=30)) == []
    walled = warnings_for(encounter(map={"rows": ["P.#.F"]}))
    assert walled == ["Nobody in the party can reach Orc.", "None of the foes can reach Hero."]


def test_a_troll_that_nobody_can_burn():
    assert "acid or fire" in warnings_for(encounter(foes=TROLL))[0]
    assert warnings_for(encounter(party=hero(attacks=["torch +5 1 fire"]), foes=TROLL)) == []


def test_warnings_stand_above_the_numbers(tmp_path):
    (tmp_path / "fight.toml").write_text(encounter_text(foes=orc(traits=["dread song"])))
    shown = cli("sim", tmp_path / "fight.toml", "--fights", 10, "--jobs", 1).stdout
    assert 0 < shown.index("Orc: dread song is not played") < shown.index("The party wins")
    assert simulate(encounter(foes=TROLL), fights=1, jobs=1).warnings


@pytest.mark.parametrize(("slip", "meant"), [("psuh 10", "push 10"), ("on deth", "on death"), ("aurra", "aura")])
def test_a_slip_in_a_tag_is_refused(slip, meant):
    with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
        encounter(foes=shove(slip))


def test_a_tag_that_no_rule_reads_is_named():
    assert encounter(foes=shove("howling")).ignored() == ["Orc: howling, from gust"]
    assert encounter("dnd35", foes=shove("push 10")).ignored() == []
    assert encounter(foes=shove("push 10")).ignored() == []


def test_what_a_house_rule_reads_is_not_ignored():
    foe = orc(traits=["sworn"], effects=["marked"])
    rule = {"id": "oath", "to": "attack", "amount": 1, "words": ["sworn", "marked"]}
    assert encounter(foes=foe, rule=[rule | {"when": ["has the trait sworn", "is marked"]}]).ignored() == []


def test_what_a_plugin_reads_is_not_ignored(tmp_path):
    (tmp_path / "oath.py").write_text(
        "from rulewright.plugin import Rule\n"
        "class Oath(Rule):\n"
        "    id = 'oath'\n"
        "    def before_attack(self, fight, strike):\n"
        "        if 'sworn' in strike.roller.sheet.traits:\n"
        "            strike.add(1, 'oath')\n"
    )
    assert encounter(foes=orc(traits=["sworn"]), on=load_plugin(tmp_path / "oath.py")).ignored() == []


def test_a_starter_creature_names_what_it_does_not_play():
    assert encounter("dnd35", foes={"creature": "wyvern", "traits": ["wingover"]}).ignored() == ["Wyvern: wingover"]


@pytest.mark.parametrize(("uses", "warned"), [({"uses": 2}, True), ({}, False)])
def test_a_foe_that_only_spells_can_hurt_is_named_if_they_can_run_out(uses, warned):
    mage = hero(attacks=["blade +5 1d8 slashing"], powers=[{"name": "spark", "damage": "1d6 fire", **uses}])
    warnings = warnings_for(encounter(party=mage, foes=orc(immune=["slashing"])))
    assert any("weapons do nothing" in line for line in warnings) == warned
