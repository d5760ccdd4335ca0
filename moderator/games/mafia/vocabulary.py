"""The fixed words of this game's data, which docs/mafia-data.md explains.

Conditions, selectors and effects register here.
"""

from moderator.engine.vocabulary import Vocabulary

MOMENTS = (
    *("deal", "nightfall", "visit", "visited", "attacked", "killed", "eliminated"),
    *("death", "other_death", "dawn", "dusk"),
)
STOPPABLE = ("action", "acting", "orders", "sighting", "elimination", "flip")
"""What a veto may stop, besides any effect that falls on its holder."""

PIERCEABLE = ("block", "redirect", "hide", "protect", "guard", "armor", "immunity")
STATS = ("vote", "side", "role", "flip_side", "flip_role")

VOCABULARY = Vocabulary({"stat": STATS, "moment": MOMENTS, "thing to pierce": PIERCEABLE})
