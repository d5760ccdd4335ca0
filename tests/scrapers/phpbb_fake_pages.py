"""The saved phpBB pages with their contents swapped for the fake's."""

import re
from datetime import UTC, datetime
from functools import cache
from html import escape

from bs4 import BeautifulSoup

from tests.scrapers.saved_pages import URL, saved

_TAGS = {
    r"\[b\](.*?)\[/b\]": r'<strong class="text-strong">\1</strong>',
    r"\[i\](.*?)\[/i\]": r'<em class="text-italics">\1</em>',
    r"\[quote\](.*?)\[/quote\]\n?": r'<blockquote class="uncited"><div>\1</div></blockquote>',
    r"\[url=(.*?)\](.*?)\[/url\]": r'<a href="\1" class="postlink">\2</a>',
    r"\[img\](.*?)\[/img\]": r'<img src="\1" class="postimage">',
    r"\[attachment=\d+\](.*?)\[/attachment\]": r'<div class="inline-attachment"><dl class="file">'
    r'<dt><img src="./download/file.php?id=1" class="postimage" alt="\1"></dt>'
    r"<dd>\1 (666 Bytes) Viewed 2 times</dd></dl></div>",
    "[\U0001f300-\U0001faff]": r'<img alt="\g<0>" class="emoji smilies" src="emoji.svg">',
    "\n": "<br>\n",
}
_UNLINKED = r'<span class="username">\1</span>'


def render(bbcode):
    html = escape(bbcode, quote=False)
    for pattern, replacement in _TAGS.items():
        html = re.sub(pattern, replacement, html, flags=re.DOTALL | re.IGNORECASE)
    return html


def page(name, swaps=None):
    """A saved page in which what each selector finds gives way to the HTML beside it."""
    swaps = swaps or {}
    parts = list(swaps.values())
    return re.sub(r"@@(\d+)@@", lambda hole: parts[int(hole[1])], _with_holes(name, tuple(swaps)))


@cache
def _with_holes(name, selectors):
    soup = BeautifulSoup(saved(f"{name}.html"), "lxml")
    for number, selector in enumerate(selectors):
        first, *others = soup.select(selector)
        first.replace_with(f"@@{number}@@")
        for other in others:
            other.extract()
    for bulk in soup.select("script, #topicreview, #smiley-box, #format-buttons, #quick-links"):
        bulk.extract()
    return str(soup)


def hidden(fields):
    return "".join(
        f'<input type="hidden" name="{name}" value="{escape(str(value))}">'
        for name, values in fields.items()
        for value in (values if isinstance(values, list) else [values])
    )


def notice(text, refresh=""):
    meta = f'<meta http-equiv="refresh" content="3; url={URL}{refresh}">' if refresh else ""
    return page("pm_sent", {"meta[http-equiv=refresh]": meta, "div#message p": f"<p>{text}</p>"})


def thread(posts, start, total, locked, may_lock):
    action = "unlock" if locked else "lock"
    link = f'<div id="quickmod"><a href="./mcp.php?t=5&amp;action={action}">{action}</a></div>'
    return page(
        "thread_locked" if locked else "thread_p2",
        {
            "link[rel=canonical]": f'<link rel="canonical" href="{URL}?start={start}">',
            ".pagination": _pager(start, 10, total) + link * may_lock,
            "div.post": "".join(map(_post, posts)),
        },
    )


def folder(messages, start, total, quota, held):
    rows = "".join(
        f'<li class="row"><a class="topictitle" href="#">{escape(message.subject)}</a>'
        f'{_name(party)}<input type="checkbox" name="marked_msg_id[]" value="{message.id}"></li>'
        for message, party in messages
    )
    swaps = {
        "#viewfolder .panel > .inner > p": f"<p>Folder is {100 * total // quota}% full "
        f"({total} out of {quota} messages stored)</p>",
        "#viewfolder .pagination": _pager(start, 25, total),
        "ul.pmlist": f'<ul class="pmlist">{rows}</ul>' if rows else "<p><strong>None</strong></p>",
    }
    return page("pm_list_full", swaps if held else swaps | {"div.notice": ""})


def message(pm, exact):
    sent = datetime.fromtimestamp(pm.time, UTC)
    date = f"{sent:%Y-%m-%d %H:%M:%S} +00:00" if exact else "less than a minute ago"
    return page(
        "pm_view",
        {
            "div.post": f'<div id="post-{pm.id}" class="post pm"><dl class="postprofile">'
            f'{_name(pm.author)}</dl><div class="postbody"><h3>{escape(pm.subject)}</h3>'
            f'<p class="author"><strong>Sent:</strong> {date}</p>'
            f'<div class="content">{render(pm.text)}</div></div></div>'
        },
    )


def profile(user):
    return page(
        "pm_sent",
        {
            "meta[http-equiv=refresh]": f'<link rel="canonical" href="{URL}?u={user.id}">',
            "div#message": '<form id="viewprofile"><dl class="profile-details"><dt>Name:</dt>'
            f"<dd><span>{escape(user.name)}</span></dd></dl></form>",
        },
    )


def addressed(user):
    """The form for a message, once a name has been given as its recipient."""
    if user is None or user.state in ("no messages", "deactivated"):
        html = f'<p class="error">{"Barred." if user else "Unknown."}</p>'
    else:
        button = f'<button name="remove_u[{user.id}]"></button>'
        html = f'<ul class="recipients"><li>{button}{_name(user)}</li></ul>'
    return page("pm_compose", {"ul.recipients": html})


def without_profiles(html):
    html = re.sub(r'<a href="./memberlist[^>]*"username">(.*?)</a>', _UNLINKED, html)
    return html.replace("mode=viewprofile", "")


def as_seen_by(html, user):
    """The pages were saved as modbot, whose number was 58."""
    menu = r'(id="username_logged_in".*?>)(?:modbot|admin)(<.*?viewprofile&amp;u=)\d+'
    return re.sub(menu, rf"\g<1>{user.name}\g<2>{user.id}", html, count=1, flags=re.DOTALL)


def _post(post):
    time = datetime.fromtimestamp(post.time, UTC).isoformat()
    return (
        f'<div id="p{post.id}" class="post"><dl class="postprofile">{_name(post.author)}</dl>'
        f'<div class="postbody"><p class="author"><time datetime="{time}"></time></p>'
        f'<div class="content">{render(post.text)}</div></div></div>'
    )


def _name(user):
    return f'<a href="./memberlist.php?u={user.id}" class="username">{escape(user.name)}</a>'


def _pager(start, size, total):
    links = [("", offset) for offset in range(0, total, size) if offset != start]
    links += [("prev", start - size)] * (start > 0) + [("next", start + size)] * (
        start + size < total
    )
    items = "".join(f'<li><a rel="{rel}" href="./?start={at}">»</a></li>' for rel, at in links)
    return f'<div class="pagination">{total} in all <ul>{items}</ul></div>'
