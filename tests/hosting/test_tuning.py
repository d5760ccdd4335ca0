import re

import pytest

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import desk_for
from moderator.hosting.forums import stations
from moderator.hosting.options import Options, dials, tuning
from moderator.press.press import Press
from scrapers.practice import PracticeBoard
from tests.rehearsal import text_of


def test_every_option_is_described_and_takes_its_value_as_shown():
    for key, dial in dials.dials().items():
        assert dial.field.description, key
        assert dials.turned(Options(), {key: dial.shown(Options())}) == Options()


@pytest.mark.parametrize(
    ("key", "text", "shown"),
    [
        ("Turn_Length", "1d", "24h"),
        ("zone", "UTC+3", "UTC+3"),
        ("zone", "msk", "Europe/Moscow"),
        ("count-every-posts", "never", "0"),
        ("count-gap", "off", "0"),
        ("silent-after", "never", "off"),
        ("night-talk", "Yes", "on"),
    ],
)
def test_values(key, text, shown):
    assert dials.named(key).shown(dials.turned(Options(), {key: text})) == shown


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("dedline", "24h", "did you mean 'deadline'"),
        ("deadline", "off", "cannot read 'off'"),
        ("edited-votes", "ignore", "did you mean 'ignored'"),
        ("language", "de", "choose from: en, ru"),
        ("zone", "Berlin", "Europe/Berlin"),
        ("outage", "0", "not a length"),
        ("post-cap", "-3", "not a whole number"),
        ("night-talk", "maybe", "on, off"),
    ],
)
def test_bad_values_name_the_cause(key, text, cause):
    with pytest.raises(BadSetting, match=cause):
        dials.turned(Options(), {key: text})


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_public_option_has_a_sentence_of_its_own(language):
    press = Press(games.load("mafia"), language)
    schedule = {"night-deadline", "scene-deadline", "zone"}
    keys = [key for key in tuning.PUBLIC if key not in schedule]
    optional = {key: "3" if "post" in key else "3h" for key in keys if "off" in default(key)}
    for options in (Options(), dials.turned(Options(), optional | {"night-talk": "on"})):
        said = press.render("desk/options", keys=keys, options=options, turn=0).splitlines()
        assert len(set(said)) == 1 + len(keys)


def default(key):
    return dials.named(key).shown(Options())


async def test_a_host_sets_options_by_message_and_players_hear_what_concerns_them(town):
    await town.command("host add", member="Hilda")
    town.pm("Hilda", "set night deadline to daily 9am\nset post-cap = 30\nset outage: 1h\noptions")
    await town.sync()
    assert "night-deadline: daily 09:00" in town.told("Hilda")
    news = [text for text in map(text_of, town.bot_posts()) if "changed how" in text]
    assert len(news) == 2
    assert "Nights end at 09:00 (UTC), daily.\nDay 1 keeps its deadline" in news[0]
    assert "at most 30 posts" in news[1]

    for mistake, hint in [
        ("set post-cpa 5", "did you mean 'post-cap'"),
        ("set letters auto", "there are no letters"),
        ("set roles Cop", "a setting of the rules"),
    ]:
        town.pm("Hilda", f"set outage 2h\n{mistake}")
        await town.sync()
        assert hint in town.told("Hilda")
    listed = {row["option"]: row["value"] for row in (await town.command("game options")).rows}
    assert (listed["outage"], listed["post-cap"], "letters" in listed) == ("1h", "30", False)


def test_a_new_game_takes_flags_and_the_forums_settings(home, mod, monkeypatch, tmp_path):
    board = PracticeBoard(tmp_path / "board.sqlite")
    monkeypatch.setattr(stations, "connect", lambda *_: PracticeBoard(tmp_path / "board.sqlite"))
    home.folder("practice")
    home.settings_file.write_text(
        '[forums.b]\nengine = "flaskbb"\nurl = "http://127.0.0.1:1/"\nusername = "mod"\n'
        'thread = 1\nzone = "Asia/Tokyo"\nhosts = { Hilda = "Hilda" }\n'
    )
    new = ("game", "new", "hall", "--forum", "b", "--rules", "mafia")
    assert "needs an hour" in mod(*new, "--deadline", "daily", status=2)
    assert "the bot's own account" in mod(*new, "--host", "mod", status=1)
    assert board.posts("1") == []

    mod(*new, "--host", "Igor", "--host", "Hilda", "--night-length", "12h", "--no-flag-posts")
    with desk_for(home, "hall", stations.utc_now()) as desk:
        assert [host.name for host in desk.game.hosts] == ["Hilda", "Igor"]
        assert (desk.options.zone, desk.options.attendance.flag_posts) == ("Asia/Tokyo", False)
    assert "each night lasts 12 hours" in text_of(board.posts("1")[0]).lower()
    assert len(board.inbox_of("Igor")) == 1
    assert "cap is now 7" in mod("game", "set", "cap", "7")
    assert re.search("cap +7", mod("game", "options"))
