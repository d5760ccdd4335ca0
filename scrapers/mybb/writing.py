"""MyBB's forms: opening one, spelling its text, and telling why it was not taken."""

import re
from collections.abc import Mapping

from scrapers.bbcode import Spelling, to_bbcode
from scrapers.errors import Refused, TooSoon
from scrapers.mybb.pages import Css, viewer
from scrapers.theme import Theme
from scrapers.web.adapter import unconfirmed
from scrapers.web.forms import Form
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page

TEXT_BYTES = 65_500
EDITOR = "form[name=input]"
SPELLING = Spelling(
    small="x-small",
    heading="large",
    strikes=True,
    also_special=r"&(?=\#)|\((?=(?:c|r|tm)\))|/(?=me\s|slap\s)|ftp(?=\.)",
)


def check(page: Page, expected: str, action: str) -> Page:
    return page if page.has(expected) else page.allows(action, Css.NOTICE)


def editor(page: Page, action: str) -> Form:
    return Form.on(check(page, EDITOR, action), EDITOR, f"form to {action}")


def spelt(body: str, images: Mapping[str, str], theme: Theme) -> str:
    if not (text := to_bbcode(body, images, theme.spelling(SPELLING))):
        raise Refused("The text is empty.")
    return text


def written(form: Form, text: str, options: str) -> Form:
    # The forum's own complaint would look like its flood limit's, and be waited out.
    if (size := len(text.encode())) > TEXT_BYTES:
        raise Refused(f"The text has {size} bytes; MyBB takes {TEXT_BYTES}.")
    return form.fill("message", text).fill(f"{options}[disablesmilies]", "1")


def why_not(answer: Page, what: str, recipient: str = "") -> Exception:
    """In any language, the flood limit gives a number of seconds; a barred recipient gives none."""
    complaint = answer.says(Css.FORM_ERROR)
    if figure := re.search(r"\d+", complaint.replace(recipient, "")):
        # A post has other limits with a number in them, which no wait would lift.
        return TooSoon(complaint, int(figure[0])) if recipient else Rebuffed(complaint)
    if answer.has(Css.NOTICE) and viewer(answer) is None:
        return Rebuffed("the session ended before the form was sent.")
    if complaint or answer.has(Css.NOTICE):
        return Refused(f"The forum refused {what}: {complaint or answer.says(Css.NOTICE)}")
    return unconfirmed(answer, what)
