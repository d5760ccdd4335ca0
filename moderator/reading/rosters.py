"""A roster as hosts keep it: a list pasted from a post, or a spreadsheet's CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from moderator.reading.messages import Wish
from moderator.reading.spreadsheets import BadSheet, Row, name_in, rows_of, text_of

_DELIMITERS = "\t;,"

_ACCOUNTS = r"(?:forum ?|user ?|player |nick ?)name|user|account|member|handle|ник\w*|логин|аккаунт"
_PLAYERS = (
    r"(?:player|entrant|participant)s?|игроки?|участники?|пользователь|имя (?:игрока|на форуме)"
)
# The best heading first, since "name" beside "username" is a real name.
_NAME_HEADINGS = [re.compile(words) for words in (_ACCOUNTS, _PLAYERS, "names?|имя|имена", "nick")]
_ROLE = re.compile("roles?|рол[ьи]")
_RESERVE = re.compile(
    r"reserves?|back-?ups?|subs?|substitutes?|replacements?|резерв|запас|запасн\w\w|замен[аы]"
)
_STATUS = re.compile("status|статус")
_TOTAL = re.compile("(?:grand )?totals?|итого|всего")
_YES = {"yes", "y", "x", "true", "1", "+", "✓", "✔", "да", "х", "истина"}
_NO = {"", "no", "n", "false", "0", "-", "—", "нет", "ложь", "player", "игрок"}

_NUMBER = re.compile(r"(?:[#№]\d{1,3}[.):]?|\(?\d{1,3}(?:[.):]| [-–—](?= )))\s*")
_BULLET = re.compile(r"(?:[-*+–—](?:\s+|$)|[•·◦▪●]\s*|\[\*\]\s*)")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_BBCODE = re.compile(r"\[/?(?:b|i|u|list|color|size|url|user|mention)(?:=[^\]]*)?\]", re.IGNORECASE)
_SECTION = re.compile(r"(?P<title>[^:]{1,40}?)\s*(?:\([\d/ of]+\))?\s*:\s*(?P<rest>.*)")
_COUNT = re.compile(r"\d+(?:/| of | из )\d+")
_REMARK = re.compile(r"(?P<name>.+?)\s+(?:\((?P<a>[^()]+)\)|[-–—] (?P<b>\S+))")


@dataclass(frozen=True)
class Listed:
    line: int
    name: str
    wish: Wish = "in"
    role: str = ""


@dataclass
class Roster:
    listed: list[Listed] = field(default_factory=list)
    mistakes: list[tuple[int, str]] = field(default_factory=list)  # by line
    remarks: list[str] = field(default_factory=list)  # on what was passed over


def read(content: bytes) -> Roster:
    text, delimiters = _FENCE.sub("", text_of(content)), _DELIMITERS
    if declared := re.match(r'"?sep=(.)"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        delimiters, text = declared[1], text[declared.end() :]
    # The delimiter is the one that gives the most columns under a heading of ours.
    tables = [_from_heading(rows_of(text, delimiter)) for delimiter in delimiters]
    table = max(tables, key=lambda rows: len(rows[0][1]) if rows else 0)
    if table and len(table[0][1]) > 1:
        return _table(text, table)
    return _without_heading(text, delimiters)


def _heading(cell: str) -> str:
    return " ".join(cell.casefold().replace("_", " ").strip(" :?*").split())


def _column(cells: Sequence[str], *headings: re.Pattern[str]) -> int | None:
    found = (
        at for one in headings for at, cell in enumerate(cells) if one.fullmatch(_heading(cell))
    )
    return next(found, None)


def _from_heading(rows: list[Row]) -> list[Row]:
    """Only a title may stand above it. Nick is a heading beside another, and otherwise a player."""
    for place, (_, cells) in enumerate(rows):
        is_sure = _column(cells, _ROLE, _RESERVE, _STATUS) is not None
        names = _column(cells, *_NAME_HEADINGS[: 4 if is_sure else 3])
        if names is not None and (is_sure or place < len(rows) - 1):
            return rows[place:]
        if sum(map(bool, cells)) > 2:
            break
    return []


def _table(text: str, rows: list[Row]) -> Roster:
    (first, headings), *body = rows
    names = _column(headings, *_NAME_HEADINGS)
    roles, reserves = _column(headings, _ROLE), _column(headings, _RESERVE)
    status = _column(headings, _STATUS)
    roster = Roster()
    if re.search(r"\w", "".join(text.split("\n")[: first - 1])):
        roster.remarks.append(f"What stands above the headings in line {first} was passed over.")
    if body and _is_total(body[-1][1]):
        roster.remarks.append(f"Line {body.pop()[0]} was taken for a total.")
    for line, cells in body:
        name, role, reserve, state = (
            cells[at] if at is not None and at < len(cells) else ""
            for at in (names, roles, reserves, status)
        )
        word = reserve.casefold()
        is_reserve = word in _YES or any(_RESERVE.fullmatch(w.casefold()) for w in (word, state))
        if cells == headings or not (name or role or is_reserve):
            continue
        if any(cells[len(headings) :]):
            roster.mistakes.append((line, "more cells than headings; put quotes round the name"))
        elif not (is_reserve or word in _NO):
            roster.mistakes.append(
                (line, f"{reserve!r} under {headings[reserves or 0]!r}: write yes or no")
            )
        else:
            _add(roster, line, name, is_reserve, name_in(role))
    return roster


def _is_total(cells: list[str]) -> bool:
    title, *sums = filter(None, cells)
    return bool(_TOTAL.fullmatch(_heading(title)) and sums) and not any(map(_is_name, sums))


def _without_heading(text: str, delimiters: str) -> Roster:
    delimiter = max(delimiters, key=lambda one: sum(len(c) > 1 for _, c in rows_of(text, one)))
    rows = rows_of(text, delimiter)
    if rows and _lacks_names(rows[0][1]):
        raise BadSheet(f"line {rows[0][0]} has no heading for the players; call their column: name")
    wide = [(line, cells) for line, cells in rows if len(cells) > 1]
    is_grid = len(wide) == len(rows) and len({len(cells) for _, cells in wide}) == 1
    is_prose = delimiter == "," and bool(re.search(r",(?: |$)", text, re.MULTILINE))
    if len(wide) < 2 or not (is_grid or delimiter != ",") or _has_sections(rows):
        return _list(rows)
    # A spreadsheet's empty cells, and the numbers of its rows, hold no names.
    columns = sorted({at for _, cells in wide for at, cell in enumerate(cells) if _is_name(cell)})
    if len(columns) < 2:
        return _list([(line, _named(cells)) for line, cells in rows])
    if is_prose and all(_is_name(cells[at]) for _, cells in wide for at in columns):
        raise BadSheet(
            f"line {wide[0][0]} may be several players, or one with remarks; write one name to a "
            "line, or add a line of headings such as: name, notes"
        )
    roster = Roster(remarks=[f"There are no headings, so only column {columns[0] + 1} was read."])
    for line, cells in wide:
        is_reserve = any(_RESERVE.fullmatch(cell.casefold()) for cell in cells)
        _add(roster, line, "".join(cells[columns[0] : columns[0] + 1]), is_reserve)
    narrow = (line for line, cells in rows if len(cells) == 1)
    roster.mistakes += [(line, "it lacks the columns of the other lines") for line in narrow]
    return roster


def _lacks_names(cells: list[str]) -> bool:
    """Whether these are headings, though none of names. "Reserves:" opens a list instead."""
    opens_table = len(cells) > 1 and _RESERVE.fullmatch(cells[0].casefold())
    return bool(opens_table) or _column(cells, _ROLE, _STATUS) is not None


def _is_name(cell: str) -> bool:
    return not (re.fullmatch(r"[\d\s.:/)•-]*", cell) or _RESERVE.fullmatch(cell.casefold()))


def _named(cells: list[str]) -> list[str]:
    return [
        cell for cell in cells if _is_name(cell) or _RESERVE.fullmatch(cell.casefold())
    ] or cells[-1:]


def _has_sections(rows: Iterable[Row]) -> bool:
    return any(_section(_BBCODE.sub("", cells[0])) for _, cells in rows)


def _section(text: str) -> tuple[bool, str] | None:
    """For "Reserves: Zed", whether reserves follow, and the rest of the line."""
    found = _SECTION.fullmatch(text)
    title, rest = (_heading(found["title"]), found["rest"]) if found else (_heading(text), "")
    if _RESERVE.fullmatch(title) and (found or title.endswith(("s", "ые", "ы", "резерв"))):
        return True, rest
    is_of_players = any(one.fullmatch(title) for one in _NAME_HEADINGS[:3])
    if found and (not rest or _COUNT.fullmatch(rest)) and not title.isdecimal():
        return False, ""
    return (False, rest) if found and is_of_players else None


def _list(rows: list[Row]) -> Roster:
    roster, in_reserve = Roster(), False
    rows = [(line, [_BBCODE.sub("", cell).strip() for cell in cells]) for line, cells in rows]
    if len(table := _from_heading(rows)) > 0 and (
        table[0] is rows[0] or _is_set_apart(rows, table)
    ):
        rows = _pass_over(roster, rows, len(rows) - len(table))[1:]
    marked = [at for at, (_, c) in enumerate(rows) if _NUMBER.match(c[0]) or _BULLET.match(c[0])]
    is_marked = len(marked) > max(1, len(rows) / 2)
    if is_marked and not _has_sections(rows[: marked[0]]):
        rows = _pass_over(roster, rows, marked[0])
    for line, cells in rows:
        if section := _section(cells[0]):
            in_reserve, cells = section[0], [section[1], *cells[1:]]
        for name, is_reserve in _names_in(cells, is_marked):
            _add(roster, line, name, in_reserve or is_reserve)
    return roster


def _is_set_apart(rows: list[Row], table: list[Row]) -> bool:
    """By a blank line, from a title: without one, Player may be a player."""
    above = rows[: -len(table)]
    return len(above) <= 3 and table[0][0] - above[-1][0] > 1


def _pass_over(roster: Roster, rows: list[Row], count: int) -> list[Row]:
    roster.remarks += [f"Line {line} was taken for a title: {c[0]}" for line, c in rows[:count]]
    return rows[count:]


def _names_in(cells: list[str], is_marked: bool) -> Iterator[tuple[str, bool]]:
    """Each name in a line, and whether it is marked as a reserve's."""
    for cell, following in zip(cells, [*cells[1:], ""], strict=True):
        mark = _NUMBER.match(cell) or _BULLET.match(cell)
        # In a list without numbers, 2.Fast is a name.
        if mark and (is_marked or not mark[0].rstrip() == mark[0] != cell or mark.re is _BULLET):
            cell = cell[mark.end() :]
        remark = _REMARK.fullmatch(cell)
        if remark and _RESERVE.fullmatch((remark["a"] or remark["b"]).casefold()):
            yield remark["name"], True
        elif cell and not (len(cells) > 1 and _RESERVE.fullmatch(cell.casefold())):
            yield cell, bool(_RESERVE.fullmatch(following.casefold()))


def _add(roster: Roster, line: int, cell: str, is_reserve: bool, role: str = "") -> None:
    name = name_in(cell)
    if not name:
        roster.mistakes.append((line, "there is no name"))
    elif "\n" in name:
        roster.mistakes.append((line, "the name runs on into the next line; is a quote left open?"))
    else:
        roster.listed.append(Listed(line, name, "reserve" if is_reserve else "in", role))
