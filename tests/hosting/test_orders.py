from datetime import timedelta

from moderator.hosting.mail import correspondence
from moderator.hosting.play import closing, previews
from scrapers.bbcode import from_bbcode
from tests.rehearsal import NAMES, Rehearsal


async def test_a_receipt_says_how_the_order_was_read(game):
    chief = game.player("Chief")
    game.pm(chief, "axe halc" if chief != "Halcyon" else "axe deed")
    await game.sync()
    assert "Axe" in game.inbox(chief)[-1]
    assert ("Halcyon" if chief != "Halcyon" else "Deedee") in game.inbox(chief)[-1]


async def test_only_the_last_order_is_carried_out(game):
    game.pm(game.player("Wulfgar"), f"Throw hammer {game.player('Brute')}")
    game.pm(game.player("Wulfgar"), f"Hit {game.player('Chief')}")
    await game.close()
    assert (game.hp("Brute"), game.hp("Chief")) == (8, 9 - 2)


async def test_a_refused_order_leaves_the_last_one_standing(game):
    wulfgar, chief = game.player("Wulfgar"), game.player("Chief")
    game.pm(wulfgar, f"Hit {chief}")
    game.pm(wulfgar, f"Battle rage {chief}")  # only from inside the Hall
    await game.close()
    receipt = game.inbox(wulfgar)[2]
    assert "Not accepted" in receipt
    assert "still stand" in receipt
    assert game.hp("Chief") == 9 - 2


async def test_a_reply_that_quotes_the_bot_is_read_without_the_quote(game):
    wulfgar = game.player("Wulfgar")
    game.pm(wulfgar, f"[quote=mod]Throw hammer {game.player('Brute')}[/quote]\nEntry")
    await game.sync()
    assert game.standing(votes=False) == {wulfgar: "Entry"}


async def test_the_dead_and_outsiders_change_nothing(game):
    goblin = game.player("Goblin")
    game.pm(game.player("Wulfgar"), f"Throw hammer {goblin}")
    await game.close()
    game.pm(goblin, f"Dart {game.player('Chief')}")
    game.post(goblin, f"[b]Vote: {game.player('Chief')} / {game.events()[0]}[/b]")
    game.pm("Zed", f"Axe {game.player('Chief')}")
    await game.sync()
    assert game.standing(votes=False) == game.standing(votes=True) == {}
    assert "Not accepted" in game.inbox(goblin)[-2]
    assert "not counted" in game.inbox(goblin)[-1]
    assert "not playing" in game.inbox("Zed")[-1]


async def test_a_late_order_is_answered_and_does_not_slip_into_the_next_night(game):
    wulfgar = game.player("Wulfgar")
    game.clock.now = game.deadline + timedelta(seconds=5)
    game.pm(wulfgar, "Entry")
    this = game.round()
    await this.read()
    game.pm(wulfgar, "Entry")  # the night has been resolved, but its newspaper is not out
    await this.send()
    await game.sync()
    assert game.turn == 2
    assert game.archive()["turns"][1]["orders"] == []
    assert game.standing(votes=False) == {}
    assert sum("a turn that had ended" in text for text in game.inbox(wulfgar)) == 2


async def test_a_full_inbox_hides_no_order(home):
    game = await Rehearsal(home, quota=4).start()
    outside = [p["name"] for p in game.status()["players"] if p["role"] in ("Chief", "Spy")]
    for name in [*NAMES, *outside]:
        game.pm(name, "Entry" if name in outside else "hello?")
    await game.close()
    assert len(game.archive()["turns"][1]["orders"]) == 2
    assert all(len(game.inbox(name)) >= 3 for name in NAMES)


async def test_messages_are_deleted_only_for_room(game):
    game.pm("Ann", "idle")
    await game.sync()
    assert len(game.inbox("mod")) == 1


async def test_a_player_in_two_games_is_asked_which(home, game):
    other = await Rehearsal(home, "other", beside=game, key="another key").start()
    name = other.player("Chief")
    game.pm(name, "Entry")
    await game.sync()
    assert "hall or other" in game.inbox(name)[-1]
    game.pm(name, "Entry", subject="Re: other: your role")
    await game.sync()
    assert (game.standing(votes=False), other.standing(votes=False)) == ({}, {name: "Entry"})


async def test_a_text_that_trips_the_reader_holds_up_nothing(game, monkeypatch, caplog):
    read = correspondence.own_words
    monkeypatch.setattr(correspondence, "own_words", lambda s: 1 / 0 if "!" in s else read(s))
    chief, spy = game.player("Chief"), game.player("Spy")
    game.pm(chief, "Axe!")
    game.pm(spy, "Entry")
    await game.sync()
    assert game.standing(votes=False) == {spy: "Entry"}
    assert "could not read" in game.inbox(chief)[-1]
    assert "Axe" not in caplog.text


async def test_a_preview_is_what_the_close_sends_and_changes_nothing(game):
    game.pm(game.player("Wulfgar"), f"Throw hammer {game.player('Goblin')}")
    await game.sync()
    before = game.status()
    with game.desk() as desk:
        newspaper, *reports = previews.preview(desk).drafts
    assert game.status() == before
    await game.close()
    assert newspaper.heading == "newspaper 1 to the thread"
    assert game.newspapers()[0].body.startswith(newspaper.body.split("<code>")[0])
    assert sum(len(report.to) for report in reports) == 19


async def test_the_editorial_is_printed_once(game):
    with game.desk() as desk:
        closing.set_editorial(desk, from_bbcode("[b]Behave[/b] <yourselves>"))
    await game.close()
    await game.close()
    first, second = game.newspapers()
    assert "<b>Behave</b> &lt;yourselves&gt;" in first.body
    assert "Behave" not in second.body


async def test_a_message_that_names_a_game_in_sign_ups_leaves_another_alone(home, game):
    chief, other = game.player("Chief"), Rehearsal(home, "other", beside=game)
    other.post(chief, "/in")
    game.pm(chief, "Entry")
    await game.sync()
    game.pm(chief, "cancel", subject="other")
    await game.sync()
    assert game.standing(votes=False) == {chief: "Entry"}
    assert "other has not started" in game.inbox(chief)[-1]
