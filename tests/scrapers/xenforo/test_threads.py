from datetime import timedelta

import pytest

from scrapers import engines
from scrapers.errors import Queued, Refused, TooSoon, Unsure
from scrapers.forum import Image
from scrapers.login import GUEST
from tests.scrapers.xenforo.fake import THREAD, URL, article, web_page


def fill(site, number):
    for n in range(number):
        site.time.seconds += 60
        site.post_as("Ann", f"Post {n}")


async def bodies(forum):
    return [post.body for post in await forum.read_thread(THREAD)]


async def test_a_quiet_thread_is_one_request_however_long(site, bot):
    fill(site, 12)
    since = (await bot.read_thread(THREAD))[-1].time - timedelta(seconds=30)
    site.requests.clear()
    assert [post.body for post in await bot.read_thread(THREAD, since)] == ["Post 11"]
    assert len(site.requests) == 1


async def test_a_thread_that_has_lost_pages_is_read_whole(site, bot):
    fill(site, 9)
    await bot.read_thread(THREAD)
    del site.posts[2:9]
    assert await bodies(bot) == ["A game.", "Post 0", "Post 8"]


@pytest.mark.parametrize("moment", range(2, 6))
async def test_a_deletion_during_a_read_hides_no_other_post(site, bot, moment):
    fill(site, 8)

    def delete(_):
        if len(site.requests) == moment:
            site.posts[1]["message_state"] = "deleted"

    site.meddle = delete
    assert (await bodies(bot))[-7:] == [f"Post {n}" for n in range(1, 8)]


async def test_what_players_cannot_see_is_not_read_even_by_a_moderator(site):
    site.post_as("Ann", "Queued", "moderated")
    site.post_as("Ann", "Deleted", "deleted")
    assert await bodies(site.connect("warden")) == ["A game."]


async def test_a_thread_with_no_posts_is_not_taken_for_one_whose_votes_are_gone(site, bot):
    site.posts.clear()
    with pytest.raises(Refused, match="merged"):
        await bot.read_thread(THREAD)


async def test_a_queued_post_is_reported_and_is_read_once_approved(site, bot):
    site.user("modbot").is_moderated = True
    with pytest.raises(Queued):
        await bot.post(THREAD, "Night 1")
    assert await bodies(bot) == ["A game."]
    site.posts[-1]["message_state"] = "visible"
    assert await bodies(bot) == ["A game.", "Night 1"]


async def test_a_late_edit_is_dated_and_one_past_the_limit_is_refused(site, bot):
    site.edit_seconds = 600
    post = await bot.post(THREAD, "Count 1")
    site.time.seconds += 400
    await bot.edit(THREAD, post, "Count 2")
    site.time.seconds += 400
    with pytest.raises(Refused, match="too old"):
        await bot.edit(THREAD, post, "Count 3")
    last = (await bot.read_thread(THREAD))[-1]
    assert (last.body, last.edited - last.time) == ("Count 2", timedelta(seconds=400))


async def test_the_stock_flood_limit_is_kept_and_a_longer_one_is_passed_on(site, bot):
    await bot.post(THREAD, "One")
    await bot.post(THREAD, "Two")
    assert site.time.elapsed == 30
    site.flood_seconds = 100
    with pytest.raises(TooSoon) as caught:
        await bot.post(THREAD, "Three")
    assert 70 <= caught.value.seconds <= 72
    assert await bodies(bot) == ["A game.", "One", "Two"]


async def test_several_pictures_share_one_key(site, bot):
    images = [Image("a.png", b"a"), Image("b.png", b"b")]
    await bot.post(THREAD, '<img src="b.png">\n<img src="a.png">', images)
    post = (await bot.read_thread(THREAD))[-1]
    first, second = post.images
    assert post.body == f'<img src="{second}">\n<img src="{first}">'


async def test_a_picture_that_is_refused_is_named_and_nothing_is_posted(site, bot):
    site.user("modbot").may_attach = False
    with pytest.raises(Refused, match=r"map\.png"):
        await bot.post(THREAD, '<img src="map.png">', [Image("map.png", b"a")])
    assert len(site.posts) == 1


async def test_a_post_whose_answer_is_odd_is_unsure(site, bot):
    post_as = site.post_as

    def without_a_state(*given):
        (post := post_as(*given)).pop("message_state")
        return post

    site.post_as = without_a_state
    with pytest.raises(Unsure):
        await bot.post(THREAD, "Night 1")


async def test_a_lock_that_is_passed_over_is_a_refusal(bot):
    with pytest.raises(Refused, match="may not lock"):
        await bot.lock(THREAD)


@pytest.mark.parametrize(
    "link",
    [
        "threads/mafia-2.0-day-1.7/",
        "threads/7/",
        "threads/a.7/page-3#post-5",
        "threads/%D0%B8%D0%B3%D1%80%D0%B0.7/post-101",
        "index.php?threads/a.7/",
        "posts/101/",
    ],
)
async def test_any_link_into_a_thread_finds_it_and_its_board(bot, link):
    assert engines.locate(URL + link) == ("xenforo", URL)
    assert await bot.find_thread(URL + link) == THREAD


async def test_a_guest_reads_the_pages_that_a_browser_gets(respx_mock):
    for n in (1, 2):
        respx_mock.get(f"{URL}threads/7/page-{n}").respond(html=web_page(article(n, f"P{n}"), n, 2))
    respx_mock.get(f"{URL}threads/8/page-1").respond(403, html=web_page(""))
    guest = engines.connect("xenforo", URL, GUEST)
    assert await bodies(guest) == ["P1", "P2"]
    with pytest.raises(Refused, match="to guests"):
        await guest.read_thread("8")
    await guest.close()
