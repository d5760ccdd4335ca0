"""Draws the teams and their fighters, and brings fighters in at their gates."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.games.arena.book import Book
from moderator.games.arena.entries import Role
from moderator.games.arena.ground import GATE, GEOMETRY, TEAMS, daises, remoteness
from moderator.games.arena.state import Fighter, State
from moderator.grid.board import Square
from moderator.grid.plans import Plan
from moderator.grid.terrain import Ground
from moderator.tactics.field import Field


def deal(book: Book, plan: Plan, seats: Sequence[Seat], dice: Dice) -> State:
    """Both teams get the same fighters, and an odd player one more."""
    teams = dice.shuffled(TEAMS, "larger_team")
    roles = cycle(dice.shuffled(list(book.roles), "fighters"))
    places = ((team, role) for role in roles for team in teams)
    drawn = dict(zip(dice.shuffled(seats, "teams"), places, strict=False))
    return line_up(book, plan, seats, drawn)


def line_up(
    book: Book, plan: Plan, seats: Sequence[Seat], drawn: Mapping[Seat, tuple[str, str]]
) -> State:
    """`drawn` has each seat's team and fighter, in the order in which they fill the gates."""
    gates = gates_of(plan)
    members = {team: [seat for seat in drawn if drawn[seat][0] == team] for team in TEAMS}
    smaller = min(TEAMS, key=lambda team: len(members[team]))
    ground = plan.ground.changed({at: GATE for gate in gates.values() for at in gate})
    if len(seats) < book.settings.outer_daises_from:
        ground = _with_one_dais(ground)
    field: Field[Fighter] = Field(ground, GEOMETRY)
    handicap = book.handicaps.get(len(seats)) if len(seats) % 2 else None
    for seat in seats:
        team, role = drawn[seat]
        square = gates[team][members[team].index(seat)]
        fighter = fresh(role, book.roles[role], seat, team, square)
        if handicap and team == smaller:
            fighter.hp = fighter.max_hp = fighter.hp * (100 + handicap.hp) // 100
            fighter.might = handicap.potency
        field.add(fighter)
    return State(field, dict.fromkeys(TEAMS, 0), gates, {})


def _with_one_dais(ground: Ground) -> Ground:
    """So that a few fighters cannot each sit on one of their own."""
    board = ground.board
    outward = sorted(daises(board), key=lambda dais: min(remoteness(board, at) for at in dais))
    return ground.changed({at: ground.terrains.plain.name for dais in outward[1:] for at in dais})


def fresh(key: str, role: Role, seat: Seat, team: str, square: Square) -> Fighter:
    return Fighter(
        id=seat,
        side=team,
        square=square,
        hp=role.hp,
        max_hp=role.hp,
        height=role.height,
        role=key,
        move=role.move,
        accuracy=role.accuracy,
        awareness=role.awareness,
        evasion=role.evasion,
        armour=role.armour,
        max_armour=role.armour,
        mitigation=role.mitigation,
        powers=list(dict.fromkeys(role.powers)),
    )


def gates_of(plan: Plan) -> dict[str, tuple[Square, ...]]:
    """Nearest the middle first, so that on an even map the two teams stand alike."""
    outward = partial(remoteness, plan.ground.board)
    gates = {team: tuple(sorted(plan.squares(team), key=outward)) for team in TEAMS}
    return {team: gate for team, gate in gates.items() if gate}


def way_in(field: Field[Fighter], gate: Sequence[Square]) -> Square | None:
    """A free square of the gate or, if it is crowded, the nearest that is safe to stand on."""

    def is_free(square: Square) -> bool:
        terrain = field.ground[square]
        return terrain.bears() and not terrain.damage and not field.unit_at(square)

    return next(filter(is_free, gate), None) or min(
        filter(is_free, field.board),
        key=lambda square: GEOMETRY.steps.gap([square], gate),
        default=None,
    )
