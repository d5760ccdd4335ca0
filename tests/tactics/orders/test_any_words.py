"""Whatever is said: no crash, no leak, and a reply in every language."""

import random
import re
import tomllib
from pathlib import Path

import pytest

import templates
from moderator import games
from moderator.grid.board import Square
from moderator.press.grammar import blanks
from moderator.press.press import Press
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.turn import Turn
from tests.tactics.orders.skirmish import crypt, monster, player, title, town
from tests.tactics.orders.test_reading import CRYPT, TOWN

ROOT = Path(templates.__file__).parents[1]
ORDERS = [*TOWN, *CRYPT]
ODDITIES = [*'²٣½,.;:()"*+?!\n#@0\u200bİ\x00', "9" * 5000]


def jumbles(seed, count):
    lots, words = random.Random(seed), [*sorted(known_words()), *ODDITIES * 20]
    for _ in range(count):
        one, other = (lots.choice(ORDERS).split(" ") for _ in range(2))
        jumble = one[: lots.randint(0, len(one))] + other[lots.randint(0, len(other)) :]
        for _ in range(lots.randint(0, 2)):
            jumble.insert(lots.randint(0, len(jumble)), lots.choice(words))
        yield lots.choice(["", "", "", "can I "]) + " ".join(jumble)


@pytest.fixture(scope="module")
def presses():
    rules = games.load("siege", {})
    rules.title = title
    return [Press(rules, language) for language in ("en", "ru")]


def test_jumbled_orders_get_a_reply_and_read_back_as_spelt(presses):
    worded = set()
    for text in jumbles(1, 250):
        game = town()
        heard = game.say(text)
        assert heard, text
        replies = [("note", {"kind": n.kind, "details": n.details}) for n in heard.notes]
        if refusal := heard.refusal:
            replies.append(("refusal", {"reason": refusal.reason, "details": refusal.details}))
        for template, data in replies:
            if (key := data.get("kind", data.get("reason"))) not in worded:
                worded.add(key)
                for press in presses:
                    assert press.render_game(template, "g", game.roster, **data), key
        if game.plan and not heard.refusal:
            again = town()
            again.say(game.reading())
            assert again.plan == game.plan, text
    assert len(worded) > 20


def wordings(language):
    tables = tomllib.loads((ROOT / f"templates/{language}/tactics/orders.toml").read_text("utf-8"))
    return {key: text for table in ("refusal", "note") for key, text in tables[table].items()}


def test_every_reason_and_note_is_worded_with_the_same_blanks_in_both_languages():
    english, russian = wordings("en"), wordings("ru")
    assert {key: blanks(text) for key, text in english.items()} == {
        key: blanks(text) for key, text in russian.items()
    }
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "moderator/tactics/orders").rglob("*.py")
    )
    assert set(re.findall(r'(?:Illegal|Unreadable|Question|Note)\(\s*"(\w+)"', source)) <= set(
        english
    )


PROBES = """
to L4 | to L2 | to M6 | E7 | E3, open door | to K4, attack the wolf | attack wolf 8 | attack 8
shoot L4 | Lance to K4 | lance east | next to the wolf | next to Eve | shoot Eve | shoot Fang
shoot nearest | attack the weakest enemy | go to the swamp | take Eve's spot | bomb on K4 | w8
search if the wolf is alive, else defend | search if Eve is under 10 hp | Snake E5 | to B7
can I see L4? | can I see the wolf? | can I reach L4? | where can I reach? | what can I see?
who can I shoot? | where is Eve? | what's on L4? | what's on C7? | can I hit wolf 8? | help
""".strip().replace("\n", " | ")


def test_fields_that_differ_only_in_the_fog_get_the_same_replies_and_routes():
    empty, crowded = crypt(), crypt()
    for game in (empty, crowded):
        game.roster["eve"] = "Eve"
        game.field.remove(game.field.units["jane"])
    wolf = monster("wolf", 8, "K4")
    wolf.name = "Fang"
    for unit in (wolf, player("eve", "L4", hp=3, side="them"), monster("beetle", 9, "C7", hp=1)):
        crowded.field.add(unit)
    for square, terrain in {"L2": "wall", "M6": "swamp", "B7": "wall", "K3": "door"}.items():
        crowded.field.change(Square.parse(square), terrain)
    for game in (empty, crowded):
        game.darken(4)

    def outcome(game, text):
        game.orders = []
        heard = game.say(text)
        turn = Turn(game.plan) if game.plan else None
        played = turn and (turn.way(game.situation), repr(turn.act(game.situation)))
        return heard.orders, heard.notes, heard.refusal and heard.refusal.args, played

    for text in [*PROBES.split(" | "), *jumbles(2, 40)]:
        assert outcome(empty, text) == outcome(crowded, text), text
    crowded.field.fogs.clear()
    assert outcome(empty, "where is Eve?") != outcome(crowded, "where is Eve?")


def test_a_way_into_the_dark_is_taken_with_a_warning():
    heard = town().darken(2).say("to F3")
    assert [note.kind for note in heard.notes] == ["ends", "unexplored"]
