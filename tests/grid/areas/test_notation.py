import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.grid.areas import Anchor, Area, BadArea, Shape, Type, parse

SAMPLE_CONE = Area(Shape.CONE, 5, anchors=(Anchor(3, 2), Anchor(5, 3)))
METEOR = Area(Shape.SPHERE, 10, 3, types=(Type.FALLING,), timer=2)
LANCE = Area(Shape.LINE, 5, types=(Type.AURA,))


@pytest.mark.parametrize(
    ("text", "area"),
    [
        ("Rail • Type • [3|2]", Area(Shape.RAIL, 3, 2)),
        ("Rail [3|2]", Area(Shape.RAIL, 3, 2)),
        ("Cone • Type • [5]{3|2}{5|3}", SAMPLE_CONE),
        ("Sphere • Type • [10]{3}", Area(Shape.SPHERE, 10, 3)),
        ("Trail • Type • [8]", Area(Shape.TRAIL, 8)),
        ("Sphere • Falling [2] • [10]{3}:", METEOR),
        (
            "Blast • Rising [5] • [10]{3}:",
            Area(Shape.SPHERE, 10, 3, types=(Type.BLAST, Type.RISING), height=5),
        ),
    ],
)
def test_the_rulebooks_samples(text, area):
    assert parse(text) == area


@pytest.mark.parametrize(
    ("area", "texts"),
    [
        (
            LANCE,
            [
                "Line * Aura * [5]",
                "line-aura-[5]",
                "LINE - AURA - 5",
                "line-aura-5",
                "Line, Aura, [ 5 ]",
                "line/aura/(5)",
                "Line | Aura | [5].",
                "  aura line 5.\n",
                "Line·Aura·［５］",
                "\ufeffLine\u00a0•\u00a0Aura\u200b — [5]",
                "Линия • Аура • [5]",
            ],
        ),
        (
            METEOR,
            [
                "sphere falling[2] [10]{3}",
                "sphere falling 2 [10] {3}",
                "Sphere [10]{3} Falling [2]",
                "Sphere [10|3] falling 2",
                "Falling [2] * [10]{3}",
                "Sphere, Falling [2], [10](3)",
            ],
        ),
        (SAMPLE_CONE, ["cone [5] {3 | 2} {5 | 3}", "cone 5 {5,3}, {3/2}", "[5]{3|2}{5|3}"]),
        (SAMPLE_CONE, ["Cone [5][3|2][5|3]", "Cone effect 5 (3|2) (5|3)"]),
        (Area(Shape.RAIL, 3, 2), ["rail 3|2", "Rail [3]{2}", "rail [3, 2]", "[3|2]"]),
        (Area(Shape.SPHERE, 0, 3), ["Sphere {3}", "Sphere [0]{3}"]),
        (Area(Shape.LINE, 5, types=(Type.FALLING,)), ["Line Falling [5]", "Line • Falling • [5]"]),
        (Area(Shape.SPHERE, 4, 1, types=(Type.EMANATION,)), ["Sphere • Emanation [4]{1}"]),
        (
            Area(Shape.SPHERE, 0, 2, types=(Type.EMANATION,), growth=1),
            ["Sphere • Emanation [1] • {2}"],
        ),
        (
            Area(Shape.TRAIL, 4, types=(Type.FLOOR, Type.ENGULF)),
            ["Trail • Floor • Engulf • [4]", "trail floor+engulf 4", "Trail: Floor and Engulf [4]"],
        ),
    ],
)
def test_as_typed(area, texts):
    assert {text: parse(text) for text in texts} == dict.fromkeys(texts, area)


def test_rising_without_a_figure_is_as_high_as_it_is_wide():
    assert parse("Sphere • Rising • [6]{2}").height == 2


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("", 1, "write a shape"),
        ("Spehre [3]{1}", 1, "did you mean 'Sphere'?"),
        ("Line • Quux • [3]", 8, "the types Aura, Blast"),
        ("Line • Cone • [3]", 8, "one shape"),
        ("Line • Aura • Aura • [3]", 15, "given twice"),
        ("Line • Aura", 12, "the size is missing"),
        ("Line • Falling [2]", 19, "the size is missing"),
        ("Blast [5]", 7, "both a Line and a Trail"),
        ("Rail [3]", 6, "[Range|Reach]"),
        ("Sphere [3]", 8, "[Range]{Reach}"),
        ("Line [3]{1}", 9, "the size of a Line"),
        ("Cone [5]", 6, "anchors"),
        ("Cone [5]{6|2}", 9, "on tile 1 to 5"),
        ("Cone [5]{3|2}{5|6}", 14, "cannot exceed the Cone's Range"),
        ("Cone [5]{3|2}{3|1}", 14, "has an anchor already"),
        ("Line [0]", 6, "from 1 to 100, not 0"),
        ("Line [-3]", 6, "not '-3'"),
        ("Line -3", 6, "not '-3'"),
        ("Line 2.5", 6, "not '2.5'"),
        ("Line []", 6, "a whole number"),
        ("Line [x]", 6, "not 'x'"),
        ("Line [101]", 6, "from 1 to 100"),
        ("Sphere [5]{999999999999}", 11, "from 0 to 20"),
        ("Sphere • Falling [99] • [5]{1}", 18, "the timer of Falling"),
        ("Rail [3|2", 6, "never closed"),
        ("Rail [3|2}", 6, "never closed"),
        ("Line 3]", 7, "closes nothing"),
        ("Rail [3|2|1]", 6, "one number, or two"),
        ("Line = [3]", 6, "no meaning"),
        ("Line " * 50, 201, "at most 200 characters"),
    ],
)
def test_a_mistake_is_named_with_its_column(text, column, words):
    with pytest.raises(BadArea) as caught:
        parse(text)
    assert (caught.value.column, words in str(caught.value)) == (column, True), caught.value


PIECES = [*Shape, *Type, *"[]{}|•*-:. 0125²", "[3]", "{2}", "[3|2]", "{3|1}", " "]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join) | st.text(max_size=12))
def test_any_text_is_refused_or_prints_as_what_reads_the_same(text):
    try:
        area = parse(text)
    except BadArea:
        return
    assert parse(str(area)) == area
