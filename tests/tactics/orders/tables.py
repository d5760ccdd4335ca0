"""One position in each game on a grid, at which a player's words are heard and spelt back."""

from functools import cache

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said
from tests.games.dungeon.orders.cellar import Cellar
from tests.games.dungeon.orders.cellar import rules as dungeon

SEAT = "Ada"
POSITIONS = {
    "siege": {
        "map": "........\n" * 6,
        "players": {SEAT: {"at": "B2"}, "Bob": {"at": "B4"}},
        "monsters": {"Slime 1": {"at": "C2", "kind": "slime"}},
    },
    "arena": {
        "map": "........\n" * 6,
        "players": {SEAT: {"at": "B2", "team": "red"}, "Bob": {"at": "C2", "team": "blue"}},
    },
    "d100": {
        "map": "........\n" * 6,
        "players": {
            SEAT: {
                "at": "B2",
                "character": "warden",
                "spare": ["short_bow"],
                "quick": ["heart_potion", "mending_potion", "fire_flask"],
                "cards": [
                    "feint", "heavy_blow", "second_wind", "firebolt", "fireball", "knit_flesh",
                ],
            },
            "Bob": {"at": "D5", "character": "warden"},
        },
        "monsters": {
            "Goblin 1": {"at": "C2", "kind": "goblin", "facing": "W"},
            "Goblin 2": {"at": "H1", "kind": "goblin"},
            "Ogre": {"at": "E3", "kind": "ogre", "facing": "W"},
        },
    },
}  # fmt: skip
PACK = [
    {"item": "arrows", "count": 10}, {"item": "dried_meat", "count": 3}, "lockpick", "powder_bomb",
    "health_potion", "mana_potion", "sixth_sense", "mending", "fleetfoot", "teleport",
]  # fmt: skip
PACKS = {"dungeon": PACK, "dungeon_with_room": PACK[:3]}


@cache
def _table(game):
    if game in PACKS:
        ada = {"items": PACKS[game], "mag": 5, "int": 5}
        cellar = Cellar({"F1": "L"}, ada, floor={"G4": ["spear"]})
        return dungeon(), cellar.state, cellar.roster
    rules = games.load(game)
    return rules, *rules.stage().position(POSITIONS[game], Dice(b"", "main", 0), "test")


def hear(game, text, bold=False):
    rules, state, roster = _table(game)
    said = Said(text, bold=text, in_thread=True) if bold else Said(text)
    return rules.read_orders(state, SEAT, said, roster)


def spelt(game, heard, language="en"):
    rules, _, roster = _table(game)
    given = [order for order in heard.orders if order.slot != "question"]
    return " & ".join(rules.spell(order, roster, language) for order in given)


def left_out(heard):
    return [note.details["text"] for note in heard.notes if note.kind in ("unread", "left_out")]
