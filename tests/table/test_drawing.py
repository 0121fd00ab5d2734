from support import board, hero, orc


def test_kinds_that_begin_alike_keep_their_numbers_on_the_map():
    foes = [
        orc(name=name, at=f"{column}1")
        for name, column in zip(("Ogre 1", "Ogre 2", "Orc 1", "Orc 2", "Oracle"), "bcdef", strict=True)
    ]
    game = board(["......"], hero(at="a1"), foes)
    assert game.do("map").text.splitlines()[1].split() == ["1", "HE", "o1", "o2", "r1", "r2", "or"]
