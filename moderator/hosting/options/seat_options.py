"""How a game's seats are filled, whatever its rules."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt


class SeatOptions(BaseModel):
    model_config = ConfigDict(frozen=True)

    cap: PositiveInt | None = Field(None, description="Seats to fill; later sign-ups are reserves.")
