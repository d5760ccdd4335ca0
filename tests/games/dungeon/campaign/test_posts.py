"""What players read of a campaign."""

import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

import templates
from moderator.games.dungeon import campaign
from moderator.press import wordings
from moderator.press.grammar import blanks
from moderator.press.press import Press
from scrapers.markup import parse, plain_text
from tests.games.dungeon.campaign.guildhall import RULES, Campaign
from tests.games.dungeon.campaign.test_reading import GAME

DEADLINE = datetime(2031, 3, 7, 20, tzinfo=UTC)
SOURCE = "".join(path.read_text() for path in Path(campaign.__file__).parent.rglob("*.py"))


@cache
def press(language):
    return Press(RULES, language)


def text(game, template, language="en", **context):
    return plain_text(parse(press(language).render_game(template, "g", game.roster, **context)))


def said(language):
    folders = [Path(templates.__path__[0], language, name) for name in ("dungeon", "tactics")]
    files = (file for folder in folders for file in folder.glob("*.toml"))
    return {key: entry for file in files for key, entry in wordings.read(file).items()}


def test_every_reason_and_piece_of_news_has_words_in_both_languages():
    english, russian = said("en"), said("ru")
    for reason in re.findall(r'(?:Illegal|Unreadable)\(\s*"(\w+)"', SOURCE):
        assert {f"guild.refusal.{reason}", f"refusal.{reason}"} & english.keys(), reason
    for variant in re.findall(r'hall\.tell\(\s*"(\w+)"', SOURCE):
        assert f"guild.news.{variant}" in english
    for key, entry in english.items():
        if key.startswith("guild."):
            assert blanks(russian[key].wordings[0]) == blanks(entry.wordings[0]), key
    own = {key for key, entry in english.items() if entry.path.stem in ("game", "guild")}
    assert own <= russian.keys()


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        ("buy 20 swords", "Sword: Your pack has 8 slots, and would need 43."),
        ("give Bob $500", "That costs $500, and you have $300 by then."),
        ("name: " + "A" * 25, "A name has from 2 to 24 characters, and that has 25."),
        ("starting spell: haste", "Choose Lightfoot, Mending, Sixth Sense, Soul Spark, or Tele"),
        ("buy a <b>x</b>y", "I know nothing called “<b>x</b>y” here."),
    ],
)
def test_a_refusal_names_the_limit(order, reply):
    refusal = GAME.hear("Ann", order).refusal
    assert reply in text(GAME, "refusal", reason=refusal.reason, details=refusal.details)


def test_a_receipt_gives_the_bill_and_what_will_be_left():
    notes = GAME.hear("Ann", "sell my dagger, buy a buckler and 2 lockpicks, join").notes
    assert [text(GAME, "note", kind=note.kind, details=note.details) for note in notes] == [
        "The bill: Dagger +$4, Buckler $10, Lockpick ×2 $6.",
        "You will have $288, Buckler equipped, and 4 of 8 slots filled.",
        "Unless you raise another attribute, your point goes to END as you set out.",
        "Careful: you are setting out without a weapon.",
    ]


def guild_post(game, language="en"):
    scene = {"kind": "guild", "title": "Guild", "round": 1}
    view = RULES.view(game.state, None)
    events = [event for event in game.events if event.audience == "public"]
    given = {"scene": scene, "view": view, "events": events, "deadline": DEADLINE}
    return text(game, "newspaper", language, editorial=None, **given)


def test_the_guilds_post_sums_up_a_shopping_list_and_a_party():
    game = Campaign().play(Ann="raise ATK, buy a sword and a buckler, join", Bob="raise DEF, join")
    assert "Ann buys Sword for $18 and Buckler for $10.\n" in guild_post(game)
    assert "Ann and Bob set out for The Salt Cellars." in guild_post(game)
    assert "Ann и Bob отправляются в путь" in guild_post(game, "ru")


def test_an_empty_hall_gets_one_line():
    game = Campaign(players={"Ann": {"at": "A1"}}, map="@.").play()
    assert guild_post(game) == "Guild round 1: the hall is empty. Newcomers may post /in."


def test_a_quiet_day_repeats_neither_the_sheets_nor_the_store():
    post = guild_post(Campaign().play())
    assert "1. The Salt Cellars (Raid, tier 1)" in post
    assert "$" not in post


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_sheet_gives_every_duration_but_a_secret_one(language):
    secret = next(key for key, status in RULES.rulebook.statuses.items() if status.secret)
    statuses = [{"status": secret, "rounds": 73}, {"status": "invisible", "rounds": 59}]
    game = Campaign(players={"Ann": {"at": "A1", "statuses": statuses}}, map="@.")
    view = RULES.view(game.state, "Ann")
    sheet = text(game, "own", language, view=view, seat="Ann")
    assert RULES.title(secret, language) in sheet
    assert "59" in sheet
    assert "73" not in str(view["sheets"])


def test_the_view_has_nothing_that_the_fog_hides():
    def view(**hidden):
        return RULES.view(
            Campaign(players={"Ann": {"at": "A1"}}, map="@.#...", dark="D1-F1", **hidden).state,
            "Ann",
        )

    assert view() == view(
        monsters={"Imp": {"at": "E1"}}, floor={"F1": "sword"}, traps=[{"at": "B1"}], secrets="C1"
    )
