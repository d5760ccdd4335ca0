"""The table [forums.NAME.limits], for a board whose limits are not its engine's stock ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from moderator.engine.datafiles import Model
from scrapers.forum import Limits


def _count_or_none(given: object) -> object:
    """Some boards write 0 for "no limit" and some for "never", so neither is guessed."""
    if given == "none":
        return None
    if type(given) is not int or not 1 <= given <= 10**8:
        raise ValueError('give a whole number from 1 up, or "none" if there is no limit')
    return given


def _seconds_or_shared(given: object) -> object:
    if given == "shared":
        return None
    if isinstance(given, bool) or not isinstance(given, int | float) or not 0 <= given <= 3600:
        raise ValueError('give 0 to 3600 seconds, or "shared" if they run on the posts\' timer')
    return given


_Allowance = Annotated[int | None, BeforeValidator(_count_or_none)]


class StatedLimits(Model):
    """What is left out stays as the adapter declares it, so the defaults here are never used."""

    flood_seconds: float = Field(default=0, ge=0, le=300, strict=True)
    pm_seconds: Annotated[float | None, BeforeValidator(_seconds_or_shared)] = None
    pms_an_hour: _Allowance = None
    conversations_a_day: _Allowance = None
    edit_minutes: _Allowance = None
    edits_a_day: _Allowance = None
    body_characters: int = Field(default=1000, ge=1000, strict=True)
    least_characters: int = Field(default=1, ge=1, le=500, strict=True)
    image_bytes: int = Field(default=0, ge=0, strict=True)

    advice: ClassVar[Mapping[str, str]] = {
        "flood": "did you mean 'flood_seconds'?",
        "flood_interval": "did you mean 'flood_seconds'?",
        "edit_time": "did you mean 'edit_minutes'?",
    }

    def over(self, stock: Limits) -> Limits:
        return replace(stock, **self.model_dump(exclude_unset=True))
