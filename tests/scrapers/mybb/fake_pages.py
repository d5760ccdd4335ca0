"""The bones of MyBB's pages. The tests of the saved pages hold the parser to the real ones."""

import re
from datetime import UTC, datetime, timedelta
from html import escape

_TAGS = {
    r"\[([bius])\](.*?)\[/\1\]": r'<span class="mycode_\1">\2</span>',
    r"\[(size|color)=[\w#-]+\](.*?)\[/\1\]": r'<span class="mycode_\1">\2</span>',
    r"\[quote\b[^]]*\](.*?)\[/quote\]\n?": r"<blockquote><cite>Quote:</cite>\1</blockquote>",
    r"\[url=(.*?)\](.*?)\[/url\]": r'<a href="\1" class="mycode_url">\2</a>',
    r"\[img\](.*?)\[/img\]": r'<img src="\1" class="mycode_img">',
    r"\[hr\]": '<hr class="mycode_hr">',
    r"\(c\)": "&copy;",
    r"&amp;(#\d+;)": r"&\1",
    r"(?m)^/me ": "* Someone ",
    r"\n": "<br>\n",
}
LOGIN = """<form action="member.php" method="post"><input name="username">
<input type="password" name="password"><input type="hidden" name="action" value="do_login">
</form>"""


def page(content, user=None, stored=0, head=""):
    menu = (
        f"""<span class="welcome"><strong>{profile(user)}</strong>
        <a href="member.php?action=logout">Log Out</a></span>
        <li><a href="/private.php">Messages</a> (Unread 0, Total {stored})</li>"""
        if user
        else ""
    )
    return f"""<html><head>{head}<script src="/jscripts/general.js?ver=1827"></script></head>
    <body>{menu}{content}</body></html>"""


def interstitial(address):
    return page("Thank you.", head=f'<meta http-equiv="refresh" content="2;URL={escape(address)}">')


def error(words):
    return f"""<table class="tborder"><tr><td class="thead"><span class="smalltext">Games</span>
    </td></tr><tr><td class="trow1">{words}</td></tr></table>"""


def complaint(words):
    return f'<div class="error"><ul><li>{words}</li></ul></div>'


def profile(user):
    return f'<a href="member.php?action=profile&amp;uid={user.id}">{escape(user.name)}</a>'


def post(text, viewer):
    author = f'<span class="largetext">{profile(text.author)}</span>'
    if text.deleted:
        return f'<div class="post deleted_post_hidden" id="post_{text.id}">{author}</div>'
    body = escape(text.text, quote=False)
    for pattern, html in _TAGS.items():
        body = re.sub(pattern, html, body, flags=re.DOTALL)
    mark = (
        text.edited and f'<span class="edited_post">(Edited: {_date(text.edited, viewer)})</span>'
    )
    files = "".join(
        f'<img class="attachment" src="attachment.php?thumbnail={n}">' for n in text.files
    )
    return f"""<div class="post" id="post_{text.id}">{author}
    <span class="post_date">{_date(text.time, viewer)} <span class="post_edit">{mark or ""}</span>
    </span><div class="post_body">{body}</div><fieldset>{files}</fieldset></div>"""


def pager(here, last):
    links = "".join(
        f'<span class="pagination_current">{n}</span>' if n == here else f"<a>{n}</a>"
        for n in range(1, last + 1)
    )
    return f'<div class="pagination">{links}</div>' if last > 1 else ""


def editor(action, text="", files=None, extra=""):
    rows = "".join(
        f'<tr id="attachment_{aid}"><td><span class="attachment_filename">{name}</span></td></tr>'
        f'<input type="hidden" name="posthash" value="{aid}">'
        for aid, name in (files or {}).items()
    )
    buttons = ("submit", "submitbutton", "newattachment")
    return f"""<form name="input" action="{action}">
    <textarea name="message">{escape(text)}</textarea>
    <table>{rows}</table><input type="file" name="attachments[]">{extra}
    {"".join(f'<input type="submit" name="{name}" value="Go">' for name in buttons)}</form>"""


def folder(messages, percent):
    rows = "".join(
        f"""<tr><td><a href="private.php?action=read&amp;pmid={one.id}">{escape(one.subject)}</a>
        </td><td>{profile(one.author if one.owner is one.to else one.to)}</td>
        <td><input type="checkbox" name="check[{one.id}]"></td></tr>"""
        for one in messages
    )
    return f"""<span class="pmspace_used" style="width: {percent}px;"></span>
    <form name="pmForm" action="private.php"><input type="submit" name="delete" value="Delete">
    <table>{rows or '<tr><td class="trow1">None.</td></tr>'}</table></form>"""


def options(chosen):
    fields = "".join(f'<input name="{name}" value="{value}">' for name, value in chosen.items())
    return f'<form action="usercp.php">{fields}</form>'


def _date(seconds, viewer):
    chosen = viewer.options if viewer else {}
    zone = timedelta(hours=float(chosen.get("timezoneoffset", 3)))
    pattern = "%Y-%m-%d, %H:%M" if chosen.get("dateformat") == "13" else "%d.%m.%Y, %I:%M %p"
    return f'<span title="{datetime.fromtimestamp(seconds, UTC) + zone:{pattern}}">Lately</span>'
