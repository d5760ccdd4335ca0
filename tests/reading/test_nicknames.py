import pytest

from moderator.engine.orders import Ambiguous
from moderator.engine.votes import Nickname
from moderator.reading.ballots import Choice, nominee
from moderator.reading.table import Table
from scrapers.bbcode import from_bbcode

ROSTER = {"1": "Marla", "2": "Marlo", "3": "Copper Finch", "4": "Медведь", "5": "Alice"}


def choice(text, **nicknames):
    given = {"3": [Nickname(text, source) for source, text in nicknames.items()]}
    return nominee(text, ROSTER, given, "1")


@pytest.mark.parametrize("text", ["Copper Finch", "@copper_finch", "Copper Finch (L-1)"])
def test_a_whole_name_is_no_guess(text):
    assert choice(text) == Choice("3")


@pytest.mark.parametrize("text", ["Медведя", "медведю"])
def test_nor_is_one_in_another_case(text):
    assert choice(text) == Choice("4")


@pytest.mark.parametrize(
    ("text", "seat"),
    [("Cop", "3"), ("CF", "3"), ("Coppre Finch", "3"), ("Finchy", "3"), ("Алису", "5")],
)
def test_anything_less_is(text, seat):
    assert choice(text) == Choice(seat, guessed=text)


@pytest.mark.parametrize(
    ("source", "guessed"), [("host", ""), ("account", ""), ("confirmed", ""), ("thread", "teapot")]
)
def test_only_hearsay_leaves_a_nickname_in_doubt(source, guessed):
    assert choice("teapot", **{source: "Teapot"}) == Choice("3", guessed)


def test_a_name_beats_a_nickname():
    assert choice("Marlo", account="Marlo") == Choice("2")


def test_a_nickname_from_the_host_can_be_mistyped_and_can_make_a_toss_up():
    assert choice("Teapto", host="Teapot") == Choice("3", "Teapto")
    with pytest.raises(Ambiguous):
        choice("Ali", host="Alistair")


def read_after(post, author, text):
    table = Table(dict.fromkeys(ROSTER.values(), ()), {}, votes_only=False)
    table.read(from_bbcode(post), author)
    (read,) = table.read(f"<vote>{text}</vote>", "Alice")
    return read


@pytest.mark.parametrize(
    ("post", "author"),
    [
        ("Hi all, you can call me Teapot.", "Marlo"),
        ('I go by "Teapot" for short', "Marlo"),
        ("Зовите меня просто Teapot!", "Marlo"),
        ("Nothing to add.\n~Teapot", "Marlo"),
        ("Marlo (aka Teapot) is lying", "Marla"),
        ("Teapot, aka Marlo, is lying", "Marla"),
        ("I'll call Marlo Teapot from now on", "Marla"),
        ("[b]Vote: Teapot (Marlo)[/b]", "Marla"),
    ],
)
def test_a_thread_establishes_a_nickname(post, author):
    read = read_after(post, author, "teapot")
    assert (read.target, read.guess) == ("Marlo", True)


@pytest.mark.parametrize(
    ("post", "author", "text"),
    [
        ("Don't call me Teapot.", "Marlo", "Teapot"),
        ("[quote]Call me Teapot.[/quote]", "Marlo", "Teapot"),
        ("Call me Teapot.", "a passer-by", "Teapot"),
        ("Things I own:\n- Kettle\n- Teapot", "Marlo", "Teapot"),
        ("Call me crazy, but no.", "Marlo", "crazy"),
    ],
)
def test_what_establishes_none(post, author, text):
    assert read_after(post, author, text).doubt == "unknown_name"


@pytest.mark.parametrize(("text", "target"), [("Finch", "Copper Finch"), ("skip", None)])
def test_nobody_can_claim_words_that_mean_something_else(text, target):
    read = read_after(f"Call me {text}.", "Marlo", text)
    assert (read.kind, read.target) == ("vote", target)


def test_a_toss_up_can_be_claimed_only_by_one_of_its_candidates():
    assert read_after("Call me Marl.", "Marlo", "Marl").target == "Marlo"
    assert read_after("Call me Marl.", "Copper Finch", "Marl").doubt == "toss_up"
