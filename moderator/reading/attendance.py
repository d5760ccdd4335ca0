"""What players say of their own presence: "confirm", "away until Friday" and "back"."""

import re
from dataclasses import dataclass, replace

from moderator.reading import voice
from moderator.reading.commands import commands
from moderator.reading.messages import own_words

_LONGEST_LINE = 300
_MOST_CLAUSES = 4
_MAY_TELL = re.compile(  # most posts hold none of these, and need not be parsed
    r"(?i)confirm|back|here|v[/\\]?la|leave|away|afk|absen|holiday|vacation"
    r"|подтвер|вернул|здесь|тут|месте|снова|отпуск|отсутств|уезжаю|отъезде|афк|не будет"
)
_COURTESY = re.compile(
    r"""(?: \W | \b(?: hi|hello|hey|mod|host|ok|okay|yes|thanks|thank\ you|thx|sorry|all|everyone
                     | please|пожалуйста
                     | привет|здравствуйте|всем|да|ок|спасибо|извините|простите )\b )*""",
    re.IGNORECASE | re.VERBOSE,
)
_CONFIRM = re.compile(
    r"""(?: (?:i\ |role\ )?confirm(?:ed|ing)?(?:\ (?:my\ )?role)?
          | (?:я\ |роль\ )?подтвер(?:ждаю|дила?|ждено|ждена)(?:\ (?:свою\ )?роль)? )\b(?!\?)""",
    re.IGNORECASE | re.VERBOSE,
)
_POSTED_CONFIRM = re.compile(r"(?im)(?:^|[.!,] )\W{0,3}[/\\](?:confirm(?:ed)?|подтверждаю)\b(?!\?)")
_BACK = re.compile(
    r"""(?: (?:i['’]?m\ |i\ am\ )?(?:still\ )?here
          | (?:я\ )?(?:здесь|тут|на\ месте)
          | (?:i['’]?m\ |i\ am\ )?back(?:\ now|\ from\ (?:my\ )?(?:v/?la|leave))?
          | (?:я\ )?(?:вернул(?:ся|ась)|снова\ (?:здесь|тут|в\ игре))
          | (?P<off> (?:cancel|end)\ (?:my\ |the\ )?(?:leave|v/?la|absence)
                   | отмен\w+\ (?:мо[йеё]\ )?(?:отпуска?|отсутстви[ея]) ) )\b(?!\?)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAYING = re.compile(
    r"(?i)(?:i['’]?m |i am |я )?(?:still |ещ[её] )?(?:playing|in|играю|в игре)|yep|yeah|i am"
)
_AWAY = re.compile(
    r"""
    (?: i(?:['’]?m|\ am|['’]ll\ be|\ will\ be)\ | я\ )? (?: going\ | буду\ )?
    (?: (?P<term> (?:on\ )?v[/\\]?la | on\ leave | в\ отпуске | отпуск )
      | away | afk | absent | on\ (?:holiday|vacation) | отсутствую | отсутствовать
      | уезжаю | в\ отъезде | афк | меня\ не\ будет )
    \b [\s:,—–-]* (?P<rest>.*)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OF_TIME = re.compile(r"(?i)(?:until|untill|till?|through|thru|for|до|по|на)\b|\d")
_CLAUSE_END = re.compile(r"[,;.!]+(?= |$)| [(—–-]| (?:because|as|so|but|потому|так как|но) |$")
_NEXT_CLAUSE = re.compile(r"(?i)(?<=[,;.!]) +(?:(?:also|and|btw|кстати|и),? )?")
_BEGINNING = re.compile(
    r"(?i)(?:from|starting|со?)\s(?P<day>.{1,40}?)\s(?=(?:until|till?|to|through|до|по)\s)"
    r"|(?P<number>\d\d?)\s?[–—-]\s?(?=\d\d?\s[^\W\d]{3})(?!\d\d?\s(?:day|week|hour|дн|нед|час))"
)
_REASON = re.compile(r"(?i)\W*(?:\(.*\)\W*$|(?:because|потому|так как)\b)")
_WEEKEND = re.compile(r"(?i)(?:over |for |на |все )?(?:the |this |эти )?(?:weekend|выходные)")


@dataclass(frozen=True)
class Away:
    """Only a calendar can tell where the time ends, so each reading is given, the longest first."""

    readings: list[tuple[str, str]]  # the words for the time, and those that follow them
    is_certain: bool  # that leave is meant, even if the time cannot be read
    has_term: bool  # such as V/LA, which means nothing else
    beginning: str = ""  # the words for the first day, if any
    words: str = ""  # all of them, from "away" to the end of its line


@dataclass(frozen=True)
class Told:
    confirms: bool = False
    is_back: bool = False  # or merely here
    away: Away | None = None
    says_more: bool = False  # besides courtesies, and whatever follows a time
    calls_off: bool = False  # leave, even if it has yet to begin
    rest: str = ""  # the text without "confirm" and "back"


def in_message(markup: str) -> Told:
    """Leave may follow an order on its line."""
    told = _told(own_words(markup).splitlines())
    for line in told.rest.splitlines() if told.away is None else ():
        for clause in _NEXT_CLAUSE.finditer(line[:_LONGEST_LINE]):
            if found := _AWAY.match(line[clause.end() : _LONGEST_LINE]):
                away = replace(_away(found), is_certain=False, words=clause[0] + found[0])
                return replace(told, away=away)
    return told


def in_post(markup: str) -> Told:
    """Amid talk, a confirmation needs its slash, and leave must be in bold or be called leave."""
    if not _MAY_TELL.search(markup):
        return Told(says_more=True)
    said = voice.said(markup)
    meant = commands(markup).meant.splitlines()
    whole, bold = _told(said.splitlines()), _told(meant)
    away = None
    if bold.away:  # the time may follow outside the bold
        readings = bold.away.readings + (whole.away.readings if whole.away else [])
        away = replace(bold.away, readings=readings)
    elif whole.away and whole.away.has_term:
        away = replace(whole.away, is_certain=False)
    # One bold word, as in "Here is my case", is only emphasis.
    is_back = bold.is_back and (whole.is_back or _told([m for m in meant if " " in m]).is_back)
    confirms = bool(_POSTED_CONFIRM.search(said))
    return Told(confirms, is_back, away, whole.says_more, bold.calls_off)


def is_only_notice(markup: str) -> bool:
    """Whether a post confirms a role or takes leave, and holds nothing that may be an order."""
    told = in_post(markup)
    if told.says_more or not (told.confirms or (told.away and told.away.is_certain)):
        return False
    rests = [rest for _, rest in told.away.readings] if told.away else []
    return all(is_courtesy(rest) or is_reason(rest) for rest in rests)


def is_playing(text: str) -> bool:
    """Whether it only says yes to "are you still playing?"."""
    rest = _after_courtesies(text)
    found = _PLAYING.match(rest)
    return bool(text) and is_courtesy(rest[found.end() if found else 0 :])


def is_courtesy(text: str) -> bool:
    return not _after_courtesies(text)


def is_reason(text: str) -> bool:
    """Whether what follows the time only says why."""
    return bool(_REASON.match(text))


def _told(lines: list[str]) -> Told:
    confirms = is_back = says_more = calls_off = False
    away, kept = None, []
    for line in lines:
        rest = _after_courtesies(line)
        if found := _CONFIRM.match(rest):
            confirms, line = True, rest[found.end() :].lstrip(" ,.;:!")
            rest = _after_courtesies(line)
        if (found := _BACK.match(rest)) and is_courtesy(rest[found.end() :]):
            is_back, calls_off = True, bool(found["off"])
            continue
        kept.append(line)
        if found := _AWAY.match(rest[:_LONGEST_LINE]):
            away = _away(found)
            says_more |= len(rest) > _LONGEST_LINE
        else:
            says_more |= bool(rest)
    return Told(confirms, is_back, away, says_more, calls_off, "\n".join(kept).strip())


def _away(found: re.Match[str]) -> Away:
    rest = _WEEKEND.sub("Sunday", found["rest"])
    if beginning := _BEGINNING.match(rest):
        rest = rest[beginning.end() :]
    ends = [end.start() for end in _CLAUSE_END.finditer(rest)][:_MOST_CLAUSES]
    readings = [(rest[:end], rest[end:]) for end in reversed(ends) if end]
    has_term = bool(found["term"])
    is_certain = bool(has_term or beginning or _OF_TIME.match(rest))
    first_day = beginning["day"] or beginning["number"] if beginning else ""
    return Away(readings, is_certain, has_term, first_day, found[0])


def _after_courtesies(text: str) -> str:
    found = _COURTESY.match(text)
    return text[found.end() if found else 0 :]
