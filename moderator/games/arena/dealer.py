"""The arena, as the host arranges it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from moderator.engine.datafiles import known, mistake, suggestion
from moderator.engine.dealer import Dealer
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome
from moderator.games.arena import deal
from moderator.games.arena.book import Book
from moderator.games.arena.ground import TEAMS
from moderator.games.arena.state import Fighter, State
from moderator.tactics import dealer
from moderator.tactics.position import PLAYERS
from moderator.tactics.ruleset import GridRuleset


class _Wish(NamedTuple):
    team: str | None = None
    fighter: str | None = None


class ArenaDealer(Dealer[State]):
    def __init__(self, rules: GridRuleset[State, Fighter], book: Book) -> None:
        self._rules, self._book = rules, book

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        """A role is a team, a fighter or both. Where it can, the other team gets the same."""
        wishes = {seat: self._wish(roles.get(seat, "")) for seat in dice.shuffled(seats, "teams")}
        teams = _teams(wishes, dice)
        fighters = {seat: wish.fighter for seat, wish in wishes.items() if wish.fighter}
        for seat in wishes:
            if seat not in fighters:
                fighters[seat] = self._match(seat, teams, fighters, dice)
        drawn = {seat: (teams[seat], fighters[seat]) for seat in wishes}
        return Outcome(deal.line_up(self._book, self._rules.plan, seats, drawn), [])

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        state = dealer.position(self._rules, tables, ("fighter", "team"), dice, source)
        for name, table in tables[PLAYERS].items():
            if (team := state.field.units[table["seat"]].side) not in TEAMS:
                problem = f"there is no team {team!r}; {suggestion(team, TEAMS)}"
                raise mistake(source, [PLAYERS, name, "team"], problem)
        for team in state.score.keys() - set(TEAMS):
            raise mistake(source, ["score", team], f"no such team; {suggestion(team, TEAMS)}")
        gates = deal.gates_of(self._rules.plan) | state.gates
        return replace(state, gates=gates, as_listed=False)

    def _wish(self, role: str) -> _Wish:
        words = role.casefold().split()
        team = next((t for t in TEAMS if self._names(t) & {*words[:1], *words[-1:]}), None)
        name = " ".join(word for word in words if not (team and word in self._names(team)))
        fighter = next((key for key in self._book.roles if name in self._names(key)), None)
        if name and fighter is None:
            titles = [self._book.title(key, "en") for key in (*TEAMS, *self._book.roles)]
            known(name, titles, "team or fighter")
        return _Wish(team, fighter)

    def _names(self, key: str) -> set[str]:
        return {name.casefold() for name in (key, *self._book.names(key))}

    def _match(
        self, seat: Seat, teams: Mapping[Seat, str], fighters: Mapping[Seat, str], dice: Dice
    ) -> str:
        """One that the other team has more of, or else one of those that this team has least of."""
        own = [key for other, key in fighters.items() if teams[other] == teams[seat]]
        foes = [key for other, key in fighters.items() if teams[other] != teams[seat]]
        ranks = {
            key: (foes.count(key) <= own.count(key), own.count(key)) for key in self._book.roles
        }
        best = [key for key, rank in ranks.items() if rank == min(ranks.values())]
        return dice.pick(best, "fighters", seat)


def _teams(wishes: Mapping[Seat, _Wish], dice: Dice) -> dict[Seat, str]:
    """They differ by one player at most."""
    teams = {seat: wish.team for seat, wish in wishes.items() if wish.team}
    most = (len(wishes) + 1) // 2
    for team in TEAMS:
        if list(teams.values()).count(team) > most:
            raise ValueError(f"with {len(wishes)} players, team {team} has room for {most}")
    order = dice.shuffled(TEAMS, "larger_team")
    # Those who have the same fighter come together, and so go to different teams.
    for seat in sorted(wishes, key=lambda seat: wishes[seat].fighter or ""):
        if seat not in teams:
            teams[seat] = min(order, key=list(teams.values()).count)
    return teams
