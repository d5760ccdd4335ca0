"""Which game a private message is for. Where it could be for several, its sender is asked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from moderator.engine.datafiles import nearest
from moderator.engine.orders import Heard, OrderError, Said, Unreadable
from moderator.engine.ruleset import BadSetting
from moderator.hosting import journal, replies
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.mail import dictation
from moderator.hosting.notices import notify
from moderator.hosting.play import circles
from moderator.hosting.seats import holders
from moderator.reading import attendance, enquiries, messages, talk
from moderator.reading.messages import own_words
from scrapers.forum import PrivateMessage
from state.tables import LIVE, Entry, Game, Host, Player, Reserve

_ADDRESS = re.compile(
    r"\s*(?:<quote\b.*</quote>\s*)?(?P<whole>(?P<b><b>)?(?P<game>[\w-]+)(?(b):?</b>|(?=[:\n])):?)",
    re.DOTALL,
)
_QUESTION_LASTS = timedelta(days=3)


class Router:
    """The journal keeps each message as it came. A game that is sent less of it gets a copy."""

    def __init__(self, home: Home, session: Session, station_id: int, now: datetime) -> None:
        self._home, self._session, self._station_id, self._now = home, session, station_id, now
        self._desks: dict[str, list[Desk]] = {}  # by sender, since one may send thousands

    def file(self, message: PrivateMessage) -> None:
        """It waits there to be read among its game's posts, in the order of sending."""
        if message.author.id not in self._desks:
            self._desks[message.author.id] = self._desks_of(message.author.id)
        theirs = self._desks[message.author.id]
        if theirs:
            theirs += self._left_and_named(message)
        words = own_words(message.body).strip(" .!?/").casefold()
        if not theirs and (door := self._open_to_newcomers(message)):
            self._record(message, door.game)  # its sender may have posted /in since the last read
        elif not theirs:
            self._turn_away(message)
        elif (named := _called(theirs, words)) and (asked := self._asked_about(message, theirs)):
            self._forward(message, [named], _as_confirmed(asked, named, message))
        elif addressed := _addressed(theirs, message):
            self._forward(message, [addressed[0]], addressed[1])
        elif len(meant := _meant(theirs, message)) == 1:
            self._record(message, meant[0].game)
        elif enquiries.read(own_words(message.body)).is_general:
            self._forward(message, meant, message)
        else:
            names = [desk.game.name for desk in meant]
            with replies.caused_by(meant[0], message.author.id):
                notify(meant[0], self._record(message, None), "which_game", games=names)
            if meant[0].game.stage not in LIVE:  # or the game's own read will do it
                replies.release(meant[0])

    def _desks_of(self, account_id: str) -> list[Desk]:
        parts = (Host, Player, Reserve)
        query = select(Game).where(
            Game.station_id == self._station_id,
            Game.stage != "cancelled",
            or_(*(Game.id.in_(select(p.game_id).filter_by(account_id=account_id)) for p in parts)),
        )
        return [self._desk(game) for game in self._session.scalars(query.order_by(Game.id))]

    def _left_and_named(self, message: PrivateMessage) -> list[Desk]:
        """What is meant for a seat that has gone to a substitute must not act in another game."""
        address = _ADDRESS.match(message.body)
        names = [*_in_subject(message), address and address["game"].casefold()]
        query = select(Game).filter_by(station_id=self._station_id, stage="playing")
        query = query.where(Game.players.any(Player.seated_at.is_not(None))).order_by(Game.id)
        desks = (self._desk(g) for g in self._session.scalars(query) if g.name.casefold() in names)
        return [desk for desk in desks if holders.has_left(desk, message.author.id)]

    def _open_to_newcomers(self, message: PrivateMessage) -> Desk | None:
        """The station's one live game, if a stranger may have business with it."""
        query = select(Game).filter_by(station_id=self._station_id).where(Game.stage.in_(LIVE))
        games = self._session.scalars(query.limit(2)).all()
        if len(games) != 1 or games[0].created_at > message.time:
            return None
        desk = self._desk(games[0])
        return desk if desk.ruleset.doorkeeper() or desk.ruleset.has_characters else None

    def _turn_away(self, message: PrivateMessage) -> None:
        entry = self._record(message, None)
        query = select(Game).where(
            Game.station_id == self._station_id,
            Game.stage != "cancelled",
            Game.created_at <= message.time,
        )
        # With no such game, the message lay in the inbox before the bot had any use for it.
        desks = [self._desk(game) for game in self._session.scalars(query.order_by(Game.id.desc()))]
        left = (d for d in desks if d.game.stage in LIVE and holders.has_left(d, message.author.id))
        if desk := next(left, desks[0] if desks else None):
            notify(desk, entry, "not_started" if desk.game.stage == "signups" else "outsider")

    def _asked_about(self, answer: PrivateMessage, theirs: Sequence[Desk]) -> Entry | None:
        """The sender's last message but for mistyped answers, if no game has had it."""
        query = select(Entry).where(
            Entry.station_id == self._station_id,
            Entry.kind == "message",
            Entry.author_id == answer.author.id,
            Entry.time >= answer.time - _QUESTION_LASTS,
        )
        names = [desk.game.name for desk in theirs]
        for entry in self._session.scalars(query.order_by(Entry.id.desc())).all():
            words = own_words(entry.body).split()
            if entry.game_id is not None or len(theirs) == 1:
                return None
            if len(words) != 1 or not nearest(words[0], names):
                return entry
        return None

    def _forward(self, came: PrivateMessage, desks: Sequence[Desk], copy: PrivateMessage) -> None:
        self._record(came, None)
        for desk in desks:
            self._record(copy, desk.game)

    def _record(self, message: PrivateMessage, game: Game | None) -> Entry:
        return journal.record_message(self._session, self._station_id, game, message, self._now)

    def _desk(self, game: Game) -> Desk:
        return Desk(self._home, self._session, game, self._now)


def _called(desks: Sequence[Desk], name: str) -> Desk | None:
    return next((desk for desk in desks if desk.game.name.casefold() == name.casefold()), None)


def _as_confirmed(asked: Entry, desk: Desk, answer: PrivateMessage) -> PrivateMessage:
    """It counts from the answer, unless it was meant for a turn that has ended since."""
    is_stale = bool(desk.turns) and asked.time < desk.turns[-1].opened_at
    time = asked.time if is_stale and not desk.host(asked.author_id) else answer.time
    return replace(answer, time=time, subject=asked.subject, body=asked.body)


def _addressed(
    theirs: Sequence[Desk], message: PrivateMessage
) -> tuple[Desk, PrivateMessage] | None:
    """The game whose name opens the message, and the message without it."""
    found = _ADDRESS.match(message.body)
    desk = found and _called(theirs, found["game"])
    if not (found and desk):
        return None
    rest = message.body[: found.start("whole")] + message.body[found.end() :]
    # In a game called "mafia", "mafia: hello" is still for the team.
    to_team = desk.player(message.author.id) and circles.called(desk, found["game"])
    return (desk, replace(message, body=rest)) if own_words(rest) and not to_team else None


def _meant(theirs: Sequence[Desk], message: PrivateMessage) -> Sequence[Desk]:
    """Each step narrows the choice, unless it would leave none."""
    sender, words, in_subject = message.author.id, own_words(message.body), _in_subject(message)
    hosted = [desk for desk in theirs if desk.host(sender)]
    if named := [desk for desk in hosted if _is_named_by_host(desk, message)]:
        return named
    # A player may well answer an old game's message to write to the new; a host may undo its end.
    open_ = [desk for desk in theirs if desk.game.stage in LIVE or desk in hosted]
    if named := [desk for desk in open_ if desk.game.name.casefold() in in_subject]:
        return named
    desks = [desk for desk in theirs if desk.game.stage in LIVE] or theirs[-1:]
    if len(desks) == 1:
        return desks
    played = [desk for desk in desks if desk not in hosted]
    if played and (messages.signup(message.body) or enquiries.for_host(words) is not None):
        return played
    living = [desk for desk in desks if desk in hosted or _is_alive(desk, sender)] or desks
    if sensible := [desk for desk in living if _makes_sense(desk, message)]:
        return sensible
    # The dead ask questions too, and the host of one game may be playing in the other.
    return desks if enquiries.asks(words) else living


def _in_subject(message: PrivateMessage) -> list[str]:
    return re.findall(r"[\w-]+", message.subject.casefold())


def _is_named_by_host(desk: Desk, message: PrivateMessage) -> bool:
    if desk.game.name.casefold() not in message.body.casefold():
        return False
    try:
        return any(one.names_game for one in dictation.read(desk, message.body))
    except BadSetting:
        return False


def _is_alive(desk: Desk, account_id: str) -> bool:
    player = desk.player(account_id)
    if desk.game.stage != "playing" or not (player and player.seat):
        return False
    return desk.ruleset.standings(desk.state_at())[player.seat].alive


def _makes_sense(desk: Desk, message: PrivateMessage) -> bool:
    """An order that a rule forbids still makes sense, and may be the one that was meant."""
    player = desk.player(message.author.id)
    try:
        if desk.host(message.author.id):
            for one in dictation.read(desk, message.body):
                for argument in one.command.arguments:
                    if argument.kind is Player and argument.name in one.given:
                        desk.player_named(one.given[argument.name])
            return True
        if enquiries.read(own_words(message.body)).is_general:
            return True
        if desk.game.stage != "playing" or not (player and player.seat):
            return False
        if _is_for_other_players(desk, message.body) or _is_about_the_seat(message.body):
            return True
        said = Said(own_words(message.body))
        heard = desk.ruleset.read_orders(desk.state_at(), player.seat, said, desk.roster)
    except (BadSetting, Declined):
        return False
    except OrderError as error:
        heard = Heard(refusal=error)
    if heard.orders or not heard.refusal:
        return bool(heard)
    is_talk = talk.is_for_host(own_words(message.body), heard.refusal, desk.roster.values())
    return not (is_talk or isinstance(heard.refusal, Unreadable))


def _is_about_the_seat(body: str) -> bool:
    told = attendance.in_message(body)
    return told.confirms or bool(told.away and told.away.is_certain) or messages.asks_to_leave(body)


def _is_for_other_players(desk: Desk, body: str) -> bool:
    """Another game's reader might find an order amid the words of a letter or a team's talk."""
    heading, colon, _ = own_words(body).partition(":")
    if colon and desk.ruleset.circle_keys() and len(heading.split()) <= 3:
        return True
    return desk.ruleset.has_letters and messages.letter(body) is not None
