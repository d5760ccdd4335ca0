"""What players write of their characters during sign-ups. It is read as the game starts."""

from sqlalchemy import select, update

from moderator.engine.orders import Said, Unreadable
from moderator.hosting import faults, floods
from moderator.hosting.desk import Desk
from moderator.hosting.play import midturn, orders
from moderator.hosting.seats import icons
from moderator.reading import enquiries, messages
from moderator.reading.messages import bold_words, own_words
from state.tables import Entry, Message, Player

KEPT = "character kept"

_MOST_TEXTS = 10  # of one player's, the latest


def is_kept_for_the_start(desk: Desk, message: Entry, words: str) -> bool:
    is_early = desk.game.stage == "signups" and desk.ruleset.has_characters
    return is_early and desk.player(message.author_id) is not None and _may_be_one(words)


def read_early_words(desk: Desk) -> None:
    """In the order of sending, as if the game had been running."""
    if not desk.ruleset.has_characters:
        return
    promises = update(Message).filter_by(game_id=desk.game.id, label=KEPT)
    unsent = promises.where(Message.status.in_(["waiting", "held"]))
    desk.session.execute(unsent.values(status="dropped"))
    texts = [(entry, player) for player in desk.game.players for entry in _texts(desk, player)]
    for entry, player in sorted(texts, key=lambda text: (text[0].changed_at, text[0].id)):
        with desk.focus(desk.round_of(player.seat)), faults.contained(desk, entry):
            _read(desk, entry, player)
    midturn.announce(desk)


def _texts(desk: Desk, player: Player) -> list[Entry]:
    """Each post as it reads now, and each message."""
    query = select(Entry).filter_by(game_id=desk.game.id, author_id=player.account_id, thread=None)
    entries = desk.session.scalars(query.where(Entry.kind != "command").order_by(Entry.id))
    latest = {(entry.kind == "message", entry.key): entry for entry in entries}.values()
    read = [one for one in latest if one.kind != "deletion" and not floods.is_too_long(one)]
    return read[-_MOST_TEXTS:]


def _read(desk: Desk, entry: Entry, player: Player) -> None:
    assert player.seat
    words = icons.read(desk, entry, player, own_words(entry.body))
    if entry.kind != "message":
        heard = orders.hear_post(desk, entry, player.seat)
        if not heard.accepted and (not heard.refusal or isinstance(heard.refusal, Unreadable)):
            return  # it was talk
    elif words := enquiries.read(messages.besides_wish(words or "")).rest:
        if not _may_be_one(words):
            return
        heard = orders.hear(desk, entry, player.seat, Said(words, bold_words(entry.body)))
    else:
        return
    for scene, part in orders.by_scene(desk, entry, heard).items():
        with desk.focus(scene):
            orders.take(desk, entry, player.seat, part)


def _may_be_one(words: str) -> bool:
    is_for_host = "?" in words or enquiries.for_host(words) is not None
    return bool(words) and not (is_for_host or enquiries.is_courtesy(words))
