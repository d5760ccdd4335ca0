"""What players learn from the bot, and take back, without the host."""

from tests.rehearsal import Rehearsal
from tests.town import EIGHT, ROLES, Town


async def reply_to(game, name, text):
    before = len(game.inbox(name))
    game.pm(name, text)
    await game.sync()
    return "\n".join(game.inbox(name)[before:])


async def test_a_player_learns_their_own_secrets_and_nobody_elses(town):
    cop, goon, doctor, townie = map(town.player, ["Cop", "Goon", "Doctor", "Townie"])
    assert "Send me help" in town.told(cop)
    town.vote(townie, cop, goon)
    told = await reply_to(town, cop, "role, status and votes")
    assert "Your role: Cop" in told
    assert f"{townie} (2)" in told
    assert f"Your vote: {townie}" in told
    assert not any(role in told for role in ("Goon", "Doctor", "Roleblocker"))

    town.vote(townie, *town.others(cop, goon, townie)[:3])
    await town.sync()
    town.pm(goon, f"kill {doctor}")
    town.pm(doctor, f"protect {cop}\nwhen is the deadline?")
    told = await reply_to(town, cop, "status")
    assert "Alive (7)" in told
    assert "no orders for night 1" in told
    assert "Night 1 ends on" in town.told(doctor)
    assert town.standing(votes=False) == {goon: f"Team kill: {doctor}", doctor: f"Protect: {cop}"}
    told = await reply_to(town, townie, "кто я?")
    assert "out of the game" in told
    assert "Townie" in told

    await town.command("game pause")
    assert "paused in night 1" in await reply_to(town, cop, "deadline")
    await town.command("game abort")
    town.pm(goon, f"kill {cop}")
    assert "Cop" in await reply_to(town, cop, "my role")
    assert "called hall off" in town.told(goon)
    with town.desk() as desk:
        assert [order.data["targets"] for order in desk.readings(desk.turns[-1])] == [
            [desk.player_named(name).seat] for name in (doctor, cop)
        ]


async def test_a_request_is_never_guessed_to_be_a_name_and_a_name_is_no_request(home):
    settings = {"roles": [*ROLES[:7], "Godfather"], "start": "night"}
    town = Town(home, rules="mafia", settings=settings, language="ru")
    town.post("Rolf", "/in")
    assert "не началась" in await reply_to(town, "Rolf", "помощь, статус, роль, дедлайн, голоса")
    await town.start([*EIGHT[:6], "Status", "Rolf"])
    actor = next(n for n in map(town.player, ROLES[1:4]) if n not in ("Status", "Rolf"))
    await reply_to(town, actor, "Status")
    assert "Ваша роль" in await reply_to(town, actor, "role")
    assert "Живы (8)" in await reply_to(town, actor, "status?")
    assert town.standing(votes=False)[actor].endswith(": Status")

    town.pm(town.player("Goon"), f"kill {actor}")
    await town.command("seat remove", player=town.player("Day Shooter"))
    town.pm(actor, "мои приказы")
    assert f": {actor}." in await reply_to(town, town.player("Godfather"), "мои приказы")
    assert "команды" not in town.told(actor)


async def test_one_action_of_several_is_cancelled(game):
    with game.desk() as desk:
        views = {seat: desk.ruleset.view(desk.state, seat)["you"] for seat in desk.roster}
        usable = {s: [o for o in v["orders"] if not o["why_not"]] for s, v in views.items()}
        seat, extra = next((s, o) for s, os in usable.items() for o in os if o["together"])
        name, action = desk.roster[seat], desk.ruleset.title(extra["action"], "en")
    target = ("Quill" if name != "Quill" else "Rue") * bool(extra["targets"])
    game.pm(name, f"{action} {target}\nEntry")
    told = await reply_to(game, name, "status, my orders, help")
    assert " hp" in told
    assert "letter to ROLE" in told
    assert action in game.standing(votes=False)[name]
    assert "nothing is cancelled" in await reply_to(game, name, "cancel the banquet")
    await reply_to(game, name, f"please cancel my {action}")
    assert game.standing(votes=False) == {name: "Entry"}
    await reply_to(game, name, "отмени все мои приказы")
    assert game.standing(votes=False) == {}
    game.pm(name, "Entry")
    await reply_to(game, name, "cancel my last order")
    assert game.standing(votes=False) == {}


async def test_an_order_and_a_notice_share_a_message(game):
    sent = {
        "Ann": "подтверждаю, пытка на Cyril",
        "Evelyn": "Entry\n/out",
        "Fay": "Entry. I'm away until Monday",
        "Gus": "Question: is the hall safe?\nEntry",
        "Ivo": "Away until Monday (Entry)",
    }
    for name, text in sent.items():
        game.pm(name, text)
    await game.sync()
    standing = {"Ann": "Torture → Cyril", "Evelyn": "Entry", "Fay": "Entry"}
    assert game.standing(votes=False) == standing
    assert "want to leave" in game.inbox("Evelyn")[-2]
    assert "on leave until Monday" in game.inbox("Fay")[-2]
    assert "If “Entry” is one, send that by itself" in game.inbox("Gus")[-1]
    assert "not for an order" in game.inbox("Ivo")[-1]
    game.pm("Ann", "отмени пытку")
    assert "Your leave is over" in await reply_to(game, "Fay", "cancel my leave")
    assert game.standing(votes=False) == {"Evelyn": "Entry", "Fay": "Entry"}


async def test_on_a_grid_a_cancelled_action_is_not_ordered(home):
    game = await Rehearsal(home, rules="siege", maps="text").start(EIGHT[:2])
    game.pm("Ann", "N1, defend")
    game.pm("Ann", "cancel guard")  # another name for it
    for no_order in ("cancel the banquet", "cancel spark", "explain defend", "wait, who leads?"):
        game.pm("Ann", no_order)
    told = await reply_to(game, "Ann", "help, status, role, votes")
    assert game.standing(votes=False) == {"Ann": "Move 1 north"}
    for part in ("where can I reach?", "HP", "Move 1 north", "no voting", "Alive (2)"):
        assert part in told
