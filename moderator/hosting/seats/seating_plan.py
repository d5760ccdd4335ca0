"""The players and the reserves, as a host's list or spreadsheet."""

from moderator.engine.events import Json
from moderator.hosting import listings
from moderator.hosting.desk import Desk
from moderator.hosting.seats import entrants, holders
from moderator.reading import spreadsheets
from state.tables import Reserve


def rows(desk: Desk, *, secrets: bool) -> list[Json]:
    return [*_players(desk, secrets), *map(_reserve, desk.game.reserves)]


def as_csv(desk: Desk, *, secrets: bool) -> bytes:
    """`seat import` reads it back."""
    found = rows(desk, secrets=secrets)
    headings = listings.columns(found) or ["name", "status"]
    cells = [[_cell(row.get(heading)) for heading in headings] for row in found]
    return spreadsheets.write([headings, *cells])


def _cell(value: object) -> str | int:
    return value if type(value) is int else listings.cell(value)


def _players(desk: Desk, secrets: bool) -> list[Json]:
    if not desk.turns:
        return [_row(player, "signed up") for player in desk.game.players]
    standings = desk.ruleset.standings(desk.last_state)
    return [
        _row(player, "alive" if standings[seat].alive else "dead")
        | {
            "seat": int(seat),
            "replaces": [one["name"] for one in holders.replaced(player)],
            "leaving": player.leaving_since is not None,
        }
        | ({"role": standings[seat].secrets["role"]} if secrets else {})
        for seat, player in desk.seats.items()
    ]


def _reserve(reserve: Reserve) -> Json:
    return _row(reserve, "reserve" if reserve.only_as_substitute else "waiting")


def _row(entrant: entrants.Entrant, status: str) -> Json:
    return {
        "name": entrant.name,
        "status": status,
        "added_by_host": entrants.is_by_host(entrant),
        "account_id": entrant.account_id,
    }
