"""Which roles play, and who gets which."""

from collections.abc import Mapping, Sequence

from moderator.engine.datafiles import mistake, suggestion
from moderator.engine.dealer import stacked
from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.ruleset import BadSetting, Outcome
from moderator.engine.tables import SETTINGS
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.night import course, execution, hall
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.orders.phrases import Phrasebook
from moderator.games.mythrill.state import State
from moderator.games.mythrill.world import World


def rosters(book: Book, phrasebook: Phrasebook) -> dict[int, list[str]]:
    """The roles in play, for each number of seats that may play."""
    if book.settings.roster:
        roles = [_role(book, phrasebook, name) for name in book.settings.roster]
        _check_sides(book, roles)
        return {len(roles): sorted(roles, key=book.place.__getitem__)}
    dealt = [role for role in book.roles.values() if not role.newcomer]
    roles = [role.key for role in dealt for _ in range(role.seats)]
    found = {len(roles): list(roles)}
    for role in sorted(
        (role for role in dealt if role.dropped), key=lambda role: role.dropped or 0
    ):
        roles.remove(role.key)
        found[len(roles)] = list(roles)
    return found


def _check_sides(book: Book, roles: list[str]) -> None:
    loners = [role for role in roles if book.teams[book.roles[role].team].loners]
    for role in loners:
        if loners.count(role) > 1:
            problem = f"{book.roles[role].name} is a side alone, and can have only one seat"
            raise mistake(SETTINGS, ["roster"], problem)
    if len(loners) + len({book.roles[role].team for role in roles if role not in loners}) < 2:
        raise mistake(SETTINGS, ["roster"], "a game needs roles of at least two sides")


def _role(book: Book, phrasebook: Phrasebook, name: str) -> str:
    if role := name if name in book.roles else phrasebook.role_names.exact(name):
        return role
    hint = suggestion(name, (role.name for role in book.roles.values()))
    raise mistake(SETTINGS, ["roster"], f"there is no role {name!r}; {hint}")


def deal(
    book: Book,
    by_size: dict[int, list[str]],
    seats: Sequence[Seat],
    dice: Dice,
    assigned: Mapping[Seat, str] | None = None,
) -> Outcome[State]:
    if len(seats) not in by_size:
        least, most = min(by_size), max(by_size)
        needed = f"{least} to {most}" if least < most else f"exactly {most}"
        raise BadSetting(f"these rules need {needed} players, not {len(seats)}")
    roles = stacked(by_size[len(seats)], seats, assigned or {}, dice, lambda k: book.roles[k].name)
    recruiter = World(book, State(1, {}))
    state = State(1, {s: recruiter.recruit(s, role) for s, role in zip(seats, roles, strict=True)})
    night = Night(book, state, (), dice)
    first = (key for key, team in book.teams.items() if team.first_host and night.members(key))
    night.state.host = next((team for team in first if hall.may_host(night, team)), None)
    course.introduce(night)
    execution.draw_ballot(night)
    return Outcome(night.state, night.log.events())
