"""How a game's votes are kept and counted, whatever its rules."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

NEVER = timedelta()


class VoteOptions(BaseModel):
    model_config = ConfigDict(frozen=True)

    edited: Literal["counts", "ignored", "withdrawn"] = Field(
        "counts",
        title="edited-votes",
        description="An edit replaces the vote, changes nothing, or withdraws it.",
    )
    deleted: Literal["stands", "withdrawn"] = Field(
        "stands", title="deleted-votes", description="What becomes of a vote whose post is deleted."
    )
    count_every_posts: NonNegativeInt = Field(
        25, description="Post a new vote count after this many posts; 0 is never."
    )
    count_every: timedelta = Field(
        NEVER, ge=NEVER, description="Post a new vote count this often, if anyone has posted."
    )
    request_gap: timedelta = Field(
        timedelta(minutes=10),
        ge=NEVER,
        title="count-gap",
        description="A count that players ask for waits this long after the last.",
    )
