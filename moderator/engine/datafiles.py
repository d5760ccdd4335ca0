"""Reads TOML into models, with errors that name the file and the key, and suggest the nearest."""

import json
import re
import tomllib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from typing import IO, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError
from rapidfuzz import fuzz, process

from moderator.engine.events import Json
from moderator.engine.limits import FILE_BYTES, FILE_DEPTH
from moderator.engine.ruleset import BadSetting

REQUIRED = "this key is required"

_WHOLE = 24  # choices are listed in full; more would bury the error
_LISTED = 12  # of those that are more
_LEFTOVERS = {
    "^```": "remove the ``` lines",
    "[\u00a0\u200b\u2060]": "the line holds a no-break or invisible space, so type it anew",
    "[“”«»]": 'use straight quotes: "',
}


class Model(BaseModel):
    """A table of a data file. A key that it does not know is a mistake."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    unwritten: ClassVar[tuple[str, ...]] = ()  # fields that no host writes, so none is suggested
    advice: ClassVar[Mapping[str, str]] = {}  # for keys that hosts try, and that it does not have

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_unknown_keys(cls, table: Any, check: ModelWrapValidatorHandler[Self]) -> Self:
        fields = cls.model_fields
        if not isinstance(table, dict) or table.keys() <= fields.keys():
            return check(table)
        unknown = [key for key in table if key not in fields]
        written = [name for name in fields if name not in cls.unwritten]
        found = [
            _error((key,), f"unknown key; {cls.advice.get(key) or suggestion(str(key), written)}")
            for key in unknown
        ]
        meant = {(nearest(str(key), fields),) for key in unknown}
        try:
            check({key: value for key, value in table.items() if key in fields})
        except ValidationError as error:
            # What follows only from the misspelt key being absent is no second mistake.
            others = [e for e in error.errors() if e["loc"] and e["loc"] not in meant]
            found += [_error(*_describe(other)) for other in others]
        raise ValidationError.from_exception_data(cls.__name__, found)

    def walk(self) -> Iterator["Model"]:
        """This table and every table within it, in the order of their fields."""
        yield self
        for name in type(self).model_fields:
            value = getattr(self, name)
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Model):
                    yield from part.walk()


M = TypeVar("M", bound=BaseModel)


class Mistakes:
    """Gathers what is wrong, so that a host hears of it all at once."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self.lines = list(lines)

    def add(self, error: BadSetting) -> None:
        self.lines += str(error).splitlines()

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except BadSetting as error:
            self.add(error)

    def refuse(self) -> None:
        """Raises them, a line each, if there are any."""
        if self.lines:
            raise BadSetting("\n".join(dict.fromkeys(self.lines)))


def refuse(errors: Iterable[BadSetting]) -> None:
    """Raises them all at once, if there are any."""
    Mistakes(line for error in errors for line in str(error).splitlines()).refuse()


@contextmanager
def blaming(source: str, *path: str | int) -> Iterator[None]:
    """A `ValueError` raised within is a mistake at that place of the file."""
    try:
        yield
    except ValueError as error:
        raise mistake(source, path, str(error)) from None


def toml_files(place: Traversable) -> list[Traversable]:
    """A file itself, or those in a folder and its folders, in the order of their names."""
    if not place.is_dir():
        return [place] if place.name.endswith(".toml") else []
    inside = sorted(place.iterdir(), key=lambda file: file.name)
    return [file for one in inside for file in toml_files(one)]


def read_toml(file: Traversable) -> Json:
    return parse_toml(read_text(file), str(file))


def read_text(file: Traversable, most: int = FILE_BYTES) -> str:
    try:
        with file.open("rb") as stream:
            return decoded(read_bytes(stream, str(file), most), str(file))
    except OSError as error:
        raise BadSetting(f"{file}: {error.strerror}") from None


def read_bytes(stream: IO[bytes], source: str, most: int = FILE_BYTES) -> bytes:
    """It stops at the limit, since a pipe or a device may have no end."""
    raw = stream.read(most + 1)
    if len(raw) > most:
        raise BadSetting(f"{source}: larger than {most:,} bytes, the limit for such a file")
    return raw


def decoded(raw: bytes, source: str) -> str:
    try:
        # Windows editors save with a byte order mark, and some as UTF-16.
        text = raw.decode("utf-16" if raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        raise BadSetting(f"{source}: not text in UTF-8; save it in that encoding") from None
    return re.sub(r"\r\n?", "\n", text)


def parse_toml(text: str, source: str) -> Json:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f"{source}: not valid TOML: {error}{_pasted(text, error)}") from None
    except RecursionError:
        table = None
    except ValueError:
        raise BadSetting(f"{source}: a number in it has thousands of digits") from None
    if table is None or _depth(table) > FILE_DEPTH:
        raise BadSetting(f"{source}: its tables and lists are nested over {FILE_DEPTH} deep")
    return table


def _depth(table: Json) -> int:
    level: list[Any] = [table]
    depth = 0
    while level := [one for one in level if isinstance(one, dict | list)]:
        level = [part for one in level for part in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth


def validate(
    model: type[M], table: object, source: str, *path: str | int, context: object = None
) -> M:
    """`source` names the file, and `path` the table's place in it."""
    try:
        return model.model_validate(table, context=context)
    except ValidationError as error:
        lines = [_line(source, [*path, *steps], problem) for steps, problem in problems(error)]
        raise BadSetting("\n".join(dict.fromkeys(lines))) from None


def problems(error: ValidationError) -> list[tuple[list[str | int], str]]:
    """Each mistake in a table: the steps that lead to it, and what is wrong there."""
    return [_describe(details) for details in error.errors()]


def mistake(source: str, path: Iterable[str | int], problem: str) -> BadSetting:
    return BadSetting(_line(source, path, problem))


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    if meant := nearest(word, choices):
        return f"did you mean {meant!r}?"
    if not choices:
        return "there are none"
    shown = choices if len(choices) <= _WHOLE else [*choices[:_LISTED], "..."]
    return f"choose from: {', '.join(shown)}"


def known(word: object, choices: Iterable[str], what: str) -> str:
    """For validators: the word, if it is one of the choices."""
    if isinstance(word, str) and word in choices:
        return word
    raise ValueError(f"there is no {what} {word!r}; {suggestion(str(word), choices)}")


def listed(value: object) -> object:
    """For validators: one string will do for a list of one."""
    return [value] if isinstance(value, str) else value


def nearest(word: str, choices: Iterable[str]) -> str | None:
    found = process.extractOne(
        word, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return found[0] if found else None


def _error(steps: Iterable[str | int], problem: str) -> InitErrorDetails:
    kind = PydanticCustomError("value_error", "{problem}", {"problem": problem})
    return InitErrorDetails(type=kind, loc=tuple(steps), input=None)


def _pasted(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Names what copying from a web page leaves in the faulty line, which is hard to see."""
    number = re.search(r"at line (\d+)", str(error))
    line = text.splitlines()[int(number[1]) - 1 :][:1] if number else []
    for pattern, fix in _LEFTOVERS.items():
        if re.search(pattern, "".join(line)):
            return f"; {fix}"
    return ""


def _describe(error: ErrorDetails) -> tuple[list[str | int], str]:
    place = [step for step in error["loc"] if step != "[key]"]
    problem = error["msg"].removeprefix("Value error, ")
    if error["type"] == "missing":
        problem = REQUIRED
    elif error["type"] in ("model_type", "dict_type"):
        problem = f"should be a table, not {error['input']!r}"
    elif error["type"] in ("tuple_type", "list_type"):
        problem = f"should be a list, not {error['input']!r}"
    elif error["type"] != "value_error":
        problem = f"{problem.removeprefix('Input ')}, not {error['input']!r}"
    return place, problem


def _line(source: str, path: Iterable[str | int], problem: str) -> str:
    key = "".join(map(_step, path)).removeprefix(".")
    return ": ".join(filter(None, (source, key, problem)))


def _step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step + 1}]"  # people count from one
    return "." + (step if re.fullmatch(r"[\w-]+", step) else json.dumps(step, ensure_ascii=False))
