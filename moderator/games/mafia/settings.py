"""What a host may choose. docs/mafia-rulings.md explains each."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool, StrictInt, field_validator

from moderator.engine.datafiles import known
from moderator.engine.tables import HouseRules
from moderator.games.mafia.entries import Rank, RoleList

PRECEDENCES: dict[str, tuple[Rank, ...]] = {
    "mafiascum": ("hide", "attach", "swap", "block", "jail", "redirect"),
    "modbot": ("hide", "attach", "swap", "redirect", "block", "jail"),
}

SPLITS = (
    *("resolution", "precedence", "crossed_swaps", "doctor_stops", "bodyguard_stops"),
    *("first_defence", "doctor_saves_bodyguard", "blocks_stop_strongman", "results_name"),
    "dead_get_results",
)
"""The settings on which communities differ, and which the opening post therefore states."""


class Settings(HouseRules):
    setup: str = "standard"
    roles: RoleList = ()  # the host's own, one for each seat, in place of a setup
    open_setup: StrictBool = True
    start: Literal["day", "night"] = "day"
    voting: Literal["majority", "plurality", "both"] = "majority"
    ties: Literal["no_elimination", "lot", "first"] = "no_elimination"
    no_elimination: StrictBool = True
    flips: Literal["full", "side", "none"] = "full"
    early_nights: StrictBool = True
    day_talk: StrictBool = True
    multitasking: StrictBool = True
    jester_ends_game: StrictBool = False
    stalemate_days: Annotated[StrictInt, Field(ge=1)] = 3

    resolution: Literal["natural", "tiers"] = "natural"
    precedence: tuple[Rank, ...] = PRECEDENCES["mafiascum"]
    crossed_swaps: Literal["chain", "lot"] = "chain"
    doctor_stops: Literal["one", "all"] = "one"
    bodyguard_stops: Literal["one", "all"] = "one"
    first_defence: Literal["doctor", "bodyguard"] = "doctor"
    doctor_saves_bodyguard: StrictBool = True
    blocks_stop_strongman: StrictBool = False
    results_name: Literal["chosen", "final"] = "chosen"
    dead_get_results: StrictBool = True

    @field_validator("precedence", mode="before")
    @classmethod
    def _by_name(cls, given: object) -> object:
        if isinstance(given, str):
            return PRECEDENCES[known(given, PRECEDENCES, "precedence")]
        return given

    @field_validator("precedence")
    @classmethod
    def _ranks_them_all(cls, ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
        if sorted(ranks) != sorted(get_args(Rank)):
            raise ValueError(f"list each of these once: {', '.join(get_args(Rank))}")
        return ranks
