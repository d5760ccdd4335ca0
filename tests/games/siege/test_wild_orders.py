"""Whatever is ordered, in whatever crush, a round resolves and the field stays lawful."""

import random

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.grid.board import Square
from moderator.tactics.orders.plan import Approach, Deed, Go, Pick, Plan, Steps, Who

RULES = games.load("siege")
ACTIONS = [key for kind in ("spell", "item", "heart") for key in RULES.tables.of_kind(kind)]
ACTIONS += RULES.tables.of_kind("action") * 4
SIDE = 7


def crush(lots):
    """A small, crowded and partly unexplored map."""
    squares = [Square(column, row) for row in range(SIDE) for column in range(SIDE)]
    free = lots.sample([at for at in squares if at not in Square(0, 0).block(2)], 12)
    kept = {*free, *Square(0, 0).block(2)}
    tiles = ["." if at in kept else lots.choice("....f~~=#+/xw") for at in squares]
    kinds = [kind for kind in RULES.tables.of_kind("monster") if kind != "golem"]
    monsters = {f"m{n}": {"at": str(free.pop()), "kind": lots.choice(kinds)} for n in range(6)}
    return {
        "map": "\n".join("".join(tiles[row * SIDE :][:SIDE]) for row in range(SIDE)),
        "dark": "D1-G7",
        "players": {f"p{n}": {"at": str(free.pop()), "hp": lots.choice([3, 48])} for n in range(4)},
        "villagers": {f"v{n}": {"at": str(free.pop())} for n in range(2)},
        "monsters": monsters | {"Golem": {"at": "A1"}},
    }


def whim(lots, field, unit):
    def near():
        """Perhaps off the map, but with a name."""
        return Square(*(max(0, part + lots.randint(-2, 2)) for part in unit.square))

    def target():
        anyone = Who.of(lots.choice(list(field.units.values())))
        return lots.choice([near(), near(), anyone, Pick("nearest"), Pick("weakest", "friends")])

    moves = [[], [], [Steps(lots.choice("NESW"), 3)], [Go(near())], [Approach(target())]]
    deed = Deed(lots.choice(ACTIONS), lots.choice([target(), target(), None]), lots.choice("+x"))
    return Plan.of(*lots.choice(moves), deed=deed, deed_first=lots.random() < 0.5)


@pytest.mark.parametrize("seed", range(12))
def test_a_round_resolves(seed):
    lots = random.Random(seed)
    state, roster = RULES.stage().position(crush(lots), Dice(b"", "", 0), "crush")
    for number in range(1, 6):
        before = state.field
        plans = {seat: whim(lots, before, before.units[seat]) for seat in roster}
        orders = [plan.order(seat) for seat, plan in plans.items()]
        state = RULES.resolve(state, orders, Dice(bytes([seed % 256]), "", number)).state
        field = state.field
        squares = [(at, unit) for unit in field.living() for at in unit.squares]
        assert len(dict(squares)) == len(squares)
        assert all(field.ground[at].bears(flying=unit.height > 0) for at, unit in squares)
        for name, unit in field.units.items():
            assert 0 <= unit.hp <= unit.max_hp
            assert 0 <= unit.mp <= unit.max_mp
            assert before.units[name].alive or not unit.alive
        assert all(field.durability(at) > 0 for at in field.wear)
