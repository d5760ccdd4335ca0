"""The settings of an SMF account: those that the bot sets, and those that would cost it orders."""

from scrapers.errors import PageNotUnderstood
from scrapers.forum import Finding
from scrapers.smf.pages import TIME_FORMAT
from scrapers.web import findings
from scrapers.web.forms import Form
from scrapers.web.member import Membership
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page
from scrapers.web.retries import repeatable

_VAGUE = "The account cannot have times shown to the second, with the oldest post first."
_REMEDY = 'Ask an administrator to let it edit its "Look and Layout" settings.'
NO_EXACT_TIMES = f"{_VAGUE} {_REMEDY}"
CAPTCHA = '#postmodify :is([name*="_vv["], .g-recaptcha)'
_FORMAT = "form#creator [name=time_format]"
_PREFERENCES = "index.php?action=profile;area=theme"


async def set_preferences(member: Membership) -> None:
    """Times to the second, and the oldest post first."""
    page = await member.get(_PREFERENCES)
    if not page.has(_FORMAT):
        raise PageNotUnderstood(NO_EXACT_TIMES)
    form = Form.on(page, "form#creator", "form of preferences")
    form.fill("time_format", TIME_FORMAT).fill("default_options[view_newest_first]", "0")
    with repeatable("Setting the account's time format", Rebuffed):
        await member.submit(form.press("save"))


async def of_times(member: Membership) -> Finding:
    if (await member.get(_PREFERENCES)).has(_FORMAT):
        return Finding("times", "ok", "The account may have times shown to the second.")
    return Finding("times", "problem", _VAGUE, _REMEDY)


def of_novice(compose: Page) -> Finding:
    if not compose.has(CAPTCHA):
        return findings.NO_NOVICE
    return Finding(
        "new member",
        "problem",
        "The account has too few posts to send private messages without solving a CAPTCHA.",
        "Make five posts with it, or ask an administrator to raise its count of posts.",
    )


def of_delivery(settings: Page, rules: Page) -> Finding:
    settings.need("[name=pm_receive_from]", "setting for private messages")
    if settings.has('[name=pm_receive_from] :is([value="2"], [value="3"])[selected]'):
        return Finding(
            "receive PMs",
            "problem",
            "The account takes private messages only from its buddies, or from administrators.",
            'Under "My Messages", "Change Settings", let it receive them from all members.',
        )
    if rules.has('[name^="delrule["]'):
        return Finding(
            "receive PMs",
            "problem",
            "The account has rules that may move or delete messages before the bot reads them.",
            'Under "My Messages", "Manage Rules", delete every rule.',
        )
    return Finding("receive PMs", "ok", "Every message reaches the inbox.")
