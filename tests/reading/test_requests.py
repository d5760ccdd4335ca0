import pytest

from moderator.reading.requests import answer, asks_for_count
from scrapers.bbcode import from_bbcode


@pytest.mark.parametrize(
    "post",
    [
        "/count",
        "!votes",
        "votecount",
        "I am lost.\n[b]Mod: vote count please[/b]",
        "I am lost.\nCan we get a VC?",
        "[b]@mod votecount[/b]\nThanks.",
        "[b]Ведущий, подсчёт голосов, пожалуйста[/b]",
        "/подсчет",
    ],
)
def test_a_request_for_a_count(post):
    assert asks_for_count(from_bbcode(post))


@pytest.mark.parametrize(
    "post",
    [
        "[b]Vote count[/b]\nBob (2): Ann, Cy",
        "[quote]/count[/quote] You just had one.",
        "The last vote count was wrong.",
        "Votes?",
    ],
)
def test_what_is_no_request(post):
    assert not asks_for_count(from_bbcode(post))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("Yes.", True), ("да, верно", True), ("No!", False), ("yes but", None), ("no kill", None)],
)
def test_only_a_plain_answer_is_one(text, meaning):
    assert answer(text) is meaning
