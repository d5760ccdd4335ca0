"""Writes an order in words that read back as the same order."""

import re

from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import Roster
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.deed import JOIN, NIGHT, Command, commands
from moderator.games.mythrill.night.questions import NO, YES
from moderator.games.mythrill.orders.phrases import KEYWORDS, SPELLINGS, Phrasebook
from moderator.games.mythrill.wording import WORDS
from moderator.reading.names import fold

_PLAIN = re.compile(r"[^\W_]\w*")


class Speller:
    def __init__(self, book: Book, phrasebook: Phrasebook, roster: Roster, language: str) -> None:
        self._book, self._phrasebook = book, phrasebook
        self._roster, self._language = roster, language

    def spell(self, order: Order) -> str:
        data = order.data
        if data is None:
            what = f" {self._word('join')}" * (order.slot == JOIN)
            return self._word("unvote" if order.slot == VOTE else "cancel") + what
        if order.slot == VOTE:
            return self._ballot(data["target"], data["event"])
        if order.slot == NIGHT:
            return "; ".join(self._lines(commands(data["actions"])))
        if order.slot == JOIN:
            pairs = (
                f"{self._name(s)} = {self._title(role)}" for s, role in data["guesses"].items()
            )
            return f"{self._word('join')} {self._title(data['team'])}: {', '.join(pairs)}"
        if data["choice"] not in (YES, NO):
            return f"{self._word('become')} {self._title(data['choice'])}"
        about = order.slot.split(":", 2)[2:]
        return " ".join([self._word(data["choice"]), *map(self._title, about)])

    def _lines(self, orders: tuple[Command, ...]) -> list[str]:
        return [line for command in orders for line in self._command(command)] or [
            self._word("idle")
        ]

    def _command(self, command: Command) -> list[str]:
        action, double = (
            self._book.actions[command.action],
            self._book.double_of.get(command.action),
        )
        head = f"{self._word('stealth')} " * command.stealth + self._title(action.key)
        if double:
            head = f"{self._title(double)}: {head}"
        if action.aim == "orders":
            return [f"{head}: {line}" for line in self._lines(command.orders)]
        if command.event:
            return [f"{head} → {self._ballot(command.targets[0], command.event)}"]
        targets = [self._word("marked")] * command.marked + [*map(self._name, command.targets)]
        if action.aim == "detour":
            return [f"{head}: {' → '.join(targets)}"]
        return [f"{head} → {', '.join(targets)}" if targets else head]

    def _ballot(self, nominee: Seat, event: str) -> str:
        return f"{self._name(nominee)} / {self._title(event)}"

    def _name(self, seat: Seat) -> str:
        """In quotes, if it could be taken for anything else."""
        name, book = self._roster[seat], self._phrasebook
        tables = KEYWORDS, book.actions, book.events, book.roles, book.doubles
        clear = _PLAIN.fullmatch(name) and not any(table.shares_a_word(name) for table in tables)
        longer = (other for other in self._roster.values() if not _PLAIN.fullmatch(other))
        clear = clear and not any(fold(name) in fold(other) for other in longer)
        return name if clear else f'"{name}"'

    def _title(self, key: str) -> str:
        return WORDS.title(self._book.tables, key, self._language)

    def _word(self, meaning: str) -> str:
        return SPELLINGS.get(self._language, SPELLINGS["en"])[meaning][0]
