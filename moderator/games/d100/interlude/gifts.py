"""Things that change hands at once: between friends, and the host's awards."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from moderator.engine.events import Json, Seat
from moderator.engine.orders import HOST, Illegal, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.people import ItemTable
from moderator.games.d100.interlude.things import how_many, read_item, several
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import Found, match, spelt
from moderator.games.d100.orders.request import Request, named
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.sheet import Item, Sheet
from moderator.games.d100.state import State
from moderator.tactics.orders.aiming import label

HAND, GIVE, TAKE, XP, RANK = "hand", "give", "take", "xp", "rank"


class Gifts(Pursuit):
    key = "gift"

    def read(self, request: Request) -> None:
        state = request.state
        for found in request.take(HAND):
            with request.apart():
                if state.is_prologue:
                    raise Illegal("fresh")
                for seats, text in _shares(self.book, request, found):
                    with request.apart():
                        gift = self._handed(request, seats, text)
                        state = _with(state, _moved(self.book, state, request.seat, gift))
                        request.at_once(self.key, gift)

    def read_host(self, request: Request) -> None:
        living = [unit.id for unit in request.state.players if unit.alive]
        for found in request.take("divide"):
            share = int(found["amount"]) // len(living)
            request.at_once(self.key, {"kind": XP, "seats": living, "count": share})
        for found in request.take(XP):
            request.at_once(self.key, {"kind": XP, "seats": living, "count": int(found["amount"])})
        for found in request.take(RANK):
            if request.state.is_prologue:
                raise Illegal("still_building")
            seats, text = request.who(found["whom"])
            talent = naming.need(text, naming.of(self.book, self.book.talents), "skill")
            if (rank := int(found["rank"])) > (most := len(self.book.growth.talent_ranks)):
                raise Illegal("rank_high", most=most)
            request.at_once(
                self.key, {"kind": RANK, "seats": seats, "talent": talent, "count": rank}
            )
        for kind, found in request.each(GIVE, TAKE):
            state = request.state
            for seats, text in _shares(self.book, request, found):
                gift = self._award(state, kind, seats, text)
                state = _with(state, _moved(self.book, state, HOST, gift))
                request.at_once(self.key, gift)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        gift = order.data or {}
        whom, count = named(gift["seats"], roster, language), gift["count"]
        if gift["kind"] == RANK:
            what = self.book.title(gift["talent"], language)
            return spelt(RANK, language, whom=whom, what=what, rank=count)
        if gift["kind"] == XP:
            what = spelt(XP, language, amount=abs(count))
            return spelt(TAKE if count < 0 else GIVE, language, whom=whom, what=what)
        table = ItemTable(**gift["item"])
        words = [
            f"{count}" * (count > 1),
            self.book.title(table.item, language),
            f"+{table.upgrade}" * bool(table.upgrade),
            spelt("tier", language, tier=table.tier) * bool(table.tier),
            *(self.book.title(key, language) for key in (table.magic, *table.bonuses) if key),
        ]
        return spelt(
            TAKE if gift["kind"] == TAKE else GIVE, language, whom=whom, what=" ".join(words)
        )

    def act(self, fray: Fray, order: Order) -> None:
        gift, units = order.data or {}, fray.field.units
        try:
            sheets = _moved(self.book, fray.state, order.seat, gift)
        except Illegal:
            return
        for seat, sheet in sheets.items():
            units[seat].sheet = sheet
            fray.of(units[seat]).refit()
        fray.log.new_line()
        one = units[gift["seats"][0]] if len(gift["seats"]) == 1 else None
        things = [asdict(_item(gift)), gift["count"]] if "item" in gift else None
        if gift["kind"] == HAND:
            fray.log.tell("handed", units[order.seat], one, things=things)
            return
        amount = _bonus(self.book, gift["count"]) if gift["kind"] == RANK else gift["count"]
        how = ("fine" if amount < 0 else gift["kind"]) + ("" if one else "_all")
        fray.log.tell(
            "award", one, what=gift.get("talent", ""), how=how, amount=abs(amount), things=things
        )

    def _handed(self, request: Request, seats: list[Seat], text: str) -> Json:
        name, count = how_many(text)
        key = naming.need(name, naming.of(self.book, inventory.wares(self.book)), "thing")
        if len(seats) > 1 or request.seat in seats:
            raise Illegal("one_friend")
        return {"kind": HAND, "seats": seats, "item": {"item": key}, "count": count}

    def _award(self, state: State, kind: str, seats: list[Seat], text: str) -> Json:
        if xp := match(XP, text):
            sign = -1 if kind == TAKE else 1
            return {"kind": XP, "seats": seats, "count": sign * int(xp["amount"])}
        if state.is_prologue:
            raise Illegal("still_building")
        name, count = how_many(text)
        return {"kind": kind, "seats": seats, "item": read_item(self.book, name), "count": count}


def _shares(book: Book, request: Request, found: Found) -> Iterator[tuple[list[Seat], str]]:
    """Each of those named, with each of the things."""
    seats, rest = request.who(found["whom"])
    groups = [seats]
    while (friend := request.whom((match("also", rest) or {}).get("rest", rest)))[0]:
        groups.append(friend[0])
        rest = friend[1]
    if not (what := found.get("what") or rest):
        raise Unreadable("give_what")
    if found.get("what") and rest:
        raise Unreadable("unread_part", text=rest[:40])
    return ((seats, thing) for seats in groups for thing in several(book, what))


def _item(gift: Json) -> Item:
    table = ItemTable(**gift["item"])
    return Item(table.item, table.upgrade, table.tier, table.bonuses, table.magic, table.element)


def _bonus(book: Book, rank: int) -> int:
    return (0, *book.growth.talent_ranks)[rank]


def _with(state: State, sheets: dict[Seat, Sheet]) -> State:
    state = state.copy()
    for seat, sheet in sheets.items():
        state.field.units[seat].sheet = sheet
    return state


def _moved(book: Book, state: State, giver: Seat, gift: Json) -> dict[Seat, Sheet]:
    """The sheets that it changes. Raises `Illegal`."""
    units, kind, count = state.field.units, gift["kind"], gift["count"]
    sheets = {seat: units[seat].sheet for seat in gift["seats"]}
    for seat, sheet in list(sheets.items()):
        if kind == XP:
            if sheet.xp + count < 0:
                raise Illegal("has_less_xp", unit=label(units[seat]), xp=sheet.xp)
            sheets[seat] = replace(sheet, xp=sheet.xp + count)
        elif kind == RANK:
            talents = {**sheet.talents, gift["talent"]: _bonus(book, count)}
            sheets[seat] = replace(sheet, talents={k: n for k, n in talents.items() if n})
        else:
            item = _item(gift)
            loser = {HAND: giver, TAKE: seat}.get(kind)
            if loser and (has := _held(units[loser].sheet, item.key)) < count:
                raise Illegal("has_fewer", unit=label(units[loser]), ware=item.key, count=has)
            for _ in range(count):
                if loser:
                    sheets[loser], item = inventory.removed(
                        sheets.get(loser, units[loser].sheet), item.key
                    )
                if kind != TAKE:
                    sheets[seat] = inventory.added(book, sheets[seat], item)
            try:
                inventory.check(book, sheets[seat], sheet)
            except Illegal as why:
                raise Illegal("no_room_for", unit=label(units[seat]), **why.details) from None
    return sheets


def _held(sheet: Sheet, key: str) -> int:
    return inventory.counts(sheet)[key] + sheet.deck.count(key)
