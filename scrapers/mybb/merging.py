"""MyBB adds a member's second post in a row to their first, below a rule, as if by an edit.

Here each part is a post again: "123", "123.2" and so on. Nothing tells such a rule from one that
was typed, so those part a post too.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import zip_longest

from scrapers.errors import Refused
from scrapers.forum import Post
from scrapers.markup import WORD_JOINER, Element, Node, parse, serialise
from scrapers.mybb.times import INSTANT

MERGES_WITHIN = timedelta(hours=1)
_RULE = "\n[hr]\n"
# Ends each text of the bot's, unseen. It also makes up the five characters that a post needs.
_END = f"[color=gray]{WORD_JOINER}[/color]"


def parted(posts: Sequence[Post], *, ends_thread: bool) -> list[Post]:
    parts: list[Post] = []
    for post, following in zip_longest(posts, posts[1:]):
        # Nothing is merged into a post once another follows it.
        until = following.time if following else None if ends_thread else post.time + MERGES_WITHIN
        parts += _parts(post, until) if "<hr>" in post.body else [post]
    return parts


def made_since(posts: Sequence[Post], since: datetime) -> list[Post]:
    """With the parts that may have been, given that they are dated only to the minute."""
    first = max((at + 1 for at, p in enumerate(posts) if _is_surely_by(p, since)), default=0)
    return [p for at, p in enumerate(posts) if p.time >= since or (p.merged_into and at >= first)]


def sealed(text: str) -> str:
    return text.replace("[hr]", f"[{WORD_JOINER}hr]") + _END


def last_part(post: str, text: str) -> str:
    """The id of what was last added to a post that now has this BBCode."""
    return _id(post, len(_texts(text)) - 1)


def whole(part: str) -> str:
    return part.partition(".")[0]


def around(part: str, text: str) -> tuple[str, str, str]:
    """A post's BBCode: before one of its parts, in it, and after it."""
    texts, at = _texts(text), int(part.partition(".")[2] or 1) - 1
    if at >= len(texts):
        raise Refused(f"Post {whole(part)} has lost the part that the bot would edit.")
    if _END in texts[at].rstrip().removesuffix(_END):
        raise Refused(
            f"The forum has merged other text into post {whole(part)} with no [hr] between, "
            "and an edit would wipe it out."
        )
    return _RULE.join([*texts[:at], ""]), texts[at], _RULE.join(["", *texts[at + 1 :]])


def _parts(post: Post, until: datetime | None) -> list[Post]:
    """The mark dates only the last merge, so all later parts go by it."""
    bodies: list[list[Node]] = [[]]
    for node in parse(post.body):
        if isinstance(node, Element) and node.tag == "hr":
            bodies.append([])
        else:
            bodies[-1].append(node)
    if len(bodies) == 1:
        return [post]
    time = max(post.edited or post.time, post.time)
    if until is None or time <= until + INSTANT:
        post = replace(post, edited=None)
    time = min(time, until or time)
    texts = [serialise(body).strip("\n") for body in bodies]
    parts = [replace(post, body=texts[0])] + [
        replace(post, id=_id(post.id, at), time=time, body=text, merged_into=post.time)
        for at, text in enumerate(texts)
        if at and text
    ]
    owners = {file: _owner(file, parts) for file in post.images}
    return [replace(p, images=tuple(f for f in post.images if owners[f] is p)) for p in parts]


def _owner(file: str, parts: Sequence[Post]) -> Post:
    return next((part for part in parts if f'"{file}"' in part.body), parts[-1])


def _is_surely_by(post: Post, moment: datetime) -> bool:
    return post.merged_into is None and post.time <= moment


def _texts(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split(_RULE)


def _id(post: str, at: int) -> str:
    return f"{post}.{at + 1}" if at else post
