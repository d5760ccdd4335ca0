import json
from pathlib import Path

import pytest

from moderator.reading.days import ASK, NO_ELIMINATION, UNVOTE, Day, read_day

FORMS = Path(__file__).parents[3] / "shared/votes/forms.jsonl"
PLAYERS = [
    {"name": "Hollowmere", "aliases": ["Quill"]},
    {"name": "Dr. Finch"},
    {"name": "Foxglove"},
    {"name": "larkspur88"},
    {"name": "Night Lamp"},
]


def reads(bbcode, players=PLAYERS, author="Quill", **day):
    post = {"n": 1, "author": author, "bbcode": bbcode}
    return read_day(Day(players=players, posts=[post], **day))["posts"][0]["reads"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Hollowmere", ["Hollowmere"]),
        ("Quill", ["Hollowmere"]),
        ("Quill's replacement", ["Hollowmere"]),
        ("myself", ["Hollowmere"]),
        ("Dr. Finch (L-1)", ["Dr. Finch"]),
        ("Larky", ["larkspur88"]),
        ("larkspur1234", ["larkspur88"]),
        ("Lamp Night", ["Night Lamp"]),
        ("that liar Foxglove", ["Foxglove"]),
        ("Foxglove for defending Finch", ["Foxglove"]),
        ("no elimination", [NO_ELIMINATION]),
        ("NL", [ASK]),
        ("Finch or Foxglove", [ASK]),
        ("Finch, Foxglove", [ASK]),
        ("the weather", []),
        ("Nightjar Ridge", []),
        ("anyone but Foxglove", []),
        ("teapot (Foxglove)", ["Foxglove"]),
        ("evilfoxglovescum", ["Foxglove"]),
        ("Foooxglooooove", ["Foxglove"]),
        ("rupskral", ["larkspur88"]),
        ("Night's Lamp", ["Night Lamp"]),
        ("no lycnh", [NO_ELIMINATION]),
        ("No lynch I guess", [NO_ELIMINATION]),
        ("Foxglove FoS Finch", ["Foxglove"]),
        ("Foxglove/Finch", [ASK]),
        ("Foxglove's buddy Finch", [ASK]),
        ("Finch (Foxglove)", [ASK]),
        ("not Foxglove", []),
        ("whoever Foxglove picks", []),
        ("ни за кого", [NO_ELIMINATION]),
        ("whoever it was that first spoke up against Finch", []),
    ],
)
def test_whom_a_vote_names(text, expected):
    assert reads(f"[vote]{text}[/vote]") == expected


@pytest.mark.parametrize(
    ("dead", "text", "expected"),
    [("Fox", "fox", []), ("Foxglow", "Foxglow", []), ("Red Fox", "fox", [ASK])],
)
def test_a_vote_for_the_dead_never_lands_on_the_living(dead, text, expected):
    assert reads(f"[vote]{text}[/vote]") == ["Foxglove"]
    assert reads(f"[vote]{text}[/vote]", dead=[dead]) == expected


def test_a_signature_is_no_part_of_a_post():
    html = '<b>Vote: Foxglove</b><div class="signature"><b>Vote: Quill</b></div>'
    day = Day(players=PLAYERS, posts=[{"n": 1, "author": "Quill", "html": html}])
    assert read_day(day)["posts"] == [{"n": 1, "reads": ["Foxglove"]}]


def test_every_wording_on_record():
    if not FORMS.exists():
        pytest.skip("needs the vote wordings in ../shared")
    labels = {"ambiguous": ASK, "unvote": UNVOTE, "no-elimination": NO_ELIMINATION}
    expected, found = [], []
    for form in map(json.loads, FORMS.read_text(encoding="utf-8").splitlines()):
        players = [{"name": name} for name in form["players"]]
        day = {"dead": form.get("dead", []), "votes_only": form.get("thread") == "votes-only"}
        last = [None, *reads(form["bbcode"], players, form.get("author", ""), **day)][-1]
        found.append((form["form"], last))
        expected.append((form["form"], labels.get(form["expect"], form["expect"])))
    assert found
    assert found == expected
