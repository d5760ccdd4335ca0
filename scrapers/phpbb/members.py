"""Who has a name, and whether they can be written to.

Two pages each tell a part. The form for a private message takes a name as its recipient, or turns
it away without giving its number. A profile gives the number, but a board may hide profiles.
"""

from scrapers.forum import Account
from scrapers.phpbb.pages import Css
from scrapers.web.page import Page, attribute, parameter, words

NOBODY = "anonymous"  # the guests' account, to which no board lets a member write


def recipient(compose: Page) -> Account | None:
    button = compose.find('ul.recipients [name^="remove_u["]')
    if button is None:
        return None
    name = compose.need("[class^=username]", "recipient's name", button.parent)
    return Account(attribute(button, "name").removeprefix("remove_u[").rstrip("]"), words(name))


def owner(profile: Page) -> Account | None:
    """None if there is no such account, it is inactive, or profiles are hidden."""
    if profile.status in (403, 404):
        return None
    name = profile.need(Css.PROFILE_NAME, "member's name")
    number = parameter(profile.canonical, "u")
    if not number.isdecimal():
        raise profile.lacks("account number (link[rel=canonical])")
    return Account(number, words(name))
