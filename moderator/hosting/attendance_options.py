"""What a game expects of its players, and when its hosts hear of lapses."""

from pydantic import BaseModel, ConfigDict


class AttendanceOptions(BaseModel):
    model_config = ConfigDict(frozen=True)
