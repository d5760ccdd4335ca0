"""A map written out for its host to edit: as text, or for Tiled with a tileset of its own."""

import io
import json
from collections.abc import Iterator

from PIL import Image

from moderator.engine.events import Json
from moderator.grid.board import Square
from moderator.grid.picture import Ground
from moderator.grid.regions import read_region, spell_region
from moderator.grid.terrain import UNKNOWN, Terrain
from moderator.press.battle import tiles
from moderator.press.battle.looks import looks_of
from moderator.tactics.survey import Survey

_CELL = 32  # pixels
_ACROSS = 6  # tiles in a row of the tileset


def as_text(survey: Survey) -> str:
    ground = survey.field.ground
    key = [f"// {terrain.symbol}  {terrain.name}" for terrain in _terrains(survey)]
    if places := survey.rules.places:
        key.append(f"// Places to list under the map: {', '.join(one.name for one in places)}")
    letters = [str(Square(column, 0))[:-1] for column in range(ground.width)]
    gap = len(letters[-1]) + 1
    rows = [
        f"{label:>3}" + "".join(cell.rjust(gap) for cell in cells)
        for label, cells in [("", letters), *enumerate(ground.text(), 1)]
    ]
    listed = [f"{name}: {' '.join(regions)}" for name, regions in _places(survey)]
    return "\n".join([*key, "", *rows, "", *listed]).rstrip() + "\n"


def as_tiled(survey: Survey, image_name: str) -> tuple[str, bytes]:
    """A .tmj file, and the picture of its tiles that must lie beside it under `image_name`."""
    ground, terrains, sheet = survey.field.ground, _terrains(survey), _sheet(survey)
    numbers = {terrain.name: number for number, terrain in enumerate(terrains, 1)}
    size = {"width": ground.width, "height": ground.height}
    cell = {"tilewidth": _CELL, "tileheight": _CELL}
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    painted = [numbers[name] for row in ground.board.rows for name in row]
    objects = [{"id": number} | box for number, box in enumerate(_boxes(survey), 1)]
    tileset = {
        "firstgid": 1,
        "name": survey.rules.name,
        "margin": 0,
        "spacing": 0,
        **cell,
        "image": image_name,
        "imagewidth": sheet.width,
        "imageheight": sheet.height,
        "columns": _ACROSS,
        "tilecount": sheet.width * sheet.height // _CELL**2,
        "tiles": [{"id": number - 1, "type": name} for name, number in numbers.items()],
    }
    document = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        **size,
        **cell,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "nextlayerid": 3,
        "nextobjectid": len(objects) + 1,
        "tilesets": [tileset],
        "layers": [
            {"id": 1, "type": "tilelayer", "name": "Terrain", "data": painted, **size, **layer},
            {
                "id": 2,
                "type": "objectgroup",
                "name": "Places",
                "draworder": "topdown",
                "objects": objects,
                **layer,
            },
        ],
    }
    picture = io.BytesIO()
    sheet.save(picture, "PNG")
    return json.dumps(document, ensure_ascii=False), picture.getvalue()


def _terrains(survey: Survey) -> list[Terrain]:
    return [terrain for terrain in survey.rules.terrains.values() if terrain is not UNKNOWN]


def _places(survey: Survey) -> Iterator[tuple[str, list[str]]]:
    """Where units stand, the order of the squares may matter, so they are not joined."""
    stood_on = {place.name for place in survey.rules.places if place.stood_on}
    for name, squares in survey.plan.places.items() if survey.plan else ():
        one_by_one = name.partition(" ")[0] in stood_on
        yield name, list(map(str, squares)) if one_by_one else spell_region(squares).split()


def _boxes(survey: Survey) -> Iterator[Json]:
    for name, regions in _places(survey):
        kind, _, label = name.partition(" ")
        for squares in map(read_region, regions):
            first, last = squares[0], squares[-1]
            yield {
                "type": kind,
                "name": label or kind,
                "rotation": 0,
                "visible": True,
                "x": first.column * _CELL,
                "y": first.row * _CELL,
                "width": (last.column - first.column + 1) * _CELL,
                "height": (last.row - first.row + 1) * _CELL,
            }


def _sheet(survey: Survey) -> Image.Image:
    terrains, drawn_as = _terrains(survey), survey.rules.style({}, "en").tiles
    looks = looks_of(
        [Ground(t.name, t.name, t.symbol, drawn_as.get(t.name, ""), not t.enter) for t in terrains]
    )
    sheet = Image.new("RGBA", (_ACROSS * _CELL, -(-len(terrains) // _ACROSS) * _CELL))
    for number, terrain in enumerate(terrains):
        row, column = divmod(number, _ACROSS)
        sheet.paste(tiles.sample(looks[terrain.name], _CELL), (column * _CELL, row * _CELL))
    return sheet
