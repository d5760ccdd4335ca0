"""Takes over a game that has been hosted by other means until now."""

from datetime import timedelta

from moderator.engine.datafiles import mistake, suggestion
from moderator.engine.events import Seat
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.members import Sighting
from moderator.hosting.seats import dealing, enrolment, entrants, positions
from moderator.hosting.seats.positions import Position
from scrapers.forum import Account
from state.tables import Player

_TICK = timedelta(microseconds=1)


def take_over(desk: Desk, source: str, content: bytes) -> Position:
    game = desk.game
    if game.stage != "signups":
        raise Declined(f"{game.name} has started already; open another with: mod game new")
    position = positions.read(desk.ruleset, source, content)
    accounts = _accounts(desk, position, source)
    desk.by.confirm(_question(desk, position, accounts))
    game.rules_settings, game.arrangement = position.ruleset.settings, position.arrangement
    desk.refresh()
    _seat(desk, accounts)
    journal.record_command(desk, f"game takeover at turn {position.arrangement['turn']}")
    dealing.deal(desk)
    return position


def _accounts(desk: Desk, position: Position, source: str) -> dict[Seat, Account]:
    sightings = desk.directory.look_up(position.roster.values())
    standings = position.ruleset.standings(position.state)
    accounts: dict[Seat, Account] = {}
    faults = []
    for seat, name in position.roster.items():
        found = sightings[name]
        fault = _fault(desk, name, found, alive=standings[seat].alive)
        if found.account and found.account.id in (other.id for other in accounts.values()):
            fault = f"{found.account.name} is listed twice"
        if fault:
            faults.append(str(mistake(source, ["players", name], fault)))
        elif found.account:
            accounts[seat] = found.account
    if faults:
        raise Declined("\n".join(faults))
    return accounts


def _fault(desk: Desk, name: str, found: Sighting, *, alive: bool) -> str:
    if found.failure:
        return f"cannot look them up on the forum: {found.failure}"
    if found.obstacle and (alive or found.account is None):
        return f"the bot cannot write to them: {found.obstacle}"
    if found.account is None:
        hint = suggestion(name, [one.name for one in entrants.everyone(desk)])
        return "the forum has no such member" + (f"; {hint}" if hint.startswith("did") else "")
    return enrolment.bar(desk, found.account)


def _question(desk: Desk, position: Position, accounts: dict[Seat, Account]) -> str:
    """It says what the thread will learn of the dead, which cannot be taken back."""
    ruleset, state = position.ruleset, position.state
    flips = {one["seat"]: one for one in ruleset.view(state, None).get("dead", ())}
    dead = []
    for seat, standing in ruleset.standings(state).items():
        keys = (flips.get(seat, {}).get(part) for part in ("role", "side"))
        shown = ", ".join(ruleset.title(key, "en") for key in keys if key)
        if not standing.alive:
            dead.append(accounts[seat].name + f" ({shown})" * bool(shown))
    listed = {account.id for account in accounts.values()}
    left_out = [player.name for player in desk.game.players if player.account_id not in listed]
    lines = [
        f"The thread will be told that these are dead: {', '.join(dead)}." * bool(dead),
        f"These have signed up, and get no seat: {', '.join(left_out)}." * bool(left_out),
        f"Take over {desk.game.name} at {ruleset.phase(position.arrangement['turn'])}, and send "
        f"{len(accounts)} players their roles?",
    ]
    return "\n".join(filter(None, lines))


def _seat(desk: Desk, accounts: dict[Seat, Account]) -> None:
    game, listed = desk.game, {account.id for account in accounts.values()}
    is_listed = bool(entrants.everyone(desk))  # in a post, which must not go on asking for more
    game.players.clear()
    game.reserves = [one for one in game.reserves if one.account_id not in listed]
    desk.session.flush()
    for seat in sorted(accounts, key=int):
        account, time = accounts[seat], desk.now + int(seat) * _TICK  # which orders the seats
        signup = entrants.host_signup(time)
        game.players.append(
            Player(account_id=account.id, name=account.name, signup=signup, signed_up_at=time)
        )
    desk.session.flush()
    if is_listed:
        desk.post("entrants", desk.render("desk/no_signups"), revises=True)
