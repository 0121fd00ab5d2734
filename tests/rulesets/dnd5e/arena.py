"""A ready-made character called Hero, on its turn, against an Orc of AC 15 and 200 hit points."""

from support import Game, hero, orc


def brute(**keys):
    return orc(**{"hp": 200, **keys})


def ally(**keys):
    return hero(**{"name": "Ally", **keys})


def playing(creature, foes=None, allies=(), start="engaged", **keys):
    party = [{"creature": creature, "name": "Hero", **keys}, *allies]
    return Game(party=party, foes=brute() if foes is None else foes, start=start).turn_to("hero")


def camping(creature, **keys):
    return Game(party={"creature": creature, "name": "Hero", **keys}, foes=[])


def sheet(creature, **keys):
    return camping(creature, **keys)["hero"].sheet


def rested(game, rest):
    """Wins the fight, and takes that rest."""
    game.table.send("dice auto all")
    for line in ("kill foes", "camp", "policy hero hit-die never", rest):
        game.do(line)
    return game["hero"]


def lost(game, name="orc"):
    return game[name].max_hp - game[name].hp


def next_turn(game, name="hero"):
    game.do("next")
    return game.turn_to(name)


def automatic(game):
    """The log of the turn, as tactics play it."""
    game.table.send("dice auto all")
    return game.do("auto")
