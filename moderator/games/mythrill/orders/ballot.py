"""Reads a player and an event: a vote, or what Ruby decrees."""

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, OrderError, Unreadable
from moderator.games.mythrill.orders.phrases import (
    WORD,
    Found,
    Phrasebook,
    after,
    before,
    holds,
    is_noise,
)
from moderator.games.mythrill.orders.players import TRIM, Players
from moderator.games.mythrill.world import World

_DIVIDERS = "/|\\,:–—-→"


def read_ballot(
    world: World, phrasebook: Phrasebook, players: Players, text: str, me: Seat
) -> tuple[Seat, str]:
    """The player usually comes first, so where a name is also an event's, it is read that way."""
    ballot = world.state.ballot
    if not ballot:
        raise Illegal("no_ballot")
    who, _, what = text.rpartition("/")
    seat, named = players.plainly(who), phrasebook.events.starting(what)
    if seat and named and not WORD.search(named.rest):
        return seat, _on_offer(named.keys, ballot)
    return _read_loosely(phrasebook, players, text, ballot, me)


def _read_loosely(
    phrasebook: Phrasebook, players: Players, text: str, ballot: tuple[str, ...], me: Seat
) -> tuple[Seat, str]:
    form = Unreadable("vote_form", text=players.unmask(text), offer=list(ballot))
    endings = [*phrasebook.events.endings(text)] or phrasebook.events.endings(
        before(text, "polite") or ""
    )
    readings = [Found(keys, _bare(rest, players)) for keys, rest in endings]
    if first := phrasebook.events.starting(after(text, "towards") or text):
        readings.append(first)
    for keys, rest in readings:
        if seat := players.plainly(rest):
            return seat, _on_offer(keys, ballot)
    if players.plainly(text):
        raise form
    for keys, rest in readings:
        if WORD.search(rest):
            return _nominee(rest, players, me, form), _on_offer(keys, ballot)
    for divider in _DIVIDERS:
        who, divided, what = text.rpartition(divider)
        if divided and (event := _guessed_event(what.strip(TRIM), phrasebook, ballot)):
            return _nominee(who, players, me, form), event
    raise form


def _nominee(text: str, players: Players, me: Seat, form: Unreadable) -> Seat:
    rest = before(text, "self")
    if rest is not None and is_noise(rest) and not players.plainly(text):
        return me
    try:
        return players.one(text)
    except Unreadable as error:
        if holds(text, "doubt"):  # "Bob / Hit or Block" is no misspelt name
            raise form from error
        raise


def _bare(text: str, players: Players) -> str:
    """A name without the "for" or "/" that parts it from the event."""
    if players.plainly(text):
        return text
    if (shorter := before(text, "towards", "also", "event")) is not None:
        return shorter
    text = text.rstrip()
    return text[:-1] if text.endswith(tuple(_DIVIDERS + "(")) else text


def _on_offer(keys: list[str], ballot: tuple[str, ...]) -> str:
    return next((key for key in keys if key in ballot), keys[0])


def _guessed_event(text: str, phrasebook: Phrasebook, ballot: tuple[str, ...]) -> str | None:
    """By its number on the ballot, or by a name that is misspelt or cut short."""
    numbered = {str(number): event for number, event in enumerate(ballot, start=1)}
    try:
        return numbered.get(text) or phrasebook.event_names.one(text)
    except OrderError:
        return None
