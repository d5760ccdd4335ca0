"""The demo's players: they sign up, chat, vote and send orders as people would, in text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Order
from moderator.hosting.desk import Desk
from moderator.press.pages import phrases


@dataclass(frozen=True)
class Line:
    name: str
    where: Literal["thread", "inbox"]
    bbcode: str


class Cast:
    def __init__(self, language: str, seed: int) -> None:
        self._language = language
        self._phrases = phrases(language, "demo")
        self._key = f"cast {seed}".encode()

    def sign_up(self, count: int) -> Iterator[Line]:
        dice = Dice(self._key, "", 0)
        for name in dice.shuffled(self._phrases["names"], "names")[:count]:
            yield Line(name, "thread", dice.pick(self._phrases["signups"], "signup"))

    def play(self, desk: Desk) -> list[Line]:
        """All that is said in a turn, by those whose scene it plays. They stop if it ends early."""
        dice, sitting = Dice(self._key, "", desk.turn.number), desk.sitting()
        asides = self._phrases["orders" if desk.ruleset.answers_in_thread else "votes"]
        remarks = iter(dice.shuffled(asides, "remarks"))
        lines = []
        for seat in dice.shuffled(list(desk.seats), "seats"):
            if desk.rounds and desk.round_of(seat) not in desk.due:
                continue
            name = desk.roster[seat]
            wishes = desk.ruleset.improvise(sitting.state, seat, dice)
            orders = [order for order in wishes if order.slot != VOTE]
            votes = [order for order in wishes if order.slot == VOTE]
            if (text := self._spell(desk, orders)) and self._posts_orders(desk, seat, dice):
                remark = next(remarks, "") if dice.chance(25, "remarks", seat) else ""
                lines.append(Line(name, "thread", f"{remark}\n[b]{text}[/b]".strip()))
            elif text:
                lines.append(Line(name, "inbox", text))
            sitting.take(orders)
            if votes and not sitting.is_over and self._speaks_up(desk, seat, dice):
                cast = f"[b]{self._phrases['vote']}: {self._spell(desk, votes)}[/b]"
                lines.append(Line(name, "thread", f"{next(remarks, '')}\n{cast}".strip()))
                sitting.take(votes)
            if sitting.is_over:
                break
        return lines

    def _spell(self, desk: Desk, orders: list[Order]) -> str:
        return "\n".join(desk.ruleset.spell(order, desk.roster, self._language) for order in orders)

    def _posts_orders(self, desk: Desk, seat: Seat, dice: Dice) -> bool:
        return desk.ruleset.answers_in_thread and dice.chance(80, "posts", seat)

    def _speaks_up(self, desk: Desk, seat: Seat, dice: Dice) -> bool:
        """Where votes are only part of a turn, about five, lest they bury the newspapers."""
        if desk.phase.kind == "day":
            return True
        living = sum(standing.alive for standing in desk.ruleset.standings(desk.state).values())
        return dice.chance(500 / max(living, 1), "speaks", seat)
