import re

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined


async def test_a_roll_is_answered_in_the_thread_once_whatever_is_edited(tale):
    post = tale.order("Bob", "roll", "toast a")
    await tale.sync()
    [answer] = tale.said("2 rolls")
    tale.edit("Bob", post, "[b]roll[/b]\n[b]toast b[/b]")
    await tale.until(hours=34)
    assert tale.said("2 rolls") == [answer]
    [[*_, face]] = tale.archive()["turns"][-1]["rolls"]
    assert re.search(r"2 rolls (\d+)", answer)[1] == str(face)


async def test_rewording_a_roll_does_not_roll_again(tale):
    post = tale.order("Bob", "roll for luk")
    await tale.sync()
    tale.edit("Bob", post, "[b]roll for luck[/b]")
    await tale.sync()
    assert len(tale.said("2 rolls")) == 1
    assert "already taken effect" in tale.inbox("Bob")[-1]


async def test_an_edit_is_not_refused_for_what_its_own_post_has_done(tale):
    post = tale.order("Bob", "name Zed")
    await tale.sync()
    tale.edit("Bob", post, "[b]name Zed[/b]\n[b]toast added[/b]\n[b]roll[/b]")
    await tale.sync()
    assert "toast added" in tale.said("Orders for Inn round 2")[0]
    assert (len(tale.said("2 is Zed")), len(tale.said("2 rolls"))) == (1, 1)


async def test_the_rules_ask_the_host_whose_answer_goes_where_they_say(tale):
    await tale.command("host add", member="Hilda")
    tale.order("Bob", "wish a pony")
    tale.pm("Cy", "wish a secret door")
    await tale.until(hours=34)
    assert (await tale.command("questions list")).rows == [
        {"id": 1, "from": "Bob", "text": "May they have a pony?"},
        {"id": 2, "from": "Cy", "text": "May they have a secret door?"},
    ]
    assert "The rules leave this to you, for Bob" in "".join(tale.inbox("Hilda"))
    await tale.command("questions answer", question="1", text="A grey one.")
    await tale.command("questions answer", question="2", text="Behind the bar.")
    assert "a pony" in tale.said("A grey one.")[0]
    assert "Behind the bar." in tale.inbox("Cy")[-1]
    assert not tale.said("secret door")


async def test_the_hosts_own_orders_act_or_wait_and_replay(tale):
    await tale.command("host add", member="Hilda")
    tale.order("Ann", "walk")
    tale.pm("Hilda", "gm storm")
    assert await tale.command("order host", text="gift Bob") == "Done: gift Bob"
    assert "Stands until the close: storm" in tale.inbox("Hilda")[-1]
    assert tale.said("a gift for Bob")
    with pytest.raises(Declined, match="Refused: unknown"):
        await tale.command("order host", text="fly")
    await tale.until(hours=34)
    assert (tale.guest("1")["steps"], tale.guest("2")["gifts"]) == (0, 1)
    await tale.command("game end")
    assert tale.mismatches() == []
    journal = [line["text"] for line in tale.archive()["turns"][2]["journal"]]
    assert {"order host gift Bob", "order host storm"} <= set(journal)


async def test_most_rules_take_none(town):
    with pytest.raises(BadSetting, match="take no orders from the host"):
        await town.command("order host", text="storm")
