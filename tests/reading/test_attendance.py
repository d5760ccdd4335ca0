from datetime import UTC, datetime

import pytest

from moderator.hosting.clock import moments
from moderator.hosting.clock.time_words import BadTime
from moderator.reading.attendance import in_message, in_post, is_only_notice

MONDAY = datetime(2030, 3, 4, 12, 0, tzinfo=UTC)


def day_of_return(told):
    for words, _ in told.away.readings if told.away else ():
        try:
            return moments.read(words, MONDAY, "UTC").day
        except BadTime:
            continue
    return None


def test_leave_is_read_as_players_write_it():
    days = {
        "away until Friday": 8,
        "V/LA 3 days": 7,
        "Hi! I'll be away until 12 March, sorry": 12,
        "vla until tomorrow because of exams": 5,
        "afk for the weekend": 10,
        "V/LA from Wednesday to Friday": 8,
        "V/LA 6-9 March": 9,
        "отсутствую до пятницы": 8,
        "Меня не будет 2 дня (сессия)": 6,
        "я в отпуске с 6 по 9 марта": 9,
        "away from Bob": None,
        "Bob is away until Friday": None,
        "<quote>away until Friday</quote>": None,
    }
    assert {text: day_of_return(in_message(text)) for text in days} == days


def test_amid_talk_leave_is_bold_or_called_by_its_name():
    days = {
        "I suspect Bob.\n<b>Away until Friday</b>": 8,
        "<b>V/LA</b> until Friday": 8,
        "V/LA until Friday": 8,
        "Away for 2 days, and he comes back with that?": None,
        "Bob said <b>V/LA until Friday</b>": None,
        "<spoiler><b>V/LA until Friday</b></spoiler>": None,
    }
    assert {text: day_of_return(in_post(text)) for text in days} == days
    assert not in_post("V/LA is no excuse").away.is_certain


def test_a_notice_with_anything_that_may_be_an_order_is_more_than_a_notice():
    notices = ["/confirm", "<b>Away until Friday</b>, sorry!", "<b>V/LA 3 days (exams)</b>"]
    others = [
        "<b>Away until Friday, attack Bob</b>",
        "/confirm\n<b>to C4</b>",
        "<b>Away from Bob</b>",
    ]
    assert list(filter(is_only_notice, notices + others)) == notices


@pytest.mark.parametrize(
    ("read", "fact", "yes", "no"),
    [
        (
            in_message,
            "confirms",
            ["confirm", "/confirm", "Role confirmed, thanks!", "Подтверждаю"],
            ["confirm?", "can you confirm my order", "<s>confirm</s>"],
        ),
        (in_post, "confirms", ["/confirm", "Hi. /confirm"], ["Confirmed town", "type /confirm"]),
        (in_message, "is_back", ["back", "I'm here!", "я здесь", "вернулась"], ["back 2", "here?"]),
        (
            in_post,
            "is_back",
            ["<b>Back</b>", "<b>Back from V/LA.</b> Reading now."],
            ["<b>Here</b> is my case", "<b>Back</b> to Bob", "back"],
        ),
        (in_message, "says_more", ["confirm\nkill Bob", "confirm, kill Bob"], ["hi, confirm. thx"]),
    ],
)
def test_a_word_counts_only_where_it_is_meant(read, fact, yes, no):
    assert [text for text in yes + no if getattr(read(text), fact)] == yes
