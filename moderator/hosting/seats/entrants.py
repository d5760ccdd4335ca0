"""Who has a seat before the deal, and who waits for one."""

from datetime import datetime
from typing import Any

from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.reading.messages import Wish
from scrapers.forum import Account
from state.tables import Player, Reserve

Entrant = Player | Reserve

_BY_HOST = "host@"


def everyone(desk: Desk) -> list[Entrant]:
    return [*desk.game.players, *desk.game.reserves]


def find(desk: Desk, account_id: str) -> Entrant | None:
    return desk.player(account_id) or reserve(desk, account_id)


def reserve(desk: Desk, account_id: str) -> Reserve | None:
    return next((one for one in desk.game.reserves if one.account_id == account_id), None)


def account_of(entrant: Entrant) -> Account:
    return Account(entrant.account_id, entrant.name)


def host_signup(time: datetime) -> str:
    """In place of a post's key, and like one it ends with its time."""
    return f"{_BY_HOST}{time.timestamp():.6f}"


def is_by_host(entrant: Entrant) -> bool:
    return entrant.signup.startswith(_BY_HOST)


def seats(desk: Desk) -> range:
    """How many may play, under the rules and the host's cap."""
    allowed = desk.ruleset.seats
    return range(allowed[0], min(desk.options.seats.cap or allowed[-1], allowed[-1]) + 1)


def check_cap(desk: Desk) -> None:
    cap, allowed = desk.options.seats.cap, desk.ruleset.seats
    if cap is not None and cap not in allowed:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        raise BadSetting(f"cap cannot be {cap}: these rules seat {span}")


def apply_cap(desk: Desk) -> None:
    """After it has changed. Who loses a seat is the host's choice, and not the bot's."""
    game = desk.game
    if game.stage != "signups":
        raise Declined(f"{game.name} has been dealt, so its cap no longer matters")
    check_cap(desk)
    if (excess := len(game.players) - seats(desk)[-1]) > 0:
        raise Declined(f"{len(game.players)} have seats; first free {excess} with: seat drop NAME")
    promote(desk)
    post(desk)


def enter(desk: Desk, account: Account, wish: Wish, signup: str, time: datetime) -> Entrant:
    """Whoever finds no free seat becomes a reserve."""
    game = desk.game
    who = {"account_id": account.id, "name": account.name, "signup": signup, "signed_up_at": time}
    entrant: Entrant
    if wish == "in" and _has_room(desk):
        game.players.append(entrant := Player(**who))
    else:
        game.reserves.append(entrant := Reserve(**who, only_as_substitute=wish == "reserve"))
    desk.session.flush()
    return entrant


def move(desk: Desk, entrant: Entrant, wish: Wish) -> Entrant:
    """Between the substitutes and those who want a seat now. Their sign-up goes with them."""
    if (wish == "reserve") == (isinstance(entrant, Reserve) and entrant.only_as_substitute):
        return entrant
    withdraw(desk, entrant)
    return enter(desk, account_of(entrant), wish, entrant.signup, entrant.signed_up_at)


def withdraw(desk: Desk, *leaving: Entrant) -> list[Entrant]:
    """Returns the reserves who have got their seats."""
    for entrant in leaving:
        if isinstance(entrant, Player):
            desk.game.players.remove(entrant)
        else:
            desk.game.reserves.remove(entrant)
    desk.session.flush()
    return promote(desk)


def promote(desk: Desk) -> list[Entrant]:
    promoted = []
    for one in _line(desk):
        if _has_room(desk):
            desk.game.reserves.remove(one)
            promoted.append(enter(desk, account_of(one), "in", one.signup, one.signed_up_at))
            tell(desk, one, "promoted")
    return promoted


def place_in_line(desk: Desk, waiting: Reserve) -> int:
    return _line(desk).index(waiting) + 1


def post(desk: Desk) -> None:
    players = desk.game.players
    body = desk.render(
        "entrants",
        names=[player.name for player in players],
        seats=seats(desk),
        reserves=[one.name for one in desk.game.reserves],
        by_host=[player.name for player in players if is_by_host(player)],
    )
    desk.post("entrants", body, revises=True)


def tell(desk: Desk, to: Entrant | Account, news: str, **context: Any) -> None:
    account = to if isinstance(to, Account) else account_of(to)
    desk.write(account, "seat", "desk/seat", news=news, **context)


def _has_room(desk: Desk) -> bool:
    return desk.game.stage == "signups" and len(desk.game.players) < seats(desk)[-1]


def _line(desk: Desk) -> list[Reserve]:
    return [one for one in desk.game.reserves if not one.only_as_substitute]
