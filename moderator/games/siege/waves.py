"""Draws each wave by lot, and sets it down at the edge of the map."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, cycle

from moderator.engine.dice import Dice
from moderator.games.siege import reckoning
from moderator.games.siege.battle import Battle
from moderator.games.siege.book import Book
from moderator.games.siege.entries import Monster, Wave
from moderator.games.siege.scents import Scents
from moderator.games.siege.state import Fighter, State
from moderator.games.siege.town import recruit
from moderator.grid.board import Square, reading_order
from moderator.grid.walking import Walker
from moderator.tactics.field import Field

_SPREAD = 12  # steps from its gate, within which a monster must find room


def arrive(battle: Battle, gates: Sequence[Square], state: State) -> None:
    """The waves that are due as the field's round opens."""
    book, field = battle.book, battle.field
    state.waves = tuple(key for key in state.waves if key in book.waves)
    for wave in [book.waves[key] for key in state.waves]:
        if wave.round > field.round or reckoning.ending(book, state):
            continue
        state.waves = tuple(key for key in state.waves if key != wave.key)
        players = len(state.players)
        fronts = 1 + players // book.figures.players_per_gate
        monsters = list(muster(book, wave, players, battle.dice))
        on_map = [gate for gate in gates if gate in field.ground]
        chosen = battle.dice.shuffled(on_map, "gate", wave.key)[: min(fronts, len(monsters))]
        battle.log.new_line()
        heard = [str(gate) for gate in sorted(chosen, key=reading_order)]
        battle.log.announce("wave", wave=wave.key, gates=heard)
        rooms = {gate: _room(field, gate) for gate in on_map}
        scents = Scents(book, field)
        for monster, gate in zip(monsters, cycle(chosen)):
            _set_down(battle, scents, monster, chain(rooms[gate], *rooms.values()))


def strength(book: Book, wave: Wave, players: int) -> float:
    """In XP. Beyond the table, it grows with the number of players."""
    table = book.figures.strength
    whole = table[min(max(players, 1), len(table)) - 1] * max(1, players / len(table))
    return whole * wave.share / 100 * book.settings.difficulty / 100


def muster(book: Book, wave: Wave, players: int, dice: Dice) -> Iterator[Monster]:
    """Never none. What is left over buys one more monster with the chance that it pays for."""
    purse = left = strength(book, wave, players)
    for leader in (book.monsters[key] for key in wave.leaders):
        if leader.xp <= left:
            left -= leader.xp
            yield leader
    while left > 0:
        fitting = [key for key in wave.monsters if book.monsters[key].xp <= left]
        cheapest = min(wave.monsters, key=lambda key: book.monsters[key].xp)
        monster = book.monsters[dice.pick(fitting or [cheapest], "muster", wave.key)]
        if left == purse or dice.chance(100 * left / monster.xp, "chance", wave.key):
            yield monster
        left -= monster.xp


def _room(field: Field[Fighter], gate: Square) -> list[Square]:
    """Where monsters gather, best first: near the gate, and along the edge rather than inwards."""
    ground = field.ground
    steps = Walker(ground, field.geometry.steps, flying=True).reach(gate, _SPREAD)

    def rank(at: Square) -> tuple[int, tuple[int, int]]:
        inland = min(at.column, at.row, ground.width - 1 - at.column, ground.height - 1 - at.row)
        return steps[at] + inland, reading_order(at)

    return sorted(steps, key=rank)


def _set_down(battle: Battle, scents: Scents, monster: Monster, squares: Iterable[Square]) -> None:
    """On the first that is free and harmless, and leads into town. With none, it stays away."""
    field = battle.field
    names = (f"monster {number}" for number in count(len(field.units)))
    name = next(name for name in names if name not in field.units)
    for square in squares:
        body = square.block(monster.size)
        safe = all(field.ground[at].bears(False) and not field.ground[at].damage for at in body)
        if safe and not field.units_in(body):
            unit = recruit(battle.book, monster, name, square)
            if scents.of(unit)[square] is not None:
                field.add(unit)
                battle.log.trace("arrival", unit, square=str(square))
                return
