"""BBCode: written with only an engine's stock tags, and read with those that boards add."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from scrapers.layout import Block, Line, Run, lay_out, web_address
from scrapers.markup import STROKE, WORD_JOINER, ZERO_WIDTH_SPACE, Tree, serialise

# Boards have no escape that always holds, so an invisible character goes into whatever could
# become a tag, a smiley or a link. Ordinary prose and times of day get none.
_NEEDS_A_JOINER = re.compile(
    r"""
      \[(?![\s\d])
    | [:;](?=\S)(?!(?<=\d:)\d\d(?!\d))
    | 8(?=-\))
    | @(?=\S)
    | www(?=\.)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CODE_TAG = re.compile(r"\[(?=/?code)", re.IGNORECASE)
_WITH_MARGINS = frozenset({"code", "list", "quote", "spoiler"})


@dataclass(frozen=True)
class Spelling:
    """Where engines' stock tags differ. The defaults are phpBB's."""

    small: str = "85"  # a [size]
    heading: str = "130"
    strikes: bool = False  # whether there is a tag for that
    strike: str = "s"
    spoiler: str = "quote"
    rule: str = f"[color=#808080]{'─' * 24}[/color]"
    item: tuple[str, str] = ("[*]", "")
    also_special: str = "(?!)"  # a pattern for what else must be followed by a joiner
    verbatim: Callable[[str], str] = str  # guards a run of text further, once it has its joiners


_PHPBB = Spelling()


def to_bbcode(markup: str, images: Mapping[str, str], spelling: Spelling = _PHPBB) -> str:
    """`images` holds the BBCode that shows each attachment; one that it lacks is left out."""
    return _Writer(images, spelling).blocks(lay_out(markup))


class _Writer:
    def __init__(self, images: Mapping[str, str], spelling: Spelling) -> None:
        self._images = images
        self._spelling = spelling
        self._special = re.compile(
            f"{_NEEDS_A_JOINER.pattern}|{spelling.also_special}", _NEEDS_A_JOINER.flags
        )
        struck = (f"[{spelling.strike}]", f"[/{spelling.strike}]")
        self._styles = {
            "i": ("[i]", "[/i]"),
            "b": ("[b]", "[/b]"),
            "u": ("[u]", "[/u]"),
            "s": struck if spelling.strikes else ("[color=#808080]", "[/color]"),
            "small": (f"[size={spelling.small}]", "[/size]"),
        }

    def blocks(self, blocks: list[Block]) -> str:
        parts = [self._block(block) for block in blocks[:1]]
        for above, block in pairwise(blocks):
            close = above.tag == "h" or _WITH_MARGINS.intersection((above.tag, block.tag))
            parts += ["\n" if close else "\n\n", self._block(block)]
        return "".join(parts)

    def _block(self, block: Block) -> str:
        text = "\n".join(map(self._line, block.lines))
        match block.tag:
            case "h":
                return f"[size={self._spelling.heading}][b]{text}[/b][/size]"
            case "hr":
                return self._spelling.rule
            case "code":
                return f"[code]{_CODE_TAG.sub(f'[{WORD_JOINER}', block.text)}[/code]"
            case "list":
                start, end = self._spelling.item
                items = "".join(f"{start}{self._block(item)}{end}\n" for item in block.blocks)
                return f"[list]\n{items}[/list]"
            case "quote" | "spoiler":
                tag = self._spelling.spoiler if block.tag == "spoiler" else "quote"
                return f"[{tag}]{self.blocks(block.blocks)}[/{tag}]"
        return text

    def _line(self, line: Line) -> str:
        parts = []
        for link, runs in groupby(line, lambda run: web_address(run.link)):
            text = "".join(map(self._run, runs))
            parts.append(f"[url={link}]{text}[/url]" if link else text)
        return "".join(parts)

    def _run(self, run: Run) -> str:
        if run.image:
            address = web_address(run.image)
            return self._images.get(run.image, address and f"[img]{address}[/img]")
        text = self._spelling.verbatim(self._special.sub(rf"\g<0>{WORD_JOINER}", run.text))
        if "s" in run.styles and not self._spelling.strikes:
            text = "".join(character + STROKE for character in run.text)
        for style, (start, end) in self._styles.items():
            if style in run.styles:
                text = f"{start}{text}{end}"
        return text


_TAG = re.compile(r"\[(?P<end>/)?(?P<name>[a-z]+|\*)(?:[= ](?P<option>[^\[\]\n]*))?\]", re.I)
_SYNONYMS = {"v": "vote", "uv": "unvote", "strike": "s", "del": "s", "noparse": "code"} | {
    "spoil": "spoiler",
    "hide": "spoiler",
}
_NEUTRAL = {tag: tag for tag in ("b", "i", "u", "s", "quote", "spoiler", "vote", "code", "hr")} | {
    "unvote": "vote",
    "url": "a",
}
_LOOKS_ONLY = frozenset({"align", "area", "center", "color", "font", "highlight", "size"})
_PAIRED = _NEUTRAL.keys() | _LOOKS_ONLY | {"img", "list"}
_RUN_TO_THE_END = frozenset({"b", "i", "u", "color", "size"})  # as phpBB treats them


def from_bbcode(text: str) -> str:
    """A tag that is unknown or has lost its partner stays as text, as it does on a board."""
    text = text.replace("\r\n", "\n")
    tree = Tree()
    for tag, following in pairwise([None, *_working_tags(text), None]):
        between = text[tag.end() if tag else 0 : following.start() if following else None]
        between = between.replace(WORD_JOINER, "").replace(ZERO_WIDTH_SPACE, "")
        if following and _name(following) in ("*", "list"):
            between = between.rstrip()
        tree.write(_apply(tree, tag, between) if tag else between)
    return serialise(tree.finish()).strip()


def _apply(tree: Tree, tag: re.Match[str], after: str) -> str:
    """Act on a tag, and return the text to write after it."""
    name = _name(tag)
    if name in ("*", "list"):
        tree.close("li")
        if name == "*":
            tree.write("\n")
            tree.open("li")
    elif tag["end"]:
        if name in _NEUTRAL:
            tree.close(_NEUTRAL[name])
    elif name == "img":
        tree.open("img", after.strip())
        return ""
    elif name in _NEUTRAL:
        address = (tag["option"] or after).strip("\"' ") if name == "url" else ""
        tree.open(_NEUTRAL[name], address)
        return f"Unvote {after}" if name == "unvote" else after
    return after


def _working_tags(text: str) -> list[re.Match[str]]:
    """The tags that take effect, in order."""
    found = list(_TAG.finditer(text))
    last_code_end = max((t.start() for t in found if t["end"] and _name(t) == "code"), default=0)
    working = []
    unclosed: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in found:
        name = _name(tag)
        if unclosed["code"] and not (name == "code" and tag["end"]):
            continue
        if name == "hr" or (name == "*" and unclosed["list"] and not tag["end"]):
            working.append(tag)
        elif tag["end"] and unclosed[name]:
            working += [unclosed[name].pop(), tag]
        elif not tag["end"] and name in _PAIRED and (name != "code" or tag.start() < last_code_end):
            unclosed[name].append(tag)
    working += [tag for name in _RUN_TO_THE_END for tag in unclosed[name]]
    return sorted(working, key=lambda tag: tag.start())


def _name(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    return _SYNONYMS.get(name, name)
