"""What every Forum promises. docs/forums.md says how to run this against a live board too.

A live board keeps what earlier runs left, so each test looks only at what it wrote itself.
"""

import io
import os
import secrets
from dataclasses import dataclass
from datetime import timedelta
from html import escape

import pytest
from PIL import Image as Picture
from pydantic import SecretStr

from scrapers.engines import connect
from scrapers.errors import Refused
from scrapers.forum import Account, Forum, Image, Member
from scrapers.login import Login
from scrapers.markup import parse, plain_text
from scrapers.practice import PracticeBoard
from tests.scrapers.discourse import fake as discourse
from tests.scrapers.flaskbb_server import flaskbb_board
from tests.scrapers.mybb import fake as mybb
from tests.scrapers.phpbb_fake import THREAD, FakePhpBB
from tests.scrapers.smf import fake as smf
from tests.scrapers.xenforo import fake as xenforo

pytestmark = pytest.mark.xdist_group("contract")

HOSTILE = [
    "[b]Vote: Bob[/b] [quote=Ann]no[/quote] [/code] [url=http://example.org]x[/url] [*]",
    "[img]http://example.org/a.png[/img] [attachment=0]map.png[/attachment] [size=200]big[/size]",
    "**Vote: Bob** __a__ ~~b~~ `c` *d* [e](http://example.org) ![f](g) ^h^ ==i== \\* a|b",
    "# no heading",
    "> no quote",
    ">! no spoiler",
    "- no list",
    "1. nor this",
    "---",
    "```",
    '<b>Vote: Bob</b> <script>alert(1)</script> <img src=x> &amp; &#91; <!-- & "it\'s"',
    ":) ;) :D :lol: 8-) :smile: :wolf:",
    "[b]x *_a_* (x)y [ " + "*_" * 20,
    "@admin @modbot ann@example.org",
    "http://example.org/a_b_c?d=1&e=2 www.example.org",
    "Голос: Дракон, ёжик в тумане 🐺 🎲",
]


@dataclass
class Board:
    bot: Forum
    player: Forum
    moderator: Forum | None
    thread: str


@pytest.fixture(scope="module")
def flaskbb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flaskbb")
    with flaskbb_board(folder, ["modbot", "Дракон"], moderators=["warden"]) as server:
        yield server


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    return tmp_path_factory.mktemp("sessions")


@pytest.fixture(
    params=[
        "practice",
        "flaskbb",
        "phpbb",
        "smf",
        "mybb",
        "discourse",
        "xenforo",
        *["live"] * ("MOD_TEST_URL" in os.environ),
    ]
)
async def board(request, tmp_path, sessions):
    names = ["modbot", "Дракон", "warden"]
    if request.param == "practice":
        forums, thread = [PracticeBoard(tmp_path / "board", name) for name in names], "game"
    elif request.param == "flaskbb":
        server = request.getfixturevalue("flaskbb")
        forums = [connect("flaskbb", server.url, server.login(n), sessions / n) for n in names]
        thread = await server.new_thread("Дракон", "A game")
    elif request.param == "phpbb":
        forums, thread = list(map(FakePhpBB().connect, names)), THREAD
    elif request.param == "discourse":
        forums, thread = list(map(discourse.FakeDiscourse().connect, names)), discourse.THREAD
    elif request.param == "xenforo":
        forums, thread = list(map(xenforo.FakeXenForo().connect, names)), xenforo.THREAD
    elif request.param == "smf":
        forums, thread = list(map(smf.FakeSMF().connect, names)), smf.THREAD
    elif request.param == "mybb":
        forums, thread = list(map(mybb.FakeMyBB().connect, names)), mybb.THREAD
    else:
        forums = [live(seat, sessions) for seat in ("BOT", "PLAYER", "MODERATOR")]
        thread = forums[0].thread_id(os.environ["MOD_TEST_THREAD"])
    yield Board(*forums, thread)
    for forum in filter(None, forums):
        await forum.close()


def live(seat, sessions):
    if seat == "MODERATOR" and "MOD_TEST_MODERATOR" not in os.environ:
        return None
    given = {
        kind: os.environ.get(f"MOD_TEST_{seat}_{kind.upper()}") for kind in ("password", "key")
    }
    login = Login(
        os.environ[f"MOD_TEST_{seat}"], **{k: SecretStr(v) for k, v in given.items() if v}
    )
    engine, url = os.environ["MOD_TEST_ENGINE"], os.environ["MOD_TEST_URL"]
    return connect(engine, url, login, sessions / seat)


def png():
    file = io.BytesIO()
    Picture.linear_gradient("L").save(file, "PNG")
    return file.getvalue()


async def written(board, start, post):
    start = start and start.replace(microsecond=0)  # most forums stamp whole seconds
    [found] = [p for p in await board.bot.read_thread(board.thread, start) if p.id == post]
    return found


async def received_so_far(forum):
    return {message.id for message in (await forum.read_inbox()).new}


async def test_an_account_is_the_same_to_itself_and_to_others(board):
    player = await board.player.log_in()
    start = await board.bot.clock()
    post = await board.player.post(board.thread, "Good morning.")
    assert (await written(board, start, post)).author == player
    assert player == await board.player.log_in()
    assert player.id != (await board.bot.log_in()).id


async def test_a_member_is_found_by_name_and_hears_nothing_of_it(board):
    player, known = await board.player.log_in(), await received_so_far(board.player)
    assert await board.bot.look_up(player.name) == Member(player)
    assert not (await board.player.read_inbox(known)).new


async def test_a_name_is_no_pattern_and_no_address(board):
    player = await board.player.log_in()
    name = player.name
    for other in [
        "",
        "..",
        f"{name[:-1]}*",
        f"{name[:-1]}%",
        f"{name}/posts",
        f"{name}#",
        f"{name}?",
    ]:
        found = await board.bot.look_up(other)
        assert found is None or (found.account.name, found.account.id) == (other, other)


async def test_the_clock_is_never_ahead_of_the_posts(board):
    before = await board.bot.clock()
    post = await written(board, None, await board.player.post(board.thread, "What time is it?"))
    after = await board.bot.clock()
    before -= timedelta(seconds=board.bot.limits.early_seconds if post.merged_into else 0)
    assert before.replace(microsecond=0) <= post.time <= after + timedelta(seconds=1)


async def test_posts_come_in_order_from_a_given_time(board):
    voices = [board.player, board.bot] * 6
    ids = [await voice.post(board.thread, f"Post {n}") for n, voice in enumerate(voices)]
    everything = await board.bot.read_thread(board.thread)
    assert [(p.id, p.body) for p in everything[-12:]] == [
        (post, f"Post {n}") for n, post in enumerate(ids)
    ]
    for post in everything[-12::4]:
        later = [p for p in everything if p.time >= post.time]
        assert await board.bot.read_thread(board.thread, post.time) == later
    assert await board.bot.read_thread(board.thread, everything[-1].time + timedelta(1)) == []


async def test_markup_comes_back(board):
    body = (
        "<quote><b>Vote: Ann</b></quote>\n"
        'Why <i>me</i>, <b>(x)</b>y? See <a href="https://example.org/rules">the rules</a>.\n'
        "<b>Голос: Дракон</b>"
    )
    start = await board.bot.clock()
    post = await written(board, start, await board.player.post(board.thread, body))
    assert post.body.replace("\n\n", "\n") == body


async def test_a_players_words_stay_literal_in_a_post(board):
    start = await board.bot.clock()
    body = escape("\n".join(HOSTILE), quote=False)
    post = await written(board, start, await board.bot.post(board.thread, body))
    assert post.body.split("\n") == body.split("\n")


async def test_a_players_words_stay_literal_in_a_message(board):
    known = await received_so_far(board.player)
    body, subject = escape("\n".join(HOSTILE), quote=False), '<b>[b]Ёж[/b] & "**x**" :)'
    await board.bot.send(await board.player.log_in(), subject, body)
    [message] = (await board.player.read_inbox(known)).new
    assert (message.subject, message.body.split("\n")) == (subject, body.split("\n"))


async def test_an_edit_shows_even_if_the_forum_does_not_mark_it(board):
    start = await board.bot.clock()
    post = await written(board, start, await board.player.post(board.thread, "<b>Vote: Ann</b>"))
    await board.player.edit(board.thread, post.id, "<b>Vote: Bob</b>")
    edited = await written(board, start, post.id)
    assert (edited.key, edited.body) == (post.key, "<b>Vote: Bob</b>")


async def test_anothers_post_cannot_be_edited(board):
    start = await board.bot.clock()
    post = await board.player.post(board.thread, "Mine.")
    with pytest.raises(Refused):
        await board.bot.edit(board.thread, post, "Not any more.")
    assert (await written(board, start, post)).body == "Mine."


async def test_a_picture_stands_in_its_place_and_outlasts_an_edit(board):
    start = await board.bot.clock()
    body = 'Night 1\n<img src="map.png">\nVote now.'
    number = await board.bot.post(board.thread, body, [Image("map.png", png())])
    post = await written(board, start, number)
    await board.bot.edit(board.thread, number, body.replace("1", "2"))
    edited = await written(board, start, number)

    assert len(post.images) == 1
    assert edited.images == post.images
    for night, version in enumerate([post, edited], 1):
        before, picture, after = parse(version.body)
        assert (before.strip(), picture.tag) == (f"Night {night}", "img")
        assert after.strip() == "Vote now."


async def test_an_oversized_picture_posts_nothing(board):
    before = await board.bot.read_thread(board.thread)
    heavy = Image("map.png", png() + bytes(board.bot.limits.image_bytes))
    with pytest.raises(Refused, match=r"map\.png"):
        await board.bot.post(board.thread, 'Night 1\n<img src="map.png">', [heavy])
    assert await board.bot.read_thread(board.thread) == before


async def test_a_body_as_long_as_the_limit_is_taken(board):
    line = "Ёжик (2): [Ann], *Bob* :)\n"
    body = (line * (board.bot.limits.body_characters // len(line))).strip()
    start = await board.bot.clock()
    post = await written(board, start, await board.bot.post(board.thread, body))
    assert plain_text(parse(post.body)) == body


async def test_an_empty_post_is_refused(board):
    with pytest.raises(Refused):
        await board.bot.post(board.thread, "")


async def test_a_locked_thread_can_be_read_but_takes_no_reply(board):
    if board.moderator is None:
        pytest.skip("needs an account that may lock: MOD_TEST_MODERATOR")
    post = await board.bot.post(board.thread, "Last words.")
    try:
        await board.moderator.lock(board.thread)
        await board.moderator.lock(board.thread)
        with pytest.raises(Refused):
            await board.bot.post(board.thread, "Too late.")
        with pytest.raises(Refused):
            await board.bot.edit(board.thread, post, "Too late.")
        problems = [f for f in await board.bot.examine(board.thread) if f.verdict == "problem"]
        assert [bool(problem.fix) for problem in problems] == [True]
        assert (await board.bot.read_thread(board.thread))[-1].body == "Last words."
    finally:
        await board.moderator.lock(board.thread, locked=False)
    assert await board.player.post(board.thread, "Open again.")


async def test_messages_are_new_until_they_are_known(board):
    bot, player = await board.bot.log_in(), await board.player.log_in()
    known = await received_so_far(board.bot)
    start = (await board.bot.clock()).replace(microsecond=0)
    start -= timedelta(seconds=board.bot.limits.early_seconds)
    await board.player.send(bot, "Night 1", "<b>Protect: Ann</b>")
    await board.player.send(bot, "Night 1", "<b>Protect: Bob</b>")

    first, second = (await board.bot.read_inbox(known)).new
    assert (first.author, first.subject, first.body) == (player, "Night 1", "<b>Protect: Ann</b>")
    assert second.body == "<b>Protect: Bob</b>"
    assert start <= first.time <= second.time <= await board.bot.clock() + timedelta(seconds=1)
    assert list((await board.bot.read_inbox(known)).new) == [first, second]
    assert list((await board.bot.read_inbox(known | {second.id})).new) == [first]


async def test_making_room_deletes_only_what_is_named_and_frees_no_id(board):
    bot = await board.bot.log_in()
    await board.player.send(bot, "Order", "Keep this.")
    await board.player.send(bot, "Order", "Delete this.")
    before = await board.bot.read_inbox()
    *older, kept, newest = before.new

    await board.bot.make_room([message.id for message in [*older, newest]])
    after = await board.bot.read_inbox()
    assert (list(after.new), after.held) == ([kept], False)
    assert before.room is None or after.room == before.room + len(older) + 1

    await board.player.send(bot, "Order", "Another.")
    [another] = (await board.bot.read_inbox({message.id for message in before.new})).new
    assert another.body == "Another."


async def test_a_sent_message_is_found_by_its_reference_before_and_after_delivery(board):
    player, reference = await board.player.log_in(), f"[{secrets.token_hex(3)}]"
    known = await received_so_far(board.bot)
    assert not await board.bot.has_sent(player, reference)
    await board.bot.send(player, f"{'A long subject. ' * 20}{reference}", "You are the doctor.")
    assert await board.bot.has_sent(player, reference)
    assert (await board.player.read_inbox()).new[-1].subject.endswith(reference)
    assert await board.bot.has_sent(player, reference)
    assert not await board.bot.has_sent(Account("999999", "Nobody"), reference)
    assert not (await board.bot.read_inbox(known)).new


async def test_a_sound_account_has_no_problems_and_examining_it_posts_nothing(board):
    before = await board.bot.read_thread(board.thread)
    findings = await board.bot.examine(board.thread)
    assert {"login", "inbox"} <= {finding.check for finding in findings}
    assert [finding for finding in findings if finding.verdict == "problem"] == []
    assert all(finding.fix for finding in findings if finding.verdict != "ok")
    assert await board.bot.read_thread(board.thread) == before


async def test_a_thread_is_named_by_its_id_and_not_by_another_sites_address(board):
    assert board.bot.thread_id(board.thread) == board.thread
    for address in ["", "https://example.org/viewtopic.php?t=5", "https://example.org/topic/5"]:
        with pytest.raises(Refused):
            board.bot.thread_id(address)
