"""Requests in plain words that read back as the same."""

from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.orders.clauses import phrases
from moderator.games.dungeon.campaign.orders.requests import ALL, Goods, Request, requests_of
from moderator.tactics.orders import spelling
from moderator.tactics.orders.plan import PLAN


class Speller:
    def __init__(self, book: Book, roster: Roster, language: str) -> None:
        self._book, self._roster, self._language = book, roster, language
        self._words: dict[str, str] = phrases()["spelling"].get(
            language, phrases()["spelling"]["en"]
        )

    def order(self, order: Order) -> str:
        lines = [self._request(order.seat, one) for one in requests_of(order)]
        return "; ".join(lines) or self._words["cancel"]

    def _request(self, seat: Seat, request: Request) -> str:
        plan = Order(seat, PLAN, request.plan)
        text = self._words[self._form(request)].format(
            goods=request.goods and self._goods(request.goods),
            key=self._title(request.key, self._language),
            amount=request.amount,
            who=self._roster.get(request.seat, ""),
            runner=request.runner,
            number=f" {request.runner}" if request.runner else "",
            name=request.name,
            square=request.square,
            plan=request.plan and spelling.spell(plan, self._roster, self._language, self._title),
        )
        text = self._words["token"].format(request=text) if request.token else text
        return self._words["hopeful"].format(request=text) if request.hopeful else text

    def _form(self, request: Request) -> str:
        match request:
            case Request("join", key=""):
                return "join_any"
            case Request("give", goods=None):
                return "pay"
            case Request("fetch", sells=True):
                return "fetch_and_sell"
            case Request("train", amount=0):
                return "train_a_level"
            case Request("upgrade") if getattr(self._book.entries.get(request.key), "runners", ()):
                return "promote" if request.runner else "hire"
        return request.verb

    def _goods(self, goods: Goods) -> str:
        ware = self._book.wares.get(goods.key)
        parts = [self._title(goods.key, self._language)]
        parts += [f"{self._words['tier']} {goods.tier}"] if goods.tier else []
        parts += [f"#{goods.nth}"] if goods.nth else []
        if goods.count == ALL:
            return " ".join([self._words["all"], *parts])
        is_plain = goods.count == 1 and not (ware and ware.stack > 1)
        return " ".join(parts if is_plain else [*parts, f"×{goods.count}"])

    def _title(self, key: str, language: str) -> str:
        return self._book.words.title(self._book.tables, key, language)
