"""Whole games between random players, and all that the press prints of them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import private, public
from moderator.engine.orders import VOTE, standing
from moderator.press.press import Press

RULES = games.load("mythrill")
DEADLINE = datetime(2031, 3, 7, 20, tzinfo=UTC)
NAMES = {
    "en": "Ann Bob Cy Dee Eve Fay Gus Hal Ida Jon Kit Lev Mia Ned Oda Pam Quin Rex Sal".split(),  # noqa: SIM905
    "ru": "Аня Боря Вера Глеб Даша Егор Женя Зоя Иван Катя Лёва Маша Нина Олег Петя Рита Саша "  # noqa: SIM905
    "Тоня Федя".split(),
}


@dataclass(frozen=True)
class Night:
    turn: int  # 0 is the deal
    votes: list[dict]
    state: Any  # after it
    events: list


def roster(language):
    return {f"s{number:02}": name for number, name in enumerate(NAMES[language])}


@cache
def played(seed, rules=RULES):
    key, seats = f"game {seed}".encode(), list(roster("en"))
    outcome = rules.set_up(seats, Dice(key, "", 0))
    nights = [Night(0, [], outcome.state, outcome.events)]
    while not rules.victory(outcome.state):
        turn, state = len(nights), outcome.state
        whim = Dice(key, "players", turn)
        orders = standing(order for seat in seats for order in rules.improvise(state, seat, whim))
        outcome = rules.resolve(state, orders, Dice(key, "", turn))
        votes = [
            {"seat": order.seat, "data": order.data, "url": f"https://forum.example/{order.seat}"}
            for order in orders
            if order.slot == VOTE
        ]
        nights.append(Night(turn, votes, outcome.state, outcome.events))
    return nights


class Printer:
    """Calls the templates as the host does."""

    def __init__(self, language, names=None, rules=RULES, overrides=None):
        self.rules, self.roster = rules, names or roster(language)
        self.game = {"en": "Deepdelve", "ru": "Глубины"}[language]
        self.press = Press(rules, language, overrides=overrides)

    def render(self, template, **context):
        return self.press.render_game(template, self.game, self.roster, **context)

    def post(self, night, **changes):
        context = self._known(night, None, public(night.events)) | {"map": "map.png"}
        if night.turn == 0:
            return self.render("opening", **context)
        return self.render("newspaper", **context | {"editorial": None} | changes)

    def message(self, night, seat):
        context = self._known(night, seat, private(night.events, seat))
        return self.render("report" if night.turn else "role", seat=seat, **context)

    def count(self, before, night):
        view = self.rules.view(before.state, None)
        votes = [vote | {"guess": False, "remark": None} for vote in night.votes]
        return self.render(
            "count", turn=night.turn, view=view, votes=votes, history=votes, deadline=DEADLINE
        )

    def finale(self, night):
        victory, standings = self.rules.victory(night.state), self.rules.standings(night.state)
        return self.render("finale", turn=night.turn, victory=victory, standings=standings)

    def _known(self, night, seat, events):
        return {
            "view": self.rules.view(night.state, seat),
            "events": events,
            "deadline": None if self.rules.victory(night.state) else DEADLINE,
        } | ({"turn": night.turn} if night.turn else {})
