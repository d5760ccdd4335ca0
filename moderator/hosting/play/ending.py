"""The end of an open-ended game, at a host's word: with a finale, the dice key and an archive."""

from moderator.engine.amender import Change
from moderator.engine.amendments import END
from moderator.engine.orders import HOST
from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import recalls
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.play import turns
from moderator.hosting.seats import newcomers
from scrapers.markup import parse, plain_text


def end(desk: Desk) -> None:
    name, turn = desk.game.name, desk.turn
    if not newcomers.is_open(desk):
        raise Declined(f"{name} ends by its rules; to call it off: mod game abort")
    if not deadlines.is_announced(desk):
        raise Declined(f"the last posts of {name} are not out yet; run mod sync")
    desk.by.confirm(
        f"End {name}, and post its finale and its dice key? Orders that stand will not be played."
    )
    entry = journal.record_command(desk, "game end")
    entry.time = max(entry.time, turn.opened_at, *(one.entry.changed_at for one in desk.readings()))
    try:
        newcomers.amend(desk, entry, HOST, Change(END))
    except newcomers.TurnedAway as refusal:
        raise Declined(plain_text(parse(str(refusal)))) from None
    recalls.cancel_summons(desk)
    turns.close(desk, "host")
    turn.held_until = None
