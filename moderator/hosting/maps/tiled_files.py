"""Opens a Tiled file with pytiled-parser.

The library insists on every key that today's Tiled writes. Older releases and other editors leave
out those that mean nothing to a map, so it is given a copy with them filled in. It also trips over
some things that Tiled does write, so the copy lacks those that a map has no use for.
"""

import contextlib
import io
import json
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytiled_parser

from moderator.engine.datafiles import read_text
from moderator.engine.events import Json
from moderator.engine.limits import TILED_BYTES
from moderator.grid.board import BadMap
from moderator.grid.plans import check_size

_DEFAULTS: dict[str, Json] = {
    "map": {
        "version": "1.8",
        "tiledversion": "1.8",
        "nextlayerid": 1,
        "nextobjectid": 1,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": 0,
    },
    "tileset": {"name": "", "tilecount": 0, "columns": 0, "margin": 0, "spacing": 0},
    "layer": {"name": "", "opacity": 1, "visible": 1, "draworder": "topdown"},
    "object": {"id": 0, "name": "", "width": 0, "height": 0, "rotation": 0, "visible": 1},
}
_PARTS = {"tilesets": "tileset", "layers": "layer", "objects": "object"}
_DAMAGE = (
    *(ElementTree.ParseError, zlib.error, pytiled_parser.UnknownFormat),
    *(ValueError, TypeError, LookupError, AttributeError, RuntimeError, EOFError, OSError),
    ArithmeticError,
)


def parse(file: Path) -> pytiled_parser.TiledMap:
    """Raises `BadMap`, and for a map that is too large before any layer is unpacked."""
    text, folder = read_text(file, TILED_BYTES).strip(), file.parent.resolve()
    if not text:
        raise BadMap("the map is empty")
    with damage_explained():
        whole = _whole_xml(text, folder) if text.startswith("<") else _whole_json(text, folder)
        # The library prints as it reads a template, which would spoil --json.
        with tempfile.TemporaryDirectory() as place, contextlib.redirect_stdout(io.StringIO()):
            copy = Path(place, "map")
            copy.write_text(whole, "utf-8")
            return pytiled_parser.parse_map(copy, encoding="utf-8-sig")


@contextlib.contextmanager
def damage_explained() -> Iterator[None]:
    """The library checks no types, so a damaged value may fail in it, or only when it is used."""
    try:
        yield
    except BadMap:
        raise
    except _DAMAGE as error:
        raise BadMap(_explained(error)) from None


def _explained(error: BaseException) -> str:
    if isinstance(error, pytiled_parser.UnknownFormat):
        error = error.__context__ or error
    if isinstance(error, OSError) and error.filename:
        return f"it needs {error.filename}: {error.strerror}"
    if isinstance(error, KeyError):
        return f"it lacks {error}; open it in Tiled and save it again"
    if "templates inside" in str(error):
        return "save the map and its templates both as JSON or both as XML, or detach the objects"
    if "zstd" in str(error):
        return "in Tiled's Map Properties, choose CSV as its Tile Layer Format"
    return f"not readable as a Tiled map: {error}"


def _check_size(heading: dict[str, Any]) -> None:
    """That of an infinite map says nothing of what is painted."""
    if not int(heading.get("infinite", 0)):
        check_size(int(heading["width"]), int(heading["height"]))


def _whole_xml(text: str, folder: Path) -> str:
    _, root = next(ElementTree.iterparse(io.StringIO(text), ["start"]))
    if root.tag != "map":
        raise BadMap(f"this is a {root.tag}, not a map")
    _check_size(root.attrib)
    root = ElementTree.fromstring(text)
    _check_rows(root)
    for element in list(root.iter()):
        for child in list(element):
            unread = child.tag == "properties" and element.tag != "tile"
            if unread or _is_useless(child.tag, child.attrib):
                element.remove(child)
        if not _points_elsewhere(element.attrib, folder):
            for key, value in _DEFAULTS.get(element.tag, {}).items():
                element.attrib.setdefault(key, str(value))
        if element.tag in ("data", "chunk") and (tiles := element.findall("tile")):
            element.text = ",".join(tile.get("gid", "0") for tile in tiles)  # the oldest format
    return ElementTree.tostring(root, "unicode")


def _check_rows(root: ElementTree.Element) -> None:
    """The library ignores the ends of lines, and so would blame the last row."""
    for layer in root.iter("layer"):
        lines = layer.findtext("data[@encoding='csv']", "").strip().splitlines()
        width = int(root.attrib["width"])
        for row, line in enumerate(lines if len(lines) == int(root.attrib["height"]) else (), 1):
            if (found := len(line.strip(", \t").split(","))) != width:
                where = f"layer {layer.get('name')!r}, row {row}, column {min(found, width) + 1}"
                raise BadMap(f"{where}: this row has {found} tiles, and the map is {width} wide")


def _is_useless(kind: object, keys: dict[str, Any]) -> bool:
    """A source that begins with a colon is built into Tiled."""
    built_in = str(keys.get("source", "")).startswith((":/", "qrc:/"))
    return built_in or kind == "imagelayer"


def _whole_json(text: str, folder: Path) -> str:
    root = json.loads(text)
    _check_size(root)
    for kind, part in _walk("map", root):
        part.pop("properties", None)
        for key in part.keys() & {"tilesets", "layers"}:
            part[key] = [one for one in part[key] if not _is_useless(one.get("type"), one)]
        if not _points_elsewhere(part, folder):
            part |= _DEFAULTS[kind] | part
    return json.dumps(root)


def _walk(kind: str, part: Json) -> Iterator[tuple[str, Json]]:
    yield kind, part
    for key, inner in _PARTS.items():
        for one in part.get(key, ()):
            yield from _walk(inner, one)


def _points_elsewhere(keys: dict[str, Any], folder: Path) -> bool:
    """If so, the path is made to hold from the copy too."""
    pointers = keys.keys() & {"source", "template"}
    for key in pointers:
        keys[key] = str(folder / keys[key])
    return bool(pointers)
