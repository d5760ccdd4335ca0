"""Seven accounts play Mafia on a real FlaskBB, and cast their votes as people do."""

import pytest

from tests.processes import daemon
from tests.real_forum.players import gathered, turn_over, with_password
from tests.rehearsal import text_of
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = ["Ann", "Bertram", "Cyril", "Deedee", "Evelyn", "Kit_9", "Пётр"]
ROLES = '["Goon", "Godfather", "Cop", "Doctor", "Day Shooter", "Townie", "Townie"]'


@pytest.fixture
async def players(home, tmp_path):
    async with gathered(home, tmp_path, NAMES) as players:
        yield players


async def test_a_majority_a_night_and_a_shot_win_it_for_the_town(home, mod, players, tmp_path):
    with daemon(MOD_BOARD_PASSWORD=PASSWORD) as process:
        mod(
            *("game", "new", "town", "--rules", "mafia", "--set", f"roles={ROLES}"),
            *("--forum", "board", "--thread", players.url),
        )
        for name in NAMES:
            await players.post(name, "/in")
        mod("game", "start")
        dealt = mod("game", "status", "--secrets", "--json")["players"]
        goon, godfather, cop, doctor, shooter, townie = (
            next(player["name"] for player in dealt if player["role"] == role)
            for role in ("Goon", "Godfather", "Cop", "Doctor", "Day Shooter", "Townie")
        )

        await players.pm(goon, "team: keep your head down")
        await players.post(cop, f"A hunch.\n<b>Vote: {goon}</b>")
        await players.post(goon, f"<quote><b>Vote: {goon}</b></quote>\nRude. <b>Vote: {cop}</b>")
        await players.post(doctor, f"<b>vote {goon.lower()}</b>")
        await players.post(townie, f"<b>VOTE: {goon}</b>")
        seated = [word for name in NAMES for word in ("--player", name)]
        count = mod("tally", players.url, *seated, "--json")
        assert [wagon["target"] for wagon in count["wagons"]] == [goon, cop]
        assert not count["deciding"]
        await players.post(shooter, f"That makes four.\n<b>Vote for @{goon}</b>")
        await turn_over(home, 1)

        # The night ends when everyone has answered, and no sooner.
        orders = {godfather: f"kill {cop}", doctor: f"protect {cop}", cop: f"check {godfather}"}
        for name in set(NAMES) - {goon}:
            await players.pm(name, orders.get(name, "sleep"))
        await turn_over(home, 2)

        await players.post(shooter, f"Draw!\n<b>Shoot {godfather}</b>")
        await turn_over(home, 3)
    await players.read_inboxes()

    status = mod("game", "status", "--json")
    assert status["winner"] == "town"
    assert {p["name"] for p in status["players"] if not p["alive"]} == {goon, godfather}
    assert f"{godfather} is not hostile" in text_of(players.received(cop, "report of night 1")[0])
    for name in NAMES:
        heard = any("keep your head down" in m.body for m in players.inboxes[name].values())
        assert heard == (name in (goon, godfather))
        assert len(players.received(name, "report of night 1")) == (name != goon)
        assert not players.received(name, "NOT accepted") + players.received(name, "not counted")
    assert sum("seal-" in post.body for post in await players.bot_posts()) == 4
    assert "Godfather" not in process.log

    mod("game", "export", "--out", tmp_path)
    archive = tmp_path / "archive.json"
    assert "every seal" in with_password(mod, "verify", archive, "--forum", "board")
