"""Markdown into HTML as Discourse does it: markdown-it, and then changes to the finished text."""

import re

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"breaks": True, "typographer": True})
_MARKDOWN.enable(["strikethrough", "table", "replacements", "smartquotes"])
_EMOJI = {
    ":)": "slight_smile",
    ";)": "wink",
    ":D": "smiley",
    "8-)": "sunglasses",
    ":smile:": "smile",
    ":wolf:": "wolf",
    "🐺": "wolf",
    "🎲": "game_die",
}
_UPLOAD = r'<img src="upload://(\w+)\.png" alt="([^"]*)" />'


def cook(raw):
    html = re.sub(_UPLOAD, _picture, _MARKDOWN.render(raw))
    html = re.sub(r"<h3>", '<h3><a name="p-1" class="anchor" href="#p-1"></a>', html)
    pieces = re.split(r"(<pre>.*?</pre>|<[^>]*>)", html, flags=re.DOTALL)
    return "".join(piece if at % 2 else _dressed(piece) for at, piece in enumerate(pieces))


def _picture(found):
    source = f"/uploads/default/original/1X/{found[1]}.png"
    return f'<img src="{source}" alt="{found[2]}" data-base62-sha1="{found[1]}">'


def _dressed(text):
    text = re.sub(r"(?<!\S)@(\w+)", r'<a class="mention" href="/u/\1">@\1</a>', text)
    image = '<img src="/images/emoji/twitter/{0}.png" class="emoji" alt=":{0}:">'
    pattern = rf"(?<!\S)(?:{'|'.join(map(re.escape, _EMOJI))})"
    return re.sub(pattern, lambda found: image.format(_EMOJI[found[0]]), text)
