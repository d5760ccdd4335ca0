"""Opens a map: sets its locks, chests and traps, and fills its lairs."""

from collections.abc import Collection, Iterator
from typing import Literal

from moderator.engine.dice import Dice
from moderator.engine.events import Json
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import PARTY, Lasting
from moderator.games.dungeon.effects.covering import beneath
from moderator.games.dungeon.minds.senses import SUBMERGED
from moderator.games.dungeon.round import arrivals, zones
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import GEOMETRY, Chest, Lock, Objective, Sea, Site, Trap
from moderator.games.dungeon.world.blueprint import CHESTS, DOORS, LOCKED, PLACES, Blueprint
from moderator.games.dungeon.world.entries import Destination
from moderator.games.dungeon.world.generator import generate
from moderator.games.dungeon.world.lairs import settle
from moderator.games.dungeon.world.loot import CHEST
from moderator.grid.board import Square
from moderator.grid.fog import Fog
from moderator.grid.plans import read_plan
from moderator.tactics.field import Field

_SEEDS = 1 << 62  # too many for a player to find the one that gives the first room
_LASTING = (*CHESTS, *LOCKED, "rubble", "cracked_wall", "rune")  # what changes for good
_LOCK_SPREAD = range(-2, 3)


def open_map(book: Book, key: str, dice: Dice, scars: Json | None = None) -> Site:
    """With the `scars` of an earlier visit, it is the same place with new monsters and fog."""
    entry = book.all(Destination)[key]
    text = scars["plan"] if scars else plan_of(book, entry, dice.roll(_SEEDS, "map", key))
    return populate(book, entry, text, dice, scars or {})


def plan_of(book: Book, entry: Destination, seed: int) -> str:
    if entry.recipe is None:
        return entry.plan
    return generate(entry.recipe, seed, book.terrains, book.tables.of_kind("deity"))


def scars(site: Site) -> Json:
    """What a revisit finds as it was left: chests, locks, rubble, passages, runes, champions."""
    drawn = Blueprint(read_plan(site.marks["plan"], site.field.ground.terrains, PLACES))
    now = {at: beneath(site, at) for at in (*drawn.squares_of(*_LASTING), *drawn.labels("secret"))}
    changed = {
        str(at): "door" if name == "open_door" else name
        for at, name in now.items()
        if name != drawn.ground[at].name
    }
    living = {site.marks["champions"].get(unit.id) for unit in site.field.living()}
    thrones = [str(lair.square) for lair in drawn.lairs if lair.champion]
    return {
        "plan": site.marks["plan"],
        "terrain": changed,
        "keys": list(site.keys),
        "slain": [lair for lair in thrones if lair not in living],
    }


def populate(book: Book, entry: Destination, text: str, dice: Dice, scars: Json) -> Site:
    drawn = Blueprint(read_plan(text, book.terrains, PLACES))
    changes = {Square.parse(at): name for at, name in scars.get("terrain", {}).items()}
    ground = drawn.ground.changed(changes)
    site = Site(Field(ground, GEOMETRY), entry.key, entry.tier, marks={"plan": text})
    site.field.fogs[PARTY] = Fog.over(ground)
    site.keys = list(scars.get("keys", ()))
    site.secrets = [at for at in drawn.labels("secret") if at not in changes]
    site.altars = dict.fromkeys(drawn.squares_of("altar"), "") | drawn.labels("altar")
    site.harm = {"pit": entry.pit_damage, "water": entry.water_damage}
    site.sea = Sea(_far_side(drawn), entry.timer) if entry.type == "raid" else None
    play = Round(book, site, dice)
    _lock_and_stock(play, drawn)
    site.traps = list(_traps(play, entry, drawn))
    lying = drawn.labels("zone")
    for key in dict.fromkeys(lying.values()):
        squares = [at for at in lying if lying[at] == key]
        site.field.zones.append(zones.make(play, key, squares, fades=0))
    _people(play, entry, drawn, scars.get("slain", ()))
    goals = tuple(at for at in drawn.labels("goal") if ground[at].name in CHESTS)
    champions = () if drawn.labels("goal") else tuple(site.marks["champions"])
    if entry.type == "crawl" and (goals or champions):
        site.objective = Objective(champions, goals)
    return site


def _far_side(drawn: Blueprint) -> Literal["N", "E", "S", "W"]:
    """East or west, unless the portal is near neither."""
    (column, row), last = drawn.portal[0], drawn.ground.last
    if min(column, last.column - column) * 3 > last.column:
        return "S" if 2 * row < last.row else "N"
    return "E" if 2 * column < last.column else "W"


def _lock_and_stock(play: Round, drawn: Blueprint) -> None:
    site, usual = play.site, play.book.figures.lock.at(play.site.tier)[0]
    keyed, levels = drawn.labels("lock"), drawn.numbers("lock")
    for square in drawn.squares_of(*LOCKED):
        if site.field.ground[square].name in LOCKED:
            level = levels.get(square) or usual + play.dice.pick(_LOCK_SPREAD, "lock", str(square))
            site.locks[square] = Lock(level, keyed.get(square, ""))
    tables, keys = drawn.labels("loot"), drawn.labels("key")
    for square in drawn.squares_of(*CHESTS):
        if site.field.ground[square].name in CHESTS:
            site.chests[square] = Chest(tables.get(square, CHEST), keys.get(square, ""))


def _traps(play: Round, entry: Destination, drawn: Blueprint) -> Iterator[Trap]:
    ground = play.field.ground
    for kind, device, triggers in drawn.snares:
        live = [at for at in triggers if ground[at].name != "open_chest"]
        handled = any(ground[at].name in (*CHESTS, *DOORS) for at in live)
        kinds = [kind] if kind else entry.chest_traps if handled else entry.traps
        if live and (known := [key for key in kinds if key in play.book.traps]):
            key = play.dice.pick(known, "trap", str(device))
            yield play.book.trap(key, entry.tier, play.dice, device, *live)


def _people(play: Round, entry: Destination, drawn: Blueprint, slain: Collection[str]) -> None:
    """In no order, so that a monster's id says nothing of where others are."""
    lairs = [lair for lair in drawn.lairs if str(lair.square) not in slain]
    settled = settle(play.book, entry, drawn, lairs, play.dice)
    play.site.marks["champions"] = champions = {}
    for lair in play.dice.shuffled(list(settled), "numbers"):
        unit = arrivals.spawn(play, settled[lair].key, lair.square)
        if lair.champion:
            champions[unit.id] = str(lair.square)
        if settled[lair].mind.lurks and play.tile(lair.square).role == "water":
            unit.statuses.append(Lasting(SUBMERGED))
