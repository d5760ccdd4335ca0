"""A host's own changes to the list of entrants. Each is made whole or not at all."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from moderator.engine.datafiles import suggestion
from moderator.engine.ruleset import BadSetting
from moderator.hosting import journal
from moderator.hosting.activity import presence
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.members import Sighting
from moderator.hosting.seats import entrants, newcomers
from moderator.hosting.seats.entrants import Entrant
from moderator.reading import rosters
from moderator.reading.messages import Wish
from moderator.reading.names import Names
from moderator.reading.spreadsheets import BadSheet, name_in
from scrapers.forum import Account
from scrapers.markup import parse, plain_text
from state.tables import LIVE, Player

_MOST_NAMES = 200  # each costs the forum a request or two
_TICK = timedelta(microseconds=1)


def add(desk: Desk, names: Iterable[str], wish: Wish = "in") -> str:
    """Returns what came of it, for the host."""
    return _enrol(desk, [rosters.Listed(0, name_in(name), wish) for name in names], "seat add")


def import_(desk: Desk, source: str, content: bytes) -> str:
    try:
        roster = rosters.read(content)
    except BadSheet as error:
        raise BadSetting(f"{source}: {error}") from None
    if roster.mistakes:
        raise BadSetting("\n".join(f"{source}, line {n}: {what}" for n, what in roster.mistakes))
    if not roster.listed:
        raise BadSetting(f"{source}: there are no names in it; write one to a line")
    if any(one.role for one in roster.listed):
        roster.remarks.append("The roles were passed over; to fix a role, use: mod seat assign")
    return "\n".join([_enrol(desk, roster.listed, "seat import"), *roster.remarks])


def drop(desk: Desk, names: Iterable[str]) -> str:
    _need_live(desk)
    leaving = list(dict.fromkeys(named(desk, name) for name in names))
    if dealt := next((one for one in leaving if isinstance(one, Player) and one.seat), None):
        raise Declined(
            f"{dealt.name} has been dealt a role; use mod seat replace or mod seat remove"
        )
    desk.by.confirm(f"Take {_names(leaving)} off the list of {desk.game.name}?")
    journal.record_command(desk, f"seat drop {_names(leaving)}")
    for one in leaving:
        entrants.tell(desk, one, "dropped")
        concerns.settle(desk, f"reserve {one.account_id}")
    promoted = entrants.withdraw(desk, *leaving)
    return _report(desk, {"Dropped, and told": leaving, "Seated from the reserves": promoted})


def named(desk: Desk, name: str) -> Entrant:
    """A player or a reserve. One who is both has died, so the reserve is meant."""
    by_name = {one.name: one for one in entrants.everyone(desk)}
    found = Names({known: [known] for known in by_name}).exact(name)
    if found is None:
        hint = suggestion(name, by_name)
        raise Declined(f"{name!r} is not on the list of {desk.game.name}; {hint}")
    return by_name[found]


def bar(desk: Desk, account: Account) -> str:
    """Why an account can have no seat, if it cannot."""
    if account.id == desk.game.station.account_id:
        return f"{account.name} is the bot's own account"
    return f"{account.name} is a host, and a host sees every role" if desk.host(account.id) else ""


def _enrol(desk: Desk, listed: Sequence[rosters.Listed], command: str) -> str:
    _need_live(desk)
    if len(listed) > _MOST_NAMES:
        raise BadSetting(f"{len(listed)} names are too many; the most is {_MOST_NAMES}")
    sightings = desk.directory.look_up(one.name for one in listed)
    faults = [
        f"line {one.line}: " * bool(one.line) + fault
        for one in listed
        if (fault := _fault(desk, one, sightings[one.name]))
    ]
    if faults:
        raise Declined("\n".join(["nobody has been added", *faults]))
    if newcomers.is_open(desk) and all(one.wish == "in" for one in listed):
        return _admit(desk, [one.account for one in sightings.values() if one.account], command)
    added: list[Entrant] = []
    known: list[Entrant] = []
    closed = []
    # Seats are dealt in the order of these times, which is thus the order of the list.
    time = max([desk.now, *(one.signed_up_at for one in entrants.everyone(desk))])
    for one in listed:
        sighting = sightings[one.name]
        assert sighting.account
        present = entrants.find(desk, sighting.account.id)
        if present is None:
            time += _TICK
            signup = entrants.host_signup(time)
            added.append(entrants.enter(desk, sighting.account, one.wish, signup, time))
        elif desk.game.stage == "signups" and present not in added + known:
            moved = entrants.move(desk, present, one.wish)
            (known if moved is present else added).append(moved)
        else:
            known.append(present)
        if sighting.obstacle:
            closed.append(f"The bot cannot write to {one.name}: {sighting.obstacle}")
    if added:
        journal.record_command(desk, f"{command} {_names(added)}")
    seated = [one for one in added if isinstance(one, Player)]
    reserves = [one for one in added if one not in seated]
    report = _report(desk, {"Seated": seated, "Reserves": reserves, "On the list already": known})
    fairness = "For a deal that can be shown to be fair, have each of these players post /in."
    return "\n".join([report, *closed, *[fairness] * any(map(entrants.is_by_host, seated))])


def _admit(desk: Desk, accounts: Sequence[Account], command: str) -> str:
    playing = {player.account_id for player in presence.living(desk)}
    new = [account for account in dict.fromkeys(accounts) if account.id not in playing]
    if not new:
        raise Declined("they are playing already")
    entry = journal.record_command(desk, f"{command} {', '.join(one.name for one in new)}")
    for account in new:
        try:
            newcomers.admit(desk, entry, account, entrants.host_signup(entry.time))
        except newcomers.TurnedAway as refusal:
            why = plain_text(parse(str(refusal)))
            raise Declined(f"nobody has been added; {account.name} would be told: {why}") from None
    return f"Joined, and sent their roles: {', '.join(one.name for one in new)}."


def _fault(desk: Desk, listed: rosters.Listed, sighting: Sighting) -> str:
    name, account = listed.name, sighting.account
    if account is None and (cause := sighting.failure or sighting.obstacle):
        return f"cannot look up {name!r}: {cause}"
    if account is None:
        return f"the forum has no member called {name!r}"
    is_closed = desk.game.stage == "playing" and not newcomers.is_open(desk)
    if is_closed and listed.wish == "in" and not entrants.find(desk, account.id):
        return f"the roles are dealt, so {name} can only be a reserve: seat add {name} --reserve"
    return bar(desk, account)


def _report(desk: Desk, groups: dict[str, Sequence[Entrant]]) -> str:
    """Also brings the thread's list up to date."""
    lines = [f"{title}: {_names(group)}." for title, group in groups.items() if group]
    if desk.game.stage == "signups":
        entrants.post(desk)
        lines.append(f"Seats taken: {len(desk.game.players)} of {entrants.seats(desk)[-1]}.")
    return "\n".join(lines)


def _names(group: Iterable[Entrant]) -> str:
    return ", ".join(dict.fromkeys(one.name for one in group))


def _need_live(desk: Desk) -> None:
    if desk.game.stage not in LIVE:
        raise Declined(f"{desk.game.name} is over")
