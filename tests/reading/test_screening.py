from html import escape

import pytest

from moderator.reading.screening import Objection, screen

PLAYERS = [
    "Hollowmere",
    "Copper Finch",
    "larkspur88",
    "Bob",
    "Al",
    "Will",
    "Медведь",
    "Marat",
    ":)",
]


@pytest.mark.parametrize(
    "name",
    [
        "Hollowmere", "HOLLOWMERE", "hollow mere", "H.o.l.l.o.w.m.e.r.e", "H0ll0wm3re",
        "Ноllоwmеrе", "copperfinch", "copper_finch",
        "larkspur", "bob", "B o b", "Al", "Will", "Медведя",
        "медведем", "Марату", "Bobу", ":)",
    ],
)  # fmt: skip
def test_a_name_in_disguise(name):
    assert screen(f"Ask {escape(name)} about it", PLAYERS) == [Objection("name", name)]


@pytest.mark.parametrize(
    "markup",
    [
        "B\u200bo\u2060b",
        "<b>B</b>ob",
        "Bob's",
        "ＢＯＢ",
        "<quote>Bob</quote>",
        "Will lied",
        "bye\n- will",
    ],
)
def test_a_name_however_it_is_set(markup):
    assert [objection.kind for objection in screen(markup, PLAYERS)] == ["name"]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("link", "https://example.org/a?b"),
        ("link", "www.example.wiki"),
        ("link", "example.com"),
        ("link", "example dot com"),
        ("link", "example[.]org"),
        ("link", "t.me/someone"),
        ("link", "пример.рф"),
        ("link", "пример точка ру"),
        ("contact", "someone@example.org"),
        ("contact", "someone (at) example (dot) org"),
        ("contact", "someone at example dot com"),
        ("contact", "+7 (900) 000-00-00"),
        ("contact", "555-0100"),
        ("contact", "@someone"),
        ("contact", "someone#1234"),
        ("contact", "Discord"),
        ("contact", "телеграме"),
    ],
)
def test_links_and_contacts(kind, text):
    assert screen(f"Try {text} today", PLAYERS) == [Objection(kind, text)]


def test_links_behind_words_and_pictures():
    markup = '<a href="http://a.test/">here</a> <b><img src="http://b.test/p.png"></b>'
    assert screen(markup, []) == [
        Objection("link", "http://a.test/"),
        Objection("link", "http://b.test/p.png"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "I will always be your ally, all the way.",
        "Will you enter the Hall? A bobbin is no clue.",
        "The hall is hollow, and I have no copper.",
        "Strike on nights 2, 3 and 4, at 20:00 on 2030-01-15.",
        "Turns 1 2 3 4 5 6 7 were quiet. I have 3.5 hp.",
        "Trust me.Be ready. Wait...come in.",
        "They sow discord; give me a signal.",
        "Мёд у медсестры. Жди меня в зале.",
    ],
)
def test_an_innocent_letter_passes(text):
    assert screen(text, PLAYERS) == []


def test_each_objection_is_made_once():
    assert screen("Bob, Bob, Bob", PLAYERS) == [Objection("name", "Bob")]


@pytest.mark.parametrize("noise", ["a", "h ", "1 ", "a.", "a@"])
def test_a_huge_letter_is_still_screened(noise):
    assert Objection("name", "Bob") in screen(f"{noise * 2000} Bob", PLAYERS)
