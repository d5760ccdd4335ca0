"""What `do` may name. Importing this package registers every effect."""

from moderator.games.mythrill.effects import (
    actions,
    fate,
    health,
    knowledge,
    lots,
    places,
    possessions,
    statuses,
)

__all__ = ["actions", "fate", "health", "knowledge", "lots", "places", "possessions", "statuses"]
