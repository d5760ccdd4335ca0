"""What a map shows, without how it is drawn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    title: str
