"""How a character stands with the deities."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Faith:
    deity: str = ""  # of the covenant, if there is one
    piety: int = 0
    forsaken: tuple[str, ...] = ()  # deities whose covenant was broken, and never can be mended
