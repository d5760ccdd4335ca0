"""Orders and votes that the host enters for a player."""

from datetime import timedelta

import pytest

from moderator.hosting.errors import Declined
from moderator.hosting.record import verifying
from tests.rehearsal import Rehearsal, text_of


async def hosts_reply(town, text):
    before = len(town.inbox("Hilda"))
    town.pm("Hilda", text)
    await town.sync()
    return town.inbox("Hilda")[before]


async def test_a_vote_is_entered_counted_and_journalled(town):
    await town.command("host add", member="Hilda")
    town.vote("Fay", "Ann")
    assert "now: Bob" in await hosts_reply(town, "vote Ann for Bob because her post failed")
    assert "in your name: Bob" in town.told("Ann")
    assert "her post failed" not in town.told("Ann")
    assert "Bob (1): Ann (the host’s ruling)" in town.counts()[-1]
    for target, cause in [("Zzz", "No player"), ("Deeded", "did you mean 'Deedee'")]:
        with pytest.raises(Declined, match=cause):
            await town.command("order vote", player="Ann", target=target)
    [row, *_] = (await town.command("order list")).rows
    assert row == {"player": "Ann", "orders": [], "vote": "Bob", "entered_by": ["Hilda"]}
    town.vote("Marla", "Ann")
    await town.sync()
    assert town.votes() == {"Ann": "Marla"}
    await town.command("order vote", player="Ann", target="unvote")
    assert town.votes() == {}

    shooter = town.player("Day Shooter")
    victim = town.others(shooter, town.player("Goon"))[0]
    assert "acts at once" in await hosts_reply(town, f"order {shooter}: shoot {victim}")
    assert town.dead() == []
    await hosts_reply(town, "yes")
    assert town.dead() == [victim]
    town.clock.now = town.deadline + timedelta(minutes=1)
    closing = town.round()
    await closing.read()
    town.pm("Hilda", f"order {town.player('Goon')}: sleep")  # before the newspaper is out
    town.clock.advance(seconds=1)
    await closing.send()
    await town.sync()
    assert any("before night 1 began" in text for text in town.inbox("Hilda"))
    journal = str(town.archive()["turns"][1]["journal"])
    assert "order vote Ann for Bob" in journal
    assert "her post failed" in journal


async def test_a_held_turn_takes_only_the_hosts_corrections(town):
    await town.command("game set", key="approval", value="6h")
    cop, goon, doctor, townie = map(town.player, ["Cop", "Goon", "Doctor", "Townie"])
    first, *others = town.others(townie)
    town.vote(townie, first, *others[:4])
    await town.sync()
    town.vote(cop, others[4])
    town.pm(cop, "deadline")
    await town.sync()
    assert "waits for the host's approval" in town.told(others[4])
    assert "waits for the host's approval" in town.told(cop)
    # These come after the deciding vote, and count all the same.
    await town.command("order vote", player=others[5], target=townie)
    await town.command("order vote", player=first, target=cop)
    await town.command("night approve")
    assert town.dead() == [townie]
    assert len(town.archive()["turns"][1]["orders"]) == 6

    town.pm(goon, f"kill {cop}")
    await town.reach_deadline()
    town.pm(doctor, f"protect {goon}")
    await town.sync()
    assert "changed nothing" in town.told(doctor)
    for text, cause in [(f"protect {townie}", "is dead"), (f"kill {cop}", "not an action")]:
        with pytest.raises(Declined, match=cause):
            await town.command("order set", player=doctor, text=text)
    with pytest.raises(Declined, match="no such order"):
        await town.command("order cancel", player=doctor)
    await town.command("order set", player=doctor, text=f"protect {cop}")
    assert f"Protect: {cop}" in town.told(doctor)
    await town.command("night approve")
    assert town.dead() == [townie]


async def test_a_wrong_order_is_replaced_after_an_undo(town):
    cop, goon, doctor = map(town.player, ["Cop", "Goon", "Doctor"])
    await town.close()
    town.pm(goon, f"kill {cop}")
    town.pm(doctor, f"protect {goon}")
    await town.close()
    await town.command("night undo")
    town.pm(goon, "cancel")
    await town.sync()
    assert "Only the host can change" in town.told(goon)
    with pytest.raises(Declined, match="did you mean 'Evelyn'"):
        await town.command("order set", player=goon, text="kill Evelin")
    await town.command("order set", player=goon, text=f"kill {doctor}")
    await town.command("order cancel", player=doctor, action="protect")
    assert town.standing(votes=False) == {goon: f"Team kill: {doctor}"}
    await town.close()
    assert town.dead() == [doctor]
    faults = verifying.replay(verifying.Archive.model_validate(town.archive()))
    assert list(faults) == ["the archive ends before anyone has won"]


async def test_a_mistyped_target_is_not_guessed_for_a_host(game):
    priestess = game.player("High Priestess")
    with pytest.raises(Declined, match="'Halcyn' is not playing; did you mean 'Halcyon'"):
        await game.command("order set", player=priestess, text="Torture Halcyn")
    assert game.standing(votes=False) == {}
    await game.command("order set", player=priestess, text="whip juniper and ash, kit_9")
    assert game.standing(votes=False) == {priestess: 'Whip strike → "Juniper and Ash", Kit_9'}


async def test_a_hosts_order_is_the_latest_and_stays_out_of_the_thread(home):
    arena = await Rehearsal(home, rules="arena", maps="text").start(["Ann", "Bob"])
    arena.clock.advance(minutes=5)
    arena.pm("Ann", "N1")
    await arena.sync()
    arena.clock.now -= timedelta(minutes=2)  # the terminal's clock is behind the forum's
    await arena.command("order set", player="Ann", text="guard")
    arena.clock.advance(minutes=5)
    arena.post("Ann", "[b]to Z99[/b]")
    arena.pm("Ann", "status")
    await arena.sync()
    assert "Guard" in arena.inbox("Ann")[-1]
    assert arena.standing(votes=False) == {"Ann": "Guard"}
    assert "Guard" not in text_of(arena.bot_posts()[-1])
