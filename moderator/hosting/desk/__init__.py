"""One game, laid out for the length of one transaction.

A `Desk` is built in layers, each of which knows only those before it: `table`, `timeline`,
`docket` and `writing`.
"""

from moderator.hosting.desk.docket import given_at, order_of
from moderator.hosting.desk.finding import desk_for, game_names
from moderator.hosting.desk.timeline import SCENE, Timer
from moderator.hosting.desk.writing import Desk

__all__ = ["SCENE", "Desk", "Timer", "desk_for", "game_names", "given_at", "order_of"]
