"""How a game's votes are kept and counted, whatever its rules."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt


class VoteOptions(BaseModel):
    model_config = ConfigDict(frozen=True)

    edited: Literal["counts", "ignored", "withdrawn"] = "counts"
    deleted: Literal["stands", "withdrawn"] = "stands"
    count_every_posts: NonNegativeInt = 25  # 0 is never
    count_every: timedelta = timedelta()  # likewise
    request_gap: timedelta = timedelta(minutes=10)  # between a count and one that players ask for
