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
        dice = Dice(self._key, "", desk.turn.number)
        remarks = iter(dice.shuffled(self._phrases["votes"], "remarks"))
        lines = []
        for seat in dice.shuffled(list(desk.seats), "seats"):
            name = desk.roster[seat]
            orders = desk.ruleset.improvise(desk.state, seat, dice)
            if text := self._spell(desk, [order for order in orders if order.slot != VOTE]):
                lines.append(Line(name, "inbox", text))
            vote = self._spell(desk, [order for order in orders if order.slot == VOTE])
            if vote and self._speaks_up(desk, seat, dice):
                cast = f"[b]{self._phrases['vote']}: {vote}[/b]"
                lines.append(Line(name, "thread", f"{next(remarks, '')}\n{cast}".strip()))
        return lines

    def _spell(self, desk: Desk, orders: list[Order]) -> str:
        return "\n".join(desk.ruleset.spell(order, desk.roster, self._language) for order in orders)

    def _speaks_up(self, desk: Desk, seat: Seat, dice: Dice) -> bool:
        """About five a day, so that the newspapers are not buried."""
        living = sum(standing.alive for standing in desk.ruleset.standings(desk.state).values())
        return dice.chance(500 / max(living, 1), "speaks", seat)
