import tomllib

import pytest

from tests.rehearsal import NAMES, Rehearsal


@pytest.fixture
async def game(home):
    return await Rehearsal(home).start(NAMES[:10])


async def test_a_dispute_from_question_to_scenario(game, mod, tmp_path):
    assert "no closed night yet" in mod("night", "explain", status=1)
    wulfgar, chief = game.player("Wulfgar"), game.player("Chief")
    typed = ["Hit " + chief, f"throw hammer at {chief.upper()}"]
    for text in typed:
        game.pm(wulfgar, text)
    game.pm(wulfgar, "letter to Chief: a private word")
    await game.close()
    await game.close()

    first = mod("night", "explain", "hall", "--turn", 1)
    assert f"The Chief ({chief}) loses 4 hp: 9 − 4 = 5." in first
    assert "shows roles and other secrets" in first
    assert "Night 2: the orders" in mod("night", "explain")
    assert "nights 1 to 2 are" in mod("night", "explain", "--turn", 3, status=1)
    assert "night 0 is not closed" in mod("night", "explain", "--turn", 0, status=1)

    report = mod("night", "explain", "--player", "Evelin", "--json")
    assert (report["turn"], report["player"]) == (2, "Evelyn")
    assert len(report["sections"][0]["lines"]) == 1
    assert "has no player 'Zzyzx'" in mod("night", "explain", "--player", "Zzyzx", status=1)

    file = tmp_path / "night.toml"
    mod("night", "explain", "--turn", 1, "--scenario", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert mod("scenario", "run", file).startswith("ok")
    document = tomllib.loads(text := file.read_text("utf-8"))
    assert document["turns"][0]["orders"] == {wulfgar: typed}
    assert document["turns"][0]["expect"][chief]["hp"] == 9 - 4
    with game.desk() as desk:
        keys = {turn.number: desk.dice(turn).key.hex() for turn in desk.turns}
        secrets = [desk.game.dice_key, "a private word", keys[0], keys[2], keys[3]]
    assert not any(secret in text for secret in secrets)
    assert str(file) in mod("night", "explain", "--scenario", file / "below.toml", status=2)


async def test_it_speaks_the_games_language_and_keeps_a_vote_as_typed(home, mod, tmp_path):
    game = await Rehearsal(home, language="ru").start(NAMES[:10])
    vote = f"bob / {game.events()[0].lower()}"
    game.post("Ann", f"[b]Vote: {vote}[/b]")
    await game.close()

    assert "Цикл 0: голосование" in mod("night", "explain", "--scenario", tmp_path / "night.toml")
    document = tomllib.loads((tmp_path / "night.toml").read_text("utf-8"))
    assert document["turns"][0]["votes"] == {"Ann": vote}
