"""What the picture of the arena calls things, and how it draws them."""

from collections.abc import Collection
from itertools import cycle

from moderator.engine.ruleset import Roster
from moderator.games.arena.book import WORDS, Book
from moderator.games.arena.state import Fighter, State
from moderator.grid.areas import Type
from moderator.grid.picture import Side
from moderator.tactics.pictures import LIVERIES, Effect, Figure, Style


def style(book: Book, teams: Collection[str], roster: Roster, language: str) -> Style[Fighter]:
    def title(key: str) -> str:
        return book.title(key, language)

    def figure(fighter: Fighter) -> Figure:
        role = book.roles.get(fighter.role)
        return Figure(roster[fighter.id], role.emblem if role else "sword")

    def effect(key: str) -> Effect:
        if power := book.powers.get(key):
            return Effect(title(key), power.element, cloud=not power.is_(Type.FLOOR))
        return Effect(title(key))

    spare = cycle([name for name in LIVERIES if name not in teams] or LIVERIES)
    sides = {
        team: Side(title(team), *LIVERIES[team if team in LIVERIES else next(spare)])
        for team in teams
    }
    return Style(language, sides, figure, effect, title, durabilities=True)


def headings(book: Book, state: State, language: str, over: bool) -> tuple[str, str]:
    heading = WORDS.of(book.tables, "map", language)["over" if over else "round"]
    score = (f"{book.title(team, language)} {points}" for team, points in state.score.items())
    return heading.format(n=state.field.round), " · ".join(score)
