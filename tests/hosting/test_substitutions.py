import json
import re

import pytest

from moderator.hosting.alerting import concerns
from moderator.hosting.errors import Declined, Unconfirmed
from moderator.hosting.members import Sighting
from moderator.hosting.record import verifying
from moderator.hosting.seats import substitutions
from scrapers.forum import Account
from tests.rehearsal import text_of
from tests.town import town_of


def question(town, player, newcomer):
    """What a host who has not said --yes is asked."""
    with town.desk() as desk:
        desk.directory[newcomer] = Sighting(Account(newcomer, newcomer))
        with pytest.raises(Unconfirmed) as asked:
            substitutions.replace(desk, desk.player_named(player), newcomer)
    return str(asked.value)


async def test_a_substitute_inherits_all_that_the_seat_knew_and_nothing_else(home):
    town = await town_of(home, ["Cop", "Goon", "Goon", *["Townie"] * 4])
    cop = town.player("Cop")
    goon, mate = (p["name"] for p in town.status()["players"] if p["role"] == "Goon")
    await town.close()
    town.pm(cop, f"investigate {goon}")
    town.pm(cop, "Dear host, my aunt is ill")
    town.pm(goon, "team: lie low tomorrow")
    town.pm(mate, "team: agreed, and hush")
    town.board.close_inbox(cop)
    await town.close()
    (card,) = town.inbox(cop)
    town.board.close_inbox(cop, closed=False)

    await town.command("seat replace", player=cop, newcomer="Zed", why="vanished")
    (handover,) = town.inbox("Zed")
    assert card in handover
    assert re.search(rf"Night 1: Investigat\w+:? {goon}", handover)
    report = handover.partition("report of night 1")[2]
    assert goon in report
    assert "aunt" not in handover
    assert "lie low" not in handover
    assert town.player("Cop") == "Zed"
    assert any(f"Zed replaces {cop}." in text_of(post) for post in town.bot_posts())

    await town.command("seat replace", player="Zed", newcomer="Yan")
    (second,) = town.inbox("Yan")
    assert second.count(card) == 1
    assert second.endswith(report)

    before = {name: town.inbox(name) for name in town.others(goon, mate)}
    await town.command("seat replace", player=goon, newcomer="Xena")
    assert "lie low tomorrow" in town.told("Xena")
    assert "agreed, and hush" in town.told("Xena")
    assert f"Xena has replaced {goon}" in town.told(mate)
    assert before == {name: town.inbox(name) for name in before}
    assert town.inbox(cop) == [card]
    await town.close()
    assert list(verifying.replay(verifying.parse(json.dumps(town.archive()).encode(), ""))) == [
        "the archive ends before anyone has won"
    ]


async def test_the_old_account_loses_the_seat_and_its_name_stays_with_it(town):
    vote = town.vote("Bob", "Marla")
    await town.sync()
    await town.command("seat replace", player="Marla", newcomer="Zed")
    assert "vote stands until you change it: Bob" in town.told("Zed")
    town.delete("Marla", vote)
    town.vote("Cyril", "Marla")
    town.vote("Marla", "Ann")
    await town.sync()
    assert town.votes() == {"Zed": "Bob", "Ann": "Zed"}

    await town.close()
    killer = town.player("Goon")
    town.pm(killer, "kill Marla")
    await town.sync()
    assert "Zed" in town.standing(votes=False)[killer]


async def test_one_who_knows_secrets_comes_back_only_if_the_host_agrees(town):
    town.vote("Ann", *town.others("Ann")[:5])
    await town.sync()
    assert town.dead() == ["Ann"]
    town.post("Ann", "/in as reserve")
    town.post("Zed", "/in as reserve")
    await town.sync()
    assert "Ann has played another seat" in question(town, "Bob", "Ann")
    assert "Zedd is not a reserve, but Zed is" in question(town, "Bob", "Zedd")
    assert "Ann is dead" in question(town, "Ann", "Zed")
    for name, cause in [("Cyril", "is playing in hall already"), ("mod", "bot's own account")]:
        with pytest.raises(Declined, match=cause):
            await town.command("seat replace", player="Bob", newcomer=name)

    assert (await town.command("seat replace", player="Bob")).startswith("Zed has Bob's seat")
    assert "Bob has played another seat" in question(town, "Cyril", "Bob")
    role = next(p["role"] for p in town.status()["players"] if p["name"] == "Cyril")
    await town.command("seat replace", player="Cyril")
    assert town.dead() == ["Ann (1)"]
    assert "Ann" in town.others()
    assert role in town.told("Ann")
    with pytest.raises(Declined, match="there are no reserves"):
        await town.command("seat replace", player="Fay")

    await town.command("seat adjust", player="Ann (1)", change="revive")
    with town.desk() as desk:
        assert any("nobody holds that seat" in one.text for one in concerns.current(desk))
    await town.command("seat replace", player="Ann (1)", newcomer="Yan")
    assert "brought you back" in town.told("Yan")
    assert "brought you back" not in "".join(town.inbox("Ann"))
