"""Reads a player and an event: a vote, or what Ruby decrees."""

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, Order, OrderError, Unreadable
from moderator.engine.votes import Nicknames, vote
from moderator.games.mythrill.orders.legality import check_ballot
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
from moderator.reading.ballots import Choice

_DIVIDERS = "/|\\,:–—-→"


def read_vote(
    world: World, phrasebook: Phrasebook, players: Players, text: str, me: Seat, known: Nicknames
) -> Order:
    name, event = _parted(world, phrasebook, players, text)
    choice = Choice(me) if _is_oneself(name, players) else players.nominee(name, known, me)
    if choice.key is None:  # an execution cannot be voted down
        raise Unreadable("unknown_name", text=players.unmask(name).strip(TRIM), nearest=[])
    check_ballot(world, choice.key, event)
    return vote(me, {"target": choice.key, "event": event}, choice.guessed)


def read_ballot(
    world: World, phrasebook: Phrasebook, players: Players, text: str, me: Seat
) -> tuple[Seat, str]:
    """A decree is a night order, so no hunch is followed."""
    name, event = _parted(world, phrasebook, players, text)
    return me if _is_oneself(name, players) else players.one(name), event


def _parted(world: World, phrasebook: Phrasebook, players: Players, text: str) -> tuple[str, str]:
    """The words for the player, and the event.

    The player usually comes first, so where a name is also an event's, it is read that way.
    """
    ballot = world.state.ballot
    if not ballot:
        raise Illegal("no_ballot")
    who, _, what = text.rpartition("/")
    named = phrasebook.events.starting(what)
    if players.plainly(who) and named and not WORD.search(named.rest):
        return who, _on_offer(named.keys, ballot)
    if parts := _parted_loosely(phrasebook, players, text, ballot):
        _refuse_a_choice(world, players, parts[0], text)
        return parts
    raise _wrong_form(world, players, text)


def _parted_loosely(
    phrasebook: Phrasebook, players: Players, text: str, ballot: tuple[str, ...]
) -> tuple[str, str] | None:
    endings = [*phrasebook.events.endings(text)] or phrasebook.events.endings(
        before(text, "polite") or ""
    )
    readings = [Found(keys, _bare(rest, players)) for keys, rest in endings]
    if first := phrasebook.events.starting(after(text, "towards") or text):
        readings.append(first)
    for keys, rest in readings:
        if players.plainly(rest):
            return rest, _on_offer(keys, ballot)
    if players.plainly(text):
        return None
    for keys, rest in readings:
        if WORD.search(rest):
            return rest, _on_offer(keys, ballot)
    for divider in _DIVIDERS:
        who, divided, what = text.rpartition(divider)
        if divided and (event := _guessed_event(what.strip(TRIM), phrasebook, ballot)):
            return who, event
    return None


def _wrong_form(world: World, players: Players, text: str) -> Unreadable:
    return Unreadable("vote_form", text=players.unmask(text), offer=list(world.state.ballot))


def _is_oneself(name: str, players: Players) -> bool:
    rest = before(name, "self")
    return rest is not None and is_noise(rest) and not players.plainly(name)


def _refuse_a_choice(world: World, players: Players, name: str, text: str) -> None:
    """There is no misspelt name in "Bob / Hit or Block"."""
    if holds(name, "doubt") and not players.plainly(name):
        try:
            players.one(name)
        except Unreadable as error:
            raise _wrong_form(world, players, text) from error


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
