"""The ballot, the tally, and the event that follows."""

from collections import Counter
from functools import partial

from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import Doer, Execution
from moderator.games.mythrill.night.effect import does
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope

FIRST_SPECIAL_TURN = 3
FIRST_SHORT_TURN = 6


def playable(book: Book, event: Execution) -> bool:
    """An event that draws among outcomes needs some to have been written."""
    return not does(event, "draw") or bool(book.parts(event.key, Doer))


def draw_ballot(night: Night) -> None:
    """For the turn that is opening."""
    book, turn, luck = night.book, night.state.turn, night.luck
    plain: dict[str, list[str]] = {}
    special: dict[str, list[str]] = {}
    for key, pack in book.packs.items():
        if events := [event.key for event in book.parts(key, Execution) if playable(book, event)]:
            (special if pack.special else plain)[key] = events
    if turn < book.settings.first_execution:
        plain, special = {}, {}
    if turn >= FIRST_SHORT_TURN and len(plain) > 2:
        del plain[luck.lot(list(plain), "ballot")]
    ballot = [luck.lot(events, "ballot") for events in plain.values()]
    if turn >= FIRST_SPECIAL_TURN:
        ballot += [luck.lot(events, "ballot") for events in special.values()]
    elif rest := [event for events in plain.values() for event in events if event not in ballot]:
        ballot.append(luck.lot(rest, "ballot"))
    night.state.ballot = tuple(sorted(ballot, key=book.place.__getitem__))


def hold(night: Night) -> None:
    if not night.state.ballot:
        return
    night.verdict = night.verdict or _tally(night)
    if not night.verdict:
        night.log.publish("no_execution")
        return
    seat, event = night.verdict
    night.log.publish("execution", seat=seat, event=event)
    carry_out(night, night.book.events[event], night.state.units[seat])


def carry_out(night: Night, event: Execution, nominee: Unit) -> None:
    night.verdict = nominee.seat, event.key
    night.log.step("execution", event.key, None, nominee)
    scope = Scope(night, nominee, nominee, event, None, "event", targets=(nominee,))
    night.at(event.cycle, event.rank, Phase.LAUNCH, partial(night.run, event.effects, scope))


def _tally(night: Night) -> tuple[str, str] | None:
    nominees: Counter[str] = Counter()
    events: dict[str, Counter[str]] = {}
    for seat, vote in night.votes.items():
        voter, nominee = night.state.units[seat], night.state.units[vote["target"]]
        weight = int(night.reckon(Scope(night, voter), "vote", 1))
        night.log.step("votes", vote["event"], voter, nominee, weight=weight)
        if weight > 0:
            nominees[nominee.seat] += weight
            events.setdefault(nominee.seat, Counter())[vote["event"]] += weight
    chosen = _winner(night, nominees, list(night.state.units), "tie/player")
    if chosen is None:
        return None
    event = _winner(night, events[chosen], list(night.book.events), "tie/event")
    return None if event is None else (chosen, event)


def _winner(night: Night, tally: Counter[str], order: list[str], purpose: str) -> str | None:
    most = max(tally.values(), default=0)
    leaders = [one for one in order if most and tally[one] == most]
    if not leaders or (len(leaders) > 1 and night.book.settings.ties == "no_execution"):
        return None
    return night.luck.lot(leaders, purpose)
