"""The bot's text, as SMF takes it."""

import html
from collections.abc import Mapping

from scrapers.bbcode import Spelling, to_bbcode
from scrapers.errors import Refused
from scrapers.web.forms import Form

CHARACTERS = 20_000
STORED_BYTES = 65_534  # past which the forum cuts a text, and says nothing

_SPELLING = Spelling(
    small="smaller",
    heading="1.3em",
    strikes=True,
    rule="[hr]",
    item=("[li]", "[/li]"),
    # "[0]" starts a list, "/me" an aside, and "example.org" is made a link.
    also_special=r"\[(?=0\])|/(?=me\b)|(?<=\w)\.(?=[^\W\d_]{2})",
)


def written(form: Form, body: str, images: Mapping[str, str]) -> Form:
    text = to_bbcode(body, images, form.page.theme.spelling(_SPELLING))
    if not 0 < len(text) <= CHARACTERS:
        raise Refused(f"The text has {len(text)} characters; SMF takes 1 to {CHARACTERS}.")
    if (size := _stored_bytes(text)) > STORED_BYTES:
        raise Refused(f"The text would take {size} bytes, and SMF cuts it at {STORED_BYTES}.")
    return form.fill("message", text).fill("message_mode", "0").fill("ns", "NS").press("post")


def _stored_bytes(text: str) -> int:
    escaped = html.escape(text).replace("\n", "<br>").replace("  ", "&nbsp; ")
    emoji = sum(ord(character) > 0xFFFF for character in text)  # each is kept as "&#128058;"
    return len(escaped.encode()) + 5 * emoji
