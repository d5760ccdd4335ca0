"""How a siege ends, and what it earns."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from moderator.games.siege.book import Book
from moderator.games.siege.state import HORDE, Fighter, State
from moderator.tactics.field import Field

Ending = Literal["routed", "dawn", "overrun", "massacre", "emptied"]
HELD: tuple[Ending, ...] = ("routed", "dawn")


@dataclass(frozen=True)
class Reward:
    """The same for every player, living or fallen."""

    villagers: tuple[int, int]  # alive, of how many
    defenders: tuple[int, int]
    ruins: int
    percent: int
    xp: int
    gold: int


def ending(book: Book, state: State) -> Ending | None:
    players, villagers = _living(state.players), _living(state.villagers)
    if not players[0]:
        return "overrun"
    if villagers[1] and not villagers[0]:
        return "massacre"
    if not state.waves and not state.field.living(HORDE):
        return "routed"
    if state.field.round > book.settings.last_round:
        return "dawn" if 2 * villagers[0] >= villagers[1] else "emptied"
    return None


def ruins(state: State, field: Field[Fighter]) -> int:
    """Structures that are down, as far as `field` knows. A barricade in the gap makes one good."""
    return sum(
        field.ground[at].enter and not field.ground[at].durability for at in state.structures
    )


def reward(book: Book, state: State) -> Reward:
    figures, broken = book.figures, ruins(state, state.field)
    villagers, defenders = _living(state.villagers), _living(state.players)
    goals = figures.goals
    score = (
        goals.villagers * _share(*villagers)
        + goals.defenders * _share(*defenders)
        + goals.structures * _share(max(0, figures.ruin - broken), figures.ruin)
    ) / (goals.villagers + goals.defenders + goals.structures)
    if ending(book, state) not in (*HELD, None):
        score /= figures.defeat_divisor
    xp, gold = int(score * figures.reward_xp), int(score * figures.reward_gold)
    return Reward(villagers, defenders, broken, int(score * 100), xp, gold)


def _living(units: list[Fighter]) -> tuple[int, int]:
    """The rest are not marked down for a player whom the host has removed."""
    return sum(unit.alive for unit in units), sum(not unit.removed for unit in units)


def _share(part: int, whole: int) -> Fraction:
    return Fraction(part, whole) if whole else Fraction(1)
