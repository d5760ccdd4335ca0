"""A short run of what tests/soak/fuzz.py does at length."""

import io
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from moderator.engine.datafiles import parse_toml, read_bytes
from moderator.engine.limits import FILE_BYTES
from moderator.engine.ruleset import BadSetting
from moderator.hosting.mail import dictation, phrasing
from moderator.reading import rosters
from moderator.reading.spreadsheets import BadSheet
from moderator.reading.votes import casts
from scrapers.markup import QUOTE_DEPTH
from tests.fuzz.readers import READERS, mutated

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))


def test_no_reader_raises_anything_but_its_own_refusal(town):
    with town.desk() as desk:
        readers = [make(desk) for make in READERS.values()]

        @given(st.randoms(use_true_random=True), st.text(max_size=30))
        @settings(
            max_examples=12 * DEPTH,
            deadline=None,
            derandomize=True,
            suppress_health_check=list(HealthCheck),
        )
        def read(random, noise):
            for reader in readers:
                reader.try_on(mutated(reader, random))
                reader.try_on(noise)

        read()


def test_texts_that_once_kept_a_reader_busy(town):
    """One that is slow again shows in the durations, since speed is not asserted."""
    with town.desk() as desk:
        [told] = dictation.read(desk, "tell Ann: a" + " " * 20_000 + "b --why " + " " * 9000 + "c")
    assert (told.command.name, told.why) == ("seat tell", "c")
    assert phrasing.without_thanks(" " * 20_000 + "a, thanks").strip() == "a"
    with pytest.raises(BadSheet, match="more than 3000 lines"):
        rosters.read(b"Player\n" + b"Ann\n" * 60_000)
    READERS["mythrill"](None).read("nor\r" * 25_000)


def test_a_vote_counts_under_quotes_of_any_depth_and_none_within_them_does():
    depth = 4 * QUOTE_DEPTH
    pyramid = "<quote><b>Vote: Ann</b>" * depth + "<b>Vote: Fay</b></quote>" * depth

    assert [cast.text for cast in casts(f"{pyramid}<b>Vote: Bob</b>")] == ["Bob"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "[" * 2000 + "]" * 2000, "nested over 32 deep"),
        ("a." * 40 + "a = 1", "nested over 32 deep"),
        ("a = " + "9" * 5000, "thousands of digits"),
    ],
    ids=["lists", "keys", "digits"],
)
def test_toml_that_would_overwhelm_its_parser_is_refused(text, cause):
    with pytest.raises(BadSetting, match=f"rules.toml: .*{cause}"):
        parse_toml(text, "rules.toml")


def test_a_file_is_read_no_further_than_the_limit():
    stream = io.BytesIO(b"#" * 2 * FILE_BYTES)

    with pytest.raises(BadSetting, match=r"rules\.toml: larger than 1,000,000 bytes"):
        read_bytes(stream, "rules.toml")
    assert stream.tell() == FILE_BYTES + 1
