import hashlib
from datetime import timedelta

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.alerting import concerns
from moderator.hosting.errors import Declined
from moderator.hosting.seats import signups
from scrapers.errors import Refused
from state.tables import Message
from tests.daemon.faults import Faulty
from tests.rehearsal import NAMES, START, Rehearsal, text_of
from tests.town import EIGHT


@pytest.fixture
async def opened(home):
    rehearsal = Rehearsal(home)
    await rehearsal.sync()
    return rehearsal


def entrants(game):
    return [player["name"] for player in game.status()["players"]]


async def test_the_sign_up_post_commits_to_the_key_without_showing_it(opened):
    (post,) = opened.bot_posts()
    assert hashlib.sha256(b"test key").hexdigest() in post.body
    assert "test key" not in post.body


async def test_in_and_out_keep_one_list_current(opened):
    for name, text in [("Ann", "/in"), ("Bob", "[b]/in[/b]"), ("Ann", "/in"), ("Cyril", "/in")]:
        opened.post(name, text)
    await opened.sync()
    opened.post("Bob", "/out")
    opened.post("Gus", "[quote=Ann]/in[/quote] Good luck!")
    await opened.sync()
    assert entrants(opened) == ["Ann", "Cyril"]
    _, listing = opened.bot_posts()
    assert "2 of 19" in text_of(listing)
    assert "Bob" not in text_of(listing)


async def test_beyond_the_cap_entrants_wait_in_line_for_a_seat(home):
    game = Rehearsal(home, seats={"cap": 10})
    await game.command("host add", member="Hilda")
    game.post("Hilda", "/in")
    game.post("Sam", "/in as a backup")
    for name in [*NAMES[:10], "Xena", "Yan", "Zed"]:
        game.post(name, "/in")
    await game.sync()
    assert entrants(game) == NAMES[:10]
    assert "you have not been signed up" in game.inbox("Hilda")[-1]
    assert "number 2 in line" in game.inbox("Yan")[0]

    game.pm("Xena", "/out")
    game.post("Bob", "/out")
    await game.sync()
    assert entrants(game) == ["Ann", *NAMES[2:10], "Yan"]
    assert "it is yours" in game.inbox("Yan")[-1]
    assert "10 of 10" in text_of(game.bot_posts()[1])
    assert "Reserves: Sam, Zed" in text_of(game.bot_posts()[1])

    await game.command("game set", key="cap", value="12")
    assert entrants(game)[-2:] == ["Yan", "Zed"]
    assert game.inbox("Sam") == []
    with pytest.raises(Declined, match="first free 1"):
        await game.command("game set", key="cap", value="10")
    with pytest.raises(BadSetting, match="these rules seat 10 to 19"):
        Rehearsal(home, "other", seats={"cap": 9})


async def test_the_deal_waits_for_inboxes_and_names_each_that_is_shut(opened):
    for name in NAMES[:10]:
        opened.post(name, "/in")
    opened.board.close_inbox("Ann")
    opened.board.close_inbox("Gus")
    _, *unreached, advice = (await opened.ask("start")).error.splitlines()
    assert [line.partition(":")[0] for line in unreached] == ["Ann", "Gus"]
    assert all("private messages" in line for line in unreached)
    assert "--anyway" in advice
    assert opened.status()["stage"] == "signups"


async def test_too_few_cannot_start(opened):
    for name in NAMES[:9]:
        opened.post(name, "/in")
    errand = await opened.ask("start")
    assert "at least 10 players, and 9 have signed up" in errand.error
    assert opened.status()["stage"] == "signups"


async def test_the_start_reads_the_last_sign_ups_first(opened):
    for name in NAMES[:10]:
        opened.post(name, "/in")
    assert (await opened.ask("start")).status == "done"
    assert entrants(opened) == NAMES[:10]


async def test_each_player_is_sent_their_own_role(game):
    for player in game.status()["players"]:
        (card,) = game.inbox(player["name"])
        assert player["role"] in card


async def test_during_the_game_out_asks_the_hosts_for_a_substitute(town):
    def urgent():
        with town.desk() as desk:
            return [concern.text for concern in concerns.current(desk) if concern.urgent]

    town.post("Yan", "/in")
    town.post("Zed", "/in as reserve")
    town.post("Cyril", "/in as reserve")
    town.post("Ann", "/out")
    town.pm("Bob", "Sorry, please replace me")
    town.pm("Fay", "team: replace me if I am slow")
    await town.sync()
    assert entrants(town) == EIGHT
    assert "sign-ups are closed" in town.told("Yan")
    assert "You are a reserve" in town.told("Zed")
    assert "cannot be a reserve too" in town.told("Cyril")
    assert "the seat is yours" in town.told("Ann")
    assert urgent() == [
        f"{name} asks to be replaced. Reserves: Zed. Send: replace {name} with NAME"
        for name in ("Ann", "Bob")
    ]
    assert not any("Bob" in text_of(post) for post in town.bot_posts()[3:])

    town.pm("Ann", "/in")
    await town.sync()
    await town.command("seat replace", player="Bob")
    assert urgent() == []
    assert entrants(town) == ["Ann", "Zed", *EIGHT[2:]]


async def test_a_name_full_of_markup_stays_text(opened):
    name = '<b>x</b>[url=a]{{ 7*7 }}<img src="map-0.png">'
    opened.post(name, "/in")
    await opened.sync()
    assert name in text_of(opened.bot_posts()[-1])


async def test_two_games_cannot_share_a_thread(home, opened):
    with pytest.raises(Declined, match="hall is being played in that thread"):
        signups.open_game(
            home, "two", rules="mythrill", station=opened.station, thread="1", now=opened.clock()
        )


async def test_the_deal_depends_on_the_roster_as_well_as_the_key(home, game):
    other = await Rehearsal(home, "other").start([*NAMES[:-1], "Zed"])
    deals = [[player["role"] for player in each.status()["players"]] for each in (game, other)]
    assert sorted(deals[0]) == sorted(deals[1])
    assert deals[0] != deals[1]


async def test_a_deal_needs_one_sign_up_that_the_key_could_not_foresee(home):
    game = Rehearsal(home)
    for name in NAMES[:10]:
        game.post(name, "/in")
    await game.sync()
    assert "post /in again" in (await game.ask("start")).error
    game.post("Bob", "/in")
    assert (await game.ask("start")).status == "done"
    assert entrants(game)[-1] == "Bob"


@pytest.mark.parametrize(("closed", "turn"), [({"Ann"}, 2), ({"Ann", "Bob"}, 1)])
async def test_the_first_night_waits_for_the_roles_but_not_for_one_inbox(opened, closed, turn):
    opened.forum = Faulty(opened.board)
    opened.forum.fail(
        "send", Refused("no"), times=2 * len(closed), when=lambda to, *_: to.name in closed
    )
    await opened.start(NAMES[:10])
    await opened.reach_deadline()
    assert opened.turn == turn
    for _ in range(2):
        opened.clock.advance(minutes=5)
        await opened.sync()
    assert opened.turn == turn
    assert opened.deadline - opened.clock() > timedelta(hours=47)


def test_the_sign_up_post_warns_where_a_bare_in_is_too_short(home):
    for least in (3, 5):
        place = {"station": "board", "thread": str(least), "now": START}
        signups.open_game(home, f"g{least}", rules="mafia", least_characters=least, **place)
    with home.store.transaction() as session:
        enough, too_short = (session.get_one(Message, number).body for number in (1, 2))
    assert "shorter than" not in enough
    assert "shorter than 5 characters" in too_short
