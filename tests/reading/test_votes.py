from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.reading.votes import Cast, casts
from scrapers.bbcode import from_bbcode
from tests.scrapers.markups import QUICK

UNVOTE = Cast("unvote")


def vote(text):
    return Cast("vote", text)


@pytest.fixture(params=[from_bbcode, escape], ids=["tags work", "tags show as text"])
def read(request):
    """A post reads the same on a board that lacks its tags."""
    return lambda bbcode: casts(request.param(bbcode))


@pytest.mark.parametrize(
    "post",
    [
        "[b]Vote: Bob[/b]",
        "[b]VOTE Bob[/b] for that",
        "[b]Vote for Bob[/b]",
        "[b]vote - Bob[/b]",
        "[b]##Vote: Bob[/b]",
        "Fine. [b]I vote Bob[/b]",
        "[b]Enough of this, voting Bob[/b]",
        "[b]Vote:[/b] Bob",
        "[b]After much thought I have decided to vote Bob[/b]",
        "[b]Vote[/b]: Bob",
        "[b]Vote:\nBob[/b]",
        "[b]Vote: [s]Cy[/s] Bob[/b]",
        "**Vote: Bob**",
        "[vote]Bob[/vote]",
        "[v]Vote: Bob[/v]",
        "[vote}Bob[/vote]",
        "[vote]Bob",
        "Bob[/vote]",
        "[vote=Bob]",
        "[b]Vote: Bob[\\b] since he lied",
        "Vote: Bob[/b]",
        "[b}Vote: Bob[/b]",
        "[b]Голосую против Bob[/b]",
        "[quote][b]Vote: Cy[/b][/quote][b]Vote: Bob[/b]",
        "vote: Cy\nOops.\n[b]Vote: Bob[/b]",
        "[b]Vote: Bob[/b]\nHe lied.",
        "[b]Vote: Bob[/b]\n[b]FoS: Cy[/b]",
        "[b]Vote: Bob[/b]\n/out",
        "[b]VoteBob[/b]",
        "[b]Vore: Bob[/b]",
        "[b]OMGUS vote Bob[/b]",
        "That said, [vote]Bob[/vote] for lying",
        "Why not [b]vote Bob[/b]",
        "#12 - [b]Vote: Cy[/b]\n#40 - [b]Vote: Dee[/b]\n[b]Vote: Bob[/b]",
        "[b]V\N{CYRILLIC SMALL LETTER O}te: Bob[/b]",
        "[b]Вешаю Bob[/b]",
        "[b]Let's vote: Bob[/b]",
        "[b]Voting Bob[/b]: he lied, twice",
        "[b]Voting Cy (2):[/b] Ann, Dee\n[b]Vote: Bob[/b]",
        "#3 Ann: [v]Cy[/v]\n#5 Dee: [v]Cy[/v]\n#9 Cy: [v]Ann[/v]\nSo: [v]Bob[/v]",
        "Ann wrote:\n[quote]Hm.[/quote]\n[b]Vote: Bob[/b]",
        "[b]Vote: Bob[/b][quote]I am town[/quote][b]Liar[/b]",
    ],
)
def test_a_vote(read, post):
    assert read(post) == [vote("Bob")]


@pytest.mark.parametrize(
    "post",
    [
        "[b]Vote: Bob / Hit[/b]",
        "[b]Vote: Bob / Hit[/b]\n[b]Hurry[/b]",
        "[b]Vote: Bob[/b] / Hit",
        "[b]Vote: Bob[/b]/Hit. He lied.",
        "[b]Vote: Bob /[/b] Hit",
        "[b]Vote:[/b] Bob / Hit",
        "[b]Vote: Bob\nHit[/b]",
        "[b]Vote: Bob[/b]\n/ Hit",
        "[b]Vote: Bob[/b]\nEvent: Hit",
        "[b]Голос: Bob\nСобытие: Hit[/b]",
        "[vote]Bob[/vote] / Hit",
        "[b]Nothing left for it but to vote Bob / Hit[/b]",
        "[b]Vote: Bob[\\b] / Hit",
    ],
)
def test_a_vote_with_an_event(read, post):
    assert read(post) == [vote("Bob / Hit")]


@pytest.mark.parametrize(
    "markup",
    [
        "<b>Vote: Bob</b> / <b>Hit</b> for lying",
        "<b>Vote: Bob</b>\n<b>Hit</b>",
        "Vote: <b>Bob</b> / Hit",
        "Меняю голос на <b>Bob / Hit</b>",
        "<b>Vote:</b> <b>Bob</b> <b>/ Hit</b>",
        '<b>Vote: <a href="http://x.org/?a[v]=1">Bob</a> / <i>Hit</i></b>',
        "<li><b>Vote: Bob / Hit</b></li><li>and more</li>",
    ],
)
def test_a_vote_in_several_pieces(markup):
    assert casts(markup) == [vote("Bob / Hit")]


@pytest.mark.parametrize(
    "name",
    ["[b]x", "[b]x[/b]", "*_a_*", "**x**", "@bob", ":)", "www.x.org", "Vote Bot", "For Real"],
)
def test_a_name_is_passed_on_as_written(name):
    assert casts(f"<b>Vote: {escape(name)} / Hit</b>") == [vote(f"{name} / Hit")]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("[b]Unvote[/b]", [UNVOTE]),
        ("[b]Unvote: Bob[/b]", [UNVOTE]),
        ("[vote]unvote Bob[/vote]", [UNVOTE]),
        ("[b]Снимаю голос[/b]", [UNVOTE]),
        ("[unvote][/unvote] [vote]Cy[/vote]", [UNVOTE, vote("Cy")]),
        ("[b]unvote vote Cy[/b]", [UNVOTE, vote("Cy")]),
        ("[b]Unvote Bob Vote Cy[/b]", [UNVOTE, vote("Cy")]),
        ("[b]Снимаю голос с Боба и голосую за Cy[/b]", [UNVOTE, vote("Cy")]),
        ("[b]Vote: not voting[/b]", [UNVOTE]),
        ("voting elsewhere now: [unvote][/unvote]", [UNVOTE]),
        ("[b]Unvote\nVote: Cy[/b]", [UNVOTE, vote("Cy")]),
        ("[b]Vote: Bob, vote: Cy[/b]", [vote("Bob"), vote("Cy")]),
        ("[vote]Bob[/vote][vote]Cy[/vote] [b]unvote[/b]", [vote("Bob"), vote("Cy"), UNVOTE]),
    ],
)
def test_casts_come_in_order(read, post, expected):
    assert read(post) == expected


@pytest.mark.parametrize(
    "post",
    [
        "[quote=Ann][b]Vote: Bob[/b][/quote]",
        "[quote][quote]a[/quote][b]Vote: Bob[/b][/quote]",
        "[spoiler][b]Vote: Bob[/b][/spoiler]",
        "[code][b]Vote: Bob[/b][/code]",
        "[s][vote]Bob[/vote][/s]",
        "I may vote Bob later.",
        "I might vote [b]Bob[/b]",
        "My [b]vote[/b] stays on Bob.",
        "[b]I will never vote Bob[/b]",
        "[b]Vote Bob?[/b]",
        "[b]Vote count[/b]",
        "[b]Not voting: Ann, Bob[/b]",
        "[b]Would vote: Bob[/b]",
        "[b]Do not vote Bob / Hit[/b]",
        "I think that we could all vote Bob / Hit",
        "[b]Please don't unvote[/b]",
        "[b]Devoted Bob[/b]",
        "[b]Не голосую за Bob[/b]",
        "[b]Голосование закрыто[/b]",
        "Use [vote] tags, please.",
        "[b]If I die, vote Bob[/b]",
        "[b]Vote Bob tomorrow[/b]",
        "If Cy flips red, vote [b]Bob[/b]",
        "[b]Cy, vote Bob with me[/b]",
        "[b]People I'd vote:[/b] Bob",
        "[b]Intent-to-vote: Bob[/b]",
        "[b]Ann's vote: Bob[/b]",
        "[b]Voting Bob[/b] was a mistake",
        "That [b]unvote[/b] looks odd",
        "[b]Voting rules:[/b]",
        "[b]Voting Bob:[/b]\nAnn",
        "[b]Voting Bob (2):[/b] -Ann-, Cy",
        "[b]Голос за Боба (2): Аня, Вика[/b]",
        "Ann - [b]Vote: Bob[/b]\nCy - [b]Vote: Bob[/b]\nDee - [b]Vote: Cy[/b]",
    ],
)
def test_what_is_no_vote(read, post):
    assert read(post) == []


@pytest.mark.parametrize(
    ("post", "text", "doubt"),
    [
        ("vote: Bob / Hit", "Bob / Hit", "not_bold"),
        ("He lied.\nVote Bob", "Bob", "not_bold"),
        ("He lied. Vote: Bob", "Bob", "not_bold"),
        (
            "Vote: Bob, because he lied to all of us",
            "Bob, because he lied to all of us",
            "not_bold",
        ),
        ("Голосую за Боба", "Боба", "not_bold"),
        ("unvote", "", "not_bold"),
        ("[b]Vote: Bob[/b][/quote] Why?", "Bob", "broken_quote"),
        ('[quote="Ann"][b]Vote: Bob[/b] Why?', "Bob", "broken_quote"),
        ("I saw your [b]Vote: Bob[/b] and laughed", "Bob", "broken_quote"),
        ("In post 12, Ann wrote:\n[b]Vote: Bob[/b]", "Bob", "broken_quote"),
        ("She said “[b]Vote: Bob[/b]” and left", "Bob", "broken_quote"),
        ("Enough. <b>vote Bob</b>", "Bob", "not_bold"),
        ("Cy said [vote]Bob[/vote] and then backed off", "Bob", "broken_quote"),
        ("I'm not going to [b]vote Bob[/b] yet", "Bob", "unclear"),
        ("You should [b]unvote[/b] now", "", "unclear"),
        ("[b]Lynch: Bob[/b]", "Bob", "unclear"),
        ("[b]Vote:[/b]", "", "no_name"),
        ("[vote][/vote] I still think that Bob is fine", "", "no_name"),
    ],
)
def test_what_is_meant_but_cannot_count_is_doubtful(read, post, text, doubt):
    assert read(post) == [Cast("doubtful", text, doubt)]


@pytest.mark.parametrize("text", ["Will", "Will / Hit", "Count / Hit", "Count Orlok"])
def test_a_name_may_be_a_word_that_follows_vote_in_prose(read, text):
    assert read(f"[b]Vote {text}[/b]") == [vote(text)]


def test_a_vote_after_a_broken_quote_is_the_writer_s_own(read):
    assert read("[b]Vote: Bob[/b][/quote]\n[b]Vote: Cy[/b]") == [vote("Cy")]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Bob", [vote("Bob")]),
        ("Because he lied:\n<b>Bob</b>", [vote("Bob")]),
        ("vote: Bob", [vote("Bob")]),
        ("unvote", [UNVOTE]),
        ("Bob?", []),
        ("yes", []),
        ("/count", []),
        ("<quote>Bob</quote>", []),
        ("I have not decided between Bob and Cy", []),
    ],
)
def test_a_thread_kept_for_votes(markup, expected):
    assert casts(markup, votes_only=True) == expected


@pytest.mark.parametrize(
    "noise", ["vote ", "[b]", "[", "<b><i>", " ", "** vote", "[s]", "<b>a</b>."]
)
def test_a_huge_post_is_still_read(noise):
    assert casts(f"<b>Vote: Bob / Hit</b>\n\n{noise * 4000}")[0] == vote("Bob / Hit")


PIECES = [
    "<b>",
    "</b>",
    "[b]",
    "[/b]",
    "[vote]",
    "[/v]",
    "<vote>",
    "Vote:",
    "unvote",
    "Bob",
    *"/ \n",
]


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_nothing_in_a_quote_is_ever_cast(inside):
    assert casts(f"<quote>{inside}</quote>") == []
    assert all(cast.text for cast in casts(inside) if cast.kind == "vote")
