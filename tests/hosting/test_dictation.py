import re
import shlex
from html import escape
from types import SimpleNamespace

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.commands import catalogue
from moderator.hosting.mail import dictation

NAMES = ["Ann", "Ann Lee", "Bob", "Gone with Wind", "Dr: No", "Пётр"]
DESK = SimpleNamespace(
    game=SimpleNamespace(
        name="hall", players=[SimpleNamespace(account_id=name, name=name) for name in NAMES]
    )
)


def read(text):
    [one] = dictation.read(DESK, escape(text))
    return one


@pytest.mark.parametrize(
    ("text", "name", "given"),
    [
        ("Replace Bob with Zed", "seat replace", {"player": "Bob", "newcomer": "Zed"}),
        ("replace Ann Lee Zed Two", "seat replace", {"player": "Ann Lee", "newcomer": "Zed Two"}),
        ("replace Ann Le with Zed", "seat replace", {"player": "Ann Le", "newcomer": "Zed"}),
        ("replace Gone with Wind", "seat replace", {"player": "Gone with Wind"}),
        ("mod seat replace hall “Ann” Zed", "seat replace", {"player": "Ann", "newcomer": "Zed"}),
        ("nickname Dr: No: Doc", "votes nickname", {"player": "Dr: No", "nickname": "Doc"}),
        ("nickname Ann Le: Al", "votes nickname", {"player": "Ann Le", "nickname": "Al"}),
        ("assign Bob as Cop", "seat assign", {"player": "Bob", "role": "Cop"}),
        ("order Bob to kill Ann", "order set", {"player": "Bob", "text": "kill Ann"}),
        ("order Bob: to C4", "order set", {"player": "Bob", "text": "to C4"}),
        ("/letters approve #3.", "letters approve", {"letter": "#3"}),
        ("letters refuse 3 reason: a name", "letters refuse", {"letter": "3", "reason": "a name"}),
        (
            "letters refuse 3 —reason too long",
            "letters refuse",
            {"letter": "3", "reason": "too long"},
        ),
        ("undo with fresh dice", "night undo", {"fresh_dice": True}),
        ("Undo.", "night undo", {}),
        ("Undo the last turn, please", "night undo", {}),
        ("Hi, please extend by 24 hours. Thanks!", "night extend", {"time": "by 24 hours"}),
        ("Hello!\nPause the game\nThanks", "game pause", {}),
        ("unpause", "game resume", {}),
        ("vote count", "votes count", {}),
        ("prod Bob, please.", "seat prod", {"player": "Bob"}),
        ("replace Bob with A Cheers", "seat replace", {"player": "Bob", "newcomer": "A Cheers"}),
    ],
)
def test_commands_as_a_phone_types_them(text, name, given):
    one = read(text)
    assert (one.command.name, one.given) == (name, given)


def test_free_text_runs_to_the_end_and_is_left_as_it_is():
    one = read("say hall is shut because of rain\n\npause, and secrets\nwhy: the weather")
    assert list(one.given.values()) == ["hall is shut because of rain\n\npause, and secrets"]
    assert one.why == "the weather"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("letters aprove 3", "did you mean 'letters approve'"),
        ("letters approve", "LETTER is missing"),
        ("count now please", "more than it takes; write: count"),
        ("export", "needs the terminal"),
        ("undo --fresh", "no option --fresh"),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(BadSetting, match=complaint):
        read(text)


def test_free_text_keeps_its_styles_and_links():
    sent = '<quote>no</quote><b>say Be</b> <i>kind\nto</i> <a href="https://a.org/[1]">all</a>'
    [one] = dictation.read(DESK, sent)
    assert one.given == {
        "text": "[b]Be[/b] [i]kind[/i]\n[i]to[/i] [url=https://a.org/%5B1%5D]all[/url]"
    }


def test_no_two_commands_share_a_word():
    words = [word for one in catalogue().values() for word in (one.name, *one.shorts)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize("name", sorted(catalogue()))
def test_the_example_of_each_command_works_in_a_message(name):
    example = re.sub(r" --json\b", "", catalogue()[name].example)
    game = next((word for word in shlex.split(example) if word in ("town", "siege")), "hall")
    assert read(example.replace(f" {game}", " hall", 1)).command.name == name
