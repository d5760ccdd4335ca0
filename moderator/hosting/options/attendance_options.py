"""What a game expects of its players, and when its hosts hear of lapses."""

from datetime import timedelta

from pydantic import BaseModel, ConfigDict, Field


class AttendanceOptions(BaseModel):
    model_config = ConfigDict(frozen=True)

    confirm_within: timedelta | None = Field(
        default=None,
        description="Ask players to confirm their roles, and prod them after this long.",
    )
    longest_leave: timedelta = Field(
        default=timedelta(days=7),
        description="The longest leave that a player may take without asking.",
    )
    prod_after: timedelta | None = Field(
        default=None, description="Prod a player who has been silent this long."
    )
    prod_wait: timedelta = Field(
        default=timedelta(hours=24), description="How long a player has to answer a prod."
    )
    silent_after: timedelta | None = Field(
        default=timedelta(hours=72),
        description="Tell the hosts of a player who has been silent this long.",
    )
    silent_turns: int | None = Field(
        default=2,
        ge=1,
        description="Tell the hosts of a player who is silent for this many turns running.",
    )
    remind_before: timedelta | None = Field(
        default=None,
        description="Remind players by private message this long before each deadline.",
    )
    post_cap: int | None = Field(
        default=None, ge=1, description="The most posts a player may make a turn."
    )
    post_minimum: int | None = Field(
        default=None, ge=1, description="The fewest posts a player must make a turn."
    )
    flag_posts: bool = Field(
        default=True,
        description="Tell the hosts of posts by the dead or the replaced, or at night.",
    )
    goodbye_posts: int = Field(default=1, ge=0, description="How many posts the dead are allowed.")
    night_talk: bool = Field(
        default=False, description="Allow posts at night, in a game that has days and nights."
    )
    digest_every: timedelta | None = Field(
        default=timedelta(hours=1),
        description="The least time between digests. If off, only urgent things send one.",
    )
