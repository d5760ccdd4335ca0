import time

import pytest

from moderator.reading import enquiries
from moderator.reading.enquiries import Cancellation

REQUESTS = {
    "help": "help|HELP!!|/help|hlep|help me pls|what can I do?|Hello?|?|помощь|Помогите!|рудз",
    "role": "role|my role|What's my role again?|who am i|can you resend my role PM please"
    "|I forgot my role|роль|Какая у меня роль?|напомни мою роль, пожалуйста|кто я?|hjkm",
    "status": "status|staus|Hi mod, status please|am I alive?|who's alive|статус|кто ещё жив?",
    "orders": "my orders|orders?|what are my current orders|Did you get my order?|my oders"
    "|show me my action for tonight|мои приказы|какой у меня приказ?|мой приказ принят?",
    "votes": "votes|vc pls|Can I get a vote count?|who am I voting for|голоса|подсчёт голосов",
    "deadline": "deadline|dealine?|When's the deadline?|when does night 2 end|how long do we have"
    "|time left?|дедлайн|Когда дедлайн?|сколько осталось времени|когда закончится ночь?",
    "unvote": "unvote|cancel my vote|снимаю голос",
}


@pytest.mark.parametrize("topic", REQUESTS)
def test_a_request_is_known_as_people_type_it(topic):
    for text in REQUESTS[topic].split("|"):
        assert enquiries.read(text) == enquiries.Enquiry([topic], ""), text


def test_orders_and_talk_are_no_requests():
    texts = "help Bob|roleblock Ann|role cop Bob|hold|heal|vote Bob|no action|no orders|pass|yes"
    texts += "|My orders:\nAxe Bob|Role: Cop|can the deadline be moved?|Axe Bob, status|помощь Пете"
    for text in texts.split("|"):
        assert enquiries.read(text) == enquiries.Enquiry([], text), text


def test_requests_are_lifted_from_around_an_order():
    found = enquiries.read("role and votes\nAxe Dr. Who. When is the deadline?")
    assert found == enquiries.Enquiry(["role", "votes", "deadline"], "Axe Dr. Who.")
    assert not found.is_general
    assert enquiries.read("Hi!\nstatus\nThanks").is_general


def test_a_courtesy_says_nothing_else():
    for text in ("thanks", "Ok, got it!", "ty :)", "👍", "gg wp", "Спасибо большое", "ясно, спс"):
        assert enquiries.is_courtesy(text), text
    for text in ("yes", "нет", "ok kill Bob", "thanks, but why?", "kok"):
        assert not enquiries.is_courtesy(text), text


def test_a_cancellation_names_all_or_one():
    for text in ("cancel", "/cancel", "Please cancel my order, thanks", "отмени мой приказ"):
        assert enquiries.cancellation(text) == Cancellation(False, ""), text
    for text in ("cancel all", "withdraw all of my orders", "Отменяю всё"):
        assert enquiries.cancellation(text) == Cancellation(True, ""), text
    assert enquiries.cancellation("cancel my Throw hammer pls").which == "throw hammer"
    for text in ("cancel?", "don't cancel", "cancel\nAxe Bob", "cancel and defend"):
        assert enquiries.cancellation(text) is None, text


def test_only_a_plain_heading_is_for_the_host():
    for text in ("ask: Why?", "/ask Why?", "Question for the host - Why?", "Ведущему: Why?"):
        assert enquiries.for_host(text) == "Why?", text
    for text in ("ask", "Ask the host please", "вопрос"):
        assert enquiries.for_host(text) == "", text
    for text in ("mod: kill Bob", "Question Bob", "ask Ann"):
        assert enquiries.for_host(text) is None, text


def test_a_long_message_is_read_quickly():
    began = time.process_time()
    for text in ("ok " * 20_000, "a" * 60_000, "." * 20_000 + "x", " " * 20_000 + "x"):
        assert not enquiries.read(text).topics
        assert enquiries.for_host(text) is None
        assert not enquiries.asks(text)
    assert time.process_time() - began < 2
