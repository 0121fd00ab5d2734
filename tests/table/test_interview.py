import pytest

from rulewright import InputError
from rulewright.files.characters import read_character, write_character
from rulewright.table.interview import KeptInterview


def interview(path, *lines):
    said, left = [], list(lines)
    return KeptInterview(path / "answers", None, lambda prompt: left.pop(0) if left else None, said.append), said


def build(ask):
    scores = ask.roll("scores", 6, 20)
    role = ask.choose("Which class?", ["fighter", "thief"], 0, {"paladin": "it needs CHA 17"})
    return scores, role, ask.choose("Which weapon?", ["axe", "bow"])


def test_an_illegal_choice_is_refused_with_its_reason(tmp_path):
    ask, said = interview(tmp_path, "paladin", "thi", "")
    assert build(ask)[1:] == ("thief", "axe")
    assert said == ["Not paladin: it needs CHA 17"]


def test_the_answers_and_dice_so_far_are_kept(tmp_path):
    ask, _ = interview(tmp_path, "2")
    scores = ask.roll("scores", 6, 20)
    ask.choose("Which class?", ["fighter", "thief"])
    with pytest.raises(InputError, match="go on from there"):
        ask.choose("Which weapon?", ["axe", "bow"])
    assert build(interview(tmp_path, "bow")[0]) == (scores, "thief", "bow")


def test_writing_a_character_again_keeps_the_players_comments(tmp_path):
    path = tmp_path / "ann.toml"
    path.write_text('rules = "heroic2e"\n# owes Bo 5 gp\nclass = "thief"\nlevel = 2\n')
    write_character(path, "heroic2e", {"class": "thief", "level": 3, "abilities": {"dex": 16}})
    assert "# owes Bo 5 gp" in path.read_text()
    assert read_character(path) == ("heroic2e", {"class": "thief", "level": 3, "abilities": {"dex": 16}})
