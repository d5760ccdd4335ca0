"""Things that change hands at once: between friends, and the host's awards."""

import re
from dataclasses import asdict, replace

from moderator.engine.events import Json, Seat
from moderator.engine.orders import HOST, Illegal, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100 import recruiting
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory
from moderator.games.d100.building.reading import counted
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.people import ItemTable
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.request import Found, Request, match, named, spelt
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.sheet import ABILITIES, SKILLS, Item, Sheet
from moderator.games.d100.state import State
from moderator.tactics.orders.aiming import label

HAND, GIVE, TAKE, XP, RANK = "hand", "give", "take", "xp", "rank"

_BONUSES = (*ABILITIES, *SKILLS, "save", "damage", "dr", "adr", "move", "parry", "dodge")
_UPGRADE = re.compile(r"\+(\d{1,3})")
_BEST = 5  # upgrade, or tier
_MOST = 99


class Gifts(Pursuit):
    key = "gift"

    def read(self, request: Request) -> None:
        state = request.state
        for found in request.take(HAND):
            seats, text = _parties(request, found)
            name, count = _how_many(text)
            key = naming.need(name, naming.of(self.book, inventory.wares(self.book)), "thing")
            if state.is_prologue:
                raise Illegal("fresh")
            if len(seats) > 1 or request.seat in seats:
                raise Illegal("one_friend")
            gift = {"kind": HAND, "seats": seats, "item": {"item": key}, "count": count}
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
            request.at_once(self.key, self._award(request, kind, found))

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        gift = order.data or {}
        whom, count = named(gift["seats"], roster, language), gift["count"]
        if gift["kind"] == RANK:
            what = self.book.title(gift["talent"], language)
            return spelt(RANK, language, whom=whom, what=what, rank=count)
        if gift["kind"] == XP:
            return spelt(GIVE, language, whom=whom, what=spelt(XP, language, amount=count))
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
        how = gift["kind"] + ("" if one else "_all")
        fray.log.tell(
            "award", one, what=gift.get("talent", ""), how=how, amount=amount, things=things
        )

    def _award(self, request: Request, kind: str, found: Found) -> Json:
        seats, text = _parties(request, found)
        if kind == GIVE and (xp := match(XP, text)):
            return {"kind": XP, "seats": seats, "count": int(xp["amount"])}
        if request.state.is_prologue:
            raise Illegal("still_building")
        name, count = _how_many(text)
        gift = {
            "kind": kind,
            "seats": seats,
            "item": _read_item(self.book, name),
            "count": count,
        }
        _moved(self.book, request.state, HOST, gift)
        return gift


def _parties(request: Request, found: Found) -> tuple[list[Seat], str]:
    seats, rest = request.who(found["whom"])
    if not (what := found.get("what") or rest):
        raise Unreadable("give_what")
    return seats, what


def _how_many(text: str) -> tuple[str, int]:
    number = re.fullmatch(r"(\d{1,6}) (.+)", text)
    name, count = (number[2], int(number[1])) if number else counted(text)
    if count is not None and not 1 <= count <= _MOST:
        raise Illegal("many_things", most=_MOST)
    return name, count or 1


def _read_item(book: Book, text: str) -> Json:
    """Such as "sword +2 tier 3 Spades damage", or "wand of void"."""
    names = naming.of(book, (*inventory.wares(book), *book.cards))
    tiered, upgrade = match("item", text), _UPGRADE.search(text)
    words = naming.plain(_UPGRADE.sub("", f"{tiered['rest']} {tiered['more']}" if tiered else text))
    key, rest = naming.leading(words, names)
    if key is None:
        raise naming.unknown(text, names, "thing")
    qualities, found = naming.of(book, (*book.magics, *_BONUSES)), []
    rest = " ".join(word for word in rest.split() if match("joint", word) is None)
    while rest:
        quality, left = naming.leading(rest, qualities)
        if quality is None:
            raise naming.unknown(rest, qualities, "quality")
        found.append(quality)
        rest = left
    steps = {
        "upgrade": int(upgrade[1]) if upgrade else 0,
        "tier": int(tiered["tier"]) if tiered else 0,
    }
    if max(steps.values()) > _BEST:
        raise Illegal("too_fine", most=_BEST)
    magic = next((one for one in found if one in book.magics), "")
    table = ItemTable(item=key, magic=magic, bonuses=tuple(k for k in found if k != magic), **steps)
    is_gear = not (key in book.cards or key in book.goods or key in book.supplies)
    if not is_gear and table != ItemTable(item=key):
        raise Illegal("plain_thing", ware=key)
    try:
        return recruiting.item_table(recruiting.item_of(book, table, [key], "item"))
    except ValueError as error:
        raise Illegal("as_written", text=str(error)) from None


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
