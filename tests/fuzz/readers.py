"""Every reader of text, with samples of what it reads and the only errors that it may raise."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from itertools import islice

from bs4 import BeautifulSoup

from moderator import games
from moderator.engine import limits
from moderator.engine.datafiles import parse_toml
from moderator.engine.orders import VOTE, OrderError, Said
from moderator.engine.ruleset import BadSetting
from moderator.grid import areas
from moderator.grid.board import BadMap
from moderator.grid.plans import read_plan
from moderator.hosting.clock import moments, schedules
from moderator.hosting.errors import Declined
from moderator.hosting.mail import dictation
from moderator.press.press import Press
from moderator.reading import attendance, enquiries, messages, requests, rosters, talk
from moderator.reading.commands import commands
from moderator.reading.screening import screen
from moderator.reading.spreadsheets import BadSheet
from moderator.reading.table import Table
from moderator.simulation.playing import turns
from scrapers.bbcode import from_bbcode, to_bbcode
from scrapers.from_html import Dialect, from_html
from scrapers.markdown import to_markdown
from scrapers.markup import parse, serialise
from scrapers.splitting import split
from scrapers.to_html import to_html
from tests.rehearsal import NAMES

NOW = datetime(2030, 3, 1, 20, 0, tzinfo=UTC)

ODDITIES = [
    *" \n\t\r\0.,:;!?*/\\-–+=()[]{}<>|&#@\"'`“”«»_~%^$",
    *["0", "1", "-1", "99999999999999999999", "1e999", "1.5", "²", "٣", "½", "Ⅷ", "①"],
    *["İ", "ß", "ǅ", "ﬁ", "\u0301", "\u0336", "\u200b", "\u2060", "\u202e", "\u2028", "\x85"],
    *["\xa0", "\x1c", "\ufeff", "😀", "漢", "a", "я", "A1", "ZZ999", "A0", " and ", " if ", " не "],
]
POSTS = [
    "[b]Vote: Bob[/b]",
    "[b]Unvote. VOTE Juniper and Ash[/b] because I said so",
    '[quote="Ann" post_id=3][b]vote: Marla[/b][/quote]\n[v]marlo[/v] [uv][/uv]',
    "[b]Голосую за Петра[/b], нет, [s]голос: Кит[/s]",
    "Vote count 1.2\nBob (2): Ann, Fay\nNot voting (1): Gus\nWith 9 alive it takes 5",
    "call me Cy. [b]vote no lynch[/b] if he lies? [b]vc please[/b]",
    "[list][*][url=http://example.org/a?b=1]one[/url][*][img]x.png[/img][/list][hr]",
    "[code][b]x[/b][/code][spoiler=a][size=85][color=red][i][u]/in[/u][/i][/color][/size][/spoiler]",
    "Ann wrote: > **Vote: Bob** @Ann www.example.org :) 8-)",
]
MESSAGES = [
    "hi, my orders? role, deadline and votes please. Thanks!",
    "cancel all",
    "ask: may I do that?",
    "/in as reserve",
    "please replace me /out",
    "letter to the Dwarf King: beware of Bob at http://example.org",
    "V/LA until next Friday 21:00, exams",
    "confirm. I'm back",
    "уезжаю до 3 января, мои приказы? отмена",
    "[quote]your role[/quote] team: yes",
]
MARKUP = [*map(from_bbcode, POSTS), "<h>a</h><li><small>b &amp; &#1114112; &#xd800;</small></li>"]
HTML = [
    *(to_html(markup, {}) for markup in MARKUP),
    '<div style="font-weight:bold"><a href="http://[">a</a><br><span class="bbvote">b</span></div>',
    '<table><tr><td><img class="smilies" alt=":)"><cite>x</cite><pre>a<br>b</pre></td></table>',
]
TIMES = [
    *["24h", "in 2 days 3 hours", "-1.5h", "Friday 21:00 Europe/Moscow", "until 3 Jan 9pm UTC+3"],
    *["2030-03-31T02:30", "завтра в 9 вечера", "31.12.2030", "48h, skip weekends", "29 feb"],
    *["mon, wed, fri 21:00", "every 2 days at noon", "daily 24:00 GMT-11:30"],
]
AREAS = ["Rail [3|2]", "Cone [5]{3|2}{5|3}", "Sphere Blast [10]{3}", "Trail [8] Falling (2)"]
ROSTERS = [
    'Name,Role,Status\nAnn,Cop,in\n"Bob, Jr",Goon,reserve',
    "sep=;\nИгрок;Роль\nПётр;Доктор",
    "1. @Ann (she)\n2) [url=x]Bob[/url] - Cop\nReserves:\n* Fay",
    "| Player | Role |\n|---|---|\n| Ann | Cop |",
]
COMMANDS = [
    *["extend 24h because the forum was down", "replace Bob with Gus", "vote Ann for Bob"],
    *["order Ann: kill Bob\nwhy: asked", "tell Ann: [b]hello[/b]", "undo --yes", "hall: status"],
    *["mod game set hall count-gap 5m", "answer 1 yes", "away Bob until Friday", "help close"],
]
ORDERS = [
    *["cancel", "same again", "help", "no action", "my orders?", "kill Bob or Marl, not Ann"],
    "move to C4 via B3, then attack the nearest enemy if hp < 5, else wait for 3 rounds",
    *["can I see D5? how far is E7", "2 north, 3 east", "иду на C4 и атакую ближайшего", "yes"],
]


@dataclass(frozen=True)
class Reader:
    read: Callable[[str], object]
    samples: list[str]
    refusals: tuple[type[Exception], ...] = ()
    longest: int = limits.POST_CHARACTERS

    def try_on(self, text):
        with suppress(*self.refusals):
            self.read(text)


def read_post(bbcode):
    markup = from_bbcode(bbcode)
    for votes_only in (False, True):
        Table(dict.fromkeys(NAMES, ()), {}, votes_only=votes_only).read(markup, "Ann")
    for read in (commands, messages.signup, requests.asks_for_count, attendance.in_post):
        read(markup)


def read_message(bbcode):
    markup = from_bbcode(bbcode)
    words = messages.own_words(markup)
    for read in (attendance.in_message, messages.asks_to_leave):
        read(markup)
    for read in (enquiries.read, enquiries.is_courtesy, enquiries.cancellation, enquiries.for_host):
        read(words)
    requests.answer(words)
    messages.besides_wish(words)
    enquiries.wants_explained(words)
    talk.is_for_host(words, None, NAMES)
    screen(markup, NAMES)
    messages.letter(markup)


def convert(markup):
    serialise(parse(markup))
    for write in (to_bbcode, to_markdown, to_html):
        write(markup, {})
    split(markup, 30_000)


def read_html(html):
    from_html(BeautifulSoup(f"<div>{html}</div>", "lxml"), Dialect(), "http://example.org/")


def read_time(text):
    for read in (moments.length, lambda text: moments.read(text, NOW, "Europe/Berlin")):
        with suppress(BadSetting):
            read(text)
    schedule = schedules.read(text)
    schedule.after(NOW, schedule)


@cache
def orders_reader(rules):
    """What is read must also be fit to spell, and a refusal fit to word."""
    ruleset = games.load(rules)
    played = list(islice(turns(ruleset, ruleset.usual_seats, 1), 3))
    roster = dict(zip(ruleset.standings(played[0].outcome.state), NAMES, strict=False))
    seats, press = list(roster), Press(ruleset, "en")

    def read(text):
        state, seat = played[len(text) % 2].outcome.state, seats[len(text) // 2 % len(seats)]
        with suppress(OrderError):
            ruleset.read_vote(state, seat, text[:200], roster)
        in_thread = len(text) % 3 == 0
        try:
            heard = ruleset.read_orders(
                state, seat, Said(text, text * in_thread, in_thread), roster
            )
        except OrderError as error:
            refusal = error
        else:
            refusal = heard.refusal
            for order in heard.orders:
                ruleset.spell(order, roster, "en")
        if refusal:
            context = {"reason": refusal.reason, "details": refusal.details}
            press.render_game("refusal", "hall", roster, **context)

    given = [order for turn in played for order in turn.orders if order.slot != VOTE][:40]
    spelt = [ruleset.spell(order, roster, tongue) for order in given for tongue in ("en", "ru")]
    return Reader(read, [*dict.fromkeys(spelt), *ORDERS])


def maps_reader():
    siege = games.load("siege")
    town = (files("moderator.games.siege") / "data/town.txt").read_text("utf-8")
    return Reader(
        lambda text: read_plan(text, siege.terrains, siege.places),
        [town, "  A B C\n1 . # .\n2 . . .\ngate north: A1, B2-C2\n// a remark"],
        (BadMap,),
        limits.FILE_BYTES,
    )


def commands_reader(desk):
    def read(text):
        dictation.read(desk, from_bbcode(text))

    return Reader(read, COMMANDS, (BadSetting, Declined))


READERS = {
    "posts": lambda desk: Reader(read_post, POSTS),
    "messages": lambda desk: Reader(read_message, MESSAGES, (OrderError,)),
    "markup": lambda desk: Reader(convert, MARKUP),
    "html": lambda desk: Reader(read_html, HTML),
    "areas": lambda desk: Reader(areas.parse, AREAS, (areas.BadArea,)),
    "maps": lambda desk: maps_reader(),
    "times": lambda desk: Reader(read_time, TIMES, (BadSetting,), 2000),
    "rosters": lambda desk: Reader(
        lambda text: rosters.read(text.encode()), ROSTERS, (BadSheet,), limits.FILE_BYTES // 4
    ),
    "toml": lambda desk: Reader(
        lambda text: parse_toml(text, "file"), ['[a.b]\nc = [{d = 1}, "e"]'], (BadSetting,)
    ),
    "commands": commands_reader,
    **{rules: lambda desk, rules=rules: orders_reader(rules) for rules in games.names()},
}


def mutated(reader, random):
    """A sample with a few pieces cut, or put in from other samples."""
    text = random.choice(reader.samples)
    for _ in range(random.randint(1, 5)):
        at = random.randint(0, len(text))
        cut = random.choice([0, 0, 1, 2, 8, len(text)])
        text = text[:at] + _piece(reader, random) + text[at + cut :]
    return text


def pumped(reader, random, length):
    """One with a piece repeated up to a length, which is what makes a pattern backtrack."""
    text = mutated(reader, random) if random.random() < 0.3 else random.choice(reader.samples)
    at = random.randint(0, len(text))
    own = text[at : at + random.randint(1, 20)]
    piece = random.choice([own, " ", "\n", _piece(reader, random), _piece(reader, random)]) or " "
    ending = random.choice([text[at:], random.choice(ODDITIES)])
    times = (length - len(text)) // len(piece)
    if reader.longest == limits.POST_CHARACTERS and "\n" in piece:
        times = min(times, limits.LINES // piece.count("\n"))
    return text[:at] + piece * times + ending


def _piece(reader, random):
    if random.random() < 0.5:
        return "".join(random.choice(ODDITIES) for _ in range(random.randint(0, 2)))
    other = random.choice(reader.samples)
    start = random.choice([0, random.randint(0, len(other))])
    return other[start : start + random.choice([3, 6, 12, 200])]
