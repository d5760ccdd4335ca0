"""Gives a seat to somebody else, in the middle of a game."""

from sqlalchemy import select

from moderator.engine.datafiles import nearest
from moderator.hosting import hosts, journal
from moderator.hosting.activity import attendance
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import departures, enrolment, entrants, holders, inheritance
from moderator.hosting.voting import counts, nicknames
from moderator.reading.names import Names
from moderator.reading.spreadsheets import name_in
from scrapers.forum import Account
from state.tables import Message, Player


def replace(desk: Desk, player: Player, name: str | None) -> None:
    """With no name, the newcomer is the first reserve who knows no secrets, if any."""
    if desk.game.stage == "signups":
        raise Declined(f"{desk.game.name} has not been dealt; use mod seat drop and mod seat add")
    turn, predecessor = desk.turn.number, player.name
    newcomer = _named(desk, name_in(name)) if name else _first_reserve(desk, player)
    _vet(desk, player, newcomer)
    vacated = desk.player(newcomer.id)
    if vacated:
        holders.vacate(desk, vacated)
    if waiting := entrants.reserve(desk, newcomer.id):
        entrants.withdraw(desk, waiting)
        concerns.settle(desk, f"reserve {newcomer.id}")
    inheritance.withhold(desk, player.account_id)
    holders.pass_on(desk, player, newcomer)
    nicknames.rename(player, newcomer.name)
    player.seated_at = desk.now
    departures.settle(desk, player)
    attendance.seat_changed(desk, player)
    journal.record_command(desk, f"seat replace {predecessor} with {newcomer.name}")

    names = {"old": predecessor, "new": newcomer.name}
    body = desk.render("desk/substitution", turn=turn, vacated=vacated and vacated.name, **names)
    desk.post("substitution", body)
    with desk.focus(desk.round_of(player.seat)):
        inheritance.hand_over(desk, player, predecessor)
    for mate in _team_mates(desk, player):
        desk.write(mate, inheritance.TEAM_NEWS, "desk/seat", news="team_mate", **names)
    if desk.ruleset.has_votes:
        counts.revise(desk)


def keep_up(desk: Desk) -> None:
    """A vacant seat has no inbox."""
    for player in desk.game.players:
        if holders.is_vacant(player.account_id):
            inheritance.withhold(desk, player.account_id)
    departures.keep_up(desk)


def _named(desk: Desk, name: str) -> Account:
    """A role that is sent to the wrong member cannot be called back."""
    reserves = desk.game.reserves
    place = Names({at: [one.name] for at, one in enumerate(reserves)}).exact(name)
    if place is not None:
        return _still(desk, entrants.account_of(reserves[place]))
    meant = nearest(name, [one.name for one in reserves])
    try:
        account = desk.directory.account(name)
    except Declined as error:
        raise Declined(f"{error}; did you mean {meant!r}?" if meant else str(error)) from None
    if meant and not entrants.find(desk, account.id):
        desk.by.confirm(f"{account.name} is not a reserve, but {meant} is. Seat {account.name}?")
    return account


def _first_reserve(desk: Desk, player: Player) -> Account:
    accounts = list(map(entrants.account_of, desk.game.reserves))
    if not accounts:
        raise Declined(f"there are no reserves; name someone: replace {player.name} with NAME")
    return _still(desk, min(accounts, key=lambda one: bool(_secrets(desk, player, one))))


def _still(desk: Desk, reserve: Account) -> Account:
    found = desk.directory.account(reserve.name)
    if found.id != reserve.id:
        raise Declined(
            f"the reserve {reserve.name} has been renamed, and another member has that name now; "
            "give the new name"
        )
    return found


def _vet(desk: Desk, player: Player, newcomer: Account) -> None:
    if bar := enrolment.bar(desk, newcomer):
        raise Declined(bar)
    seated = desk.player(newcomer.id)
    if seated is player or (seated and departures.is_alive(desk, seated)):
        raise Declined(f"{newcomer.name} is playing in {desk.game.name} already")
    doubts = [] if departures.is_alive(desk, player) else [f"{player.name} is dead."]
    if secrets := _secrets(desk, player, newcomer):
        doubts.append(f"{newcomer.name} {secrets}, and so knows secrets.")
    if doubts:
        desk.by.confirm(" ".join([*doubts, f"Give {player.name}'s seat to {newcomer.name}?"]))


def _secrets(desk: Desk, player: Player, newcomer: Account) -> str:
    """How the newcomer has learnt what this seat should not know, if they have."""
    if any(newcomer.id in holders.accounts(p) for p in desk.game.players if p is not player):
        return "has played another seat in this game"
    as_host = select(Message.id).filter_by(
        game_id=desk.game.id, label=hosts.LABEL, recipient_id=newcomer.id
    )
    return "has been a host of this game" if desk.session.scalar(as_host.limit(1)) else ""


def _team_mates(desk: Desk, player: Player) -> list[Player]:
    circles = desk.ruleset.circles(desk.state_at()).values()
    mates = {seat for circle in circles if player.seat in circle.seats for seat in circle.seats}
    return [other for seat, other in desk.seats.items() if seat in mates and other is not player]
