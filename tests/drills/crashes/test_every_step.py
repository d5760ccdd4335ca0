"""Two games, with a death at every step. `Mortal.sync` holds each to the undisturbed run."""

import re

from moderator.hosting import hosts
from moderator.hosting.clock.deadlines import GRACE
from scrapers.forum import Account
from tests.drills.crashes.mortal import INBOX_QUOTA, Mortal
from tests.rehearsal import NAMES, text_of
from tests.town import Town

HOST = "Hilda"


class MortalTown(Mortal, Town):
    pass


async def open_with(game, names):
    with game.desk() as desk:
        hosts.enrol(desk, Account(HOST, HOST))
    await game.sync()
    for name in names:
        game.post(name, "/in")
    await game.sync()


async def as_host(game, command):
    game.pm(HOST, command)
    await game.sync()
    return game.inbox(HOST)[-1]


async def test_a_night_with_maps_letters_a_full_inbox_and_long_posts(home, tmp_path):
    game, names = Mortal(home, tmp_path / "remains"), NAMES[:10]
    await open_with(game, names)
    await game.ask("start")
    chief, wulfgar = game.player("Chief"), game.player("Wulfgar")
    game.post("Ann", f"[b]Vote: Bob / {game.events()[0]}[/b]")
    game.pm(wulfgar, f"Throw hammer {chief}")
    game.pm(wulfgar, "letter to Chief: Beware the dragon.")
    for name in [name for name in names if name != wulfgar][: INBOX_QUOTA - 1]:
        game.pm(name, "idle")
    assert (await game.board.read_inbox()).held
    await game.sync()
    await as_host(game, "letters approve 1\neditorial " + "Be kind. " * 100)
    await game.ask("close", 1)

    assert game.turn == 2
    assert game.inbox("mod") == []
    assert sum("Beware the dragon." in text for text in game.inbox(chief)) == 1
    posts = game.bot_posts()
    assert sum(len(post.images) for post in posts) == 2
    assert re.search(r"-(\d)of\1$", text_of(posts[-1]))
    assert all(game.steps[f"after {call}"] for call in ("commit", "post", "send", "make_room"))
    print(game.steps.total(), "steps,", game.restarts, "restarts")


async def test_mafia_to_its_end_with_counts_team_chat_approval_and_an_undo(home, tmp_path):
    roles = ["Goon", "Goon", "Cop", "Townie", "Townie", "Townie"]
    game = MortalTown(home, tmp_path / "remains", rules="mafia", settings={"roles": roles})
    await open_with(game, NAMES[:6])
    await as_host(game, "start")
    goons = [p["name"] for p in game.status()["players"] if p["role"] == "Goon"]
    cop = game.player("Cop")
    first, second, third = game.others(*goons, cop)

    vote = game.vote(second, goons[0])
    game.pm(goons[0], "team: follow me")
    await game.sync()
    game.edit(goons[0], vote, f"[b]Vote: {first}[/b]")
    await game.sync()
    game.vote(first, goons[1], second, third)
    await game.sync()
    assert game.dead() == [first]

    assert "Reply yes" in await as_host(game, "undo")
    await as_host(game, "yes")
    assert game.dead() == []
    await as_host(game, "close --yes\nset approval 2h")

    game.pm(goons[0], f"kill {cop}")
    game.pm(cop, f"investigate {second}")
    game.clock.now = game.deadline + GRACE
    await game.sync()
    assert game.dead() == [first]
    await as_host(game, "approve")

    assert (game.status()["stage"], sorted(game.dead())) == ("over", sorted([first, cop]))
    assert sum("follow me" in text for text in game.inbox(goons[1])) == 1
    opening, *later = game.bot_posts()
    assert opening.edited
    assert any(post.edited and text_of(post).startswith("Vote count") for post in later)
    print(game.steps.total(), "steps,", game.restarts, "restarts")
