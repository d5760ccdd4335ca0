from datetime import UTC, datetime, timedelta

import httpx
import pytest
from pydantic import SecretStr

from scrapers.engines import locate
from scrapers.errors import LoginFailed, Refused, Unsure
from scrapers.forum import Image
from scrapers.login import GUEST, Login
from tests.scrapers.mybb.fake import THREAD
from tests.scrapers.saved_pages import URL


def at(board, seconds):
    return datetime.fromtimestamp(int(board.time.start) + seconds, UTC)


def write(board, seconds, name, text):
    board.time.seconds = board.time.start + seconds
    return board.add_post(name, text)


async def bodies(forum, since=None):
    return [post.body for post in await forum.read_thread(THREAD, since) if post.id != "1"]


def quote_requests(board):
    return sum("get_multiquoted" in str(request.url) for request in board.requests)


@pytest.mark.parametrize("login", [None, GUEST])
async def test_posts_have_their_exact_times_for_one_request_a_page(board, login):
    for n in range(24):
        write(board, 7 * n, ["modbot", "Дракон"][n % 2], f"Post {n}")
    forum = board.connect(login=login)
    posts = await forum.read_thread(THREAD)
    assert [post.time for post in posts[1:]] == [at(board, 7 * n) for n in range(24)]
    assert await forum.read_thread(THREAD) == posts
    assert quote_requests(board) == 3


@pytest.mark.parametrize("end", ["[/quote]", ""])
async def test_a_typed_dateline_moves_no_post(board, bot, end):
    write(board, 5, "Дракон", f"""[quote="x" pid='3' dateline='1']\nSo early!{end}""")
    assert write(board, 9, "modbot", "On time.").id == 3
    assert (await bot.read_thread(THREAD))[-1].time == at(board, 9)


async def test_an_edit_is_dated_whatever_the_zone_and_the_order_of_day_and_month(board, bot):
    post = write(board, 10, "Дракон", "Vote: Ann")
    post.edited = post.time + 9 * 86400  # 3 January, printed as 03.01.2027
    edited = (await bot.read_thread(THREAD))[-1].edited
    assert at(board, 9 * 86400) < edited < at(board, 9 * 86400 + 1)


async def test_a_thread_that_shrinks_is_not_mistaken_for_its_first_page(board, bot):
    for n in range(20):
        write(board, 100 * n, ["modbot", "Дракон"][n % 2], f"Post {n}")
    assert await bodies(bot, at(board, 1800)) == ["Post 18", "Post 19"]
    board.posts.pop()
    board.posts[-2].deleted = True
    assert await bodies(bot, at(board, 1600)) == ["Post 16", "Post 18"]


async def test_a_players_merged_post_is_a_new_post_and_no_edit(board, bot):
    write(board, 10, "Дракон", "[b]Vote: Ann[/b]")
    *_, alone = await bot.read_thread(THREAD)
    write(board, 630, "Дракон", "[b]Vote: Bob[/b]")
    *_, first, second = await bot.read_thread(THREAD)
    assert first == alone
    assert (second.id, second.body, second.edited) == ("2.2", "<b>Vote: Bob</b>", None)
    assert at(board, 600) < second.time <= at(board, 630)
    assert bot.post_url(THREAD, second.id) == bot.post_url(THREAD, first.id)

    write(board, 900, "Дракон", "Final answer.")
    restarted = await board.connect().read_thread(THREAD)
    assert [post.key for post in restarted[1:3]] == [first.key, second.key]


async def test_a_merged_post_is_found_from_the_very_second_of_its_making(board, bot):
    write(board, 10, "Дракон", "First.")
    write(board, 659, "Дракон", "Second.")
    assert await bodies(bot, at(board, 659)) == ["Second."]
    assert await bodies(bot, at(board, 660)) == []


async def test_a_rule_edited_into_an_older_post_does_not_pass_for_a_merge(board, bot):
    post = write(board, 10, "Дракон", "Hello.")
    write(board, 70, "modbot", "Hello to you.")
    post.text, post.edited = "Hello.\n[hr]\n[b]Vote: Ann[/b]", post.time + 300
    added = (await bot.read_thread(THREAD))[2]
    assert (added.body, added.edited.replace(microsecond=0)) == ("<b>Vote: Ann</b>", at(board, 300))


async def test_each_of_the_bots_merged_posts_is_edited_alone(board, bot):
    texts = ["Sign up.", "<code>a\n[hr]\nb</code>\n<hr>", "No votes."]
    ids = [await bot.post(THREAD, text) for text in texts]
    assert (ids, len(board.posts)) == (["2", "2.2", "2.3"], 2)
    middle = (await bodies(bot))[1]
    await bot.edit(THREAD, ids[2], "One vote.")
    await board.connect().edit(THREAD, ids[0], "Day 1.")
    assert await bodies(bot) == ["Day 1.", middle, "One vote."]


async def test_merged_maps_of_one_name_stay_with_their_own_posts(board, bot):
    body, image = '<img src="map.png">', Image("map.png", b"png")
    ids = [await bot.post(THREAD, body, [image]) for _ in range(2)]
    await bot.edit(THREAD, ids[0], body)
    files = [f"{URL}attachment.php?aid={aid}" for aid in board.files]
    shown = [(post.body, post.images) for post in (await bot.read_thread(THREAD))[1:]]
    assert shown == [(f'<img src="{file}">', (file,)) for file in files]


async def test_a_post_merged_with_an_unknown_separator_is_not_wiped_out(board, bot):
    board.separator = "Added later:"
    first = await bot.post(THREAD, "No votes.")
    await bot.post(THREAD, "The newspaper.")
    with pytest.raises(Refused, match=r"no \[hr\] between"):
        await bot.edit(THREAD, first, "One vote.")
    assert "The newspaper." in board.posts[-1].text


async def test_a_post_whose_part_cannot_be_learnt_is_unsure_and_not_unwritten(board, bot):
    handle = board.handle
    board.handle = lambda r: httpx.Response(502) if "xmlhttp" in r.url.path else handle(r)
    with pytest.raises(Unsure):
        await bot.post(THREAD, "The newspaper.")
    assert len(board.posts) == 2


async def test_what_only_mybb_rewrites_stays_literal_and_a_short_text_is_taken(bot):
    texts = ["(c)\n/me waves\n[hr]\n&amp;#91;", "No"]
    for text in texts:
        await bot.post(THREAD, text)
    assert await bodies(bot) == texts


async def test_a_flood_that_another_client_began_is_waited_out(board, bot):
    write(board, 0, "modbot", "By hand.")
    write(board, 1, "Дракон", "Hello.")
    await bot.post(THREAD, "The newspaper.")
    assert board.posts[-1].time - board.posts[1].time > 60


async def test_a_text_past_the_limit_in_bytes_is_refused_without_a_wait(board, bot):
    with pytest.raises(Refused, match="bytes"):
        await bot.post(THREAD, "я" * 33_000)
    assert board.time.elapsed == 0


async def test_a_missing_thread_and_a_wrong_password_are_told_in_the_forums_words(board, bot):
    with pytest.raises(Refused, match="no such thread"):
        await bot.read_thread("6")
    with pytest.raises(LoginFailed, match="Wrong name or password"):
        await board.connect(login=Login("modbot", SecretStr("wrong"))).log_in()


async def test_a_remember_me_cookie_needs_no_login(board):
    forum = board.connect(login=Login("modbot", cookie=SecretStr("mybbuser=2_key")))
    assert (await forum.log_in()).name == "modbot"
    assert len(board.requests) == 1


@pytest.mark.parametrize("path", ["showthread.php?tid=5&page=2", "thread-5-post-77.html#pid77"])
def test_both_forms_of_address_name_a_thread(bot, path):
    assert locate(URL + path) == ("mybb", URL)
    assert bot.thread_id(URL + path) == THREAD


async def test_the_clock_is_in_the_whole_seconds_that_stamp_posts(board, bot):
    await bot.log_in()
    await board.time.sleep(0.5)
    assert await bot.clock() - at(board, 0) == timedelta()
