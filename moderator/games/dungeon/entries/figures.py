"""The figures that the rules themselves use."""

from moderator.games.dungeon.amounts import Tiered
from moderator.games.dungeon.entries.base import Entry
from moderator.tactics.position import Count, Positive

FIGURES = "common"


class Figures(Entry):
    hp: Positive
    hp_per_end: Count
    mp_per_mag: Count
    move: Count
    wading: Count  # the most that is left of a move in water
    slots: Count
    xp_per_level: Positive
    least_damage_divisor: Positive
    most_corruption: Positive
    lock: Tiered  # the level of a lock for which its map gives none
    digging_noise: Count  # squares
