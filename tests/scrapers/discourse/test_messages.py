import httpx
import pytest

from scrapers.errors import Refused, TooSoon, Unsure
from scrapers.forum import Account
from tests.scrapers.discourse.fake import DAY, THREAD
from tests.scrapers.discourse.site import User

ROLE = "You are the doctor."


def account(site, name="Дракон"):
    return Account(str(site.users[name].id), name)


def where(site, words):
    """The topic that holds them."""
    [post] = [post for post in site.posts.values() if words in post.raw]
    return post.topic


async def news(forum, known):
    """The texts, which become known."""
    new = (await forum.read_inbox(known)).new
    known |= {message.id for message in new}
    return [message.body for message in new]


@pytest.mark.parametrize("session", ["session", "lost"])
async def test_a_player_keeps_one_conversation_across_a_restart(site, bot, tmp_path, session):
    await bot.send(account(site), "hall: role #a1", ROLE)
    await site.time.sleep(60)
    restarted = site.connect(file=tmp_path / session)
    await restarted.send(account(site), "hall: night 1 #b2", "Nothing happened.")
    [conversation] = site.conversations_of("Дракон")
    assert len(conversation.posts) == 2
    assert "hall" not in conversation.title
    assert await restarted.has_sent(account(site), "#a1")
    assert await restarted.has_sent(account(site), "#b2")
    assert not await restarted.has_sent(account(site, "warden"), "#b2")
    assert "doctor" not in (tmp_path / session).read_text()
    assert site.refusals == []


def invite(site, topic):
    site.invite("Дракон", topic, "warden")


def invite_and_remove(site, topic):
    invite(site, topic)
    topic.people.pop()


def add_unannounced(site, topic):
    topic.people.append(site.users["warden"])


@pytest.mark.parametrize(
    "spoil",
    [
        invite,
        invite_and_remove,
        add_unannounced,
        lambda site, topic: topic.groups.append(41),
        lambda site, topic: site.write("warden", topic.id, "An administrator drops by."),
        lambda site, topic: topic.people.remove(site.users["Дракон"]),
        lambda site, topic: topic.people.remove(site.users["modbot"]),
        lambda site, topic: setattr(topic, "people", None),  # made public
        lambda site, topic: setattr(topic, "closed", True),
    ],
)
async def test_a_conversation_that_is_no_longer_for_the_two_is_left(site, bot, spoil):
    await bot.send(account(site), "Role #a1", ROLE)
    first = where(site, ROLE)
    spoil(site, first)
    await bot.send(account(site), "Night 1", "Ann is a wolf.")
    await site.connect().send(account(site), "Night 2", "Bob is no wolf.")
    second = where(site, "Ann is a wolf")
    assert second is not first
    assert second is where(site, "Bob is no wolf")
    assert [user.name for user in second.people] == ["modbot", "Дракон"]


async def test_an_invitation_is_found_however_long_ago(site, bot):
    topic = site.start("Дракон", ["modbot"], "Hello", "Hello there.").topic
    invite_and_remove(site, topic)
    for n in range(21):
        site.write("Дракон", topic.id, f"Chatter {n}")
    await bot.send(account(site), "Role", ROLE)
    assert where(site, ROLE) is not topic


async def test_an_order_with_a_third_reader_is_read_and_answered_in_private(site, bot):
    shared = site.start("Дракон", ["modbot", "warden"], "Night 1", "protect Ann").topic
    [order] = (await bot.read_inbox()).new
    await bot.send(order.author, "Receipt", "You protect Ann.")
    assert where(site, "You protect") is not shared


async def test_no_conversation_is_begun_with_the_new_owner_of_a_name(site, bot):
    player = account(site)
    site.users["Дракон"].name = "Dragon"
    site.users["impostor"] = User(99, "Дракон")
    with pytest.raises(Refused, match="no longer called Дракон"):
        await bot.send(player, "Role", ROLE)
    theirs = site.start("Дракон", ["modbot"], "Hello", "It is me.").topic
    await bot.send(player, "Role", ROLE)
    assert where(site, ROLE) is theirs


async def test_the_twenty_first_newcomer_waits_a_day_and_nobody_else_does(site, bot):
    players = [account(site, site.add_user(f"p{n}").name) for n in range(22)]
    for player in players[:20]:
        await bot.send(player, f"Role #{player.id}", ROLE)
    assert site.refusals == []
    with pytest.raises(TooSoon) as caught:
        await bot.send(players[20], "Role", ROLE)
    assert caught.value.is_for_newcomers
    assert DAY - site.time.elapsed <= caught.value.seconds <= DAY

    await bot.send(players[0], "Night 1", "Nothing happened.")
    await bot.post(THREAD, "The game has begun, and it is night.")
    site.start("p21", ["modbot"], "Hello", "I write first.")
    await bot.send(players[21], "Role", "You are the cop.")
    assert len(where(site, "the cop").posts) == 2


async def test_a_subject_comes_only_from_the_post_that_is_answered(site, bot):
    await bot.send(account(site), "hall: role", ROLE)
    await bot.send(account(site), "manor: role", "You are the cop.")
    await bot.send(account(site), "hall: night 1", "Nothing happened.")
    topic = where(site, ROLE)
    site.write("Дракон", topic.id, "check Ann", answers=2)
    site.write("Дракон", topic.id, "### protect Bob")
    site.write("Дракон", topic.id, "> ### » hall: role\n\nsleep")
    site.start("Дракон", ["modbot"], "manor", "check Cy")
    assert [(m.subject, m.body) for m in (await bot.read_inbox()).new] == [
        ("manor: role", "check Ann"),
        ("", "<h>protect Bob</h>"),
        ("hall: role", "<quote><h>» hall: role</h></quote>\n\nsleep"),
        ("manor", "check Cy"),
    ]


async def test_every_page_of_the_inbox_is_read_once_and_then_only_the_first(site, bot, tmp_path):
    site.rows_on_a_page = 2
    posts = [site.start("Дракон", ["modbot"], "Order", f"order {n}") for n in range(5)]
    known = {message.id for message in (await bot.read_inbox()).new}
    assert known == {str(post.id) for post in posts}

    await site.time.sleep(DAY)
    restarted = site.connect(file=tmp_path / "session")
    await restarted.log_in()
    site.requests.clear()
    assert not (await restarted.read_inbox(known)).new
    assert len(site.requests) == 1

    replies = [site.write("Дракон", post.topic.id, "cancel") for post in posts[:3]]
    assert [m.id for m in (await restarted.read_inbox(known)).new] == [str(p.id) for p in replies]


async def test_a_conversation_that_leaps_to_a_page_already_read_is_not_missed(site, bot):
    site.rows_on_a_page = 2
    oldest, *_ = [site.start("Дракон", ["modbot"], "Order", f"order {n}") for n in range(3)]
    handle = site.handle

    def busy(request):
        if "page" in request.url.params and len(oldest.topic.posts) == 1:
            site.write("Дракон", oldest.topic.id, "and another")
        return handle(request)

    site.handle = busy
    assert len((await bot.read_inbox()).new) == 4


async def test_an_edited_message_counts_from_its_edit_and_a_withdrawn_one_not_at_all(site, bot):
    edited = site.start("Дракон", ["modbot"], "Order", "protect Ann")
    withdrawn = site.write("Дракон", edited.topic.id, "(post deleted by author)", user_deleted=True)
    site.add_user("discobot").id = -2
    site.start("discobot", ["modbot"], "Greetings!", "Thanks for joining, and welcome.")
    await site.time.sleep(100)
    site.rewrite(edited, "protect Bob")
    [message] = (await bot.read_inbox()).new
    assert message.body == "protect Bob"
    assert message.time.timestamp() == pytest.approx(site.time.now(), abs=0.01)

    withdrawn.extra.clear()
    site.delete(edited)
    assert [m.id for m in (await bot.read_inbox()).new] == [str(withdrawn.id)]


async def test_each_edit_of_a_message_that_was_read_comes_once_as_a_new_one(site, bot, tmp_path):
    order, known = site.start("Дракон", ["modbot"], "hall", "protect Ann"), set()
    assert await news(bot, known) == ["protect Ann"]
    for words in ("protect Bob", "protect Ann"):
        await site.time.sleep(60)
        site.rewrite(order, words)
        [edit] = (await bot.read_inbox(known)).new
        assert (edit.subject, edit.time.timestamp()) == (
            "hall",
            pytest.approx(order.updated, abs=1),
        )
        bot = site.connect(file=tmp_path / "session")  # before it was journalled
        assert await news(bot, known) == [words]
        assert await news(bot, known) == []


async def test_an_edit_that_changes_no_words_or_an_order_since_replaced_is_not_news(site, bot):
    old, known = site.start("Дракон", ["modbot"], "hall", "protect Ann"), set()
    latest = site.start("Дракон", ["modbot"], "hall", "protect Bob")
    await news(bot, known)
    await site.time.sleep(60)
    site.rewrite(old, "protect Anne")
    site.rewrite(latest, "protect Bob")
    assert await news(bot, known) == []


async def test_conversations_take_turns_to_be_looked_at_for_edits(site, bot):
    names = [site.add_user(f"p{n}").name for n in range(6)]
    orders = [site.start(name, ["modbot"], "hall", "an order") for name in names]
    known, edits = set(), []
    await news(bot, known)
    for n, order in enumerate(orders):
        site.rewrite(order, f"edit {n}")
    for _ in range(3):
        await site.time.sleep(60)
        site.requests.clear()
        edits += await news(bot, known)
        assert len(site.requests) == 3
    assert sorted(edits) == [f"edit {n}" for n in range(6)]


async def test_a_first_reply_is_read_before_the_inbox_lists_it(site, bot, tmp_path):
    site.runs_jobs = False
    await bot.send(account(site), "Role", ROLE)
    site.write("Дракон", where(site, ROLE).id, "protect Ann")
    assert await news(site.connect(file=tmp_path / "session"), set()) == ["protect Ann"]


async def test_a_conversation_of_a_deleted_account_holds_up_no_other(site, bot):
    orphan = site.start("warden", ["modbot"], "Hello", "Hello there.")
    orphan.topic.is_orphan, orphan.extra = True, {"user_id": None, "username": None}
    site.start("Дракон", ["modbot"], "hall", "protect Ann")
    assert await news(bot, set()) == ["protect Ann"]


async def test_a_sent_message_is_found_behind_a_page_of_replies(site, bot):
    await bot.send(account(site), "Role #a1", ROLE)
    for n in range(21):
        site.write("Дракон", where(site, ROLE).id, f"Chatter {n}")
    assert await bot.has_sent(account(site), "#a1")


@pytest.mark.parametrize("earlier", [0, 1])
async def test_a_message_whose_answer_is_lost_is_sent_once_and_found(site, bot, earlier):
    for _ in range(earlier):
        await bot.send(account(site), "Welcome", "You have signed up.")
    handle = site.handle

    def lossy(request):
        response = handle(request)
        if request.method == "POST":
            raise httpx.ReadTimeout("lost")
        return response

    site.handle = lossy
    with pytest.raises(Unsure):
        await bot.send(account(site), "Role #a1", ROLE)
    site.write("Дракон", where(site, ROLE).id, "### » Role #zz9\nThanks.")
    assert await bot.has_sent(account(site), "#a1")
    assert not await bot.has_sent(account(site), "#zz9")


async def test_a_member_who_takes_no_messages_is_known_beforehand(site, bot):
    site.users["Дракон"].takes_messages = False
    assert "switched messages off" in (await bot.look_up("@дракон")).obstacle
    with pytest.raises(Refused, match="cannot be sent messages"):
        await bot.send(account(site), "Role", ROLE)
