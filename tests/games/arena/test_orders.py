"""What the bot tells a player about an order."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

import templates
from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.dice import Dice
from moderator.engine.orders import Said
from moderator.press.press import Press, languages

RULES = games.load("arena")
DICE = Dice(b"", "main", 1)


def position(fighter, bob="Bob", **more):
    players = {
        "Ann": {"at": "E5", "team": "red", "fighter": fighter, **more},
        "Cy": {"at": "G4", "team": "red"},
        bob: {"at": "H5", "team": "blue"},
    }
    rows = ["........." for _ in range(8)] + ["....#...."]
    rows[4] = "..|......"
    return RULES.stage().position({"map": "\n".join(rows), "players": players}, DICE, "test")


def reply(text, fighter, language="en", **more):
    state, roster = position(fighter, **more)
    heard, press = RULES.read_orders(state, "Ann", Said(text), roster), Press(RULES, language)
    lines = [
        press.render_game("note", "g", roster, kind=note.kind, details=note.details)
        for note in heard.notes
    ]
    if why := heard.refusal:
        lines += [press.render_game("refusal", "g", roster, reason=why.reason, details=why.details)]
    return " ".join(lines)


@pytest.mark.parametrize(
    ("text", "fighter", "words"),
    [
        ("Spikes on I5", "druid", "Spikes catches Bob on H5."),
        ("Spikes on H4", "druid", "<b>Careful:</b> Spikes would catch Cy on G4."),
        ("Move to G6, Spikes on H6", "druid", "would catch Ann on G6."),
        ("Spikes on H6, then move to G6", "druid", "Spikes catches Bob on H5."),
        ("Move to E8, Sunbeam on E9", "cleric", "Sunbeam would be stopped at once"),
        ("Meteor on H5", "druid", "You don't have Meteor."),
        ("Volley on E1", "ranger", "catches nobody; it covers D1-F2."),
        (
            "Sanctuary on H4",
            "cleric",
            "catches Cy on G4. <b>Careful:</b> Sanctuary would catch Bob",
        ),
    ],
)
def test_a_receipt_says_what_would_come_of_an_area(text, fighter, words):
    assert words in reply(text, fighter).replace("&#39;", "'")


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("text", "fighter", "more", "figures"),
    [
        ("Spikes on A5", "druid", {}, ["A5", "C5"]),
        ("Geyser on E9", "druid", {}, ["E9"]),
        ("Sunbeam on E5", "cleric", {}, ["E5"]),
        ("Sunbeam at Bob", "cleric", {"ready": {"sunbeam": 3}}, ["3"]),
        ("Rampart F5 F6 F7 F8", "knight", {}, ["3", "4"]),
        ("Rampart along F5 F7", "knight", {}, ["F5", "F7"]),
    ],
)
def test_a_refusal_gives_its_figures(text, fighter, more, figures, language):
    said = reply(text, fighter, language, **more)
    assert all(figure in said for figure in figures), said
    assert bool(re.search("[а-я]", said)) is (language == "ru")


@pytest.mark.parametrize(("language", "bob"), [("en", "Bob"), ("ru", "Боб")])
def test_the_opening_posts_examples_are_accepted(language, bob):
    file = Path(templates.__file__).parent / language / "arena" / "game.toml"
    state, roster = position("knight", bob, powers=["sword", "meteor", "ballista", "firewall"])
    for example in read_toml(file)["example"].values():
        text = re.search("<b>(.*)</b>", example)[1]
        heard = RULES.read_orders(state, "Ann", Said(text, text, in_thread=True), roster)
        kinds = {note.kind for note in heard.notes}
        assert (len(heard.orders), heard.refusal, kinds & {"unread"}) == (1, None, set()), text
        assert "deed" in heard.orders[0].data["branches"][0], text


@pytest.mark.parametrize("language", languages())
def test_the_example_on_a_players_card_is_accepted(language):
    roster = {"1": "Ann", "2": "Bob"}
    state, press = RULES.set_up(list(roster), DICE).state, Press(RULES, language)
    for seat in roster:
        view, deadline = RULES.view(state, seat), datetime(2030, 1, 1, tzinfo=UTC)
        card = press.render_game("role", "g", roster, view=view, deadline=deadline)
        heard = RULES.read_orders(
            state, seat, Said(re.search("<code>(.*)</code>", card)[1]), roster
        )
        assert (heard.refusal, [note.kind for note in heard.notes]) == (None, ["ends"])


@pytest.mark.parametrize("language", languages())
def test_every_power_answers_to_its_name(language):
    for key in RULES.book(language)["powers"]:
        state, roster = position("knight", powers=[key], at="H6")
        heard = RULES.read_orders(state, "Ann", Said(f"{RULES.title(key, language)} Bob"), roster)
        assert heard.orders[0].data["branches"][0]["deed"]["action"] == key, heard
