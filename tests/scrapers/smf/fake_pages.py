"""The saved SMF pages, cut down, with their contents swapped for the fake's."""

import re
from datetime import UTC, datetime
from functools import cache
from html import escape

from bs4 import BeautifulSoup

from tests.scrapers.saved_pages import saved

URL = "http://127.0.0.1:8103/"
SCRIPT = f"{URL}index.php"
TOKEN = "cc4ed8aceea", "27fa8fc61272e7064e1fdefd548487dc"
PER_PAGE = 15
_BULK = "script, style, link, meta[name], meta[property], .quickbuttons, .moderatorbar, .user_info"
_FILE = f"{SCRIPT}?action=dlattach;attach="
_TAGS = {
    r"\[(/?[bisu])\]": r"<\1>",
    r"\[quote\](.*?)\[/quote\]\n?": r"<blockquote><cite>Quote</cite>\1</blockquote>",
    r"\[url=(.*?)\](.*?)\[/url\]": r'<a href="\1" class="bbc_link">\2</a>',
    r"\[attach id=(\d+)\].*?\[/attach\]": rf'<img class="bbc_img" src="{_FILE}\1">',
    r"\[[*x0]\]": "<li>",
    r"(?m)^/me (.*)": r'<div class="meaction">* Someone \1</div>',
    r"(?<![/\w])\w+\.org\b": r'<a href="//\g<0>" class="bbc_link">\g<0></a>',
    "\n": "<br>",
}


def part(name, selector, swaps=None):
    """A piece of a saved page, in which what each selector finds gives way to the HTML by it."""
    swaps = swaps or {}
    pieces = list(swaps.values())
    holed = _with_holes(name, selector, tuple(swaps))
    return re.sub(r"@@(\d+)@@", lambda hole: pieces[int(hole[1])], holed)


@cache
def _with_holes(name, selector, holes):
    piece = BeautifulSoup(saved(f"{name}.html", "smf"), "lxml").select_one(selector)
    for number, hole in enumerate(holes):
        first, *others = piece.select(hole)
        for other in others:
            other.extract()
        first.replace_with(f"@@{number}@@")
    for bulk in piece.select(_BULK):
        bulk.extract()
    return re.sub(r"\s+", " ", str(piece))


@cache
def _variables():
    return re.search(
        r"<script>\s*var smf_theme_url.*?</script>", saved("thread_p1.html", "smf"), re.S
    )[0]


def page(content, user, now, head=""):
    variables = _variables().replace("member_id = 2", f"member_id = {user.id if user else 0}")
    menu = part("thread_p1", "#profile_menu_top").replace("modbot", user.name) if user else ""
    moment = datetime.fromtimestamp(now, UTC)
    return (
        f'<html lang="en-US"><head>{variables}{head}</head><body>{menu}<div id="upper_section">'
        f'<time datetime="{moment.isoformat()}">{moment:%b %d, %Y, %I:%M %p}</time></div>'
        f"{content}</body></html>"
    )


def fatal(key, wording="No."):
    return part("flood_error", "#fatal_error", {".padding": _fatal(key, wording)})


def _fatal(key, wording):
    return f'<div id="{key}" class="padding">{wording}</div>'


def render(bbcode):
    html = escape(bbcode, quote=False)
    for pattern, replacement in _TAGS.items():
        html = re.sub(pattern, replacement, html, flags=re.DOTALL)
    return html


def date(seconds, time_format):
    written = (time_format or "%b %d, %Y, %I:%M %p").replace("%s", str(seconds))
    return datetime.fromtimestamp(seconds, UTC).strftime(written)


def link(user):
    return f'<a href="{SCRIPT}?action=profile;u={user.id}">{escape(user.name)}</a>'


def pager(address, start, total):
    links = (
        f'<span class="current_page">{offset}</span>'
        if offset == start
        else f'<a class="nav_page" href="{SCRIPT}?{address}{offset}">{offset}</a>'
        for offset in range(0, total, PER_PAGE)
    )
    return f'<div class="pagelinks">{"".join(links)}</div>'


def post(text, time_format):
    stamp = f'<a class="smalltext" href="{SCRIPT}?msg={text.id}">{date(text.time, time_format)}</a>'
    swaps = {".poster h4 a": link(text.author), ".postinfo > a": stamp, ".inner": _inner(text)}
    html = part("thread_p2", "#msg53", swaps).replace('id="msg53"', f'id="msg{text.id}"')
    return html if text.approved else html.replace("windowbg", "approvebg", 1)


def folder(messages, time_format, links, capacity):
    rows = "".join(
        f'<tr><td class="pm_time">{date(m.time, time_format)}</td><td>'
        f'<input type="checkbox" name="pms[]" id="deletelisting{m.id}" value="{m.id}"></td></tr>'
        for m in messages
    )
    rows = rows or '<tr><td colspan="5">No messages...</td></tr>'
    swaps = {
        "thead": "",
        "tbody": f"<tbody>{rows}</tbody>",
        ".pagelinks": links,
        "div.windowbg": "".join(map(_message, messages)),
    }
    return capacity + part("pm_list_p2", "#pmFolder", swaps)


def compose(recipients, captcha):
    items = ", ".join(f"{{sItemId: '{user.id}'}}" for user in recipients)
    names = f'<input name="to" value="{escape(", ".join(user.name for user in recipients))}">'
    form = part("pm_new_member" if captcha else "pm_compose", "#postmodify", {"[name=to]": names})
    return f"{form}<script>aToRecipients: [{items}]</script>"


def capacity(stored, quota):
    percent = round(stored * 100 / quota, 1)
    return (
        f'<span class="capacity_bar"><span style="width: {percent / 10}em;"></span></span>'
        f"<span>{stored} messages, {percent}% full.</span>"
    )


def _message(text):
    swaps = {
        ".poster h4 a": link(text.author),
        "h5": f"<h5>{escape(text.subject)}</h5>",
        ".postinfo a": link(text.to),
        ".inner": _inner(text),
    }
    return part("pm_list_p2", "#msg40", swaps).replace('id="msg40"', f'id="msg{text.id}"')


def _inner(text):
    return f'<div class="inner">{render(text.text)}</div>'
