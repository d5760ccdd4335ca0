"""The options as hosts name and write them: flags of `mod game new`, keys of `mod game set`.

There is a dial for each field of `Options` and of the models in it. Its key is the field's name,
or its title if it has one, and its help is the description.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AliasChoices, BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from moderator.engine.datafiles import suggestion
from moderator.engine.ruleset import BadSetting
from moderator.hosting.clock import schedules, time_words
from moderator.hosting.options import Options
from moderator.press.press import languages
from moderator.press.times import zone_title

_OFF = ("off", "no", "none", "never", "false", "0")
_ON = ("on", "yes", "true", "1")
_MOST = 10_000


@dataclass(frozen=True)
class Dial:
    path: tuple[str, ...]  # of attributes, from `Options`
    field: FieldInfo

    @property
    def key(self) -> str:
        return self.spellings[0]

    @property
    def spellings(self) -> list[str]:
        alias = self.field.validation_alias
        names = alias.choices if isinstance(alias, AliasChoices) else [self.path[-1]]
        return [self.field.title or str(name).replace("_", "-") for name in names]

    @property
    def kind(self) -> Any:
        """What it holds when it is not off."""
        kind = next(kind for kind in self._kinds if kind is not NoneType)
        return get_args(kind)[0] if get_origin(kind) is Annotated else kind

    @property
    def is_schedule(self) -> bool:
        return self.kind is schedules.Lasting or self.is_by_scene

    @property
    def is_by_scene(self) -> bool:
        return get_origin(self.kind) is dict

    @property
    def choices(self) -> list[str]:
        if self.key == "language":
            return list(languages())
        return list(get_args(self.kind)) if get_origin(self.kind) is Literal else []

    def value(self, options: Options) -> Any:
        found: Any = options
        for name in self.path:
            found = getattr(found, name)
        return found

    def shown(self, options: Options) -> str:
        """As it may be given."""
        value = self.value(options)
        if value is None or isinstance(value, bool):
            return "on" if value else "off"
        if self.is_by_scene:
            return "; ".join(f"{kind}: {schedule}" for kind, schedule in value.items()) or "off"
        if isinstance(value, timedelta):
            return time_words.brief(value)
        return zone_title(value) if self.key == "zone" else str(value)

    def read(self, text: str) -> Any:
        try:
            value = self._read(text.strip())
            bounds = Annotated[self.field.annotation, None, *self.field.metadata]  # type: ignore[name-defined]
            return TypeAdapter(bounds).validate_python(value)
        except ValidationError as error:
            cause = error.errors()[0]["msg"].replace("Input should", "it must")
            raise BadSetting(f"{self.key} cannot be {text!r}: {cause}") from None
        except ValueError as error:
            raise BadSetting(f"{self.key}: {error}") from None

    def _read(self, text: str) -> Any:
        word, kind = text.casefold().rstrip("."), self.kind
        if self.is_by_scene:
            return {} if word in _OFF else dict(map(_of_a_scene, text.strip("; ").split(";")))
        if word in self.choices:
            return word
        if word in _OFF and NoneType in self._kinds:
            return None
        if word in _OFF and any(getattr(rule, "ge", 1) == kind() for rule in self._bounds):
            return kind()
        if kind is bool and word in _ON + _OFF:
            return word in _ON
        if choices := ["on", "off"] if kind is bool else self.choices:
            raise ValueError(f"{text!r} is not one of its values; {suggestion(word, choices)}")
        if kind is int:
            if not (re.fullmatch("[0-9]{1,9}", word) and int(word) <= _MOST):
                raise ValueError(f"{text!r} is not a whole number up to {_MOST}")
            return int(word)
        if kind is timedelta:
            return time_words.duration(text)
        if self.is_schedule:
            return schedules.read(text)
        if self.key == "zone":
            named, rest = time_words.take_zone(word)
            return named if named and not rest else time_words.zone(text)
        return text

    @property
    def _kinds(self) -> tuple[Any, ...]:
        declared = self.field.annotation
        return get_args(declared) if get_origin(declared) in (Union, UnionType) else (declared,)

    @property
    def _bounds(self) -> list[Any]:
        return self.field.metadata if self.kind in (int, timedelta) else []


@cache
def dials() -> dict[str, Dial]:
    found = list(_dials(Options, ()))
    by_key = {dial.key: dial for dial in found}
    assert len(by_key) == len(found), "two options have one key; give either a title"
    return by_key


def find(key: str) -> Dial | None:
    return _by_spelling().get(_spelled(key))


def named(key: str) -> Dial:
    if (dial := find(key)) is None:
        hint = suggestion(_spelled(key), _by_spelling())
        raise BadSetting(f"there is no option {key!r}; {hint} (mod game options lists them)")
    return dial


def turned(options: Options, texts: Mapping[str, str]) -> Options:
    """A deadline that names a zone makes it the game's, unless the zone is given too."""
    values = {dial.path: dial.read(text) for key, text in texts.items() for dial in [named(key)]}
    if (schedule := values.get(("deadline",))) and schedule.zone:
        values.setdefault(("zone",), schedule.zone)
    if by_scene := values.get(("scene_deadline",)):
        values["scene_deadline",] = options.scene_deadline | by_scene
    stored = options.model_dump()
    for (*group, name), value in values.items():
        (stored[group[0]] if group else stored)[name] = value
    try:
        return Options.model_validate(stored)
    except ValidationError as error:  # between two options
        raise BadSetting(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _of_a_scene(text: str) -> tuple[str, schedules.Schedule]:
    named = re.fullmatch(r"\s*([^\W\d]+)[\s:=]+(.+)", text)
    if named is None:
        raise ValueError(f'{text!r} needs a kind of scene and a deadline, like "guild: 24h"')
    return named[1].casefold(), schedules.read(named[2])


def _spelled(key: str) -> str:
    return re.sub(r"[_ ]", "-", key.casefold()).strip("-—–:=")


def _by_spelling() -> dict[str, Dial]:
    return {spelling: dial for dial in dials().values() for spelling in dial.spellings}


def _dials(model: type[BaseModel], path: tuple[str, ...]) -> Iterator[Dial]:
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _dials(field.annotation, (*path, name))
        else:
            yield Dial((*path, name), field)
