"""Roles assigned by hand, and games taken over."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting
from moderator.hosting.command import Document
from moderator.hosting.errors import Declined
from moderator.hosting.record import reenacting, verifying
from moderator.hosting.record.records import record
from moderator.hosting.seats import arrangements, positions
from moderator.press.press import Press
from tests.rehearsal import START, Rehearsal, text_of

_PAGE = (Path(__file__).parents[2] / "docs/taking-over.md").read_text("utf-8")
EXAMPLES = {
    name: text for text, name in re.findall(r'```toml\n(game = "(\w+)".*?)```', _PAGE, re.DOTALL)
}


@cache
def rules(name, **settings):
    return games.load(name, settings)


def dealt(ruleset, seats, *roles, key=b"key"):
    """The first seats get `roles`. Returns every seat's role and side."""
    players = [{"seat": str(n), "account": f"a{n}"} for n in range(1, seats + 1)]
    arrangement = {"roles": {f"a{n}": role for n, role in enumerate(roles, start=1)}}
    state = arrangements.set_out(ruleset, arrangement, players, Dice(key, "main", 0)).state
    return [(s.secrets["role"], s.secrets["side"]) for s in ruleset.standings(state).values()]


def read(name, text):
    return positions.read(rules(name), "day.toml", text.encode())


def mismatches(game):
    return list(verifying.replay(verifying.parse(json.dumps(game.archive()).encode(), "archive")))


@pytest.mark.parametrize("key", [b"1", b"2", b"3"])
def test_mafia_deals_the_rest_of_a_hand_that_holds_the_assigned_roles(key):
    roles = dealt(rules("mafia", setup="crossroads"), 9, "roleblocker", "Tracker", key=key)
    assert roles[:2] == [("Roleblocker", "mafia"), ("Tracker", "town")]
    assert Counter(role for role, _ in roles[2:]) == {"Townie": 5, "Goon": 1, "Jailkeeper": 1}


def test_assigned_roles_leave_the_roles_in_play_as_they_were():
    for name, seats, given, title in [
        ("mythrill", 19, "Реджис", "Regis"),
        ("siege", 5, "mage", "Mage"),
    ]:
        roles = dealt(rules(name), seats, given)
        assert roles[0][0] == title
        assert Counter(roles) == Counter(dealt(rules(name), seats))
    assert [role for role, _ in dealt(rules("siege"), 2, "Scout", "Scout")] == ["Scout"] * 2


@pytest.mark.parametrize("key", [b"1", b"2", b"3"])
def test_the_arena_keeps_its_teams_even_and_alike(key):
    roles = dealt(rules("arena"), 6, "red Druid", "Knight", "Blue", key=key)
    assert (roles[0], roles[1][0], roles[2][1]) == (("Druid", "red"), "Knight", "blue")
    red, blue = (sorted(role for role, side in roles if side == team) for team in ("red", "blue"))
    assert red == blue
    assert len(set(red)) == 3


@pytest.mark.parametrize(
    ("name", "seats", "roles", "cause"),
    [
        ("mafia", 9, ["Docter"], "did you mean 'Doctor'"),
        ("mafia", 9, ["Cop", "Cop"], "has only 1 of Town Cop"),
        ("mafia", 12, ["Town Roleblocker"], "has no Town Roleblocker"),
        ("mythrill", 19, ["Regiss"], "did you mean 'Regis'"),
        ("mythrill", 19, ["Dragon", "Dragon"], "has only 1 of Dragon"),
        ("siege", 2, ["Maeg"], "did you mean 'Mage'"),
        ("arena", 4, ["red Knigt"], "did you mean 'Knight'"),
        ("arena", 4, ["red"] * 3, "room for 2"),
    ],
)
def test_a_role_that_cannot_be_dealt_is_refused(name, seats, roles, cause):
    with pytest.raises(BadSetting, match=cause):
        dealt(rules(name), seats, *roles)


async def test_a_game_with_assigned_roles_says_so_and_replays(home):
    town = Rehearsal(home, rules="mafia")
    await town.command("host add", member="Hilda")
    for name in ("Ann", "Bob", "Cyril", "Deedee", "Evelyn", "Fay"):
        town.post(name, "/in")
    town.pm("Hilda", "assign Ann: goon\nassign Bob Doctor\nassign Fay: Cop")
    town.post("Fay", "/out")
    await town.sync()
    assert (await town.command("seat assigned")).rows == [
        {"player": "Ann", "role": "goon"},
        {"player": "Bob", "role": "Doctor"},
    ]
    assert "cannot be dealt to 5 players: the setup has no" in (await town.ask("start")).error

    town.pm("Hilda", "unassign Bob\nstart")
    await town.sync()
    assert town.player("Goon") == "Ann"
    page, *_, opening = map(text_of, town.bot_posts())
    assert all("The host chose part of the deal by hand" in post for post in (page, opening))
    town.pm("Hilda", "assign Bob: Cop")
    town.post("Bob", "[b]Vote: Ann[/b]")
    town.post("Cyril", "[b]Vote: Ann[/b]")
    town.post("Deedee", "[b]Vote: Ann[/b]")
    await town.sync()
    assert any("has been dealt" in text for text in town.inbox("Hilda"))
    assert town.archive()["game"]["arrangement"] == {"roles": {"Ann": "goon"}}
    assert mismatches(town) == []


async def test_the_manuals_position_is_taken_over_by_message_and_played_to_its_end(home):
    town = Rehearsal(home, rules="mafia", language="ru")
    await town.command("host add", member="Hilda")
    town.post("Zed", "/in")
    town.board.close_inbox("Deedee")
    file = Document("day.toml", EXAMPLES["mafia"].replace("Cyril", "Hilda").encode())
    with pytest.raises(Declined, match=r"Hilda is a host.*\n.*players.Deedee: .* cannot write"):
        await town.command("game takeover", file=file)
    town.board.close_inbox("Deedee", closed=False)

    town.pm("Hilda", f"takeover\n{EXAMPLES['mafia']}")
    await town.sync()
    [question] = (text for text in town.inbox("Hilda") if "at day 2" in text)
    assert "dead: Fay (Townie, Town), Gus the Elder (Townie, Town)" in question
    assert "get no seat: Zed" in question
    assert town.status()["stage"] == "signups"
    town.pm("Hilda", "yes")
    await town.sync()
    page, entrants, opening = map(text_of, town.bot_posts())
    assert "Живы (5): Ann, Bob, Cyril, Deedee, Evelyn" in page
    assert entrants.startswith("Записи нет")
    assert opening.startswith("Начиная с дня 2 эту игру ведёт бот.")
    assert "Bob" in town.inbox("Ann")[0]
    assert "Bob" not in town.inbox("Cyril")[0]
    assert "Вы выбыли" in town.inbox("Fay")[0]

    for voter in ("Cyril", "Deedee", "Evelyn"):
        town.post(voter, "[b]Vote: Bob[/b]")
    await town.sync()
    town.pm("Ann", "kill Deedee")
    await town.close()
    with town.desk() as desk:
        night = desk.last_closed
        exported = reenacting.scenario(record(desk, night), desk.dice(night), {})
    assert read("mafia", exported).arrangement["turn"] == 4
    for voter in ("Cyril", "Evelyn"):
        town.post(voter, "[b]Vote: Ann[/b]")
    await town.sync()
    archive = town.archive()
    assert town.status()["winner"] == "town"
    assert [turn["number"] for turn in archive["turns"]] == [2, 3, 4, 5]
    assert "this is day 2" not in archive["game"]["arrangement"]["position"]
    assert mismatches(town) == []


@pytest.mark.parametrize(
    ("name", "turn", "hp"), [("mythrill", 4, 6), ("siege", 3, 20), ("arena", 5, 12)]
)
def test_the_manuals_other_positions_can_be_announced_and_played(name, turn, hp):
    position, ruleset = read(name, EXAMPLES[name]), rules(name)
    players = [{"seat": seat} for seat in position.roster]
    dice = Dice(b"key", "main", arrangements.deal_number(position.arrangement))
    state = arrangements.set_out(ruleset, position.arrangement, players, dice).state
    assert (dice.turn, ruleset.standings(state)["1"].secrets["hp"]) == (turn - 1, hp)
    sheet = Press(ruleset, "en").render_game(
        "role", "hall", position.roster, view=ruleset.view(state, "1"), events=[], deadline=START
    )
    assert f"{ruleset.phase(turn).kind} {turn}" in sheet.lower()
    after = ruleset.resolve(ruleset.load(ruleset.dump(state)), [], dice).state
    assert ruleset.stage().game(after)["turn"] == turn + 1


def test_a_position_gets_what_a_real_game_has_and_a_scenario_lacks():
    assert read("siege", EXAMPLES["siege"]).state.waves == ("third_wave", "last_wave")
    assert not read("arena", EXAMPLES["arena"]).state.as_listed


def test_neither_the_order_of_a_file_nor_its_dead_give_secrets_away():
    text = """settings = { open_setup = false, flips = "side" }
        start = { turn = 2 }
        [players]
        Zed = "Goon"
        Yan = { role = "Cop", died = 1 }
        bob = "Townie"
        Cy = "Townie"
    """
    position = positions.read(rules("mafia"), "day.toml", text.encode("utf-16"))
    view = position.ruleset.view(position.state, None)
    assert [position.roster[seat] for seat in view["living"]] == ["bob", "Cy", "Zed"]
    assert [(one["role"], one["side"]) for one in view["dead"]] == [(None, "town")]


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("mafia", '"mafia"', '"siege"', "game: this game's rules are 'mafia'"),
        ("mafia", "start", "strat", "strat: unknown key; did you mean 'start'?"),
        ("mafia", "village", "vilage", "settings: setup: there is no setup 'vilage'"),
        ("mafia", '"Cop"', '"Coop"', "players.Cyril: there is no role or modifier 'Coop'"),
        ("mafia", '"Cop"', "7", "players.Cyril: should be a table, not 7"),
        (
            "mafia",
            '"Cop"',
            '"Tracker"',
            "players: these are not the roles of the game's setup (missing: Town Cop; too many",
        ),
        ("mafia", "died = 1", "alive = false", "players.Fay.died: give the turn"),
        ("mafia", "died = 1", "died = 3", "players.Fay.died: give the turn"),
        ("mafia", "died = 1", 'seat = "1"', "players.Fay.seat: give the seats 1 to 7"),
        ("mafia", 'Cyril = "Cop"', 'Cyril = { role = "Cop", died = 2 }', "this game is over"),
        ("mafia", "[players]", "[players", "not valid TOML"),
        ("mythrill", "hp = 6", "hp = 60", "players.Ann: hp is at most"),
        ("siege", 'calling = "Mage", ', "", "players.Bob.calling: this key is required"),
        ("arena", '"blue"', '"bleu"', "players.Bob.team: there is no team 'bleu'"),
        ("arena", "blue = 6", "bleu = 6", "score.bleu: no such team"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(name, old, new, error):
    with pytest.raises(BadSetting, match=re.escape(f"day.toml: {error}")):
        read(name, EXAMPLES[name].replace(old, new))
