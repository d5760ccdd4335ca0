"""What a monster, a familiar or a runner keeps in mind from one round to the next."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, PlainSerializer

from moderator.grid.board import Square

Command = Literal["attack", "defend", "heel", "stay"]
Arms = Literal["all", "ranged", "none"]

_At = Annotated[
    Square,
    BeforeValidator(lambda name: Square.parse(name) if isinstance(name, str) else name),
    PlainSerializer(str),
]


@dataclass
class Memory:
    lair: _At | None = None
    lead: _At | None = None  # where it last saw a foe, or heard one
    alert: int = 0  # rounds for which it will yet follow that lead
    provoked: list[str] = field(default_factory=list)  # the ids of those who have attacked it
    ready: dict[str, int] = field(default_factory=dict)  # the round from which, by power
    fled: int = 0  # rounds that it has spent running from its wounds

    command: Command = "defend"
    fights: Arms = "all"
    post: _At | None = None  # where it is to go and wait, whatever its command
    escort: str | None = None  # the unit to which a runner is going

    @property
    def idle(self) -> bool:
        """Unaware of any enemy."""
        return not self.alert
