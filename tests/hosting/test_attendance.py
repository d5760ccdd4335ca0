import re
from datetime import timedelta

from sqlalchemy import event, select

from moderator.hosting.activity import attendance, presence
from moderator.hosting.alerting import digests
from moderator.hosting.clock import deadlines
from moderator.hosting.options import dials
from state.tables import Message
from tests.rehearsal import Rehearsal
from tests.town import EIGHT


def expect(game, **options):
    with game.desk() as desk:
        desk.game.options = dials.turned(desk.options, options).model_dump(mode="json")


async def wait(game, **length):
    game.clock.advance(**length)
    await game.sync()


def sent(game, label):
    with game.desk() as desk:
        query = select(Message.recipient_name).filter_by(label=label).order_by(Message.id)
        return list(desk.session.scalars(query))


def waiting(game):
    with game.desk() as desk:
        return digests.waiting(desk, secrets=True)


async def test_a_no_show_reaches_the_host_with_the_command_that_replaces_them(town):
    expect(town, confirm_within="12h")
    await town.command("host add", member="Hilda")
    shooter = town.player("Day Shooter")
    absent, lurker, vouched, posting, *others = town.others(shooter)
    for name in others:
        town.pm(name, "Confirm, thanks")
    town.post(posting, "/confirm")
    town.post(lurker, "Hello all")
    town.pm(shooter, f"confirm\nshoot {others[0]}")
    await town.command("seat confirm", player=vouched)
    assert town.dead() == [others[0]]
    assert "you have confirmed" in town.told(others[1])
    await wait(town, hours=11)
    assert sent(town, "prod") == []
    await wait(town, hours=1)
    assert sent(town, "prod") == [absent, lurker]
    town.pm(lurker, "here")
    await wait(town, hours=23)
    assert "still yours" in town.told(lurker)
    assert sent(town, "digest") == []
    await wait(town, hours=1)
    digest = town.told("Hilda")
    assert f"{absent} has not answered the prod" in digest
    assert f"send: confirmed {lurker}" in digest
    assert f"replace {absent} with NAME" in digest
    town.board.post_as("Zed", "2", "A member of the forum")
    town.pm("Hilda", f"replace {absent} with Zed\nconfirmed {lurker}")
    await wait(town, hours=2)
    assert any("Please confirm" in text for text in town.inbox("Zed"))
    assert waiting(town) == []
    assert (sent(town, "prod"), sent(town, "digest")) == ([absent, lurker], ["Hilda"])


async def test_by_default_the_silent_are_reported_and_nobody_is_written_to(town):
    with town.desk() as desk:
        desk.turn.deadline += timedelta(days=3)
    for name in EIGHT[2:]:
        town.clock.advance(hours=1)
        town.post(name, "Thinking")
    town.pm("Bob", "role")  # in a game with days, only the thread counts
    await town.sync()
    inboxes = list(map(town.inbox, EIGHT))
    await wait(town, hours=66)
    assert [line.split("Run: ")[1] for line in waiting(town)] == [
        "mod seat prod hall Ann",
        "mod seat prod hall Bob",
    ]
    assert list(map(town.inbox, EIGHT)) == inboxes
    town.post("Ann", "Sorry!")
    await town.command("seat prod", player="Bob")
    assert waiting(town) == []
    rows = (await town.command("seat activity")).rows
    assert (rows[0]["name"], rows[0]["silent"], rows[0]["prods"]) == ("Bob", "72h", 1)
    assert (rows[-1]["name"], rows[-1]["posts"], rows[-1]["silent"]) == ("Ann", 1, None)


async def test_leave_spares_a_player_and_only_the_host_gives_a_long_one(town):
    await town.command("host add", member="Hilda")
    expect(town, prod_after="10h", longest_leave="3d")
    town.post("Ann", "[b]V/LA until Sunday[/b]")  # it is Friday evening
    town.pm("Bob", "away until 20 March because of exams")
    town.pm("Cyril", "V/LA until the cows come home")
    town.pm("Deedee", "away 2 days")
    await town.sync()
    assert "Sunday 3 March 2030, 23:59" in town.told("Ann")
    assert "Monday 4 March" in town.told("Bob")
    assert "not recorded" in town.told("Cyril")
    [request] = (line for line in town.told("Hilda").splitlines() if "exams" in line)
    town.pm("Hilda", request.split("send: ")[1])
    town.clock.advance(hours=5)
    town.pm("Deedee", "I'm back")
    await town.sync()
    assert "Wednesday 20 March 2030, 23:59" in town.told("Bob")
    assert waiting(town) == []
    town.pm("Hilda", "prod Ann")
    await wait(town, hours=6)
    assert "Ann is on leave" in town.told("Hilda")
    assert set(EIGHT) - set(sent(town, "prod")) == {"Ann", "Bob", "Deedee"}
    await town.command("seat back", player="Ann")
    await wait(town, hours=5)
    assert set(EIGHT) - set(sent(town, "prod")) == {"Ann", "Bob"}


async def test_pauses_outages_and_nights_count_against_nobody(town):
    start, hour = town.clock(), timedelta(hours=1)
    town.clock.advance(hours=10)
    await town.close()
    town.clock.advance(hours=6)
    with town.desk() as desk:
        for began, ended in [(2, 5), (1, 3), (9, 11)]:
            deadlines.note_lull(desk.game, start + began * hour, start + ended * hour)
        assert round(presence.time_in_play(desk, start) / hour) == 10 - 4 - 1
        desk.game.paused_at = start + 14 * hour
        assert round(presence.time_in_play(desk, start, by_night_too=True) / hour) == 14 - 4 - 2


async def test_reminders_follow_the_thread_and_never_a_role_or_an_order(town):
    expect(town, remind_before="6h", post_minimum="2")
    town.vote("Fay", "Ann", "Ann", "Bob")
    await wait(town, hours=41)
    assert sent(town, "reminder") == []
    await wait(town, hours=2)
    await wait(town, hours=1)
    assert sent(town, "reminder") == EIGHT[1:]
    assert "1 post short" in town.told("Bob")
    assert "no vote" not in town.told("Bob")
    assert "no vote" in town.told("Fay")
    await town.reach_deadline()
    [few] = waiting(town)
    assert "Bob 1, Cyril 0" in few
    assert "Ann" not in few
    cop = town.player("Cop")
    town.pm(cop, f"investigate {town.others(cop)[0]}")
    await wait(town, hours=43)
    assert cop in town.standing(votes=False)
    assert sent(town, "reminder")[7:] == town.others()
    assert len({town.told(name) for name in town.others()}) == 1


async def test_posts_over_the_cap_by_the_dead_and_at_night_are_flagged_once(town):
    await town.command("host add", member="Hilda")
    expect(town, post_cap="2")
    victim = town.player("Townie")
    talker, *voters = town.others(victim)
    for _ in range(3):
        town.post(talker, "And another thing")
    town.vote(victim, talker, *voters[:4])
    await town.sync()
    assert town.dead() == [victim]
    assert sent(town, "post cap") == [talker, talker]
    assert town.told("Hilda").count(f"{talker} has gone over the cap of 2 in day 1") == 1
    town.post(voters[0], "Begun before the hammer")
    town.clock.advance(minutes=6)
    town.post(victim, "Bah!")
    town.post("Hilda", "Good night")
    town.post(voters[1], "[b]V/LA 2 days[/b]")
    await town.sync()
    assert sent(town, "digest") == ["Hilda"]
    for name in (victim, voters[2], voters[2], "Stranger"):
        town.post(name, "It was Bob")
    await town.sync()
    assert re.findall(r"\w+ has posted \w+ \w+", town.told("Hilda")) == [
        f"{victim} has posted while dead",
        f"{voters[2]} has posted at night",
        "Stranger has posted at night",
    ]


async def test_leave_that_is_taken_ahead_of_time_begins_on_its_day(town):
    expect(town, prod_after="10h")
    town.pm("Ann", "away from 10 March to 14 March")
    town.pm("Bob", "уезжаю с 2 по 4 марта")
    town.pm("Cyril", "V/LA from Monday to Thursday")
    town.pm("Cyril", "cancel my leave")
    await town.sync()
    await wait(town, hours=11)
    assert sent(town, "prod") == town.others("Bob")
    answers = {"Ann": "here", "Fay": "yes, still playing", "Marla": "да"}
    for name, text in answers.items():
        town.pm(name, text)
    await town.sync()
    assert sent(town, "attendance") == list(answers)
    notes = {row["name"]: row["note"] for row in (await town.command("seat activity")).rows}
    assert notes["Ann"] == "away from Sun 10 Mar 00:00 UTC until Thu 14 Mar 23:59 UTC"
    assert notes["Bob"] == "away until Mon 4 Mar 23:59 UTC"
    assert "away" not in notes["Cyril"]


async def test_a_round_reminds_those_whose_order_the_thread_does_not_show(home):
    asked = {"remind_before": timedelta(hours=6), "confirm_within": timedelta(days=5)}
    game = await Rehearsal(home, rules="arena", maps="text", attendance=asked).start(EIGHT[:4])
    assert "Please confirm within 5 days" in game.inbox("Ann")[0]
    game.post("Ann", "[b]wait[/b]")
    game.pm("Bob", "wait")
    game.post("Cyril", "[b]Away until Monday[/b]")
    await wait(game, hours=43)
    assert ["on leave" in text for text in game.inbox("Cyril")[1:]] == [True]
    assert sent(game, "reminder") == ["Bob", "Deedee"]
    for extension, hours, reminders in [(1, 1, 2), (24, 24, 4)]:
        with game.desk() as desk:
            desk.turn.deadline += timedelta(hours=extension)
        await wait(game, hours=hours)
        assert len(sent(game, "reminder")) == reminders


def test_an_idle_game_costs_a_few_queries(game):
    game.clock.advance(minutes=1)
    queries = []
    with game.desk() as desk:
        event.listen(desk.session, "do_orm_execute", queries.append)
        attendance.keep_up(desk)
        digests.keep_up(desk)
    assert len(queries) <= 4
