"""Maps from the vote that opens one to the day that it closes, and who goes in and comes out."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import inf

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters, errands
from moderator.games.dungeon.campaign.hall import Hall, charter
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round import arrivals
from moderator.games.dungeon.round.course import is_lost
from moderator.games.dungeon.state import Outing, State, Visit
from moderator.games.dungeon.world import populating
from moderator.games.dungeon.world.blueprint import CHESTS
from moderator.games.dungeon.world.entries import Destination


def is_played_out(book: Book, state: State) -> bool:
    """If so, the next guild round is the last."""
    most = book.settings.maps
    return most is not None and state.played >= most and not state.open_outings


def has_room(book: Book, state: State) -> bool:
    """For one more map."""
    settings, running = book.settings, len(state.open_outings)
    return running < settings.open_maps and state.played + running < (settings.maps or inf)


def ebbing(book: Book, state: State, key: str) -> int:
    """The guild round from which a Raid can be opened again, if that is still to come."""
    visit, is_raid = state.visits.get(key), book.all(Destination)[key].type == "raid"
    clear = visit.closed + charter(book).ebb_rounds if visit and is_raid else 0
    return clear if clear > state.guild.round else 0


def ballot(book: Book, state: State) -> list[Destination]:
    """The easiest first."""
    taken = {outing.site.key for outing in state.open_outings}
    free = [
        entry
        for key, entry in book.all(Destination).items()
        if has_room(book, state) and key not in taken and not ebbing(book, state, key)
    ]
    return sorted(free, key=lambda entry: (entry.tier, entry.type != "raid"))


def vote(hall: Hall, unit: Creature, request: Request) -> None:
    """It is only checked here: `count` has it."""
    book, state = hall.book, hall.state
    if any(outing.site.key == request.key for outing in state.open_outings):
        raise Illegal("open_already", thing=request.key)
    if not has_room(book, state):
        raise Illegal("no_ballot", n=len(state.open_outings))
    if clear := ebbing(book, state, request.key):
        raise Illegal("ebbing", thing=request.key, round=clear)


def join(hall: Hall, unit: Creature, request: Request) -> None:
    """It is only checked here: `admit` has it."""
    if request.key and not any(one.site.key == request.key for one in hall.state.open_outings):
        vote(hall, unit, request)
    elif not (hall.state.open_outings or ballot(hall.book, hall.state)):
        raise Illegal("nowhere_to_go")


def count(hall: Hall, votes: Mapping[Seat, str], joining: Mapping[Seat, str]) -> None:
    """Both are in the order given. To ask for a map that is not open is to vote for it."""
    choices = [entry.key for entry in ballot(hall.book, hall.state)]
    cast = {**votes, **{seat: key for seat, key in joining.items() if seat not in votes}}
    tally = Counter[str]()
    winner = ""
    for key in (key for key in cast.values() if key in choices):
        tally[key] += 1
        winner = key if tally[key] > tally[winner] else winner
    if tally:
        hall.tell("tally", votes=[[key, n] for key, n in tally.most_common()])
    elif choices and joining and not any(_has_place(hall, one) for one in hall.state.open_outings):
        winner = choices[0]
    if winner:
        open_map(hall, winner)


def open_map(hall: Hall, key: str) -> None:
    book, state, entry = hall.book, hall.state, hall.book.all(Destination)[key]
    visit = state.visits.get(key)
    recent = visit and hall.guild.round - visit.closed < hall.charter.regrowth_rounds
    scars = visit.scars if visit and recent and entry.recipe is None else None
    site = populating.open_map(book, key, hall.dice, scars)
    state.opened += 1
    scene = f"{entry.type}-{state.opened}"
    state.outings.append(Outing(scene, entry.type, site, entry.capacity, hall.guild.round))
    hall.tell("reopened" if scars else "opened", thing=key)


def admit(hall: Hall, joining: Mapping[Seat, str], voters: Collection[Seat]) -> None:
    """By the priority list. Unsaid, a voter's map is the newest, and another's the oldest."""
    for unit in [one for one in hall.guild.characters if one.id in joining]:
        wanted = joining[unit.id]
        named = [one for one in hall.state.open_outings if wanted in ("", one.site.key)]
        named = named[::-1] if unit.id in voters else named
        outing = next((one for one in named if _has_place(hall, one)), None)
        if outing is None:
            hall.tell("full" if named else "not_open", unit, thing=wanted)
            continue
        characters.graduate(hall, unit)
        hall.tell("join", unit, thing=outing.site.key)
        # Its own post shows a new map, and the next will show who has come onto an old one.
        play = hall.on(outing.site)
        play.log.events = []
        if unit.alive and arrivals.enter(play, unit):
            hall.guild.characters = [one for one in hall.guild.characters if one is not unit]
            outing.stage = "running"


def lapse(hall: Hall) -> None:
    for outing in hall.state.open_outings:
        waited = hall.guild.round - outing.opened
        if outing.stage == "waiting" and waited >= hall.charter.waiting_rounds:
            hall.state.outings.remove(outing)
            hall.tell("lapsed", thing=outing.site.key)


def welcome(hall: Hall, outing: Outing, unit: Creature) -> None:
    """Back from a map, to the foot of the priority list."""
    hall.guild.characters.append(unit)
    if outing.site.tier > hall.guild.tier:
        hall.guild.tier = outing.site.tier
        hall.tell("tier", amount=hall.guild.tier)


def check_objective(hall: Hall, outing: Outing) -> None:
    """After a round. Once it is met, the party has a few more rounds before it is called home."""
    site, played = outing.site, outing.site.field.round - 1
    if site.objective and not outing.recall:
        alive = any(unit.id in site.objective.slay for unit in site.field.living())
        shut = any(site.field.ground[at].name in CHESTS for at in site.objective.open)
        if not (alive or shut):
            outing.recall = played + hall.charter.recall_rounds
            hall.guild.tokens += 1
            hall.tell("objective", round=outing.recall)
    if outing.recall and played >= outing.recall:
        call_home(hall, outing)


def call_home(hall: Hall, outing: Outing) -> list[Seat]:
    """Everyone, from wherever they stand."""
    party = outing.site.characters
    for unit in party:
        arrivals.leave(hall.on(outing.site), unit)
        welcome(hall, outing, unit)
    return [unit.id for unit in party]


def close_if_empty(hall: Hall, outing: Outing, last: list[Seat]) -> None:
    """`last` are those who have just come out of it alive."""
    play = hall.on(outing.site)
    party = [unit for unit in play.field.units.values() if unit.is_player]
    if not outing.staged and all(is_lost(play, unit) for unit in party):
        for trip in errands.trips(hall, outing):
            errands.come_home(hall, outing, trip, last)
        outing.stage = "closed"
        hall.state.played += 1
        if "plan" in outing.site.marks:
            hall.state.visits[outing.site.key] = Visit(
                hall.guild.round, populating.scars(play.site)
            )
        hall.tell("closed", thing=outing.site.key)


def _has_place(hall: Hall, outing: Outing) -> bool:
    return not outing.recall and len(hall.state.party(outing)) < outing.capacity
