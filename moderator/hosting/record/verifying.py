"""Replays an archive, and checks it against what its thread shows."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from moderator import games
from moderator.engine import amendments
from moderator.engine.orders import Order
from moderator.engine.ruleset import BadSetting, Outcome, Ruleset
from moderator.hosting.corrections import withdrawals
from moderator.hosting.errors import Declined
from moderator.hosting.record import seals
from moderator.hosting.record.archive import FORMAT, version
from moderator.hosting.record.archive_format import Archive, Heading, Play, plays, time_of
from moderator.hosting.seats import arrangements

__all__ = ["Archive", "Shown", "against_thread", "parse", "replay", "unconfirmed_signups"]

_WHAT_TO_GIVE = "give the archive.json that `mod game export` writes"


@dataclass(frozen=True)
class Shown:
    """A post of the thread."""

    key: str
    author_id: str
    text: str


def parse(text: bytes, source: str) -> Archive:
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False).encode()  # JSON lets half a character through
    except (ValueError, RecursionError) as error:
        raise BadSetting(f"{source}: not JSON ({error}); {_WHAT_TO_GIVE}") from None
    if not isinstance(document, dict) or document.get("format") not in range(1, FORMAT + 1):
        raise BadSetting(f"{source}: format: not 1 to {FORMAT}; {_WHAT_TO_GIVE}, or upgrade mod")
    try:
        return Archive.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise Declined(f"the archive does not check out:\n{key}: {first['msg']}") from None


def replay(archive: Archive, on_turn: Callable[[], object] = lambda: None) -> Iterator[str]:
    """Yields each way in which the archive contradicts itself or the rules."""
    played = plays(archive)
    for play in played:
        if not play.turn.fits(archive.dice_key, play.before.seal if play.before else play.heading):
            yield f"{play.name}: the seal does not fit the key and the record"
        if play.before is None and not _is_seated_in_order(play.heading):
            yield "the seats are not in the order of the sign-ups"
    yield from _check_ending(archive)
    yield from _check_withdrawals(archive, played)
    try:
        for play in played:
            ruleset = play.ruleset()
            if problem := _replay_turn(archive, ruleset, play):
                yield problem
                return
            on_turn()
    except BadSetting as error:
        yield str(error)


def _is_seated_in_order(heading: Heading) -> bool:
    entrants = sorted(heading.players, key=lambda player: player.place)
    in_order = [(str(number), player) for number, player in enumerate(entrants, start=1)]
    return [(player.seat, player) for player in heading.players] == in_order


def _check_ending(archive: Archive) -> Iterator[str]:
    key, last, aborted = archive.dice_key, archive.turns[-1], archive.aborted
    if aborted and not (aborted.fits(key, last.seal) and aborted.number == last.number + 1):
        yield f"turn {aborted.number}, in which the game was aborted: the seal does not fit"
    if archive.afterword is None:
        if archive.format > 1:
            yield "the afterword is missing"
    elif not archive.afterword.fits(key, archive.game):
        yield "the afterword: the seal does not fit the key and the record"


def _check_withdrawals(archive: Archive, played: Sequence[Play]) -> Iterator[str]:
    """The turns that stand name every withdrawn one, so that none can be left out or slipped in."""
    named = Counter(seal for one in archive.withdrawals for seal in one.seals)
    held = Counter(turn.seal for turn in archive.withdrawn)
    placed = Counter(play.turn.seal for play in played if play.is_withdrawn)
    for seal in named - held:
        yield f"a withdrawn turn is missing: {seal}"
    for seal in held - named:
        yield f"no later turn records the withdrawal of {seal}"
    for seal in held - placed:
        yield f"a withdrawn turn follows nothing in the archive: {seal}"


def _replay_turn(archive: Archive, ruleset: Ruleset[Any], play: Play) -> str:
    turn, heading, dice = play.turn, play.heading, play.dice(archive.dice_key)
    outcome: Outcome[Any]
    try:
        if play.before is None:
            due = arrangements.deal_number(heading.arrangement)
        else:
            due = play.before.number + 1
        if turn.number != due:
            return f"turn {due} is missing"
        if play.before is None:
            players = [player.model_dump() for player in heading.players]
            outcome = arrangements.set_out(ruleset, heading.arrangement, players, dice)
        else:
            orders = [Order(**order) for order in turn.orders]
            outcome = amendments.play(ruleset, ruleset.load(play.before.state), orders, dice)
    except Exception as error:  # an altered archive can hold anything
        return _blame(ruleset, play, f"its orders cannot be played ({error!r})")
    found = {
        "rolls": dice.rolls,
        "events": [event.to_json() for event in outcome.events],
        "state": ruleset.dump(outcome.state),
    }
    differing = [key for key in found if json.loads(json.dumps(found[key])) != getattr(turn, key)]
    if differing:
        return _blame(ruleset, play, f"the replay gives other {', '.join(differing)}")
    if turn is archive.turns[-1] and not (archive.aborted or ruleset.victory(outcome.state)):
        return "the archive ends before anyone has won"
    return ""


def _blame(ruleset: Ruleset[Any], play: Play, problem: str) -> str:
    then, now = play.turn.rules_version, version(ruleset)
    return f"{play.name}: {problem}" + f" (played under rules {then}, not {now})" * (then != now)


def turns_called(archive: Archive) -> str:
    ruleset = games.load(archive.game.rules, archive.game.settings)
    return " and ".join(sorted({f"{ruleset.phase(number).kind}s" for number in (1, 2)}))


def against_thread(archive: Archive, posts: Sequence[Shown]) -> Iterator[str]:
    """Only the bot's own posts count. Earlier and later games may share the thread."""
    own = [post for post in posts if post.author_id == archive.game.bot]
    texts = [post.text for post in own]
    commitment = seals.commitment(archive.dice_key)
    later = [seals.commitment(key) for key in withdrawals.later_keys(archive.withdrawals)]
    start = next((n for n, text in enumerate(texts) if commitment in text), None)
    if start is None:
        yield "the bot's posts show no commitment to this key"
        return
    signups = [p.place[0] for p in archive.game.players if not p.is_listed_by_host]
    if len(signups) == len(archive.game.players) and max(signups, default=0) < time_of(
        own[start].key
    ):
        yield "the key was announced after all the sign-ups, and could have been picked for them"
    if not all(any(one in text for text in texts[start:]) for one in later):
        yield "the bot's posts show no commitment to the key that followed an undone finale"
    posted: dict[int, set[str]] = defaultdict(set)
    # One that was withdrawn before its newspaper went out has never been posted.
    withdrawn = {turn.seal for turn in archive.withdrawn}
    for text in texts[start:]:
        if set(seals.COMMITMENT.findall(text)) - {commitment, *later} and posted:
            break
        for found in seals.SEAL.finditer(text):
            if found[0] not in withdrawn:
                posted[int(found[1])].add(found[0])
    for turn in archive.standing:
        shown = posted.pop(turn.number, None)
        if shown is None:
            yield f"turn {turn.number}: the thread shows no seal; is a page missing?"
        elif shown != {turn.seal}:
            yield f"turn {turn.number}: the thread shows another seal"
    for number in posted:
        yield f"turn {number} is in the thread but not in the archive"


def unconfirmed_signups(archive: Archive, posts: Sequence[Shown]) -> list[str]:
    """The players whose sign-up, which went into the dice, the thread does not show.

    That is no proof of cheating, since players can delete their posts.
    """
    shown = {(post.author_id, post.key) for post in posts}
    # In a redeal, a substitute goes by the sign-up of the seat's first player.
    dealt = [p for play in plays(archive) if play.before is None for p in play.heading.players]
    confirmed = {p.signup for p in dealt if p.is_listed_by_host or (p.account, p.signup) in shown}
    return [player.name for player in archive.game.players if player.signup not in confirmed]
