"""What a host may choose. docs/mythrill-rulings.md explains each."""

from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.tables import HouseRules


class Settings(HouseRules):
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
