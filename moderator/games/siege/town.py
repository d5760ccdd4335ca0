"""The town's map, and the people in it as the siege begins."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice

from moderator.engine.datafiles import mistake, refuse
from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.tables import SETTINGS
from moderator.games.siege.book import GEOMETRY, Book
from moderator.games.siege.entries import Body, Calling, Monster
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter, State
from moderator.grid.board import Square
from moderator.grid.distances import Distances
from moderator.grid.fog import Fog
from moderator.grid.plans import Place, Plan
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker
from moderator.tactics.field import Field

PLACES = (
    Place("start", "@", needed=1),
    Place("villager", "v", needed=1),
    Place("gate", "123456789", needed=1),
    Place("dark", stood_on=False),
)


def founded(
    book: Book, plan: Plan, seats: Sequence[Seat], dice: Dice, assigned: Mapping[Seat, str]
) -> State:
    """Before the first wave, and before anyone has looked around."""
    field: Field[Fighter] = Field(plan.ground, GEOMETRY)
    callings = list(islice(cycle(book.settings.callings or book.callings), len(seats)))
    for calling in assigned.values():
        if calling in callings:
            callings.remove(calling)
    others = dice.shuffled([seat for seat in seats if seat not in assigned], "callings")
    dealt = dict(zip(others, callings, strict=False)) | dict(assigned)
    for seat, square in zip(seats, plan.squares("start"), strict=False):
        field.add(recruit(book, book.callings[dealt[seat]], seat, square))
    homes = plan.squares("villager")
    for number, (square, kind) in enumerate(zip(homes, cycle(book.villagers.values())), 1):
        villager = recruit(book, kind, f"villager {number}", square)
        villager.number = number if len(homes) > len(book.villagers) else 0
        field.add(villager)
    field.fogs[DEFENDERS] = Fog.over(plan.ground, plan.squares("dark"), book.settings.sight)
    return State(field, structures(plan.ground), tuple(book.waves))


def structures(ground: Ground) -> frozenset[Square]:
    return frozenset(square for square in ground.board if ground[square].durability)


def recruit(book: Book, body: Body, name: str, square: Square) -> Fighter:
    unit = Fighter(
        id=name,
        side=DEFENDERS,
        square=square,
        kind=body.key,
        hp=body.hp,
        max_hp=body.hp,
        mp=body.mp,
        max_mp=body.mp,
        attack=body.attack,
        defence=body.defence,
        agi=body.agi,
        spells=body.spells,
        traits=body.traits,
        height=height(book, body.traits),
    )
    if isinstance(body, Calling):
        unit.kind, unit.calling = "", body.key
        unit.items = tuple(key for key, count in body.items.items() for _ in range(count))
    elif isinstance(body, Monster):
        unit.side, unit.size, unit.xp = HORDE, body.size, body.xp
    return unit


def height(book: Book, traits: Sequence[str]) -> int:
    return int(any(book.traits[key].flies for key in traits))


def survey(book: Book, plan: Plan) -> None:
    """Raises `BadSetting` for a town in which no siege could be fought."""
    refuse(mistake(SETTINGS, ["map"], f"{plan.where(at)}: {why}") for at, why in _flaws(book, plan))


def _flaws(book: Book, plan: Plan) -> Iterator[tuple[Square, str]]:
    starts, ground = plan.squares("start"), Ground(plan.ground.board, book.firm_terrains)
    for square in set(starts).intersection(plan.squares("villager")):
        yield square, f"{square} is both a start and a villager's place"
    distances = Distances(Walker(ground, GEOMETRY.steps, breach=1), starts)
    for gate in plan.squares("gate"):
        if distances[gate] is None:
            yield gate, f"no way leads from the gate on {gate} to a start, even through doors"
