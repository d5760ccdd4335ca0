"""A player's own icon: drawn in a message or a post, or given to the host as a file."""

from moderator.engine.amender import Change
from moderator.engine.amendments import ICON
from moderator.engine.orders import OrderError
from moderator.engine.ruleset import BadSetting
from moderator.grid.icons import Icon
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import icon_files, newcomers
from moderator.reading import icons
from moderator.reading.messages import own_words
from scrapers.markup import parse, plain_text
from state.tables import Entry, Player


def read(desk: Desk, entry: Entry, player: Player, words: str) -> str | None:
    """Returns what else the words say, or None if they were only an icon."""
    drawing = icons.find(words) if desk.ruleset.has_icons else None
    if drawing is None:
        return words
    try:
        icon = drawing.icon()
    except OrderError as error:
        desk.write(player, "seat", "desk/icon", news=error.reason, **error.details)
    else:
        _wear(desk, entry, player, icon)
    return drawing.rest or None


def read_post(desk: Desk, entry: Entry, before: Entry | None, player: Player) -> None:
    if desk.ruleset.has_icons and entry.kind != "deletion":
        now, was = (one and icons.find(own_words(one.body)) for one in (entry, before))
        if now and not (was and was.lines == now.lines):
            read(desk, entry, player, own_words(entry.body))


def give(desk: Desk, player: Player, source: str, content: bytes | None) -> Icon | None:
    """At a host's word."""
    if not desk.ruleset.has_icons:
        raise Declined(f"there are no icons in {desk.game.name}")
    if player.seat is None:
        raise Declined(f"{desk.game.name} has not started; give the icon once it has")
    try:
        icon = None if content is None else icon_files.from_file(content)
    except OrderError as error:
        text = desk.render("desk/icon", news=error.reason, **error.details).partition("\n")[2]
        raise BadSetting(f"{source}: {plain_text(parse(text))}") from None
    _wear(desk, journal.record_command(desk, f"seat icon {player.name}"), player, icon)
    return icon


def _wear(desk: Desk, entry: Entry, player: Player, icon: Icon | None) -> None:
    assert player.seat
    newcomers.amend(desk, entry, player.seat, Change(ICON, to=str(icon) if icon else None))
    desk.write(player, "seat", "desk/icon", news="worn" if icon else "off", size=icon and icon.size)
