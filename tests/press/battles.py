"""Battle maps for tests and the benchmark."""

from random import Random

from moderator.grid.board import Board
from moderator.grid.picture import (
    Area,
    Barrier,
    Blow,
    Chart,
    Ground,
    Health,
    Move,
    Picture,
    Side,
    Token,
)
from moderator.press.drawings import art
from moderator.tactics.pictures import LIVERIES

BLUE = Side("Defenders", *LIVERIES["blue"])
RED = Side("Monsters", *LIVERIES["red"])
NAMES = ["Ann", "Bob", "Василиса", "xX_DragonSlayer_2009_Xx", "Ёжик в тумане", "李明", "Zoë", "Mo"]
MONSTERS = ["slime", "bat", "wolf", "skeleton", "imp", "boar", "spider", "zombie", "rat", "snake"]


def town(side, lot):
    """Houses, woods and streets."""
    rows = [["grass"] * side for _ in range(side)]

    def fill(terrain, left, top, width, height):
        for row in rows[top : top + height]:
            row[left : left + width] = [terrain] * len(row[left : left + width])

    for _ in range(side * side // 45):
        terrain = lot.choice(["forest", "forest", "forest", "swamp", "water", "burnt-forest"])
        fill(
            terrain, lot.randrange(side), lot.randrange(side), lot.randint(1, 4), lot.randint(1, 4)
        )
    for start in range(9, side, 10):
        fill("road", start, 0, 2, side)
        fill("road", 0, start, side, 1)
    for left in range(2, side - 7, 10):
        for top in range(2, side - 7, 10):
            if lot.random() < 0.7:
                width, height = lot.randint(5, 7), lot.randint(5, 6)
                fill("wall", left, top, width, height)
                fill("floor", left + 1, top + 1, width - 2, height - 2)
                fill("counter", left + 1, top + 2, 2, 1)
                fill(lot.choice(["door", "open-door"]), left + 3, top + height - 1, 1, 1)
                fill(lot.choice(["wall", "broken-wall"]), left, top + 1, 1, 1)
                fill("barricade", left + 7, top + 3, 2, 1)
    return rows


def noise(side, lot):
    """Every tile at random, which is the hardest to pack."""
    return [lot.choices(list(art("tiles")), k=side) for _ in range(side)]


def battle(side, players=12, monsters=100, land=town, areas=6, seed=0):
    lot = Random(seed)
    board = Board(tuple(map(tuple, land(side, lot))))
    squares = lot.sample(list(board), players + monsters)
    tokens = [
        Token(
            at, NAMES[n % 8] + "'" * (n // 8), BLUE, "sword", health=Health(lot.randint(1, 30), 30)
        )
        for n, at in enumerate(squares[:players])
    ]
    for number, at in enumerate(squares[players:], 1):
        kind, health = MONSTERS[number // 4 % 10], Health(min(12, lot.randint(1, 24)), 12)
        tokens.append(Token(at, kind.title(), RED, kind, health=health, number=number, named=False))

    def walk(end):
        across, down = lot.choice((-1, 1)), lot.choice((-1, 1))
        path = [end.offset(x * across, y * down) for x, y in ((2, 1), (2, 0), (1, 0), (0, 0))]
        return tuple(at for at in path if at in board)

    def area(n):
        squares = frozenset(at for at in lot.choice(list(board)).block(4) if at in board)
        kind, element = ("struck", "floor", "cloud", "falling")[n % 4], list(art("elements"))[n % 9]
        return Area(squares, element.title(), kind, element, n % 4 or None)

    moves = [Move(walk(token.square), token.side) for token in tokens]
    chart = Chart(
        tuple(Ground(key, key.capitalize()) for key in art("tiles")),
        frozenset(at for at in board if at.column + at.row < side * 0.5) - set(squares),
        tuple(moves),
        tuple(Blow(move.path[0], move.path[-1]) for move in moves[::9]),
        tuple(map(area, range(areas))),
        tuple(Barrier(at, Health(lot.randint(1, 29), 30)) for at in board if board[at] == "door"),
    )
    return Picture("A siege", "Round 4", board, tuple(tokens), legend=(BLUE, RED), chart=chart)
