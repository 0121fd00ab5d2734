"""What abilities leave in a fight is stored with it."""

import tomllib

from rulewright.abilities.reading.library import Library
from rulewright.engine.chance import SeededChance
from rulewright.files.saved_fight import FightLoader
from rulewright.tactics.automatic import Tactics
from support import ROOT, Game, hero, orc

BOOK = Library.of(tomllib.loads((ROOT / "examples/abilities.toml").read_text("utf-8"))).data
OWN = {"range": 60, "do": ["obey user for 5 rounds", "take the form of wolf", "user: summon 1 wolf", "become cursed"]}


def test_a_stored_fight_comes_back_with_its_forms_summons_zones_and_sides(tmp_path):
    own = {"ability": {"curse": OWN}, "effect": {"cursed": {"gives": "-1 to attack"}}}
    foe = orc(traits=["curse", "wall of flames"], initiative=99, **own)
    game = Game(party=hero(count=2), foes=foe, **BOOK)
    game.table.send("dice auto all")
    game.do("use curse on hero1")
    game.do("force use wall of flames on hero2")
    saved = FightLoader({"rules": "dnd5e", **BOOK}, (), tmp_path).save(game.fight)
    again = FightLoader(saved["scene"], (), tmp_path).load(saved, SeededChance(0, 4), Tactics())

    def state(fight):
        return [(c.key(), c.own_side, c.sheet.name, len(c.hooks.rules), c.sheet.powers == ()) for c in fight.creatures]

    assert state(again) == state(game.fight)
    assert (again.creatures[0].sheet.name, again.creatures[0].side) == ("Wolf", again.creatures[2].side)
    assert again.creatures[1].has("inside flames")
