"""Every message of typed.txt is read as its writer meant it, or refused."""

import re
from pathlib import Path

import pytest

from moderator.engine.orders import OrderError
from moderator.reading.messages import letter, own_words
from moderator.reading.votes import casts
from scrapers.bbcode import from_bbcode
from tests.games.mythrill.playing import Table

PLAYERS = {
    "Chief": "Ann",
    "Wulfgar": "Bob",
    "High Priestess": "Cy",
    "Illithid": "Dee",
    "Regis": "Eve",
    "Armorer": "Marla",
    "Shaman": "Marlo",
    "Spy": "Zed",
    "Brute": "Боря",
    "Mage": "Вера",
    # Names that are also the words of orders.
    "Goblin": "Will",
    "Bruenor": "Hall",
    "Catti-brie": "Night Owl",
    "Drizzt": "Stealth Bomber",
    "Grey dwarf": "No One",
    "Dwarf": "Rage",
    "Lord": "Ty",
    "Berserker": "Lol",
    "Dragon": "Target",
    "Ghost": "Who?",
    "Troll": "xD",
}
MORE = {
    "Cy": ", doubles = { Drauk = 3 }",
    "Dee": ', statuses = [{ key = "Control", about = "Ann" }]',
    "Zed": ", alive = false",
}
CAST = "\n".join(f'"{n}" = {{ role = "{role}"{MORE.get(n, "")} }}' for role, n in PLAYERS.items())
START = 'turn = 4\noffer = ["Hit", "Block", "Block and defense", "Return"]\n'
QUESTIONS = """questions = [
    { seat = "Ann", kind = "joining", about = "Illithid" }, { seat = "Zed", kind = "second_life" }
]"""

_, *SECTIONS = Path(__file__).with_name("typed.txt").read_text("utf-8").split("\n# ")
TYPED = {sender: lines for sender, *lines in map(str.splitlines, SECTIONS)}


def reading(table, sender, markup):
    if sender == "vote":
        votes = [table.vote("Ann", cast.text) for cast in casts(markup) if cast.kind == "vote"]
        return table.rules.spell(votes[-1], table.roster, "en") if votes else "?"
    if sender == "letter":
        found = letter(markup)
        return f"{found.address.removeprefix('the ')}: {found.text}" if found else "?"
    seat = {"asked": "Ann", "dead": "Zed"}.get(sender) or PLAYERS[sender]
    return table.reading(seat, own_words(markup))


def gist(text):
    """Without a receipt's punctuation, or the one question's subject."""
    return re.sub(r'[":→]| Illithid', "", text.replace("; Full control", ",")).split()


@pytest.mark.parametrize("sender", TYPED)
def test_messages_are_read_as_they_were_meant(sender):
    table = Table(CAST, START + QUESTIONS * (sender in ("asked", "dead")))
    misread = {}
    for line in TYPED[sender]:
        typed, deserved = line.rsplit(" => ", 1)
        try:
            found = reading(table, sender, from_bbcode(typed.replace("⏎", "\n")))
        except OrderError:
            found = "?"
        if gist(found) not in map(gist, deserved.split(" | ")):
            misread[typed] = found
    assert misread == {}
