"""Opens a game, and takes names for it."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from moderator import games
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting import hosts, journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.options import Options
from moderator.hosting.outgoing import unsettled
from moderator.hosting.record import seals
from moderator.hosting.scenes import rounds
from moderator.hosting.seats import departures, entrants
from moderator.hosting.threads import former_threads
from moderator.reading import messages
from scrapers.forum import Account
from state.tables import (
    LIVE,
    Concern,
    Entry,
    Errand,
    Game,
    Message,
    Player,
    Reserve,
    SideThread,
    Station,
)


def open_game(
    home: Home,
    name: str,
    *,
    rules: str,
    station: str,
    thread: str,
    now: datetime,
    rules_settings: Json | None = None,
    options: Options | None = None,
    dice_key: str | None = None,
    first_hosts: Sequence[Account] = (),
    least_characters: int = 1,
) -> None:
    """Does nothing if just this game is open and unannounced, as when its command was killed."""
    if not re.fullmatch(r"\w[\w-]{0,31}", name):
        raise BadSetting(f"{name!r} cannot name a game: use up to 32 letters, digits, - and _")
    ruleset = games.load(rules, rules_settings)
    stored_options = (options or Options()).model_dump(mode="json")
    wanted = (station, thread, rules, ruleset.settings, stored_options, {h.id for h in first_hosts})
    with home.store.transaction() as session:
        if _unannounced(session, name) == wanted:
            return
        if name.casefold() in map(str.casefold, session.scalars(select(Game.name))):
            raise Declined(f"there is a game called {name!r} already")
        game = Game(
            name=name,
            station=session.scalar(select(Station).filter_by(name=station))
            or Station(name=station),
            thread=thread,
            rules=rules,
            rules_settings=ruleset.settings,
            options=stored_options,
            dice_key=dice_key or secrets.token_hex(32),
            created_at=now,
            reads_from=_end_of_earlier_games(home, session, station, thread, now),
        )
        session.add(game)
        session.flush()
        desk = Desk(home, session, game, now)
        entrants.check_cap(desk)
        rounds.check_kinds(desk)
        body = desk.render(
            "signups",
            intro=Markup(desk.render_game("intro")),
            seats=entrants.seats(desk),
            commitment=seals.commitment(game.dice_key),
            least=least_characters,
        )
        desk.post("sign-ups", body)
        for account in first_hosts:
            hosts.enrol(desk, account)


def _unannounced(session: Session, name: str) -> tuple[object, ...] | None:
    """How a game was opened, if its sign-up post or a host's welcome has yet to go out."""
    game = session.scalar(select(Game).filter_by(name=name, stage="signups"))
    unsent = unsettled().where(Message.label.in_(["sign-ups", hosts.LABEL]))
    if game is None or session.scalar(unsent.filter_by(game_id=game.id).limit(1)) is None:
        return None
    accounts = {host.account_id for host in game.hosts}
    return game.station.name, game.thread, game.rules, game.rules_settings, game.options, accounts


def cancel(desk: Desk) -> None:
    """Frees the name and the thread. A new game there takes over the sign-ups."""
    game = desk.game
    if game.stage != "signups":
        raise Declined(f"{game.name} has started, and only sign-ups can be cancelled")
    journal.record_command(desk, "game cancel")
    unsent = update(Message).filter_by(game_id=game.id, status="waiting")
    desk.session.execute(unsent.values(status="dropped"))
    desk.post("cancellation", desk.render("cancellation"))
    game.stage, game.name = "cancelled", f"{game.name} (cancelled, {game.id})"


def discard_if_unseen(desk: Desk) -> bool:
    """Forget a new game if nothing of it can have reached the forum, nor anything come from it."""
    session, game = desk.session, desk.game
    statuses = set(session.scalars(select(Message.status).filter_by(game_id=game.id)))
    if statuses != {"waiting"} or session.scalar(select(Entry.id).filter_by(game_id=game.id)):
        return False
    for table in (Message, Errand, Concern):
        session.execute(delete(table).filter_by(game_id=game.id))
    session.delete(game)
    return True


def read_post(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    """Act on "/in" or "/out". Returns whether the list of entrants must be posted anew."""
    wish = messages.signup(entry.body)
    if wish is None or (before and messages.signup(before.body) == wish):
        return False
    if wish != "out" and desk.host(entry.author_id):
        entrants.tell(desk, journal.author(entry), "is_host")
    elif desk.game.stage == "signups":
        return _before_the_deal(desk, entry, wish)
    elif desk.game.stage == "playing":
        departures.take(desk, entry, wish)
    return False


def read_message(desk: Desk, entry: Entry, words: str) -> str | None:
    """Returns what else its `words` say, or None if they were only about a seat."""
    wish = "out" if messages.asks_to_leave(entry.body) else messages.signup(entry.body)
    # What follows a heading, such as "team:", is said to other players.
    if wish is None or re.match(r"[^/:\n]*:(?![\d()])", words):
        return words
    entrant = entrants.find(desk, entry.author_id)
    if entrant is None or desk.game.stage not in LIVE:
        return words
    if desk.game.stage == "playing":
        is_answered = departures.take(desk, entry, wish)
        return (messages.besides_wish(words) or None) if is_answered else words
    if wish == "out":
        entrants.tell(desk, entrant, "withdrawn")
        entrants.withdraw(desk, entrant)
        entrants.post(desk)
    return None if wish == "out" else words


def follows_commitment(desk: Desk, player: Player | Reserve) -> bool:
    """Whether the key was public before this sign-up, and so cannot have been chosen to suit it."""
    query = select(Message.tried_at).filter_by(game_id=desk.game.id, label="sign-ups")
    posted = desk.session.scalar(query.where(Message.status != "waiting"))
    return posted is not None and posted <= player.signed_up_at and not entrants.is_by_host(player)


def _before_the_deal(desk: Desk, post: Entry, wish: messages.Wish) -> bool:
    entrant = entrants.find(desk, post.author_id)
    if wish == "out":
        if entrant:
            entrants.withdraw(desk, entrant)
        return entrant is not None
    if entrant and not follows_commitment(desk, entrant):
        entrant.signup, entrant.signed_up_at = post.key, post.time
    if entrant:
        entered = entrants.move(desk, entrant, wish)
    else:
        entered = entrants.enter(desk, journal.author(post), wish, post.key, post.time)
    if wish == "in" and entered is not entrant and isinstance(entered, Reserve):
        entrants.tell(desk, entered, "full", place=entrants.place_in_line(desk, entered))
    return True


def _end_of_earlier_games(
    home: Home, session: Session, station: str, thread: str, now: datetime
) -> datetime | None:
    query = select(Game).join(Station).where(Station.name == station, Game.thread == thread)
    query = query.where(Game.stage != "cancelled")
    aside = select(Game.name).join(Station).join(SideThread).where(Game.stage.in_(LIVE))
    if user := session.scalar(aside.where(Station.name == station, SideThread.thread == thread)):
        raise Declined(f"{user} uses that thread already; choose another")
    earlier = session.scalars(query.order_by(Game.id.desc())).first()
    if earlier and earlier.stage in LIVE:
        raise Declined(f"{earlier.name} is being played in that thread; choose another")
    here = session.scalars(select(Game).join(Station).where(Station.name == station))
    ends = [former_threads.left_at(here, thread)]
    if earlier:
        last = Desk(home, session, earlier, now).turns[-1]
        ends.append(last.closed_at or last.deadline)  # an aborted turn is never closed
    return max(filter(None, ends), default=None)
