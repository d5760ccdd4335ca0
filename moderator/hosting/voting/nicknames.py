"""What a game's players are called in votes, besides their names."""

import re
from dataclasses import asdict

from moderator.engine.datafiles import suggestion
from moderator.engine.events import Seat
from moderator.engine.ruleset import Roster
from moderator.engine.votes import Nickname, Nicknames
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.reading.ballots import called
from moderator.reading.names import fold
from moderator.reading.nicknames import coined, is_reserved
from state.tables import Entry, Player

_MOST_LEARNT = 20  # for one player, who could otherwise claim a new one in every post
_LONGEST = 40  # characters


def of(desk: Desk) -> Nicknames:
    return {seat: held(player) for seat, player in desk.seats.items()}


def held(player: Player) -> list[Nickname]:
    return [Nickname(**stored) for stored in player.nicknames or ()]


def rename(player: Player, name: str) -> None:
    """Others will go on using the old name."""
    if fold(name) != fold(player.name):
        _keep(player, Nickname(player.name, "account"))
    player.name = name


def roster_as_in(desk: Desk, text: str) -> Roster:
    """For reading an order: a seat that the text calls by a former name bears that name."""
    roster, taken = desk.roster, set(map(fold, desk.roster.values()))
    unnamed = text
    for name in sorted(roster.values(), key=len, reverse=True):
        unnamed = _whole(name).sub(" ", unnamed)
    for seat, player in desk.seats.items():
        former = (one.text for one in held(player) if one.source == "account")
        used = (name for name in former if fold(name) not in taken and _whole(name).search(unnamed))
        if not _whole(player.name).search(text):
            roster[seat] = max(used, key=len, default=player.name)
    return roster


def overhear(desk: Desk, post: Entry, author: Seat) -> None:
    for seat, nickname in list(coined(post.body, author, called(desk.roster, of(desk)))):
        _learn(desk, seat, nickname)


def settle(desk: Desk, seat: Seat, words: str) -> None:
    """A guess has been confirmed, so the same words need no guessing from now on."""
    if len(words.split()) <= 3 and called(desk.roster, of(desk)).exact(words) is None:
        _learn(desk, seat, Nickname(words, "confirmed"))


def give(desk: Desk, name: str, text: str) -> Player:
    """The host's word, which takes the nickname from anyone else who had it."""
    player, text = desk.player_named(name), " ".join(text.split())
    if not fold(text) or len(text) > _LONGEST:
        raise Declined(f"a nickname needs a letter or a digit, and at most {_LONGEST} characters")
    if is_reserved(text):
        raise Declined(f"{text!r} means something else in a vote; choose another nickname")
    for other in desk.game.players:
        if fold(other.name) == fold(text):
            raise Declined(f"{text!r} is {other.name}'s own name")
        _forget(other, text)
    _keep(player, Nickname(text))
    journal.record_command(desk, f"votes nickname {player.name}: {text}")
    return player


def take_away(desk: Desk, text: str) -> Player:
    for player in desk.game.players:
        if _forget(player, text):
            journal.record_command(desk, f"votes forget {text}")
            return player
    known = [nickname.text for player in desk.game.players for nickname in held(player)]
    hint = f"; {suggestion(text, known)}" if known else ""
    raise Declined(f"nobody is called {text!r}{hint}")


def _whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)


def _learn(desk: Desk, seat: Seat, nickname: Nickname) -> None:
    if len(held(desk.seats[seat])) < _MOST_LEARNT and len(nickname.text) <= _LONGEST:
        _keep(desk.seats[seat], nickname)


def _keep(player: Player, nickname: Nickname) -> None:
    _forget(player, nickname.text)
    player.nicknames = [*(player.nicknames or ()), asdict(nickname)]


def _forget(player: Player, text: str) -> bool:
    before = held(player)
    player.nicknames = [asdict(kept) for kept in before if fold(kept.text) != fold(text)]
    return len(player.nicknames) < len(before)
