"""Cuts a text that is too long for one message into parts that each stand alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scrapers.markup import VOID_TAGS, Element, Node, parse, serialise, start_tag

_WORD_OR_GAP = re.compile(r"\s{1,20}|\S{1,40}")
_LINE_OR_BREAK = re.compile(r"\n|.{1,200}")  # in code, where a row of a map must keep its indent


def split(markup: str, limit: int) -> list[str]:
    """Parts of at most `limit` characters, cut between paragraphs, lines or words if they can be.

    A tag that a cut falls in is closed before it and opened again after it.
    """
    if len(markup) <= limit:
        return [markup]
    atoms = [small for atom in _atoms(parse(markup), ()) for small in _fitted(atom, limit)]
    parts = []
    start = 0
    while start < len(atoms):
        if atoms[start].is_gap:
            start += 1
            continue
        end = _cut(atoms, start, limit)
        last = next(at for at in reversed(range(start, end)) if not atoms[at].is_gap)
        parts.append(_written(atoms[start : last + 1]))
        start = end
    return parts or [""]


@dataclass(frozen=True)
class _Atom:
    """A word, a gap, a picture or a rule, and the elements that it stands in."""

    node: Node
    path: tuple[Element, ...]

    @property
    def is_gap(self) -> bool:
        return isinstance(self.node, str) and self.node.isspace()


def _atoms(nodes: Iterable[Node], path: tuple[Element, ...]) -> Iterator[_Atom]:
    for node in nodes:
        if isinstance(node, str):
            pieces = _LINE_OR_BREAK if any(tag.tag == "code" for tag in path) else _WORD_OR_GAP
            yield from (_Atom(piece, path) for piece in pieces.findall(node))
        elif node.tag in VOID_TAGS:
            yield _Atom(node, path)
        else:
            yield from _atoms(node.children, (*path, node))


def _fitted(atom: _Atom, limit: int) -> Iterator[_Atom]:
    """The atom, in letters if it is too long, and without its tags if even those are."""
    if len(_written([atom])) <= limit:
        yield atom
    elif isinstance(atom.node, str) and len(atom.node) > 1:
        for letter in atom.node:
            yield from _fitted(_Atom(letter, atom.path), limit)
    elif atom.path:
        yield from _fitted(_Atom(atom.node, atom.path[:-1]), limit)
    else:
        raise ValueError(f"{serialise([atom.node])[:60]!r} does not fit in {limit} characters")


def _cut(atoms: Sequence[_Atom], start: int, limit: int) -> int:
    """Where the part that begins at `start` ends: the best gap in its later half."""
    length = 0
    path: tuple[Element, ...] = ()
    best = (0, 0)
    for at in range(start, len(atoms)):
        atom = atoms[at]
        if atom.is_gap and length + len(_step(path, ())) >= limit // 2:
            best = max(best, (_quality(atoms, at), at))
        length += len(_step(path, atom.path)) + len(serialise([atom.node]))
        path = atom.path
        if length + len(_step(path, ())) > limit:
            return best[1] or at
    return len(atoms)


def _quality(atoms: Sequence[_Atom], at: int) -> int:
    if any(element.tag == "h" for element in atoms[at - 1].path):
        return 0  # a heading belongs with what follows it
    gap = atoms[at]
    return 2 * min(str(gap.node).count("\n"), 2) + (1 if gap.path else 2)


def _written(atoms: Iterable[_Atom]) -> str:
    parts = []
    path: tuple[Element, ...] = ()
    for atom in atoms:
        parts += [_step(path, atom.path), serialise([atom.node])]
        path = atom.path
    return "".join(parts) + _step(path, ())


def _step(old: tuple[Element, ...], new: tuple[Element, ...]) -> str:
    """The tags that lead from one place in the tree to another."""
    shared = sum(a is b for a, b in zip(old, new, strict=False))
    ends = "".join(f"</{element.tag}>" for element in reversed(old[shared:]))
    return ends + "".join(map(start_tag, new[shared:]))
