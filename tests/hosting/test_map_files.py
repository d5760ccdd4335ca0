"""The files in tiled/ were saved by Tiled 1.8.2."""

import json
import shutil
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.hosting.maps.map_files import read_map_file

ARENA = games.load("arena")
YARD = "..#.\n.^x.\n....\nred: A1 A3\nblue: D1 D2\n"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("tiled"), tmp_path / "maps")


def altered(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")
    return file


@pytest.mark.parametrize("name", ["yard.tmx", "yard.tmj", "endless.tmx"])
def test_tiles_are_known_by_class_property_or_layer_and_objects_are_places(folder, name):
    assert read_map_file(folder / name, ARENA) == YARD


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("yard.tsx", 'name="terrain"', 'name="Type"'),
        ("yard.tsx", '"Sand"', '"Floor"'),
        ("yard.tmx", "</map>", '<imagelayer id="9" name="Image Layer 1"/></map>'),
        ("yard.tmx", "<layer", '<tileset firstgid="7" source=":/automap-tiles.tsx"/><layer'),
        (
            "yard.tmx",
            "</objectgroup>",
            '<object x="1" y="1"><text>Hi</text></object></objectgroup>',
        ),
        (
            "yard.tmx",
            "</map>",
            '<properties><property name="sky" type="color" value=""/></properties></map>',
        ),
    ],
)
def test_other_words_and_decorations_change_nothing(folder, name, old, new):
    altered(folder / name, old, new)

    assert read_map_file(folder / "yard.tmx", ARENA) == YARD


def test_things_are_where_tiled_draws_them(folder):
    altered(folder / "yard.tsx", 'name="yard"', 'name="yard" objectalignment="topleft"')
    file = altered(folder / "yard.tmx", 'name="Things"', 'name="T" offsetx="0" offsety="16"')

    assert read_map_file(file, ARENA).startswith("..#.\n.^..\n..x.\nred: A2 A3\n")


def test_a_ragged_row_in_tiled_is_found(tmp_path):
    file = tmp_path / "ragged.tmx"
    file.write_text(
        '<map width="3" height="3"><layer name="Sand"><data encoding="csv">\n'
        "1,1,1,\n1,1,\n1,1,1\n</data></layer></map>"
    )

    with pytest.raises(BadSetting, match="'Sand', row 2, column 3: this row has 2 tiles"):
        read_map_file(file, ARENA)


def test_an_objects_name_labels_its_place(folder):
    file = altered(folder / "yard.tmx", 'id="2" type="red"', 'id="2" name="Южные" type="red"')

    assert "\nred: A1\nred Южные: A3\n" in read_map_file(file, ARENA)


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("yard.tsx", '"lava"', '"larva"', r"'Ground', row 2, column 2 \(B2\): .* mean 'lava'\?"),
        ("yard.tmx", '"Crates"', '"Layer 2"', r"row 2, column 3 \(C2\): this tile has no class"),
        ("yard.tmx", 'x="7" y="40"', 'x="40" y="8"', r"row 1, column 3 \(C1\): nobody can stand"),
        ("yard.tmx", 'gid="4"', 'gid="77"', r"\(A1\): there is no terrain or place 'tile 77'"),
        ("yard.tmx", '"Things"', '"T" offsetx="64" offsety="0"', "moves tiles off the map"),
        ("yard.tmx", 'x="7"', 'x="700"', "layer 'Teams', object 2: it is off the map"),
        ("yard.tmx", 'name="blue"', 'name="blue" rotation="45"', "object 3: use a point, a tile"),
        ("yard.tmx", 'width="4" height="3" tile', 'width="900" height="3" tile', "900×3 squares"),
        ("yard.tmx", 'width="4" height="3" tile', 'width="5" height="3" tile', "do not fill"),
        ("yard.tmx", '"orthogonal"', '"hexagonal"', "only an orthogonal one has squares"),
        ("yard.tmx", '"yard.tsx"', '"lost.tsx"', "it needs .*lost.tsx: No such file"),
        ("yard.tmx", '"zlib"', '"zstd"', "choose CSV as its Tile Layer Format"),
        ("yard.tmx", '"zlib"', '"gzip"', "not readable as a Tiled map: Not a gzipped file"),
        ("yard.tmx", 'x="7"', 'x="nan"', "not readable as a Tiled map"),
        ("yard.tmx", 'width="4" height="3" tile', 'width="-1" height="3" tile', "is empty"),
        ("yard.tmx", "</map>", "", r"not readable as a Tiled map: .*line \d+, column \d+"),
        ("yard.tmx", ' tilewidth="16"', "", "it lacks 'tilewidth'; open it in Tiled"),
        (
            "yard.tmj",
            '"layers":',
            '"layers"',
            r"not readable as a Tiled map: .*line \d+ column \d+",
        ),
    ],
)
def test_a_wrong_tiled_map_is_explained(folder, name, old, new, complaint):
    altered(folder / name, old, new)
    file = folder / name.replace(".tsx", ".tmx")

    with pytest.raises(BadSetting, match=f"^{file}: .*{complaint}"):
        read_map_file(file, ARENA)


def test_a_tiled_map_that_is_too_large_is_refused_by_its_heading_alone(tmp_path):
    file = tmp_path / "vast.tmj"
    file.write_text(json.dumps({"width": 5000, "height": 5000}))

    with pytest.raises(BadSetting, match="5000×5000 squares; the most is 200×200"):
        read_map_file(file, ARENA)


def test_a_huge_file_is_refused_unread(tmp_path):
    file = tmp_path / "vast.txt"
    file.write_bytes(b"\xff" * 1_000_000)

    with pytest.raises(BadSetting, match="the map is too large"):
        read_map_file(file, ARENA)


def test_a_text_map_may_be_saved_by_notepad(tmp_path):
    file = tmp_path / "yard.txt"
    file.write_text(YARD, "utf-16", newline="\r\n")

    assert read_map_file(file, ARENA) == YARD


def test_rules_without_a_grid_take_no_map(folder):
    with pytest.raises(BadSetting, match="'mythrill' are not played on a grid"):
        read_map_file(folder / "yard.tmx", games.load("mythrill"))


@pytest.mark.parametrize(
    "text",
    [
        """<map width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" class="wall"/></tileset>
        <layer width="3" height="1"><data><tile/><tile gid="1"/><tile/></data></layer>
        <objectgroup name="red"><object x="17" y="1"/></objectgroup></map>""",
        """{"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8,
                      "tiles": [{"id": 0, "type": "wall"}]}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [0, 1, 0]},
                   {"type": "objectgroup", "name": "red", "objects": [{"x": 17, "y": 1}]}]}""",
    ],
    ids=["tmx", "tmj"],
)
def test_a_map_from_an_older_tiled_or_another_editor_may_lack_what_means_nothing(tmp_path, text):
    file = tmp_path / ("bare.tmx" if text.startswith("<") else "bare.tmj")
    file.write_text(text)

    assert read_map_file(file, ARENA) == ".#.\nred: C1\n"
