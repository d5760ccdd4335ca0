import pytest

from scrapers.errors import Refused
from scrapers.forum import Account


def account(site, name):
    return Account(str(site.user(name).id), name)


async def news(forum, known):
    """The texts, which become known."""
    new = (await forum.read_inbox(known)).new
    known |= {message.id for message in new}
    return [message.body for message in new]


async def test_a_member_has_one_conversation_even_if_the_bot_forgets_everything(site, bot):
    ann = account(site, "Ann")
    await bot.send(ann, "hall: Your role #a1", "Cop")
    await bot.send(account(site, "Bob"), "hall: Your role #b1", "Goon")
    site.time.seconds += 30
    await site.connect("modbot").send(ann, "manor: Your role #a2", "Doctor")

    [conversation] = site.conversations_of("Ann")
    assert (conversation.title, conversation.open_invite) == ("modbot / Ann (mod)", False)
    assert [(m.subject, m.body) for m in (await site.connect("Ann").read_inbox()).new] == [
        ("hall: Your role #a1", "Cop"),
        ("manor: Your role #a2", "Doctor"),
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda site, conversation: conversation.people.append(site.user("Bob")),
        lambda site, conversation: setattr(conversation, "open_invite", True),
        lambda site, conversation: setattr(conversation, "is_open", False),
        lambda site, conversation: setattr(site.time, "seconds", site.time.now() + 31 * 86400),
    ],
    ids=["joined", "open to invitations", "locked", "stale"],
)
async def test_a_conversation_that_is_no_longer_fit_gets_nothing_more(site, bot, change):
    ann = account(site, "Ann")
    await bot.send(ann, "Role #1", "Cop")
    change(site, site.conversations[0])
    await bot.send(ann, "Report #2", "Bob is a goon.")
    await bot.send(ann, "Report #3", "Cy is not.")

    old, new = site.conversations
    assert (len(old.messages), len(new.messages)) == (1, 2)
    assert [user.name for user in new.people] == ["modbot", "Ann"]
    assert await bot.has_sent(ann, "#1")


async def test_one_who_is_added_to_anothers_conversation_is_not_written_to_there(site, bot):
    await bot.send(account(site, "Ann"), "Role", "Cop")
    site.conversations[0].people.append(site.user("Bob"))
    await bot.send(account(site, "Bob"), "Role", "Goon")
    assert [len(each.messages) for each in site.conversations] == [1, 1]


async def test_a_members_own_conversation_is_read_and_never_answered_in(site, bot):
    theirs = site.start_as("Ann", ["modbot"], "hall", "Protect: Bob")
    [message] = (await bot.read_inbox()).new
    await bot.send(message.author, "Receipt", "Noted.")
    assert (message.subject, len(theirs.messages), len(site.conversations)) == ("hall", 1, 2)


async def test_a_reply_has_the_subject_of_what_it_quotes_and_no_other(site, bot):
    for game in ("hall", "manor"):
        await bot.send(account(site, "Ann"), f"{game}: Night 1 #x", "Send an order.")
    [conversation] = site.conversations
    hall, manor = (
        f'[QUOTE="modbot, convMessage: 1, member: 2"]\n{each["message"]}\n[/QUOTE]\n'
        for each in conversation.messages
    )
    for quoted in (hall, "", hall + manor):
        site.reply_as("Ann", conversation, f"{quoted}[B]Protect: Bob[/B]")
    assert [m.subject for m in (await bot.read_inbox()).new] == ["hall: Night 1 #x", "", ""]


async def test_a_reference_counts_only_in_the_bots_own_subject_however_far_back(site, bot):
    ann = account(site, "Ann")
    await bot.send(ann, "Role #real", "Bob wrote: #in-the-body")
    for _ in range(7):
        site.reply_as("Ann", site.conversations[0], "[B]» Report #copied[/B]\nx")
    found = [await bot.has_sent(ann, mark) for mark in ("#real", "#in-the-body", "#copied")]
    assert found == [True, False, False]
    assert not await bot.has_sent(account(site, "Bob"), "#real")


async def test_a_quiet_inbox_is_one_request_after_a_restart_too(site, bot, tmp_path):
    for n in range(8):
        site.start_as(f"P{n}", ["modbot"], "Order", f"Secret {n}")
    site.time.seconds += 600
    known = set()
    assert await news(bot, known) == [f"Secret {n}" for n in range(8)]
    restarted = site.connect("modbot", tmp_path / "session")
    await restarted.log_in()
    for forum in (bot, restarted):
        site.requests.clear()
        assert await news(forum, known) == []
        assert len(site.requests) == 1
    assert "Secret" not in (tmp_path / "session").read_text()


async def test_a_long_conversation_is_read_from_where_it_was_left(site, bot):
    conversation, known = site.start_as("Ann", ["modbot"], "Orders", "0"), set()
    for n in range(1, 10):
        site.reply_as("Ann", conversation, str(n))
    assert await news(bot, known) == list("0123456789")
    site.reply_as("Ann", conversation, "a")
    site.requests.clear()
    assert await news(bot, known) == ["a"]
    assert len(site.requests) == 2

    del conversation.messages[1:5]
    for text in "bcdef":
        site.reply_as("Ann", conversation, text)
    assert await news(bot, known) == list("bcdef")


@pytest.mark.parametrize("moment", [2, 3])
async def test_a_reply_during_a_read_hides_no_earlier_order(site, bot, moment):
    for n in range(8):
        site.time.seconds += 1
        site.start_as(f"P{n}", ["modbot"], "Order", f"Order {n}")
    await bot.log_in()
    site.requests.clear()

    def reply(_):
        if len(site.requests) == moment:
            site.time.seconds += 1
            site.reply_as("P0", site.conversations[0], "Again")

    site.meddle = reply
    assert await news(bot, set()) == [*(f"Order {n}" for n in range(8)), "Again"]


async def test_what_was_read_and_not_journalled_comes_again_unless_it_is_gone(site, bot):
    for n in range(5):
        site.time.seconds += 1
        site.start_as(f"P{n}", ["modbot"], "Order", str(n))
    site.time.seconds += 600
    await bot.read_inbox()
    del site.conversations[0]
    assert await news(bot, set()) == list("1234")


async def test_a_member_who_takes_no_messages_is_seen_and_refused(site, bot):
    site.user("Ann").takes_messages = False
    member = await bot.look_up("ann")
    assert (member.account.name, bool(member.obstacle)) == ("Ann", True)
    with pytest.raises(Refused, match="the message to Ann"):
        await bot.send(member.account, "Role", "Cop")


async def test_a_name_that_differs_by_an_accent_is_anothers(site, bot):
    site.user("Пётр")
    assert await bot.look_up("Петр") is None
