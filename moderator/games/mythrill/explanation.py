"""The host's trace of a night as paragraphs: one for each hit, each vote, each roll."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from moderator.engine.events import Event, Json, Seat
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import DAWN
from moderator.games.mythrill.remarks import players, remark, remarks, rules

# Steps and sums that only prepare the next one.
_LEAD_INS = {"chance", "exposure", "wait", "turns", "amount", "vote"}
_LEAD_INS |= {"diverted", "retyped", "inverted"}
_WITHIN_A_HIT = {"roll", "pierced", "vetoed", "inverted", "absorbed", "hp", "chance", "amount"}
_WITHIN_A_HIT |= {"damage_dealt", "damage_doubled", "damage_taken", "armor", "budget"}
_CONCERN_ALL = {"execution", "hosts", "hall_lost", "altar", "incident"}


def paragraphs(book: Book, events: Sequence[Event]) -> list[Json]:
    """Each has its `cycle`, its `remarks`, and the `seats` that it concerns (None for all)."""
    trace = [event for event in events if event.audience == "host"]
    visitors = _caught_visiting(book, trace)
    found = []
    for steps in _grouped(step for step in trace if _what(step) != "visit"):
        steps.sort(key=lambda step: _what(step) != "votes")  # a vote is told before its weight
        in_hit = any(_what(step) == "hit" for step in steps)
        said = [
            remark("visitor", target=players(step.data["target"]))
            for step in steps
            if id(step) in visitors
        ]
        said += [one for step in steps for one in remarks(book, step, in_hit=in_hit)]
        for_all = _what(steps[-1]) in _CONCERN_ALL or steps[-1].data["rule"].startswith("tie/")
        found.append(_paragraph(steps[0].data["cycle"], said, for_all=for_all))
    votes = [step.data for step in trace if _what(step) == "votes"]
    after_votes = max((n + 1 for n, p in enumerate(found) if _is_vote(p)), default=0)
    found[after_votes:after_votes] = _tally(votes, events)
    return found + list(_health(events))


def _what(step: Event) -> str:
    what: str = step.data.get("what") or step.data.get("stat") or step.kind
    return what


def _grouped(trace: Iterable[Event]) -> list[list[Event]]:
    groups: list[list[Event]] = []
    for step in trace:
        if groups and _continues(groups[-1], step):
            groups[-1].append(step)
        else:
            groups.append([step])
    return groups


def _continues(group: list[Event], step: Event) -> bool:
    last, data = group[-1], step.data
    if last.data["cycle"] != data["cycle"]:
        return False
    if _what(last) in _LEAD_INS:
        return bool(_parties(last) & _parties(step))
    if last.kind == "lot" and isinstance(last.data["result"], int):  # the figure of a hit
        return _what(step) == "hit" and data["rule"] == last.data["rule"].partition("/")[0]
    if _what(step) == "max_hp":
        return data["target"] in _parties(last)
    if hit := next((one for one in group if _what(one) == "hit"), None):
        ends = _what(last) in ("hp", "vetoed")
        foreign = _what(step) in ("hp", "vetoed") and data["rule"] != hit.data["rule"]
        within = _what(step) in _WITHIN_A_HIT and hit.data["target"] in _parties(step)
        return within and _parties(step) <= _parties(hit) and not (ends or foreign)
    if last.kind == "roll":
        decided = last.data["passed"] and data.get("by") == last.data["rule"].partition("/")[0]
        voting = data["cycle"] == 0 and data.get("actor") == last.data["actor"]
        return bool(voting or (decided and _parties(last) & _parties(step)))
    return _what(last) == "budget" and _what(step) in ("budget", "absorbed", "hp")


def _parties(step: Event) -> set[Seat]:
    return {step.data[part] for part in ("actor", "target") if part in step.data}


def _caught_visiting(book: Book, trace: list[Event]) -> set[int]:
    """The ids of the hits and ailments that fell on someone whom the action was not aimed at."""
    aimed: dict[tuple[str, Seat | None], list[Seat]] = {}
    caught, diverted = set(), None
    for step in trace:
        data, what = step.data, _what(step)
        deed = data["rule"], data.get("actor")
        action = book.actions.get(data["rule"]) if what == "acts" else None
        if action and any("visitor" in effect.to.name for effect in action.all_effects):
            aimed[deed] = [data["actor"], *data["targets"]]
        landed = what in ("hit", "attaches") and deed in aimed
        if landed and data["target"] not in (*aimed[deed], diverted):
            caught.add(id(step))
        diverted = data["target"] if what == "diverted" else None
    return caught


def _is_vote(paragraph: Json) -> bool:
    return "step.votes" in paragraph["remarks"][0]["keys"]


def _tally(votes: list[Json], events: Sequence[Event]) -> Iterator[Json]:
    counted = sorted((vote for vote in votes if vote["weight"] > 0), key=lambda v: v["target"])
    by_nominee = {seat: list(its) for seat, its in groupby(counted, lambda vote: vote["target"])}
    totals = Counter({seat: sum(v["weight"] for v in its) for seat, its in by_nominee.items()})
    for seat, total in totals.most_common():
        wishes: Counter[str] = Counter()
        for vote in by_nominee[seat]:
            wishes[vote["rule"]] += vote["weight"]
        said = [remark("tally.player", target=players(seat), votes=total)]
        said += [remark("tally.event", rule=rules(key), votes=n) for key, n in wishes.most_common()]
        yield _paragraph(0, said, for_all=total == max(totals.values()))
    if any(event.kind == "no_execution" for event in events):
        yield _paragraph(0, [remark("tally.tied" if counted else "tally.empty")], for_all=True)


def _health(events: Sequence[Event]) -> Iterator[Json]:
    for event in events:
        if event.kind == "health" and isinstance(event.audience, tuple):
            yield _paragraph(
                DAWN, [remark("health", target=players(*event.audience), **event.data)]
            )


def _paragraph(cycle: int, said: list[Json], *, for_all: bool = False) -> Json:
    blanks = (blank for one in said for blank in one["blanks"].values())
    nouns = (noun for blank in blanks if isinstance(blank, list) for noun in blank)
    seats = sorted({noun["seat"] for noun in nouns if "seat" in noun})
    return {"cycle": cycle, "remarks": said, "seats": None if for_all else seats}
