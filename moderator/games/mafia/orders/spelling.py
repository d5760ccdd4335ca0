"""Puts an order or a vote into words that read back as the same."""

from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import Roster
from moderator.games.mafia.book import Book
from moderator.games.mafia.orders.words import KEYWORDS

_NO_ELIMINATION = {"en": "no elimination", "ru": "без казни"}


def spell(book: Book, order: Order, roster: Roster, language: str) -> str:
    language = language if language in KEYWORDS else "en"

    def keyword(meaning: str) -> str:
        return KEYWORDS[language][meaning][0]

    data = order.data
    if data is None:
        return keyword("cancel").capitalize()
    if order.slot == VOTE:
        return roster[data["target"]] if data["target"] else _NO_ELIMINATION[language]
    if "declined" in data:
        return f"{book.title(data['declined'], language)}: {keyword('nobody')}"
    if data["action"] is None:
        return keyword("sleep").capitalize()
    action, name = book.actions.get(data["action"]), book.title(data["action"], language)
    # Marks, since "to" would need a Russian case, and "and" may be someone's name.
    joint = " → " if action and action.aim == "detour" else ", "
    targets = joint.join(roster[seat] for seat in data["targets"])
    return f"{name}: {targets}" if targets else name
