"""What a host may choose. docs/mythrill-rulings.md explains each."""

from typing import Any, Literal

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model


class Settings(Model):
    last_turn: StrictInt = Field(20, ge=1)
    stalemate: Literal["host", "draw"] = "host"
    first_execution: StrictInt = Field(1, ge=1)
    ties: Literal["lot", "no_execution"] = "lot"
    failed_actions_spend: StrictBool = True
    blocks_stop_own_cycle: StrictBool = False
    deaths: Literal["after_healing", "every_cycle"] = "after_healing"
    newspaper_targets: StrictBool = True
    incidents: StrictBool = True
    roster: tuple[str, ...] = ()  # a role for each seat; empty for the rulebook's
    house_rules: dict[str, Any] = Field(default_factory=dict)  # as in a data file
    without: tuple[str, ...] = ()  # keys of entries left out, with all that belongs to them
