import pytest

from tests.town import Town, town_of

SETTINGS = {"start": "night", "roles": ["Goon", *["Cop"] * 5]}
IN_BOTH = ["Ann", "Cyril", "Deedee", "Evelyn", "Fay"]


@pytest.fixture
async def games(home):
    """Two nights on one account. Only "hall" has Bob, and only "east" has Zed."""
    hall = await town_of(home, SETTINGS["roles"], settings=SETTINGS)
    east = Town(home, "east", rules="mafia", settings=SETTINGS, beside=hall)
    return hall, await east.start([*IN_BOTH, "Zed"])


async def test_a_player_in_two_games_is_asked_only_when_it_could_be_either(games):
    hall, east = games
    cop, *others = (name for name in IN_BOTH if name not in (g.player("Goon") for g in games))

    async def send(text, subject=""):
        hall.pm(cop, text, subject)
        await hall.sync()
        return tuple(game.standing(votes=False).get(cop, "").rpartition(" ")[2] for game in games)

    assert await send("check Zed") == ("", "Zed")
    assert await send("check Bob") == ("Bob", "Zed")
    assert await send(f"check {others[0]}") == ("Bob", "Zed")
    assert "hall or east" in hall.told(cop)
    assert await send("eats") == ("Bob", "Zed")
    assert await send("East.") == ("Bob", others[0])
    assert await send(f"check {others[1]}", "Re: hall: your role") == (others[1], others[0])
    assert await send("[b]East:[/b] check Zed", "Re: hall: your role") == (others[1], "Zed")

    await send(f"check {others[0]}")
    await east.close()
    await east.close()
    assert await send("east") == (others[1], "")
    assert "a turn that had ended" in hall.told(cop)


async def test_nothing_strays_into_the_game_that_its_writer_still_plays(games):
    hall, east = games
    await hall.command("host add", member="Zed")
    gone, dead, target = [n for n in IN_BOTH if n not in (g.player("Goon") for g in games)][:3]
    await hall.command("seat replace", player=gone, newcomer="Yan")
    await east.command("seat remove", player=dead)
    hall.pm(gone, f"check {target}", "Re: hall: your role")
    hall.pm(gone, f"hall: check {target}")
    hall.pm(dead, "why was I told nothing about Zed?")
    before = len(hall.inbox("Zed"))
    for text in ("status", "role", "away until Monday"):
        hall.pm("Zed", text)
    await hall.sync()
    assert east.standing(votes=False) == hall.standing(votes=False) == {}
    assert all("substitute has taken your seat" in text for text in hall.inbox(gone)[-2:])
    assert "hall or east" in hall.told(dead)
    subjects = [one.subject.partition(":")[0] for one in hall.board.inbox_of("Zed")[before:]]
    assert sorted(subjects) == ["east", "east", "east", "hall"]


async def test_a_host_of_two_games_names_one_or_is_asked(games):
    hall, east = games
    for game in games:
        await game.command("host add", member="Hilda")

    async def send(text):
        before = len(hall.inbox("Hilda"))
        hall.pm("Hilda", text)
        await hall.sync()
        return [m.subject.partition(":")[0] for m in hall.board.inbox_of("Hilda")[before:]]

    assert await send("status") == ["hall", "east"]
    assert await send("nickname Zed: Z") == ["east"]
    assert await send("hall: nickname Ann: A") == ["hall"]
    assert await send("mod votes nickname east Ann Annie") == ["east"]
    await send("nickname Fay: F")
    assert "hall or east" in hall.told("Hilda")
    assert await send("hall") == ["hall"]
    for game, expected in ((hall, ["A", "F"]), (east, ["Annie", "Z"])):
        listing = await game.command("votes nicknames")
        assert [row["nickname"] for row in listing.rows] == expected
