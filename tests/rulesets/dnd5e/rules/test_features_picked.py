"""Metamagic, invocations, scrolls, items, and the species, boons and changed spells of dnd5e.2024."""

import pytest
from rulesets.dnd5e.arena import ally, brute, outcome, play, playing

from support import encounter

ON = {"on": ["dnd5e.2024"], "ancestry": "elf"}
BREATH = {"name": "breath", "area": "15 ft cone", "save": "DC 15 dex half", "damage": "1d6 fire"}
FIERY = {"foes": brute(powers=[BREATH], attacks=["claw +4 1d6+2 slashing", "sting +4 1d6 poison"])}
FRIEND = {"allies": [ally()]}
ROARS = {"foes": brute(powers=[{"name": "roar", "range": 30, "save": "DC 15 wis", "condition": "frightened"}])}
MAGE = brute(casting="int", level=5, slots=[1, 1, 1], spells=["counterspell", "magic missile"])
MAGES = {"foes": MAGE | {"policies": {"counterspell": "always"}}}


def having(*traits, **keys):
    return {"traits": traits, **keys}


def casting(spell, **keys):
    return ON | {"spells": [spell], **keys}


def goliath(kind):
    return ON | {"ancestry": f"{kind} goliath", "weapons": ["mace"], "style": "defense"}


def bearing(item, **keys):
    return {"items": [item], "style": "defense", **keys}


PICKS = {
    "empowered spell": (
        "sorcerer 3",
        having("empowered spell", subclass="none"),
        "cast burning hands on orc: 1 6 2; yes: 5 4 1",
        {"orc": 5 + 6 + 4, "hero #sorcery points": 2},
    ),
    "subtle spell": (
        "sorcerer 3",
        having("subtle spell", **MAGES),
        "cast magic missile on orc; yes: 1",
        {"orc": 6, "hero #sorcery points": 2, "orc #level 3 slots": 1},
    ),
    "distant spell": (
        "sorcerer 3",
        having("distant spell", start=200),
        "lengthen fire bolt on orc: 15 7",
        {"orc": 7, "hero #sorcery points": 2},
    ),
    "heightened spell": (
        "sorcerer 10",
        having("heightened spell", spells=["hold monster"]),
        "cast hold monster on orc: 20; yes: 1",
        {"orc paralyzed": True, "hero #sorcery points": 7},
    ),
    "eldritch spear": (
        "warlock 2",
        having("eldritch spear", start=300),
        "cast eldritch blast on orc: 15 7",
        {"orc": 10},
    ),
    "armor of shadows": (
        "warlock 2",
        having("armor of shadows", armor="none"),
        "cast mage armor; @orc; attack hero: 10",
        {"hero": 0, "hero #level 1 slots": 2},
    ),
    "mire the mind": (
        "warlock 5",
        having("mire the mind"),
        "cast slow on orc: 1",
        {"orc slowed": True, "hero #slow": 0},
    ),
    "lifedrinker": ("warlock 12", having("lifedrinker"), "attack orc with dagger: 15 1", {"orc": 1 + 2 + 5}),
    "a domain's spell": (
        "cleric 1",
        {"subclass": "war", "spells": []},
        "cast divine favor; attack orc: 15 1 4",
        {"orc": 1 + 2 + 4},
    ),
    "bear totem": (
        "barbarian 3",
        {"subclass": "totem", **FIERY},
        "use rage; attack orc: 1; @orc; use breath on hero: 6 1 1",
        {"hero": 3},
    ),
    "distracting strike": (
        "fighter 3",
        having("distracting strike", subclass="battle master", style="defense"),
        "attack orc: 15; yes: 1 8",
        {"orc": 1 + 3 + 8, "orc distracted": True},
    ),
    "goading attack": (
        "fighter 3",
        having("goading attack", subclass="battle master", style="defense"),
        "attack orc: 15; yes: 12 1 8",
        {"orc": 1 + 3 + 8, "orc goaded": True},
    ),
    "avatar of battle": ("cleric 17", {"subclass": "war"}, "@orc; attack hero: 19 6", {"hero": 4}),
    "purity of spirit": ("paladin 15", {"foes": brute(type="fiend")}, "@orc; attack hero: 19 2", {"hero": 0}),
    "death strike": (
        "rogue 17",
        {"subclass": "assassin", "foes": brute(hp=900, initiative=-50)},
        "effect surprised on orc; attack orc with shortbow: 15 15 " + "1 " * 21,
        {"orc": 2 * (2 + 5 + 18)},
    ),
}
HIGH_LEVELS = {
    "diamond soul": ("monk 14", {}, "save hero wis 15: 1; yes: 20", {"hero #ki": 13}),
    "empty body": ("monk 18", {}, "use empty body; @orc; attack hero: 19 19 19 6", {"hero": 4, "hero #ki": 14}),
    "stillness of mind": ("monk 7", {"effects": ["frightened"]}, "use stillness of mind", {"hero frightened": False}),
    "opportunist": ("shadow monk 17", FRIEND, "@ally; attack orc: 15 1; yes: 15 1; no", {"orc": 4 + 1 + 5}),
    "whirlwind": (
        "ranger 11",
        having("hunter's whirlwind", foes=[brute(), brute(name="Imp")], weapons=["rapier"]),
        "use whirlwind attack: 15 1 15 1",
        {"orc": 6, "imp": 6},
    ),
    "steel will": (
        "ranger 7",
        having("steel will", **ROARS),
        "@orc; use roar on hero: 1 20",
        {"hero frightened": False},
    ),
    "wolf totem": (
        "barbarian 3",
        having("wolf totem", subclass="totem", **FRIEND),
        "use rage; attack orc: 1; @ally; attack orc: 1 15 1",
        {"orc": 4},
    ),
    "bear attunement": (
        "totem barbarian 14",
        FRIEND,
        "use rage; attack orc: 1; @orc; attack ally: 19 1",
        {"ally": 0},
    ),
    "battle magic": ("valor bard 14", {}, "cast hold person on orc: 20; yes: 15 1", {"orc": 1 + 3}),
    "war god's blessing": ("war cleric 6", FRIEND, "@ally; attack orc: 2; yes: 1", {"orc": 4}),
    "feinting attack": (
        "fighter 3",
        having("feinting attack", subclass="battle master", style="defense"),
        "attack orc; yes: 1 15 1 8",
        {"orc": 1 + 3 + 8},
    ),
    "eldritch strike": (
        "eldritch knight fighter 10",
        {"style": "defense"},
        "attack orc: 15 1; surge; cast burning hands on orc: 2 2 2 20 1",
        {"orc": 6 + 6},
    ),
    "abjure enemy": ("vengeance paladin 3", {}, "use abjure enemy on orc: 1", {"orc abjured": True}),
    "soul of vengeance": (
        "vengeance paladin 15",
        {"style": "defense", "policies": {"divine-smite": "never"}},
        "use vow of enmity on orc; @orc; attack hero: 1; yes: 1 15 1 1",
        {"orc": 1 + 5 + 1},
    ),
    "stalker's flurry": ("ranger 11", having("stalker's flurry", weapons=["rapier"]), "attack orc: 1 15 1", {"orc": 6}),
    "shadowy dodge": ("gloom stalker ranger 15", {}, "@orc; attack hero; yes: 19 1", {"hero": 0}),
    "unearthly recovery": (
        "divine soul sorcerer 18",
        {"hp": 100},
        "damage 60 hero; use unearthly recovery",
        {"hero": 10},
    ),
    "song of victory": ("bladesinger wizard 14", {}, "use bladesong; attack orc: 15 1", {"orc": 1 + 3 + 5}),
    "armor of hexes": (
        "hexblade warlock 10",
        {},
        "use hexblade's curse on orc; @orc; attack hero: 19; yes: 50",
        {"hero": 0},
    ),
}
ITEMS = {
    "a scroll's DC": (
        "wizard 1",
        bearing("scroll of fireball"),
        "cast fireball on orc: 1 1 1 1 1 1 1 1 14",
        {"orc": 8, "hero #scroll of fireball": 0, "hero #level 1 slots": 2},
    ),
    "a scroll's attack": (
        "fighter 1",
        bearing("spell scroll (guiding bolt)"),
        "cast guiding bolt on orc: 10 1 1 1 1",
        {"orc": 4},
    ),
    "greater healing": (
        "fighter 5",
        bearing("potion of greater healing"),
        "damage 20 hero; use potion of greater healing on hero: 1 1 1 1",
        {"hero": 12},
    ),
    "hill giant strength": (
        "fighter 1",
        bearing("potion of hill giant strength"),
        "use potion of hill giant strength; @hero; attack orc: 8 1",
        {"orc": 1 + 5},
    ),
    "fire resistance": (
        "fighter 1",
        bearing("potion of fire resistance", **FIERY),
        "use potion of fire resistance; @orc; use breath on hero: 6 1",
        {"hero": 3},
    ),
    "war mage": ("wizard 1", bearing("wand of the war mage +1"), "cast fire bolt on orc: 9 5", {"orc": 5}),
    "bracers of archery": (
        "ranger 1",
        bearing("bracers of archery", start=30),
        "attack orc with longbow: 15 1",
        {"orc": 6},
    ),
    "ring of evasion": (
        "fighter 1",
        bearing("ring of evasion", **FIERY),
        "@orc; use breath on hero: 6 1; yes",
        {"hero": 3},
    ),
    "brooch of shielding": (
        "fighter 1",
        bearing("brooch of shielding", foes=MAGE),
        "@orc; cast magic missile on hero: 4",
        {"hero": 0},
    ),
    "invulnerability": ("fighter 1", bearing("armor of invulnerability"), "@orc; attack hero: 19 6", {"hero": 4}),
}
REVISED = {
    "fire's burn": ("fighter 1", goliath("fire"), "attack orc: 15; yes: 1 10", {"orc": 14, "hero #giant ancestry": 1}),
    "frost's chill": ("fighter 1", goliath("frost"), "attack orc: 15; yes: 1 6", {"orc": 10, "orc chilled": True}),
    "hill's tumble": ("fighter 1", goliath("hill"), "attack orc: 15 1; yes", {"orc prone": True}),
    "stone's endurance": ("fighter 1", goliath("stone"), "@orc; attack hero: 19 6; yes: 3", {"hero": 8 - 3 - 2}),
    "storm's thunder": ("fighter 1", goliath("storm"), "@orc; attack hero: 19 6; yes: 7", {"orc": 7}),
    "adrenaline rush": ("fighter 5", ON | {"ancestry": "orc"}, "use adrenaline rush", {"hero temporary": 3}),
    "divine spark": ("cleric 7", ON, "use divine spark on orc: 1 3 4", {"orc": 3 + 4 + 4}),
    "tactical mind": ("fighter 2", ON, "check hero str 30: 1; yes: 1", {"hero #second wind": 2}),
    "a blow turned back": (
        "monk 3",
        ON,
        "@orc; attack hero: 19 1; yes: 1; yes: 1 2 3",
        {"hero": 0, "orc": 2 + 3 + 3, "hero #ki": 2},
    ),
    "a slot for inspiration": (
        "bard 5",
        ON | {"tallies": {"bardic inspiration": 1}, "allies": [ally()], "policies": {"slot-for-inspiration": "always"}},
        "use bardic inspiration on ally; @hero",
        {"hero #bardic inspiration": 1, "hero #level 1 slots": 3},
    ),
    "irresistible offense": (
        "fighter 1",
        goliath("cloud") | {"feats": ["boon of irresistible offense"], "foes": brute(resist=["bludgeoning"])},
        "attack orc: 20 1 1",
        {"orc": 2 + 3 + 16},
    ),
    "spell recall": (
        "cleric 1",
        ON | {"feats": ["boon of spell recall"]},
        "cast guiding bolt on orc: 2 25; @hero; cast guiding bolt on orc: 2 26",
        {"hero #level 1 slots": 1},
    ),
    "arcane apotheosis": (
        "sorcerer 20",
        ON,
        "use innate sorcery; @hero; quicken fire bolt on orc: 1 1",
        {"hero #sorcery points": 20},
    ),
    "dragon companion": ("sorcerer 18", ON, "cast summon dragon", {"draconic spirit": 0, "hero #level 5 slots": 3}),
    "command": (
        "cleric 1",
        casting("command", foes=brute(type="undead")),
        "cast command on orc: 1; halt",
        {"orc told to halt": True},
    ),
    "goodberry": (
        "druid 1",
        casting("goodberry"),
        "damage 2 hero; cast goodberry; use berry on hero",
        {"hero": 1},
    ),
    "guidance": (
        "cleric 1",
        casting("guidance"),
        "cast guidance on hero; check hero str 30: 1 1",
        {"hero guidance": True},
    ),
    "shocking grasp": (
        "wizard 1",
        casting("shocking grasp", foes=brute(policies={"opportunity": "always"})),
        "cast shocking grasp on orc: 15 1; move away 30",
        {"hero": 0},
    ),
    "slow": (
        "wizard 5",
        casting("slow", foes=MAGE | {"spells": ["magic missile"]}),
        "cast slow on orc: 1; @orc; cast magic missile on hero: 25",
        {"hero": 0, "orc #level 1 slots": 0},
    ),
    "polymorph": (
        "wizard 7",
        casting("polymorph", foes=brute(traits=["note shapechanger"])),
        "cast polymorph on orc: 1; rat",
        {"orc temporary": 1},
    ),
    "giant insect": ("druid 7", casting("giant insect"), "cast giant insect", {"conjured wasp": 0}),
    "conjure celestial": (
        "cleric 13",
        casting("conjure celestial"),
        "cast conjure celestial on orc: 1" + " 1" * 6,
        {"orc": 6},
    ),
    "prismatic spray": (
        "wizard 13",
        casting("prismatic spray", subclass="none"),
        "cast prismatic spray on orc: 1 1" + " 1" * 12,
        {"orc": 12},
    ),
}
RARER = {
    "empowered healing": (
        "divine soul sorcerer 6",
        {"spells": ["cure wounds"], "hp": 50, "current_hp": 10},
        "cast cure wounds on hero: 1; yes: 8",
        {"hero": 40 - 8 - 4, "hero #sorcery points": 5},
    ),
    "spell thief": ("arcane trickster rogue 17", MAGES, "@orc; cast magic missile on hero; yes: 1", {"hero": 0}),
    "witch sight": (
        "warlock 15",
        having("witch sight", foes=brute(effects=["invisible"])),
        "attack orc: 2",
        {"orc": 0},
    ),
    "stonecunning": ("fighter 1", ON | {"ancestry": "dwarf"}, "use stonecunning", {"hero #stonecunning": 2 - 1}),
    "faithful steed": ("paladin 5", ON, "cast find steed: 1", {"otherworldly": 0, "hero #level 2 slots": 2}),
    "wild companion": ("druid 2", ON, "use wild companion: 1", {"owl": 0, "hero #wild shape": 1}),
    "use magic device": (
        "rogue 13",
        ON | {"items": ["wand of paralysis", "ring of protection", "cloak of protection", "luckstone"]},
        "use wand of paralysis on orc: 20 6",
        {"hero #wand of paralysis": 7},
    ),
    "eldritch smite": (
        "warlock 5",
        ON | having("eldritch smite", "pact of the blade", weapons=["club"]),
        "attack orc: 8; yes: 1 8 8 8 8",
        {"orc": 1 + 4 + 32, "orc prone": True},
    ),
    "primal strike": (
        "druid 7",
        ON | having("druid's primal strike"),
        "attack orc: 19 1 8",
        {"orc": 1 + 2 + 8},
    ),
}
CASES = PICKS | RARER | HIGH_LEVELS | ITEMS | REVISED


@pytest.mark.parametrize(("creature", "keys", "script", "expected"), CASES.values(), ids=CASES)
def test_it_does_what_its_rule_says(creature, keys, script, expected):
    game = play(creature, keys, script)
    assert {name: outcome(game, name) for name in expected} == expected


def test_objects_are_animated_by_the_casters_modifier():
    game = play("wizard 9", casting("animate objects"), "cast animate objects; large")
    assert [each.max_hp for each in game.fight.creatures[2:]] == [20, 20]


def test_a_maneuver_is_logged_by_its_name_alone():
    game = playing("battle master fighter 3")
    game.do("attack orc", 15)
    assert "maneuvering" not in str(game.do("yes", 1, 1, 1))


def test_a_forecast_names_a_spell_that_is_still_played_as_in_2014():
    party = {"creature": "druid 17", "spells": ["shapechange"]}
    assert encounter(party=party, on=ON["on"]).ignored() == ["Druid: part of shapechange: its 2024 changes"]


def test_the_action_of_a_surge_casts_no_spell_under_the_2024_rules():
    game = play("eldritch knight fighter 3", ON | {"start": 30}, "cast fire bolt on orc: 2; surge")
    assert "casts no spell" in game.refusal("cast fire bolt on orc")
    game = play("eldritch knight fighter 3", ON | {"start": 30}, "surge; cast fire bolt on orc: 2")
    assert "casts no spell" in game.refusal("cast fire bolt on orc")


def test_a_sorcerer_has_only_the_metamagic_that_it_picked():
    game = playing("sorcerer 3", traits=["subtle spell"], lacks=["quickened spell"])
    assert "does not know" in game.refusal("quicken fire bolt on orc")


def test_a_champions_19_does_not_pass_a_sanctuary():
    game = playing("fighter 3", brute(traits=["monk's tranquility"]))
    game.do("attack orc", 1, 19)
    assert outcome(game, "orc") == 0


def test_two_that_vex_one_foe_each_have_their_advantage():
    rogue = {"creature": "rogue 1", "name": "Ally", "ancestry": "elf", "initiative": -50}
    keys = ON | {"allies": [rogue], "weapons": ["rapier"], "initiative": 50}
    script = "attack orc: 19 1; @ally; attack orc: 19 1 1; @hero; attack orc: 2 2; @ally; attack orc: 2 2"
    assert not play("fighter 1", keys, script)["orc"].effects


def test_higher_ground_names_the_switch_that_plays_it():
    assert "dnd5e.bg3.high-ground" in str(playing("fighter 1").do("effect higher ground on hero"))


def test_an_abjured_foe_that_saves_is_slowed_for_a_minute():
    game = playing("vengeance paladin 3")
    game.do("use abjure enemy on orc", 20)
    assert game["orc"].effect("half speed").left == 10
