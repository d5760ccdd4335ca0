"""Joining and leaving a game while it runs, where its rules allow that."""

from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup

from moderator.engine.amender import Change
from moderator.engine.amendments import JOIN, LEAVE, Amendment, has_acted
from moderator.engine.events import Seat
from moderator.engine.orders import OrderError
from moderator.engine.ruleset import Outcome
from moderator.hosting import journal
from moderator.hosting.authority import BOT
from moderator.hosting.corrections import lapsing
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.notices import notify
from moderator.hosting.play import midturn, publishing
from moderator.hosting.play.charts import joined
from moderator.hosting.scenes import posts
from moderator.hosting.seats import entrants, holders
from moderator.reading import messages
from scrapers.forum import Account
from state.tables import Entry, Player


class TurnedAway(Exception):
    """Its text is markup, for the player."""


def is_open(desk: Desk) -> bool:
    return desk.game.stage == "playing" and desk.ruleset.doorkeeper() is not None


def read_message(desk: Desk, entry: Entry) -> bool:
    """Returns whether it was a stranger's /in, which has now been answered."""
    is_stranger = is_open(desk) and desk.player(entry.author_id) is None
    return is_stranger and messages.signup(entry.body) == "in" and take(desk, entry, "in")


def take(desk: Desk, entry: Entry, wish: messages.Wish) -> bool:
    """Returns whether the wish was to come or to go, and has been answered."""
    player, writer = desk.player(entry.author_id), journal.author(entry)
    standings = desk.ruleset.standings(desk.state_at())
    is_playing = bool(player and standings[player.seat or ""].alive)
    if wish != ("out" if is_playing else "in"):
        return False
    if midturn.is_decided(desk):
        notify(desk, entry, "over")
        return True
    try:
        with desk.all_or_nothing():
            if player and is_playing:
                _release(desk, entry, player)
            else:
                admit(desk, entry, writer, entry.key)
    except TurnedAway as refusal:
        why = Markup(refusal.args[0])
        desk.write(writer, "seat", "desk/turned_away", is_leaving=is_playing, why=why)
    return True


def admit(desk: Desk, entry: Entry, account: Account, signup: str) -> Player:
    """One who has played before gets the same seat."""
    player, standings = desk.player(account.id), desk.ruleset.standings(desk.state_at())
    if holders.has_left(desk, account.id) or (player and standings[player.seat or ""].removed):
        raise TurnedAway(desk.render("desk/no_entry", cause="removed"))
    if sum(one.alive for one in standings.values()) >= entrants.seats(desk)[-1]:
        raise TurnedAway(desk.render("desk/no_entry", cause="full"))
    if waiting := entrants.reserve(desk, account.id):
        entrants.withdraw(desk, waiting)
    if player is None:
        player = Player(account_id=account.id, name=account.name, signup=signup)
        player.seat, player.signed_up_at = str(int(list(desk.seats)[-1]) + 1), entry.changed_at
        player.seated_at = entry.changed_at
        desk.game.players.append(player)
    assert player.seat
    outcome = amend(desk, entry, player.seat, Change(JOIN))
    _announce(desk, player, outcome, JOIN)
    hint = desk.render("desk/help_hint")
    desk.tell(player, "role", joined(publishing.role(desk, player.seat, outcome), hint))
    return player


def amend(desk: Desk, entry: Entry, seat: Seat, change: Change) -> Outcome[object]:
    """Make a change that corrects nothing. Raises `TurnedAway` if the rules refuse it."""
    order, sitting = Amendment(seat, change, "everybody").order(desk.serial), desk.sitting()
    sitting.take(map(order_of, desk.readings()))
    try:
        events = sitting.take([order])
    except OrderError as error:
        raise TurnedAway(desk.explain(error)) from None
    desk.accept(order, _last_word(desk, entry)).announced = True
    return Outcome(sitting.state, events)


def _last_word(desk: Desk, entry: Entry) -> Entry:
    """It was tried on all that has been read, so it must not be replayed ahead of any of that."""
    acted = [
        one.entry.changed_at for one in desk.readings() if has_acted(desk.ruleset, order_of(one))
    ]
    if max(acted, default=entry.changed_at) <= entry.changed_at:
        return entry
    note = journal.record_command(desk, f"seat change of {entry.author_name}, read late", BOT)
    note.time = max(acted)
    return note


def after_undo(desk: Desk, comings: Sequence[Amendment], command: Entry) -> None:
    """Who came, went or chose an icon since the close has still done so, if the rules agree."""
    for one in comings:
        if one.change.word == JOIN or one.seat in desk.ruleset.standings(desk.state_at()):
            with suppress(TurnedAway):
                amend(desk, command, one.seat, one.change)
    seated = desk.ruleset.standings(desk.state_at())
    for player in [player for player in desk.game.players if player.seat not in seated]:
        entrants.tell(desk, player, "undone")
        desk.game.players.remove(player)
        for reading in desk.readings():
            reading.void = reading.seat == player.seat
    lapsing.sweep(desk)
    posts.keep_up(desk)


def _release(desk: Desk, entry: Entry, player: Player) -> None:
    assert player.seat
    outcome = amend(desk, entry, player.seat, Change(LEAVE))
    lapsing.sweep(desk)
    _announce(desk, player, outcome, LEAVE)
    entrants.tell(desk, player, "left")


def _announce(desk: Desk, player: Player, outcome: Outcome[object], change: str) -> None:
    """A newcomer's own events go with their role."""
    with desk.focus(desk.round_of(player.seat)):
        line = desk.render("corrections/line", roster=desk.roster, data=_line(player, change))
        desk.post("newcomer", line)
        own = (player.seat,) if change == JOIN else ()
        midturn.publish(desk, [e for e in outcome.events if e.audience != own], outcome.state)
    posts.keep_up(desk)


def _line(player: Player, change: str) -> dict[str, str | None]:
    return {"seat": player.seat, "change": change, "key": "", "to": None}
