"""What passes between the players and the host."""

import pytest
from sqlalchemy import select

from moderator.engine.orders import Ambiguous, Illegal, Unreadable
from moderator.hosting.errors import Declined
from moderator.reading import talk
from state.tables import Entry
from tests.rehearsal import text_of


async def waiting(town):
    return [(row["from"], row["text"]) for row in (await town.command("questions list")).rows]


def test_talk_is_told_from_a_failed_order():
    def is_for_host(text, refusal):
        return talk.is_for_host(text, refusal, ["Bob", "Пётр"])

    nothing = Unreadable("no_order")
    assert is_for_host("my role makes no sense", nothing)
    assert is_for_host("Bob keeps insulting me in private", nothing)
    assert is_for_host("можно ли лечить себя", Illegal("not_self"))
    assert is_for_host("I was told nothing when I tried to check Bob", Ambiguous("unclear"))
    assert not is_for_host("invstgt bob", nothing)
    assert not is_for_host("mvoe to c4", nothing)
    assert not is_for_host("Axxe", Unreadable("unknown_action", nearest=["axe"]))
    assert not is_for_host("I would really like to protect myself tonight", Illegal("not_self"))
    assert not is_for_host("cancel", Illegal("dead"))


async def test_a_question_reaches_the_host_and_the_answer_comes_back(town):
    await town.command("host add", member="Hilda")
    town.pm("Ann", "[quote]Day 1 ends[/quote]Is a <b>tie</b> broken by lot?")
    town.pm("Bob", "thanks!")
    town.pm("Fay", "kll Bob")
    await town.sync()
    assert "passed your message to the host" in town.told("Ann")
    assert "nothing has changed" in town.told("Bob")
    assert "Not accepted" in town.told("Fay")
    asked = ("Ann", "Is a <b>tie</b> broken by lot?\n> Day 1 ends")
    assert await waiting(town) == [asked]

    town.pm("Fay", "ask")
    await town.sync()
    assert await waiting(town) == [asked, ("Fay", "kll Bob")]
    town.pm("Hilda", "dismiss 2\nanswer 1: No.\nA tie spares both.")
    town.pm("Hilda", "answer 1 Yes")
    await town.sync()
    assert "Is a <b>tie</b> broken" in town.told("Ann")
    assert "No.\nA tie spares both." in town.told("Ann")
    assert "without an answer" in town.told("Fay")
    assert any("answered already" in text for text in town.inbox("Hilda"))
    assert await waiting(town) == []


async def test_a_flood_stops_at_three_and_holds_up_nobody_else(town):
    for text in ("ask: one", "ask: one", "ask: two", "ask: three", "ask: four"):
        town.pm("Ann", text)
    town.pm("Bob", "вопрос: five")
    await town.sync()
    assert [text for _, text in await waiting(town)] == ["one", "two", "three", "five"]
    assert "already" in town.inbox("Ann")[-4]
    assert "not passed this on" in town.told("Ann")


async def test_the_host_speaks_through_the_bot_and_private_words_stay_private(town, mod):
    mod("seat", "tell", "Bob", "You [b]must[/b] post.")
    mod("game", "say", "Keep it civil.")
    assert "did you mean 'Bob'" in mod("seat", "tell", "Bobb", "Hello", status=1)
    await town.sync()
    assert "You must post." in town.told("Bob")
    assert "Keep it civil." in text_of(town.bot_posts()[-1])
    with town.desk() as desk:
        lines = desk.session.scalars(select(Entry.body).filter_by(kind="command")).all()
    assert lines[-2:] == ["seat tell Bob", "game say Keep it civil."]


async def test_who_has_no_seat_is_told_why(town):
    await town.command("host add", member="Hilda")
    town.post("Yan", "/in as reserve")
    town.pm("Marla", "ask: who are my partners?")
    await town.sync()
    await town.command("seat replace", player="Marla", newcomer="Zed")
    with pytest.raises(Declined, match="Marla has left"):
        await town.command("questions answer", question="1", text="Bob.")
    town.vote("Bob", "Marla", "Zed", "Hilda", "Yan", "Yan", "Yan")
    await town.sync()
    assert town.votes() == {"Zed": "Bob"}
    assert "substitute has taken your seat" in town.told("Marla")
    assert any("You host hall" in text for text in town.inbox("Hilda"))
    assert sum("have no seat yet" in text for text in town.inbox("Yan")) == 3
    town.pm("Yan", "status, role, my orders, votes, help")
    town.pm("Marla", "role")
    await town.sync()
    assert "You are a reserve" in town.told("Yan")
    assert "Your role" not in town.told("Yan") + town.told("Marla")
