import csv
import io

import pytest

from moderator.reading import rosters, spreadsheets

TABLE = "Name,Reserve\nAnn,\nJuniper and Ash,no\nПётр,\nZed,yes\n"
EVERYONE = ["Ann", "Juniper and Ash", "Пётр", "Zed (reserve)"]


def read(content):
    roster = rosters.read(content if isinstance(content, bytes) else content.encode())
    assert roster.mistakes == []
    return [one.name + " (reserve)" * (one.wish == "reserve") for one in roster.listed]


@pytest.mark.parametrize(
    "content",
    [
        *(TABLE.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251")),
        *(TABLE.replace(",", delimiter) for delimiter in (";", "\t", ", ")),
        *(TABLE.replace("\n", ending) for ending in ("\r\n", "\r", "\n,\n")),
        "sep=|\n" + TABLE.replace(",", "|"),
        f"Mafia XII\n\n{TABLE}Total,4\n",
        f"```csv\n{TABLE}```",
        "№;Имя;Ник;Статус\n1;Анна;@Ann;\n2;;Juniper and Ash;\n3;Петя;Пётр;\n4;Зоя;Zed;запас",
        "1\tAnn\tGMT\n2\tJuniper and Ash\tEST\n3\tПётр\tMSK\n4\tZed\treserve",
        "Ann\nJuniper\xa0and Ash\n\u200bПётр  \nZed (backup)",
        'Players (3/9):\n1. @Ann\n2) @"Juniper and Ash"\n3. Пётр\n4.\n\nReserves:\n- Zed',
        "[b]Players:[/b]\n[list][*]Ann\n[*]Juniper and Ash\n[*]Пётр[/list]\nSubs: Zed",
        "Ann, Juniper and Ash, Пётр\nReserves: Zed",
        "Sign-ups for Mafia XII\n1. Ann\n2. Juniper and Ash\n3. Пётр\n4. Zed - reserve",
    ],
)
def test_a_roster_as_people_save_it(content):
    assert read(content) == EVERYONE


@pytest.mark.parametrize(
    "names", [["Nick", "Ann"], ["Ann", "Player", "Bob"], ["007", "2.Fast", "-x-", "Sub"], ["User"]]
)
def test_names_that_look_like_headings_or_numbering(names):
    assert read("\n".join(names)) == names


def test_a_western_code_page_is_not_taken_for_the_russian():
    assert read("Zoë\nJosé\nMüller".encode("cp1252")) == ["Zoë", "José", "Müller"]


def test_headings_alone_are_nobody():
    assert read("name,status\n") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04", "save it as CSV"),
        (b"Ann\x00Bob", "not plain text"),
        (b"Ann, Bob\nCy, Dee", "line 1 may be several players"),
        (b"Who;Role\nAnn;Cop", "no heading for the players"),
        (b"reserve,posts\nno,3", "no heading for the players"),
    ],
)
def test_what_cannot_be_read_says_why(content, cause):
    with pytest.raises(spreadsheets.BadSheet, match=cause):
        rosters.read(content)


def test_each_faulty_line_is_named():
    roster = rosters.read(b'name,reserve\nAnn,maybe\n,yes\nLee,no,Bo\nCy,\n"Dee,\nEve,')
    assert [line for line, _ in roster.mistakes] == [2, 3, 4, 6]


def test_written_names_stay_text_and_read_back():
    risky = ["=1+1", "+7", "-x-", "@home", "007", "1e5", "3/4", "May 5", "TRUE", "'=x", "12:30"]
    plain = ["Ann", "Lee, Bo", 'The "Don"', "1. Ann", "'Tis", "Пётр", "Marla", "Total"]
    rows = [[name, "signed up", 7] for name in [*plain, *risky]]
    content = spreadsheets.write([["name", "status", "seat"], *rows])
    _, *cells = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert [row[0] for row in cells] == [*plain, *(f"'{name}" for name in risky)]
    assert {row[2] for row in cells} == {"7"}
    assert read(content) == [*plain, *risky]
    assert read(spreadsheets.write([["name", "status"], ["Total", "signed up"]])) == ["Total"]
