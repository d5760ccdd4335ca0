"""The fixed words of this game's data. Conditions, selectors and effects register here."""

from moderator.engine.vocabulary import Vocabulary
from moderator.games.mythrill.clock import LAST_CYCLE

STATS = (
    *("amount", "chance", "type", "max", "turns", "wait"),
    *("charges", "cooldown", "together", "cycle", "exposure", "vote", "max_hp"),
    *("damage_dealt", "damage_doubled", "damage_taken", "armor", "budget"),
)
MOMENTS = (
    *(f"cycle {cycle}" for cycle in range(1, LAST_CYCLE + 1)),
    *("deal", "muster", "launch", "visit", "attacked", "attached", "rallied"),
    *("hit", "dealt", "wounded", "kill", "death", "ally_death", "hall_settled", "altar", "dawn"),
)
STOPPABLE = (
    *("harm", "hit", "arrival", "block", "redirection", "expulsion", "entry"),
    *("harming", "visiting", "stealth", "introductions"),
)

VOCABULARY = Vocabulary(
    {
        "stat": STATS,
        "moment": MOMENTS,
        "thing to pierce": ("dodge", "defense", "passive", "block", "counter", "skip"),
        "thing to substitute": ("recipient", "sign", "role", "night", "target"),
        "type": ("b", "s", "m", "a", "none"),
        "origin": ("action", "passive", "status", "event"),
    }
)
