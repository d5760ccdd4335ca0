import pytest

from tests.games.dungeon.orders.cellar import Cellar, notes

MAGE = {"mag": 5, "items": ["teleport"]}
FATES = {"will_be_dead", "may_be_dead", "will_be_corrupted", "may_be_corrupted"}


def fire(bonus):
    return {"zones": [{"name": "fire", "squares": "F3", "data": {"numbers": {"bonus": bonus}}}]}


def tainted(corruption):
    return {"corruption": corruption, "items": ["ogreblood_potion"]}


@pytest.mark.parametrize(
    ("text", "position", "fate"),
    [
        ("teleport to J2", {"ada": MAGE}, "will_be_dead"),
        ("teleport to C3", {"ada": MAGE}, "will_be_dead"),
        ("teleport to B2", {"ada": MAGE}, None),
        ("N1", {"squares": {"F3": "O"}, "harm": {"pit": 10}}, "will_be_dead"),
        ("N1", {"squares": {"F3": "O"}, "harm": {"pit": 9}}, None),
        # Fire does d10 + bonus - Move, and Ada has 10 HP and Move 10.
        ("N2", fire(19), "will_be_dead"),
        ("N2", fire(10), "may_be_dead"),
        ("N2", fire(9), None),
        ("to F2", fire(19), None),
        ("throw bomb at F5", {}, "may_be_dead"),
        ("throw bomb at C3", {}, None),
        # The potion gives 1d10 Corruption.
        ("drink ogreblood", {"ada": tainted(99)}, "will_be_corrupted"),
        ("drink ogreblood", {"ada": tainted(90)}, "may_be_corrupted"),
        ("drink ogreblood", {"ada": tainted(89)}, None),
        (
            "search",
            {"ada": {"corruption": 80}, "zones": [{"name": "sea", "squares": "F4"}]},
            "will_be_corrupted",
        ),
    ],
)
def test_a_deadly_order_stands_with_a_warning(text, position, fate):
    heard = Cellar(**position).say(text)
    assert heard.accepted
    assert heard.refusal is None
    assert FATES & notes(heard).keys() == {fate} - {None}


def test_a_friend_in_the_blast_is_named():
    assert notes(Cellar().say("throw bomb at H2"))["hits_friend"]["unit"]["unit"] == "Bob"


@pytest.mark.parametrize(
    ("text", "position", "note", "square"),
    [
        ("N2", {"squares": {"F3": "O"}}, "falls", "F3"),
        ("W4", {"squares": {"E4": "w"}}, "halts_water", "C4"),
        ("N2", {"traps": [{"at": "F3", "found": True}]}, "crosses", "F3"),
        ("E7", {"squares": {"J4": "/"}}, "blind", "K4"),
    ],
)
def test_what_lies_on_the_way_is_told(text, position, note, square):
    assert notes(Cellar(**position).say(text))[note]["square"] == square


PROBES = (
    *("N2", "E7", "E6, attack the nearest", "to M4", "teleport to M4", "teleport to L4"),
    *("shoot skeleton", "throw bomb at F2", "disarm F3", "go to the trap", "go to the spear"),
    *("E3 N1, pick the chest", "N2, open F1", "pick up spear", "rest if a skeleton is within 9"),
    *("what can I see?", "what's on M4?", "where can I reach?", "can I reach M4?"),
)
SECRETS = {
    "monsters": {"lurker": {"at": "L4", "kind": "skeleton"}},
    "traps": [{"at": "F3", "numbers": {"bonus": 99}}, {"at": "I2"}],
    "zones": [{"name": "fire", "squares": "K4"}],
    "floor": {"M5": ["spear"]},
    "secrets": "F1",
    "locks": {"I2": 99},
    "chests": {"I2": {"items": ["ebon_heart"]}},
}


def test_no_reply_depends_on_what_is_hidden():
    ada = MAGE | {"items": ["teleport", "powder_bomb", "lockpick", "disarming_kit", "dried_meat"]}
    plain = Cellar({"J4": "/"}, ada)
    haunted = Cellar({"J4": "/", "M4": "#"}, ada, **SECRETS)
    for text in PROBES:
        one, other = plain.say(text), haunted.say(text)
        assert one
        assert repr(one) == repr(other), text
