import pytest

from moderator.cli import common


@pytest.fixture(autouse=True)
def one_clock(town, monkeypatch):
    monkeypatch.setattr(common, "utc_now", town.clock)


async def test_the_host_sees_each_reading_and_overrules_it(town, mod):
    town.vote("Fay", "Ann")
    joke, toss_up = town.vote("Cyr", "Ann"), town.vote("Marl", "Bob")
    await town.sync()
    rows = mod("votes", "list", "--json")
    assert [(r["written"], r["read_as"], r["status"], r["stands"]) for r in rows] == [
        ("Fay", "Fay", "certain", False),
        ("Cyr", "Cyril", "guess", True),
        ("Marl", None, "not counted", False),
    ]
    assert "did you mean 'Cyril'" in mod("votes", "set", toss_up, "Cyr", status=1)
    assert "has the number 999" in mod("votes", "strike", "999", status=1)
    mod("votes", "set", toss_up, "Marlo")
    mod("votes", "strike", "hall", joke)
    await town.sync()
    assert town.votes() == {"Ann": "Fay", "Bob": "Marlo"}
    assert "Marlo (1): Bob (the host’s ruling)" in town.counts()[-1]
    assert "Ann → Cyril (struck by the host)" in town.counts()[-1]
    assert "is a vote for Marlo" in town.told("Bob")
    assert "struck" in mod("votes", "list")
    mod("votes", "set", toss_up, "unvote")
    assert town.votes() == {"Ann": "Fay"}
    await town.close()
    journal = [entry["text"] for entry in town.archive()["turns"][1]["journal"]]
    assert f"votes set {toss_up} Marlo" in journal


async def test_the_hosts_confirmation_ends_the_day_at_the_deciding_post(town, mod):
    town.vote("Cyril", "Bob", "Deedee", "Evelyn", "Fay")
    guess = town.vote("Cyr", "Ann")
    town.vote("Ann", "Bob")
    await town.sync()
    assert "makes a majority" in mod("votes", "confirm", guess)
    await town.sync()
    assert town.dead() == ["Cyril"]
    assert any("not counted" in text for text in town.inbox("Bob"))


async def test_the_host_gives_and_takes_nicknames(town, mod):
    mod("votes", "nickname", "marla", "Marl")
    assert "Bob's own name" in mod("votes", "nickname", "Ann", "bob", status=1)
    assert "means something else" in mod("votes", "nickname", "Ann", "skip", status=1)
    assert "did you mean 'Cyril'" in mod("votes", "nickname", "Cyrl", "Cy", status=1)
    town.vote("Marl", "Ann")
    await town.sync()
    assert "Marla (1): Ann\n" in town.counts()[-1]
    (row,) = mod("votes", "nicknames", "--json")
    assert row == {"player": "Marla", "nickname": "Marl", "source": "host"}
    mod("votes", "forget", "marl")
    assert mod("votes", "nicknames", "--json") == []


async def test_options_change_one_at_a_time_and_a_count_can_be_ordered(town, mod):
    mod("votes", "options", "--deleted-votes", "withdrawn")
    shown = mod("votes", "options", "--count-every", "2h").splitlines()
    assert {"--deleted-votes withdrawn", "--count-every 120m", "--count-gap 10m"} <= set(shown)
    mod("votes", "count")
    await town.sync()
    assert "Nobody is voting." in town.counts()[-1]
