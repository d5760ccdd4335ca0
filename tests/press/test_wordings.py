import pytest
from babel import Locale

from moderator.press.wordings import BadFile, Voice, read


@pytest.fixture
def entries(tmp_path):
    path = tmp_path / "weather.toml"
    path.write_text('calm = "Calm."\n\n[storm]\nrain = ["a", "b", "c", "d"]\nhail = "{size}"\n')
    return read(path)


def voice(entries, game="g", turn=1):
    return Voice(entries, Locale("en"), game, turn)


def test_a_message_uses_every_wording_before_it_repeats_one(entries):
    say = voice(entries).say

    assert sorted(say("storm.rain") for _ in range(4)) == ["a", "b", "c", "d"]


def test_turns_use_every_wording_before_they_repeat_one(entries):
    said = [voice(entries, turn=turn).say("storm.rain") for turn in range(3, 7)]

    assert sorted(said) == ["a", "b", "c", "d"]


def test_the_same_game_and_turn_say_the_same_and_other_games_differ(entries):
    said = [voice(entries, game=f"game {n}").say("storm.rain") for n in range(20)]

    assert said == [voice(entries, game=f"game {n}").say("storm.rain") for n in range(20)]
    assert len(set(said)) > 1


def test_the_first_key_that_has_a_wording_is_said(entries):
    assert voice(entries).say("storm.snow", "calm", "storm.rain") == "Calm."


def test_an_unfilled_blank_is_traced_to_its_line(entries):
    with pytest.raises(BadFile, match=r"weather.toml, line 5: storm.hail: nothing fills \{size\}"):
        voice(entries).say("storm.hail")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'a = "x"\nb = oops\n', "line 2: Invalid value"),
        (b'a = "x"\nb = 3\n', "line 2: b: give a text in quotes"),
        (b"[t]\nb = []\n", "line 2: t.b: give a text in quotes"),
        ('\n\na = "ночь"'.encode("cp1251"), "line 3: this is not UTF-8"),
    ],
)
def test_a_wrong_file_is_reported_by_line(tmp_path, content, complaint):
    path = tmp_path / "wrong.toml"
    path.write_bytes(content)

    with pytest.raises(BadFile, match=complaint):
        read(path)


def test_a_file_saved_by_notepad_is_read(tmp_path):
    path = tmp_path / "notepad.toml"
    path.write_bytes('a = "ночь"\r\n'.encode("utf-8-sig"))

    assert read(path)["a"].wordings == ("ночь",)
