"""Tries a player's requests in the order in which they would be met, and says how they went."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import (
    QUESTION,
    Heard,
    Illegal,
    Note,
    Order,
    OrderError,
    Said,
    Unreadable,
)
from moderator.engine.ruleset import Roster
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.offering import works_in_guild
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import chores, storage
from moderator.games.dungeon.campaign.hall import NEWS, room
from moderator.games.dungeon.campaign.orders import requests as slots
from moderator.games.dungeon.campaign.orders.requests import (
    Drafted,
    Request,
    as_orders,
    requests_of,
)
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.orders import reading as on_a_map
from moderator.games.dungeon.state import State
from moderator.reading.spelling import fold
from moderator.tactics.orders.plan import PLAN, Plan

MOST_REQUESTS = 40

_LISTS = (slots.POINTS, slots.CHORES, slots.RUNNER)  # the other slots hold one request
_MOST_REFUSALS = 5
_UP_TO_OTHERS = ("too_dear", "storage_has_none", "needs_upgrade")


def also_refused(error: OrderError) -> Note:
    return Note("also_refused", {"reason": error.reason, "details": error.details})


class Review:
    def __init__(self, book: Book, state: State, seat: Seat, roster: Roster) -> None:
        self._book, self._seat, self._roster = book, seat, roster
        self._hall = chores.rehearsal(book, state, seat)
        self._unit = self._hall.state.character(seat)
        self._refusals: list[OrderError] = []
        self._notes: list[Note] = []

    def of(self, drafted: Sequence[Drafted], standing: Sequence[Order], adds: bool) -> Heard:
        """A slot's new requests replace its old ones, unless they were to be added to them."""
        self._refusals = [one for one in drafted if isinstance(one, OrderError)]
        new = [one for one in drafted if isinstance(one, Request)]
        earlier = {order.slot: requests_of(order) for order in standing}
        accepted: list[Request] = []
        for slot in slots.SLOTS:
            old, asked = earlier.get(slot, []), [one for one in new if one.slot == slot]
            kept = old if adds and slot in _LISTS else []
            self._rehearse(kept)
            asked = [one for one in asked if one not in kept] if slot in _LISTS else asked[-1:]
            if len(kept) + len(asked) > MOST_REQUESTS:
                self._refusals.append(Illegal("too_many", most=MOST_REQUESTS))
            met = list(filter(None, map(self._tried, asked[: MOST_REQUESTS - len(kept)])))
            if met or (kept and any(one.slot == slot for one in new)):
                accepted += [*kept, *met]
                if slot == slots.CHORES and any(one not in accepted for one in old):
                    self._notes.append(Note("replaces"))
            elif not kept:
                self._rehearse(old)
        joins = any(one.verb == "join" for one in accepted) or bool(earlier.get(slots.JOINING))
        notes = list(map(also_refused, self._refusals[1:_MOST_REFUSALS]))
        if untold := len(self._refusals[_MOST_REFUSALS:]):
            notes.append(Note("more_refused", {"n": untold}))
        notes += self._notes
        open_maps = {outing.site.key for outing in self._hall.state.open_outings}
        if any(one.verb == "join" and one.key not in {"", *open_maps} for one in accepted):
            notes.append(Note("if_it_wins"))
        notes += self._outlook(joins) if accepted else ()
        return Heard(as_orders(self._seat, accepted), notes, next(iter(self._refusals), None))

    def _rehearse(self, requests: list[Request]) -> None:
        """Those accepted before. What is now asked ahead of them may have spoilt one."""
        for request in requests:
            try:
                chores.attempt(self._hall, self._seat, request)
            except OrderError as error:
                if not request.hopeful:
                    self._doubt(request, error)

    def _tried(self, request: Request) -> Request | None:
        try:
            request = self._with_plan(request) if request.verb == "do" else request
        except OrderError as error:
            self._refusals.append(error)
            return None
        try:
            chores.attempt(self._hall, self._seat, request)
        except OrderError as error:
            if not request.hopeful:
                others = len(self._hall.guild.characters) > 1
                error.details["may_hope"] = others and error.reason in _UP_TO_OTHERS
                self._refusals.append(chores.with_subject(request, error))
                return None
            self._doubt(request, error)
        return request

    def _doubt(self, request: Request, error: OrderError) -> None:
        self._notes.append(
            replace(also_refused(chores.with_subject(request, error)), kind="doubtful")
        )

    def _with_plan(self, request: Request) -> Request:
        """Its words are read as on a map, with those whom they may name standing by."""
        guild, said = self._hall.guild, fold(request.name)
        if self._hall.state.outing_of(self._seat):
            raise Illegal("not_in_guild")
        others = [unit for unit in guild.characters if unit is not self._unit]
        others.sort(key=lambda unit: fold(self._roster.get(unit.id, unit.id))[:3] not in said)
        delve = Delve(self._book, room(self._book, self._unit, *others), guild.storage)
        heard = on_a_map.read(delve, self._seat, Said(request.name), self._roster)
        if heard.refusal:
            asks = any(order.slot == QUESTION and order.data for order in heard.orders)
            heard.refusal.details["outcome"] = "in_full" if asks else ""
            raise heard.refusal
        plans = [Plan.from_json(one.data) for one in heard.orders if one.slot == PLAN and one.data]
        if not plans or len(plans[0].branches) != 1 or plans[0].branches[0].when:
            raise Unreadable("no_guild_order")
        branch = plans[0].branches[0]
        for deed in branch.deeds:
            if not works_in_guild(self._book, deed.action):
                raise Illegal("only_on_a_map", thing=deed.action)
        if branch.move:
            raise Unreadable("no_guild_order")
        return replace(request, name="", plan=Plan((branch,)).to_json())

    def _outlook(self, joins: bool) -> Iterator[Note]:
        hall, unit, book = self._hall, self._unit, self._book
        news = [
            one.data for one in hall.log.events if one.kind == NEWS and one.audience == "public"
        ]
        if not unit.alive:
            yield Note("fatal")
        if bill := [one for one in news if one.get("price")]:
            yield Note("bill", {"lines": bill})
        if bill or any("item" in one for one in news):
            slots = Delve.apart(book).stat(unit, "slots")
            worn = [item.label() for item in unit.items if item.worn]
            facts = {"gold": unit.gold, "n": pack.bulk(book, unit.items), "slots": slots}
            yield Note("purse", facts | {"worn": worn})
        if (over := storage.excess(hall)) and any(one["variant"] == "store" for one in news):
            yield Note("overfull", {"n": over})
        if joins and unit.points and hall.state.member(unit.id).novice:
            yield Note("default_points", {"n": unit.points})
        if joins and not (pack.wielded(book, unit, "melee") or pack.wielded(book, unit, "ranged")):
            yield Note("weaponless")
