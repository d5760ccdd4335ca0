"""How a host's command is declared: by its usage, and the signature of its function."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, NewType, Union, get_args, get_origin

from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import Desk
from scrapers.forum import Account
from state.tables import Player

Passage = NewType("Passage", str)
"""Free text, as BBCode. In a private message it runs to the end, over any number of lines."""

Several = list[str]
"""In a private message, they are parted by commas or line breaks."""


@dataclass(frozen=True)
class Document:
    """A file or, in a private message, the rest of its text."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Listing:
    rows: list[Json]
    empty: str  # said if there are none
    unshown: tuple[str, ...] = ()  # keys for JSON alone, besides those that end in _key or _id

    @property
    def shown(self) -> list[Json]:
        return [{k: v for k, v in row.items() if k not in self.unshown} for row in self.rows]


Reply = str | Listing
"""A `str` is plain text, unless it is `Markup`."""


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any  # Player, Account, int, bool, str, Passage, Several or Document
    required: bool
    is_option: bool
    help: str
    lead: str  # the word or the colon that comes before it in a private message

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    def read(self, desk: Desk, given: Any) -> Any:
        if self.kind is Player:
            return desk.player_named(given)
        if self.kind is Account:
            return desk.directory.account(given)
        if self.kind is int:
            if not re.fullmatch(r"#?[0-9]{1,9}", given):
                raise BadSetting(f"{self.name.upper()} must be an integer, not {given!r}")
            return int(given.lstrip("#"))
        return given


@dataclass(frozen=True)
class Command:
    usage: str
    run: Callable[..., Reply]
    example: str
    shorts: tuple[str, ...]
    confirms: bool
    in_terminal: bool

    @property
    def name(self) -> str:
        return " ".join(self.usage.split()[:2])

    @property
    def short(self) -> str:
        return self.shorts[0] if self.shorts else self.name

    @property
    def short_usage(self) -> str:
        return self.usage.replace(self.name, self.short, 1)

    @property
    def help(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def lists(self) -> bool:
        return inspect.signature(self.run).return_annotation is Listing

    @cached_property
    def parameters(self) -> list[Parameter]:
        _desk, *declared = inspect.signature(self.run).parameters.values()
        return [self._parameter(one) for one in declared]

    @property
    def arguments(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if not parameter.is_option]

    @property
    def options(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.is_option]

    def takes(self, *kinds: object) -> bool:
        return any(one.kind in kinds for one in self.arguments)

    def carry_out(self, desk: Desk, given: Mapping[str, Any]) -> Reply:
        """`given` holds what the host typed, by parameter. The caller sets `desk.by`."""
        values = {p.name: p.read(desk, given[p.name]) for p in self.parameters if p.name in given}
        return self.run(desk, **values)

    def _parameter(self, declared: inspect.Parameter) -> Parameter:
        kind, described = declared.annotation, ""
        if get_origin(kind) is Annotated:
            kind, described = get_args(kind)
        if get_origin(kind) in (Union, UnionType):
            [kind] = (one for one in get_args(kind) if one is not NoneType)
        rest = self.usage.removeprefix(self.name)
        lead = re.search(rf"(:|\b[a-z]+) \[?{declared.name.upper()}\b", rest)
        return Parameter(
            declared.name,
            kind,
            required=declared.default is declared.empty,
            is_option=declared.kind is declared.KEYWORD_ONLY,
            help=described,
            lead=lead[1] if lead else "",
        )


def command(
    usage: str, *, example: str, short: str = "", confirms: bool = False, in_terminal: bool = True
) -> Callable[[Callable[..., Reply]], Command]:
    """Declare a function of a desk to be a command. Its docstring is the help.

    `usage` is a group, a verb and the function's arguments in capitals, as a private message has
    them: "seat replace PLAYER [with NEWCOMER]". The terminal leaves out the words between, and
    `example` is written for it. Keyword-only parameters are options, `Annotated` with their help.
    `short` may stand for the group and the verb in a private message, and may hold several such
    words, as in "remove|modkill". A command that `confirms` calls `desk.by.confirm`. One that is
    not `in_terminal` has a fuller form of its own there.
    """
    shorts = tuple(filter(None, short.split("|")))
    return lambda run: Command(usage, run, example, shorts, confirms, in_terminal)
