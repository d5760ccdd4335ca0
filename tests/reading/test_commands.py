import pytest

from moderator.reading.commands import commands
from scrapers.bbcode import from_bbcode


@pytest.mark.parametrize(
    ("post", "meant"),
    [
        ("[b]Shoot Bob[/b]", "Shoot Bob"),
        ("Enough of this. [b]Shoot Bob[/b] for lying", "Shoot Bob"),
        ("[b]Shoot:[/b] Bob", "Shoot: Bob"),
        ("[b]Shoot[/b]: Bob", "Shoot: Bob"),
        ("Kill: [b]Big Bob[/b]", "Kill: Big Bob"),
        ("[b]Reveal[/b]", "Reveal"),
    ],
)
def test_bold_that_opens_a_sentence_is_meant(post, meant):
    assert commands(from_bbcode(post)).meant == meant


@pytest.mark.parametrize(
    "post",
    [
        "Don't make me [b]Shoot Bob[/b]",
        "[b]Shoot Bob[/b]?",
        "[b]Shoot Bob[/b] if he lurks",
        "[spoiler][b]Shoot Bob[/b][/spoiler]",
        "[b]Shoot Bob[/b][/quote] You wish.",
        "Ann wrote:\n[b]Shoot Bob[/b]",
        "Ann said: [b]Shoot Bob[/b]",
        "Enough.\nShoot Bob",
    ],
)
def test_what_may_be_only_talk_is_doubtful(post):
    found = commands(from_bbcode(post))
    assert (found.meant, "Shoot Bob" in found.doubtful.splitlines()) == ("", True)
