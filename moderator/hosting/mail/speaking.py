"""The host's own words, sent through the bot."""

from markupsafe import Markup

from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import holders
from scrapers.bbcode import from_bbcode
from scrapers.markup import parse, plain_text
from state.tables import Player


def markup(bbcode: str) -> Markup:
    words = from_bbcode(bbcode.strip())
    if not plain_text(parse(words)).strip():
        raise Declined("the text is empty")
    return Markup(words)


def tell(desk: Desk, player: Player, bbcode: str) -> None:
    """The words stay out of the journal, as all private talk does."""
    if holders.is_vacant(player.account_id):
        raise Declined(f"nobody holds the seat of {player.name} now")
    desk.write(player, "host's word", "desk/told", text=markup(bbcode))
    journal.record_command(desk, f"seat tell {player.name}")


def say(desk: Desk, bbcode: str) -> None:
    desk.post("host's word", desk.render("desk/said", text=markup(bbcode)))
    journal.record_command(desk, f"game say {bbcode.strip()}")
