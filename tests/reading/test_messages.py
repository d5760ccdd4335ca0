from html import escape

import pytest

from moderator.engine.orders import Unreadable
from moderator.reading.messages import (
    Letter,
    asks_to_leave,
    besides_wish,
    letter,
    own_words,
    signup,
)


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<quote>Hit Ann</quote>\n<b>Heal</b> Bob", "Heal Bob"),
        ("Hit <s>Ann</s>Bob", "Hit Bob"),
        ("Hit [s]Ann[/s]Bob\n[quote=mod]Hit Cy[/quote]", "Hit Bob"),
        ("<code>Hit Ann</code>\n<spoiler>Heal Bob</spoiler>", "Hit Ann\nHeal Bob"),
        ("<li>Hit Ann</li><li>Heal Bob</li>", "Hit Ann\nHeal Bob"),
        ("Hit [b]x &amp; [s]y", "Hit [b]x & [s]y"),
    ],
)
def test_own_words(markup, words):
    assert own_words(markup) == words


@pytest.mark.parametrize(
    "post",
    ["/in", "<b>/IN</b>", "[b]/in[/b]", "Sounds fun, /in!", "/in for this one", "Hi\n/ in", "\\in",
     ".шт", "/ин", "/out\nOn second thought /in", "<quote>/out</quote>/in", "/in. Can't wait",
     "/in\nbut I may need to /out later"],
)  # fmt: skip
def test_signing_up(post):
    assert signup(post) == "in"


@pytest.mark.parametrize(
    "post", ["/out", "Sorry, <b>/out</b>.", ".щге", "<s>/in</s> /out", "I have to /out"]
)
def test_withdrawing(post):
    assert signup(post) == "out"


@pytest.mark.parametrize(
    "post",
    ["/in as reserve", "<b>/in</b> as a backup", "/in (sub)", "/in, but only as a replacement",
     "/reserve", "/replace in", "/in в запас", "/in на замену"],
)  # fmt: skip
def test_signing_up_as_a_reserve(post):
    assert signup(post) == "reserve"


@pytest.mark.parametrize(
    ("message", "leaves", "more"),
    [
        ("Sorry, please replace me", True, False),
        ("/replace out", True, False),
        ("Прошу замену", True, False),
        ("I need a sub, as I have exams", True, True),
        ("kill Bob /out", True, True),
        ("Please don't replace me", False, True),
        ("no need to replace me", False, True),
        ("I don't want you to replace me", False, True),
        ("I want a replacement for Cyril", False, True),
        ("I need a sub for the rest of it", True, True),
        ("What if I need a replacement?", False, True),
        ("<quote>replace me</quote>idle", False, True),
    ],
)
def test_asking_to_be_replaced(message, leaves, more):
    assert (asks_to_leave(message), bool(besides_wish(own_words(message)))) == (leaves, more)


@pytest.mark.parametrize(
    "post",
    ["<quote>/in</quote>Welcome!", "<s>/in</s>", "in", "/inside", "x.org/in", "log in/out",
     "Just type /in to join", 'Post "/in"', "I might /in later", "Can I still /in?",
     "here / in town", "Напишите /in"],
)  # fmt: skip
def test_talk_of_signing_up(post):
    assert signup(post) is None


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("letter to Spy: hello", Letter("Spy", "hello")),
        (
            "<b>Letter to the Grey Dwarf:</b>\none\n\ntwo: 2",
            Letter("the Grey Dwarf", "one\n\ntwo: 2"),
        ),
        ("письмо Шпиону: привет", Letter("Шпиону", "привет")),
        ("Письмо для Шпиона: привет", Letter("Шпиона", "привет")),
        ("<quote>Ann wrote: letter to Lord: a</quote>\nletter to Spy: b", Letter("Spy", "b")),
        ("[quote=Ann]a[/quote]\nletter to Spy: b", Letter("Spy", "b")),
        ("letter to Spy: a\n<quote>Dear Ann, your role</quote>\nb", Letter("Spy", "a\n\nb")),
        ("letter to Spy: a\nletter to Lord: b", Letter("Spy", "a\nletter to Lord: b")),
    ],
)
def test_a_letter(markup, expected):
    assert letter(markup) == expected


def test_a_letter_s_text_is_kept_exactly():
    text = "[b]a[/b] [s]b[/s] <i>c</i>  *_d_* &amp; :)\n  e"
    assert letter(f"letter to Spy: {escape(text)}").text == text


@pytest.mark.parametrize(
    "markup",
    ["Hit Ann", "Hit Letterman", "Letterman: hit", "<quote>letter to Spy: a</quote>Hit Ann"],
)
def test_no_letter(markup):
    assert letter(markup) is None


@pytest.mark.parametrize(
    "markup",
    ["letter to Spy hello", "letter to Spy:", "letter: hello", "Hit Ann\nletter to Spy: a"],
)
def test_a_botched_letter(markup):
    with pytest.raises(Unreadable) as raised:
        letter(markup)
    assert raised.value.reason == "letter_form"
