"""A closed turn is taken back, mended and closed again."""

import copy

import pytest

from moderator.daemon.sending import Sender
from moderator.hosting.corrections.withdrawals import Withdrawal, luck
from moderator.hosting.errors import Declined
from moderator.hosting.play import previews
from moderator.hosting.record import exporting, seals
from moderator.hosting.record.verifying import Shown
from moderator.hosting.rules import house_rules
from moderator.hosting.seats.signups import open_game
from tests.hosting.test_rule_changes import HARDER, RULES, change
from tests.hosting.test_verifying import check, reseal
from tests.rehearsal import NAMES, Rehearsal, text_of
from tests.town import town_of

SCATTER_GUN = """
extends = "mafia"

[role.gunner]
name = "Gunner"
actions = ["scatter"]

[action.scatter]
name = "Scatter"
text = "By day, kill somebody."
phase = "day"
public = true
targets = 0
effects = [{ do = "kill", to = "everyone", pick = 1 }]
"""


def thread_of(game):
    return [Shown(post.key, post.author.id, post.body) for post in game.board.posts(game.thread)]


def correction(game):
    return [text for text in map(text_of, game.bot_posts()) if text.startswith("Correction")][-1]


async def checked(game):
    """Its archive, once that has been replayed and compared with the thread."""
    if game.status()["stage"] == "playing":
        await game.command("game abort")
    archive = game.archive()
    assert check(archive) == check(archive, thread_of(game)) == ""
    return archive


@pytest.fixture
async def duel(home, tmp_path):
    """The Knight's poke takes 1 of the Knave's 9 hp."""
    (tmp_path / "rules.toml").write_text(RULES)
    settings = house_rules.choose(str(tmp_path / "rules.toml")).settings
    return await Rehearsal(home, settings=settings, letters="auto", maps="text").start(
        ["Ann", "Bob"]
    )


async def test_a_day_that_a_majority_ended_is_mended_by_the_host(town, tmp_path):
    goon, cop, doctor = map(town.player, ("Goon", "Cop", "Doctor"))
    voters = town.others(doctor)[:5]
    town.vote(doctor, *voters)
    await town.sync()
    town.pm(goon, f"kill {cop}")
    await town.sync()
    await town.command("seat replace", player=goon, newcomer=(town.post("Zed", "Hi"), "Zed")[1])
    before = {name: len(town.inbox(name)) for name in (goon, cop)}

    reply = await town.command("night undo", why="a vote was misread", note="[b]Sorry[/b]")
    await town.sync()
    assert (town.turn, town.dead(), len(town.votes())) == (1, [], 5)
    assert f"put out of the game {doctor}" in reply
    assert "orders for night 1 from Zed" in reply
    posted = correction(town)
    assert f"That {doctor} had left the game" in posted
    assert "[b]Sorry[/b]" in posted
    assert not any(secret in posted for secret in ("Zed", cop, "misread"))
    assert "is void" in town.told("Zed")
    assert cop in town.told("Zed")
    assert before == {name: len(town.inbox(name)) for name in before}

    voter, other = [name for name in voters if name != goon][:2]
    town.vote(cop, voter)
    await town.sync()
    assert town.votes()[voter] == doctor
    # The first of these leaves the majority as it is, and must not make the second late.
    await town.command("order vote", player=other, target=doctor)
    await town.command("order vote", player=voter, target=cop)
    await town.close()
    assert (town.turn, town.dead(), town.standing(votes=False)) == (2, [], {})
    town.pm("Zed", f"kill {doctor}")
    await town.reach_deadline()
    assert town.dead() == [doctor]

    archive = await checked(town)
    [undone] = archive["turns"][1]["withdrawals"]
    assert (undone["by"], undone["why"]) == ("host", "a vote was misread")
    assert undone["seals"] == [archive["withdrawn"][0]["seal"]]
    assert undone["seals"][0] in town.newspapers()[0].body
    with town.desk() as desk:
        _, page = exporting.export(desk, tmp_path)
    for told in ("<s>Day 1</s>", "a vote was misread", f"in place of: {goon}", "order vote"):
        assert told in page.read_text()


async def test_fresh_dice_let_every_player_change_their_mind(town):
    voters = town.others("Ann")[:5]
    town.vote("Ann", *voters)
    await town.sync()
    await town.command("night undo", fresh_dice=True)
    town.vote("Ann", town.others("Ann")[5])
    await town.command("game resume")
    assert town.turn == 1
    town.vote("Marlo", *voters[:2])
    await town.reach_deadline()
    assert (town.turn, town.dead()) == (2, [])


async def test_the_dice_stay_until_they_are_fresh_and_a_turn_played_before_gets_fresh_ones(
    duel, tmp_path
):
    game, poke = duel, (duel.player("Knight"), f"Poke {duel.player('Knave')}")
    change(game, tmp_path, RULES.replace("amount = 1", "amount = 1, chance = 50"))

    def rolls(turn):
        return game.archive()["turns"][turn]["rolls"]

    game.pm(*poke)
    await game.close()
    first = rolls(1)
    game.pm(*poke)
    await game.close()
    second = rolls(2)
    await game.command("night undo")
    with pytest.raises(Declined, match="only the last closed turn can be undone: night 1"):
        await game.command("night undo", turn="2")
    await game.command("night undo", turn="1")
    with pytest.raises(Declined, match="to take the deal back: mod game redeal"):
        await game.command("night undo")
    assert "it will have fresh dice" in correction(game)
    await game.command("game resume")
    await game.sync()
    assert rolls(1) == first != []
    game.pm(*poke)
    await game.close()
    assert rolls(2) not in (second, [])
    archive = await checked(game)

    def fails(alter, *, resealed=False):
        altered = copy.deepcopy(archive)
        alter(altered)
        if resealed:
            reseal(altered)
        return check(altered)

    assert "a withdrawn turn is missing" in fails(lambda a: a["withdrawn"].pop(0))
    assert "withdrawn turn 1: the replay" in fails(lambda a: a["withdrawn"][1]["orders"].clear())
    assert "no later turn records" in fails(lambda a: a["turns"][1].pop("withdrawals"))
    assert "turn 1: the seal" in fails(lambda a: a["turns"][1]["withdrawals"][0].update(why="x"))
    assert "turn 2: the replay gives other rolls" in fails(
        lambda a: a["turns"][1]["withdrawals"][1].update(fresh=[]), resealed=True
    )
    assert "was aborted: the seal" in fails(lambda a: a["aborted"]["journal"].clear())
    assert "before anyone has won" in fails(lambda a: a.update(aborted=None))
    assert "the afterword: the seal" in fails(lambda a: a["afterword"]["seats"].pop())


async def test_what_is_unsent_never_goes_and_its_letter_waits_for_the_next_close(duel, monkeypatch):
    knight, knave = duel.player("Knight"), duel.player("Knave")
    duel.pm(knight, f"Poke {knave}")
    duel.pm(knight, "letter to Knave: beware")
    await duel.sync()
    inbox = duel.inbox(knave)

    async def send_nothing(*_, **__):
        return True

    with monkeypatch.context() as patch:
        patch.setattr(Sender, "flush", send_nothing)
        await duel.reach_deadline()
    assert "Nothing of it had been revealed" in await duel.command("night undo")
    assert "the outcome had not been posted" in correction(duel)
    assert (duel.newspapers(), duel.inbox(knave)) == ([], inbox)

    await duel.close()
    reply = await duel.command("night undo")
    assert f"- letter to {knave}" in reply
    assert "letter" not in correction(duel)
    assert "Your report of night 1 is void" in duel.inbox(knight)[-1]
    read = (await duel.command("night revealed")).rows
    assert [row["to"] for row in read if "beware" in (row["text"] or "")] == [knave]
    await duel.close()
    assert sum("beware" in text for text in duel.inbox(knave)) == 1
    assert duel.hp("Knave") == 8
    await checked(duel)


async def test_a_finale_is_undone_and_a_later_change_of_rules_waits_for_its_turn(duel, tmp_path):
    knight, knave = duel.player("Knight"), duel.player("Knave")

    async def poke():
        duel.pm(knight, f"Poke {knave}")
        await duel.close()

    await poke()
    change(duel, tmp_path, HARDER)
    await duel.sync()
    await poke()
    assert duel.status()["stage"] == "over"
    assert "finale to the thread" in await duel.command("night undo")
    await duel.command("night undo", fresh_dice=True)
    await duel.close()
    assert duel.hp("Knave") == 8
    await poke()
    assert duel.status()["stage"] == "over"

    archive = await checked(duel)
    new_key = archive["turns"][1]["withdrawals"][0]["dice_key"]
    texts = [post.text for post in thread_of(duel)]
    assert [new_key in text for text in texts] == [False] * (len(texts) - 1) + [True]
    silent = [post for post in thread_of(duel) if seals.commitment(new_key) not in post.text]
    assert "no commitment to the key that followed" in check(archive, silent)

    with duel.desk() as desk:
        station = desk.game.station.name
    open_game(duel.home, "next", rules="mafia", station=station, thread="1", now=duel.clock())
    with pytest.raises(Declined, match="next has opened in the thread"):
        await duel.command("night undo")


async def test_the_preview_of_an_undone_turn_is_what_its_close_posts(town):
    await town.close()
    await town.command("night undo")
    with town.desk() as desk:
        [paper] = previews.preview(desk).drafts
    assert town.status()["paused"]
    assert "paused" not in paper.body
    await town.close()
    assert "paused" not in town.newspapers()[-1].body


async def test_talk_between_a_finale_and_its_undo_is_held_against_nobody(home):
    town = await town_of(home, ["Goon", "Townie", "Townie", "Townie", "Townie"])
    goon = town.player("Goon")
    dead, *voters = town.others(goon)
    await town.command("seat remove", player=dead)
    town.vote(goon, *voters)
    await town.sync()
    assert town.status()["stage"] == "over"
    town.clock.advance(hours=1)
    for _ in range(3):
        town.post(dead, "Good game!")
    town.vote(voters[0], goon)
    before = town.inbox(goon)

    await town.command("night undo")
    assert town.inbox(goon) == before
    assert not [row for row in (await town.command("game digest")).rows if dead in row["what"]]
    town.vote(voters[0], goon)
    await town.sync()
    assert len(town.inbox(goon)) == len(before) + 1


async def test_fresh_dice_are_refused_if_they_would_change_a_shot(home, tmp_path):
    (tmp_path / "rules.toml").write_text(SCATTER_GUN)
    settings = house_rules.choose(str(tmp_path / "rules.toml")).settings
    town = await town_of(home, ["Goon", "Goon", "Gunner", *["Townie"] * 5], settings=settings)
    town.pm(town.player("Gunner"), "scatter")
    await town.sync()
    shot = town.dead()
    await town.close()
    with pytest.raises(Declined, match="fresh dice would alter what was announced during day 1"):
        await town.command("night undo", fresh_dice=True)
    assert (town.turn, len(shot)) == (2, 1)
    await town.command("night undo")
    assert (town.turn, town.dead()) == (1, shot)


@pytest.mark.parametrize("rules", ["siege", "arena"])
async def test_a_round_on_a_grid_comes_out_the_same_again(home, rules):
    game = await Rehearsal(home, rules=rules, maps="text").start(NAMES[:4])
    await game.close()
    await game.command("night undo")
    await game.close()
    archive = await checked(game)
    assert archive["turns"][1]["state"] == archive["withdrawn"][0]["state"]


def test_a_new_key_takes_over_each_turn_whose_dice_are_yet_to_be_seen():
    def undo(turn, fresh=(), key=None):
        facts = {"kind": "undo", "seals": [], "voided": [], "by": "", "why": "", "time": ""}
        return Withdrawal(turn=turn, fresh=list(fresh), dice_key=key, **facts)

    finale = undo(5, key="new")
    assert [luck([finale], turn) for turn in (5, 6)] == [(None, 0), ("new", 0)]
    further = [finale, undo(4, fresh=[5])]
    assert [luck(further, turn) for turn in (4, 5)] == [(None, 0), ("new", 1)]
    assert luck([*further, undo(4, fresh=[4])], 4) == ("new", 1)
