import json
from datetime import UTC, datetime
from html import escape

import pytest

from scrapers import engines
from scrapers.errors import PageNotUnderstood, Queued, Refused, TooSoon
from scrapers.login import GUEST
from tests.scrapers.discourse.fake import DAY, THREAD, URL, FakeDiscourse

WORDS = "The night is over, and all is well."


def chatter(site, number):
    return [site.write("Дракон", THREAD, f"Post {n}") for n in range(number)]


def time_of(post):
    return datetime.fromtimestamp(post.created - 0.005, UTC)


@pytest.mark.parametrize("wanted", [0, 1, 19, 20, 21, 41])
async def test_the_end_of_a_thread_is_read_whole_and_an_idle_one_in_one_request(site, bot, wanted):
    posts = chatter(site, 45)
    await site.time.sleep(1)
    since = time_of(posts[-wanted]) if wanted else datetime.fromtimestamp(site.time.now(), UTC)
    read = await bot.read_thread(THREAD, since)
    assert [post.body for post in read] == [f"Post {n}" for n in range(45 - wanted, 45)]
    if wanted <= 20:
        site.requests.clear()
        assert await bot.read_thread(THREAD, since) == read
        assert len(site.requests) == 1


async def test_a_deletion_during_a_read_hides_no_other_post(site, bot):
    posts, handle = chatter(site, 25), site.handle

    def busy(request):
        if len(site.requests) == 1:
            site.delete(posts[1])
        return handle(request)

    site.handle = busy
    read = await bot.read_thread(THREAD)
    assert [post.body for post in read[1:]] == [f"Post {n}" for n in range(25) if n != 1]


@pytest.mark.parametrize(
    "extra", [{"hidden": True}, {"user_deleted": True}, {"post_type": 3}, {"post_type": 4}]
)
async def test_what_other_players_cannot_read_is_no_post(site, bot, extra):
    site.write("Дракон", THREAD, "**Vote: Ann**", **extra)
    assert len(await bot.read_thread(THREAD)) == 1


async def test_an_edit_in_the_grace_period_has_its_time(site, bot):
    post = site.write("Дракон", THREAD, "**Vote: Ann**")
    assert (await bot.read_thread(THREAD))[-1].edited is None
    await site.time.sleep(40)
    site.rewrite(post, "**Vote: Bob**")
    read = (await bot.read_thread(THREAD))[-1]
    assert (read.body, round((read.edited - read.time).total_seconds())) == ("<b>Vote: Bob</b>", 40)


LINK = '<a href="https://example.net/a">https://example.net/a</a>'


@pytest.mark.parametrize(
    ("cooked", "body"),
    [
        (
            '<aside class="quote no-group" data-username="Ann"><div class="title">'
            '<img class="avatar" src="/a.png"> Ann:</div><blockquote><p><strong>Vote: Bob</strong>'
            "</p></blockquote></aside><p>No.</p>",
            "<quote><b>Vote: Bob</b></quote>\n\nNo.",
        ),
        ('<span class="bbcode-s"><span class="bbcode-b">Bob</span></span>', "<s><b>Bob</b></s>"),
        ("<details><summary>Look</summary><p>Bob</p></details>", "<spoiler>Bob</spoiler>"),
        ('<p><a class="onebox" href="https://example.net/a">https://example.net/a</a></p>', LINK),
        ('<p><a class="inline-onebox" href="https://example.net/a">Vote: Bob</a></p>', LINK),
        ('<aside class="onebox" data-onebox-src="https://example.net/a"><b>Bob</b></aside>', LINK),
        (
            '<div class="lightbox-wrapper"><a class="lightbox" href="/big.png">'
            '<img src="/small.png"><div class="meta">800×600 31 KB</div></a></div>',
            f'<img src="{URL}big.png">',
        ),
        ('<p>Hm <img class="emoji" alt=":slight_smile:" src="/e.png"></p>', "Hm :slight_smile:"),
    ],
)
async def test_what_the_forum_adds_to_a_post_is_not_its_writers_words(site, bot, cooked, body):
    site.write("Дракон", THREAD, "any").cooked = cooked
    assert (await bot.read_thread(THREAD))[-1].body == body


async def test_nothing_is_typeset_and_nobody_is_mentioned(site, bot):
    body = 'mod night close --turn 2 --- "it\'s" (c) (tm) 1+-2 a,, b???? c!!!! d... @Ann #x'
    post = await bot.post(THREAD, body)
    assert (await bot.read_thread(THREAD))[-1].body == body
    assert "mention" not in site.posts[int(post)].cooked


async def test_short_loud_and_repeated_texts_are_all_taken(site, bot):
    bodies = ["Ok.", "Ok.", "THE NIGHT IS OVER, AND ALL IS WELL", "a" * 30, WORDS, WORDS]
    for body in bodies:
        await bot.post(THREAD, body)
    assert [post.body for post in (await bot.read_thread(THREAD))[1:]] == bodies
    assert site.refusals == []
    assert site.topics[1].posts[-2].raw == WORDS


async def test_the_days_edits_are_spent_on_changes_and_their_end_stops_nothing_else(site, bot):
    site.users["modbot"].trust = 1
    post = await bot.post(THREAD, WORDS)
    await bot.edit(THREAD, post, WORDS)
    for n in range(30):
        await bot.edit(THREAD, post, f"{WORDS} {n}")
    with pytest.raises(TooSoon, match="Too many edits") as caught:
        await bot.edit(THREAD, post, WORDS)
    assert not caught.value.is_for_newcomers
    await bot.post(THREAD, f"{WORDS} Again.")
    await site.time.sleep(DAY)
    with pytest.raises(Refused, match="too old"):
        await bot.edit(THREAD, post, WORDS)


async def test_a_new_user_waits_as_long_as_the_forum_says_and_doctor_objects(site, bot):
    site.users["modbot"].trust = 0
    await bot.post(THREAD, WORDS)
    await bot.post(THREAD, f"{WORDS} Again.")
    assert 30 <= site.time.elapsed <= 32
    problems = [f.check for f in await bot.examine(THREAD) if f.verdict == "problem"]
    assert problems == ["new member", "send PMs"]


async def test_in_anothers_thread_a_fourth_post_in_a_row_is_refused_as_doctor_warns():
    bot = FakeDiscourse(starter="warden").connect()
    assert "posts in a row" in [f.check for f in await bot.examine(THREAD) if f.fix]
    for n in range(3):
        await bot.post(THREAD, f"{WORDS} {n}")
    with pytest.raises(Refused, match="3 consecutive replies"):
        await bot.post(THREAD, WORDS)


async def test_a_post_may_wait_for_approval(site, bot):
    site.users["modbot"].is_moderated = True
    with pytest.raises(Queued):
        await bot.post(THREAD, WORDS)


async def test_a_closed_thread_is_opened_by_unlocking(site, bot):
    site.topics[1].closed = True
    with pytest.raises(Refused, match="not permitted"):
        await bot.lock(THREAD, locked=False)
    await site.connect("warden").lock(THREAD, locked=False)
    assert await bot.post(THREAD, WORDS)


@pytest.mark.parametrize(
    "path", ["t/1", "t/1/7", "t/a-game/1", "t/2026-mafia/1/7?u=ann", "t/%D0%B8%D0%B3/1/", "p/101"]
)
async def test_a_guest_finds_a_thread_by_any_link(site, path):
    assert engines.locate(URL + path) == ("discourse", URL)
    guest = site.connect(login=GUEST)
    assert len(await guest.read_thread(await guest.find_thread(URL + path))) == 1


@pytest.mark.parametrize("is_old", [True, False])
def test_a_saved_page_is_read_from_its_data(site, is_old):
    chatter(site, 2)
    data = json.dumps({"topic_1": json.dumps(site.shown_topic(None, site.topics[1], slice(20)))})
    html = f'<script type="application/json" id="data-preloaded">{data}</script>'
    if is_old:
        html = f'<div id="data-preloaded" data-preloaded="{escape(data)}"></div>'
    posts = engines.read_page("discourse", html.encode())
    assert [(p.author.name, p.body) for p in posts[1:]] == [("Дракон", f"Post {n}") for n in (0, 1)]
    with pytest.raises(PageNotUnderstood, match="no posts among its data"):
        engines.read_page("discourse", html.replace("topic_1", "topic_list").encode())


@pytest.mark.parametrize(("trust", "days"), [(1, 1), (2, 30)])
async def test_the_time_for_edits_follows_the_trust_level(site, bot, trust, days):
    site.users["modbot"].trust = trust
    await bot.log_in()
    assert bot.limits.edit_minutes == days * 24 * 60


async def test_a_text_that_is_long_enough_only_by_its_dots_is_taken(site, bot):
    await bot.post(THREAD, "Night is falling.....")
    assert site.refusals == []
