"""`mod scenario run`."""

import json

import pytest
from click.testing import CliRunner

from moderator.cli import main

POSITION = """
game = "mythrill"
chance = "fail"
[players]
Ann = { role = "Chief" }
Bob = { role = "Spy" }
"""
TURN = POSITION + '[[turns]]\norders = { Ann = "Axe Bob" }\n'


@pytest.fixture
def run(tmp_path):
    def run(*texts, options=()):
        files = [tmp_path / f"case{number}.toml" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(main, ["scenario", "run", *map(str, files), *options])

    return run


def test_a_position_alone_and_a_turn_that_holds(run):
    assert run(POSITION, TURN + "expect = { Bob = { hp = 4 } }").exit_code == 0


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        ("expect = { Bob = { hp = 5 } }", "Bob's hp: expected 5, found 4"),
        ("expect = { Bob = { alive = 1 } }", "expected 1, found true"),
        ('expect = { Bob = { statuses = ["Poison"] } }', "found []"),
        ("expect = { Ann = { charges = {} } }", "Ann's charges"),
        ('refused = ["Ann"]', 'refused: expected ["Ann"], found {}'),
        ('votes = { Bob = "nonsense" }', 'found {"Bob": "vote_form"}'),
        ('after = { host = "Orcs" }', 'found "dwarves"'),
        ('shows = [{ kind = "action", actor = "Spy" }]', "what the public is told"),
        ('omits = [{ kind = "action", actor = "Chief" }]', "what the public is not told"),
        ('told = { Ann = [{ kind = "health" }] }', "what Ann is told"),
        ('not_told = { Bob = [{ kind = "health" }] }', "what Bob is not told"),
    ],
)
def test_a_failure_shows_what_was_expected_and_found_and_the_events(run, expectation, message):
    result = run(TURN + expectation)
    assert result.exit_code == 1
    assert message in result.stdout
    assert 'action="chief.axe"' in result.stdout


def test_json_is_the_outcome_whatever_was_expected(run):
    result = run(TURN + 'votes = { Bob = "?" }\nexpect = { Bob = { hp = 1 } }', options=["--json"])
    [turn] = json.loads(result.stdout)["turns"]
    assert (turn["units"]["Bob"]["hp"], turn["units"]["Bob"]["alive"]) == (4, True)
    assert turn["refused"] == ["Bob"]
    assert turn["seconds"] >= 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = ", "not valid TOML"),
        (b"caf\xe9", "not text in UTF-8"),
        ("", "game: this key is required"),
        ('game = "chess"', "no rules called 'chess'"),
        ('game = "mythrill"', "players: this key is required"),
        ("sead = 1" + POSITION, "sead: unknown key; did you mean 'seed'?"),
        ("settings = { incident = false }" + POSITION, "did you mean 'incidents'?"),
        ('dice = { "chief.dul" = true }' + POSITION, "did you mean 'chief.dull'?"),
        ("dice = { chief.dull = true }" + POSITION, "with the quotes"),
        ('dice = { "chief.dull by An" = true }' + POSITION, "did you mean 'Ann'?"),
        ('start = { host = "Orks" }' + POSITION, "start.host: there is no team 'Orks'"),
        (
            POSITION + 'Cy = { role = "Cheif" }',
            "players.Cy.role: there is no role 'Cheif'; did you mean 'Chief'?",
        ),
        (POSITION + 'Cy = { role = "Mage", hp = 6 }', "players.Cy: hp is at most 5"),
        (POSITION + 'Cy = { role = "Mage", hp = 0 }', "alive = false"),
        (POSITION + 'Cy = { role = "Mage", statuses = ["Defense"] }', "could be any of"),
        (POSITION + 'Cy = { role = "Mage", charges = { Siphoning = 1 } }', "has no charges"),
        (POSITION + 'Cy = "Mage"', "players.Cy: should be a table"),
        (TURN + "expct = {}", "turns[1].expct: unknown key; did you mean 'expect'?"),
        (TURN + 'offer = ["Hitt"]', "did you mean 'Hit'?"),
        (TURN + 'votes = { Bobb = "Ann / Hit" }', "there is no player 'Bobb'"),
        (TURN + "expect = { Cy = { hp = 1 } }", "there is no unit 'Cy'"),
        (TURN + "expect = { Bob = { alve = true } }", "did you mean 'alive'?"),
        (TURN + 'omits = [{ kind = "acton" }]', "did you mean 'action'?"),
        (TURN + 'omits = [{ kind = "action", actor = "Cheif" }]', "neither a player nor"),
    ],
)
def test_a_bad_file_is_named_with_its_key_and_fix(run, text, message):
    result = run(text)
    assert result.exit_code == 2
    assert "case0.toml" in result.stderr
    assert message in result.stderr


def test_a_missing_file(tmp_path):
    result = CliRunner().invoke(main, ["scenario", "run", str(tmp_path / "absent.toml")])
    assert (result.exit_code, "absent.toml" in result.stderr) == (2, True)
