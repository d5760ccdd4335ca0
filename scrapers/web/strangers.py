"""Pages that come in the forum's place, from a firewall or a server that stands before it."""

from scrapers.web.page import Page

_CHALLENGES = {
    "Cloudflare's": 'script:-soup-contains("_cf_chl_opt"), #challenge-form, #challenge-error-text',
    "Anubis's": "script#anubis_challenge",
    "DDoS-Guard's": 'script[src*="ddos-guard"]',
    "Sucuri's": 'script:-soup-contains("sucuri_cloudproxy_js")',
    "AWS WAF's": 'script[src*=".awswaf.com/"]',
    "a CAPTCHA": ".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha",
}
_TITLE_CHARACTERS = 80


def challenge(page: Page) -> str:
    """Words for the host if the page tests for a browser, or else "".

    Ask only about a page that is known to be of no use: the forum's own may bear the same signs.
    """
    for whose, sign in _CHALLENGES.items():
        if page.has(sign):
            return (
                f"A challenge page ({whose}) stands before the forum, and the bot does not solve "
                "those. Ask the forum's administrator to let the bot through."
            )
    return ""


def heading(page: Page) -> str:
    """A sentence to add to an error, since a maintenance page says in its title what it is."""
    title = "".join(filter(str.isprintable, page.says("head > title")))[:_TITLE_CHARACTERS]
    return f" Its title is “{title}”." if title else ""
