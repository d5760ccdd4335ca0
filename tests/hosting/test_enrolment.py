import pytest

from moderator.hosting.errors import Declined
from moderator.hosting.members import Sighting
from moderator.hosting.seats import enrolment, signups
from scrapers.forum import Account
from tests.rehearsal import Rehearsal, text_of


def test_a_spreadsheet_goes_in_and_comes_out_again(mod, tmp_path):
    sheet, exported = tmp_path / "sheet.csv", tmp_path / "exported.csv"
    sheet.write_text("№;Ник;Запас\n1;@Аня;\n2;007;\n3;=1+1;\n4;Zed;да\n5;Аня;\n", "cp1251")
    for game in ("first", "second"):
        mod("game", "new", game, "--rules", "mafia")
    assert "On the list already: Аня" in mod("seat", "import", "first", sheet)
    mod("seat", "export", "first", "--out", exported)
    assert exported.read_text("utf-8").startswith("\ufeffname,status")
    mod("seat", "import", "second", exported)
    assert [(row["name"], row["status"]) for row in mod("seat", "list", "second", "--json")] == [
        *((name, "signed up") for name in ("Аня", "007", "=1+1")),
        ("Zed", "reserve"),
    ]
    assert mod("seat", "add", "second", "Zed").startswith("Seated: Zed.")
    sheet.write_text("name,reserve\nBob,\nCy,perhaps\n")
    assert "sheet.csv, line 3: 'perhaps'" in mod("seat", "import", "first", sheet, status=2)
    assert "did you mean 'Zed'" in mod("seat", "drop", "first", "Zedd", status=1)


async def test_a_hosts_roster_is_dealt_in_its_order_and_the_thread_knows_who_made_it(home):
    game = Rehearsal(home, rules="mafia", seats={"cap": 5})
    await game.command("host add", member="Hilda")
    game.pm("Hilda", "import\n1. Gus\n2. Fay\n3. Eve\n4. Dee\n5. Cy\n6. Bob")
    game.pm("Hilda", "add Zed as a reserve")
    game.pm("Hilda", "drop Eve --yes")
    game.post("Gus", "/in")
    await game.sync()
    assert "Seated from the reserves: Bob" in game.inbox("Hilda")[-1]
    assert "taken you off the list" in game.inbox("Eve")[-1]
    listing = text_of(game.bot_posts()[1])
    assert "Reserves: Zed\n" in listing
    assert "The host has added Fay, Dee, Cy, and Bob." in listing
    with game.desk() as desk:
        proven = [p.name for p in desk.game.players if signups.follows_commitment(desk, p)]
    assert proven == ["Gus"]

    assert (await game.ask("start")).status == "done"
    dealt = game.archive()["game"]["players"]
    listed = ["Fay", "Dee", "Cy", "Bob"]
    assert sorted(player["name"] for player in dealt) == ["Bob", "Cy", "Dee", "Fay", "Gus"]
    assert [p["name"] for p in dealt if p["signup"].startswith("host@")] == listed


def test_one_bad_name_adds_nobody_and_each_is_named(home):
    game = Rehearsal(home)
    with game.desk() as desk:
        desk.game.station.account_id = "1"
        desk.directory |= {
            "Ann": Sighting(Account("2", "Ann")),
            "Bbo": Sighting(),
            "mod": Sighting(Account("1", "mod")),
        }
        with pytest.raises(Declined) as refusal:
            enrolment.import_(desk, "list", b"Ann\nBbo\nmod")
        assert desk.game.players == []
    assert str(refusal.value).splitlines()[1:] == [
        "line 2: the forum has no member called 'Bbo'",
        "line 3: mod is the bot's own account",
    ]
