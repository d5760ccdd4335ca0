"""Text as spreadsheets save it, and CSV that they open without changing it."""

import csv
import io
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence

from moderator.engine.limits import LINES

Row = tuple[int, list[str]]
"""A line's number, and its cells."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_RUSSIAN_WORD = re.compile(
    rb"[\xa8\xb8\xc0-\xff]{3}|(?<![A-Za-z\xc0-\xff])[\xa8\xb8\xc0-\xff]{2}(?![A-Za-z])"
)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")

_MONTH = (
    "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|"
    "янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
)
_NOT_TEXT = re.compile(
    rf"""[=+\-@\s＝＋－＠#].* | .*\s | true | false | истина | ложь
       | [$€£(]? [.,]?\d[\d\s.,:/-]* (?:e[+-]?\d+ | [%)$€₽] | [ap]m?)?
       | (?:\d+[\s./-]*)? (?:{_MONTH})[^\W\d]*[\s./,-]*\d[\d\s,/-]* | \d+[\s./-]*(?:{_MONTH})\w*""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


class BadSheet(Exception):
    """Nothing can be made of it."""


def text_of(content: bytes) -> str:
    if content.startswith(_WORKBOOKS):
        raise BadSheet("this is a workbook or a document, not text; save it as CSV")
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        text = content.decode("utf-16", "replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            # A roster is too short for a detector's statistics, which read Zoë as Zoл.
            text = content.decode(
                "cp1251" if _RUSSIAN_WORD.search(content) else "cp1252", "replace"
            )
    if re.search(r"[\x00-\x08]|^{\\rtf|^%PDF", text):
        raise BadSheet("this is not plain text; save it as CSV or as text, in UTF-8")
    if len(text.rstrip("\r\n\t ,;").splitlines()) > LINES:
        raise BadSheet(f"this has more than {LINES} lines, which is too many for a roster")
    return re.sub(r"\r\n?", "\n", _INVISIBLE.sub("", text).replace("\xa0", " "))


def rows_of(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadSheet(f"line {line}: {error}") from None
    return rows


def write(rows: Sequence[Sequence[str | int]]) -> bytes:
    """With the mark without which Excel takes UTF-8 for a local code page."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def name_in(cell: str) -> str:
    """Without the @ of a mention, or the apostrophe that keeps a cell text."""
    if cell.startswith("'") and _as_text(cell[1:]) == cell:
        return cell[1:]
    return re.sub(r'^@(?:"(.+)"$)?', r"\1", cell.strip())


def _as_text(cell: str) -> str:
    """A spreadsheet would run "=1+1", and make a number of "007" and a date of "May 5"."""
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell.lstrip("'")) else cell
