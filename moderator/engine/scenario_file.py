"""The keys that a scenario file has in every game. docs/scenarios.md describes them."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from moderator.engine.datafiles import Model, listed, mistake, suggestion
from moderator.engine.events import Json

Patterns = tuple[Json, ...]
Falls = dict[str, Any]


class Turn(Model):
    orders: dict[str, Annotated[tuple[str, ...], BeforeValidator(listed)]] = Field(default={})
    votes: dict[str, Annotated[tuple[str, ...], BeforeValidator(listed)]] = Field(default={})
    scenes: Annotated[tuple[str, ...], BeforeValidator(listed)] = ()  # played; with none, all
    chance: Literal["fail", "succeed"] | None = None
    dice: Falls = Field(default={})
    refused: tuple[str, ...] = ()
    reasons: dict[str, str] = Field(default={})
    expect: dict[str, Json] = Field(default={})
    after: Json = Field(default={})
    shows: Patterns = ()
    omits: Patterns = ()
    told: dict[str, Patterns] = Field(default={})
    not_told: dict[str, Patterns] = Field(default={})


class Scenario(Model):
    game: str
    settings: Json = Field(default={})
    chance: Literal["fail", "succeed"] | None = None
    rolls: tuple[StrictInt, ...] = ()
    dice: Falls = Field(default={})
    seed: StrictInt | str = 0
    dice_key: str | None = Field(None, pattern=r"^([0-9a-fA-F]{2})+$")
    scene: str = "main"
    turns: tuple[Json, ...] = ()

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.dice_key) if self.dice_key else str(self.seed).encode()


def common_keys(table: Json, model: type[Model]) -> Json:
    return {key: value for key, value in table.items() if key in model.model_fields}


def game_keys(
    table: Json, model: type[Model], allowed: Collection[str], source: str, *path: str | int
) -> Json:
    """The rest of a table, which must be the game's."""
    own = {key: value for key, value in table.items() if key not in model.model_fields}
    for key in own:
        if key not in allowed:
            hint = suggestion(key, [*model.model_fields, *allowed])
            raise mistake(source, [*path, key], f"unknown key; {hint}")
    return own
