"""A running game keeps its rules, until the host changes them."""

import json
import shutil

import pytest

from moderator import games
from moderator.hosting.errors import Declined
from moderator.hosting.record import verifying
from moderator.hosting.rules import house_rules, rule_changes
from tests.rehearsal import Rehearsal, text_of

RULES = """
extends = "mythrill"

[settings]
roster = ["knight", "knave"]
incidents = false
first_execution = 9
last_turn = 9

[team.court]
name = "Court"

[team.rabble]
name = "Rabble"

[role.knight]
name = "Knight"
team = "court"
hp = 9

[role.knave]
name = "Knave"
team = "rabble"
hp = 9

[action."knight.poke"]
name = "Poke"
text = "{amount} damage."
cycle = 8
targets = 1
effects = [{ do = "hit", amount = 1 }]
"""
HARDER = RULES.replace("amount = 1", "amount = 8")


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "rules.toml").write_text(RULES)
    return tmp_path / "own"


@pytest.fixture
async def duel(home, own):
    game = Rehearsal(home, settings=house_rules.choose(str(own)).settings)
    return await game.start(["Ann", "Bob"])


def change(game, own, text):
    (own / "rules.toml").write_text(text)
    with game.desk() as desk:
        rules = house_rules.revised(desk.game.rules, desk.game.rules_settings, str(own)).load()
        planned = rule_changes.plan(desk, rules)
        rule_changes.make(desk, planned)
    return planned


def test_a_game_from_its_folder_to_its_verified_archive(mod, own, tmp_path):
    mod("game", "new", "duel", "--rules", own)
    for name in ("Ann", "Bob"):
        mod("practice", "post", "duel", "--as", name, "/in")
    mod("game", "start")
    shutil.rmtree(own)

    def players():
        return {p["role"]: p for p in mod("game", "status", "--secrets", "--json")["players"]}

    knight, knave = players()["Knight"]["name"], players()["Knave"]["name"]
    mod("practice", "pm", "duel", "--as", knight, f"Poke {knave}")
    mod("night", "close")
    assert players()["Knave"]["hp"] == 8

    mod("rules", "export", "--out", own)
    assert (own / "rules.toml").read_text() == RULES
    assert "these very rules" in mod("rules", "update", "duel", own, status=1)
    (own / "rules.toml").write_text(HARDER.replace("poke", "stab").replace("Poke", "Stab"))
    assert "from night 2 on" in mod("rules", "update", "duel", own, "--note", "Hurry [b]up[/b].")
    mod("practice", "pm", "duel", "--as", knight, f"Stab {knave}")
    mod("night", "close")
    assert not players()["Knave"]["alive"]

    assert "Poke" in mod("night", "explain", "--turn", 1)
    assert "Stab" in mod("night", "explain", "--turn", 2)
    for turn in (1, 2):
        mod("night", "explain", "--turn", turn, "--scenario", tmp_path / "night.toml")
        assert mod("scenario", "run", tmp_path / "night.toml").startswith("ok")
    mod("game", "export", "duel", "--out", tmp_path / "out")
    assert "changed the rules from turn 2 on" in mod("verify", tmp_path / "out" / "archive.json")

    archive = json.loads((tmp_path / "out" / "archive.json").read_text())
    assert ["settings" in turn for turn in archive["turns"]] == [False, False, True]
    assert "rules update" in [entry["text"] for entry in archive["turns"][2]["journal"]]
    del archive["turns"][2]["settings"]
    forged = verifying.parse(json.dumps(archive).encode(), "archive.json")
    assert "turn 2: the seal does not fit the key and the record" in verifying.replay(forged)


async def test_the_thread_hears_what_changed_and_only_its_holder_gets_a_new_card(duel, own):
    knight, knave = duel.player("Knight"), duel.player("Knave")
    duel.pm(knight, f"Poke {knave}")
    await duel.sync()

    change(duel, own, HARDER)
    await duel.sync()

    now, _, before = text_of(duel.bot_posts()[-1]).partition("No longer")
    assert "from night 1 on" in now
    assert ("8 damage" in now, "1 damage" in before) == (True, True)
    assert "Ann" not in now + before
    assert "Bob" not in now + before
    assert "8 damage" in duel.inbox(knight)[-1]
    assert len(duel.inbox(knave)) == 1
    await duel.close()
    assert duel.hp("Knave") == 1


async def test_an_order_that_the_new_rules_forbid_is_voided_and_its_sender_told(duel, own, mod):
    knight, knave = duel.player("Knight"), duel.player("Knave")
    duel.pm(knight, f"Poke {knave}")
    await duel.sync()
    indoors = RULES + 'when = "inside"'
    (own / "rules.toml").write_text(indoors)
    assert "forbid 1 of the orders" in mod("rules", "update", "hall", own, status=1)
    assert f"to {knight}" in mod("rules", "update", "hall", own, "--dry-run")
    assert duel.standing(votes=False)

    change(duel, own, indoors)
    await duel.sync()

    assert duel.standing(votes=False) == {}
    assert "this is void" in duel.inbox(knight)[-1]


async def test_rules_that_the_game_cannot_go_on_under_are_declined(duel, own):
    await duel.close()
    for old, new, said in [
        ("knave", "jack", "still needs what the new rules lack: the role 'knave'"),
        ('"knave"]', '"knave", "knave"]', "would have dealt another"),
        ("last_turn = 9", "last_turn = 1", "would have ended before night 2"),
    ]:
        with pytest.raises(Declined, match=said):
            change(duel, own, RULES.replace(old, new))
    with duel.desk() as desk:
        assert desk.game.rules_settings["rules_files"] == {"rules.toml": RULES}


async def test_a_change_during_sign_ups_is_simply_what_is_dealt(home, own):
    game = Rehearsal(home, settings=house_rules.choose(str(own)).settings)
    change(game, own, RULES.replace("hp = 9", "hp = 4"))
    await game.start(["Ann", "Bob"])

    assert game.hp("Knight") == 4
    assert any("Your sign-ups stand" in text_of(post) for post in game.bot_posts())
    assert "settings" not in game.archive()["turns"][0]


def test_only_those_of_a_folders_settings_that_changed_are_taken_again(own):
    settings = house_rules.choose(str(own)).settings | {"last_turn": 5, "ties": "no_execution"}
    text = RULES.replace("incidents = false\n", "").replace("execution = 9", "execution = 3")
    (own / "rules.toml").write_text(text)

    new = house_rules.revised("mythrill", games.load("mythrill", settings).settings, str(own))

    chosen = new.load().settings
    assert (chosen["last_turn"], chosen["ties"]) == (5, "no_execution")
    assert (chosen["incidents"], chosen["first_execution"]) == (True, 3)


SALOON = """
extends = "mafia"

[settings]
open_setup = false
roles = ["Day Shooter", "Witch", "Goon", "Townie", "Townie"]

[role.witch]
name = "Witch"
text = "You have a hat."
"""


@pytest.fixture
async def saloon(home, own):
    (own / "rules.toml").write_text(SALOON)
    game = Rehearsal(home, rules="mafia", settings=house_rules.choose(str(own)).settings)
    return await game.start(["Ann", "Bob", "Cyril", "Deedee", "Evelyn"])


async def test_a_change_to_a_closed_setup_names_no_role_in_the_thread(saloon, own):
    text = SALOON.replace("a hat", "a cat").replace("[settings]", '[settings]\nflips = "side"')
    planned = change(saloon, own, text)
    await saloon.sync()

    post = text_of(saloon.bot_posts()[-1])
    assert "reveals the player's side, but not their role" in post
    assert ("Witch" in post, "cat" in post) == (False, False)
    assert len(planned.messages) == 1
    assert "You have a cat." in saloon.inbox(saloon.player("Witch"))[-1]


async def test_a_shot_that_has_been_announced_cannot_be_undone_by_new_rules(saloon, own):
    saloon.post(saloon.player("Day Shooter"), f"[b]Shoot {saloon.player('Witch')}[/b]")
    await saloon.sync()
    with pytest.raises(Declined, match="alter what has happened already in day 1"):
        change(saloon, own, SALOON + 'has = ["Bulletproof"]')
    with pytest.raises(Declined, match="would have dealt another"):
        change(saloon, own, SALOON.replace("[settings]", '[settings]\nstart = "night"'))


async def test_votes_cast_under_plurality_do_not_become_a_majority(saloon, own):
    change(saloon, own, SALOON.replace("[settings]", '[settings]\nvoting = "plurality"'))
    for name in ("Ann", "Bob", "Cyril"):
        saloon.post(name, "[b]Vote: Evelyn[/b]")
    await saloon.sync()
    with pytest.raises(Declined, match="alter what has happened already in day 1"):
        change(saloon, own, SALOON)
