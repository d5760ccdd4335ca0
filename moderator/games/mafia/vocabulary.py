"""The fixed words of this game's data. Conditions, selectors and effects register here."""

from moderator.engine.vocabulary import Vocabulary

MOMENTS = {
    "deal": "The game begins.",
    "nightfall": "A night begins to resolve, before any action.",
    "visit": "The holder's night action reaches its target, who is the other.",
    "visited": "The holder is visited at night. The other is the visitor.",
    "attacked": "A kill is aimed at the holder, whatever comes of it. The other is the attacker.",
    "killed": "A kill takes the holder's life. The other is the killer.",
    "eliminated": "The vote eliminates the holder. The other cast the last vote on them.",
    "death": "The holder dies, in any way.",
    "other_death": "The other has died. It comes after the turn's kills and results.",
    "dawn": "A night ends.",
    "dusk": "A day ends, after its vote.",
}

STOPPABLE = {
    "action": "Another player's action that is aimed at the holder. The visit is still seen.",
    "acting": "The holder's action on the other. The visit is still seen.",
    "orders": "The holder may order no action but their side's.",
    "sighting": "The holder's visits are not seen.",
    "elimination": "The vote does not eliminate the holder.",
    "flip": "The holder's death shows neither role nor side.",
}
"""What a veto may stop, besides any effect that falls on its holder."""

PIERCEABLE = {
    "block": "The action goes ahead though its actor is blocked.",
    "redirect": "Neither a redirection nor a swap moves the action.",
    "hide": "The action reaches a player who is hidden.",
    "protect": "The kill goes through protection.",
    "guard": "The kill goes past bodyguards.",
    "armor": 'The action ignores vetoes that are `by = "armor"`, such as Bulletproof.',
    "immunity": 'The action ignores vetoes that are `by = "immunity"`, such as Ascetic.',
}

STATS = {
    "vote": "What the holder's vote counts for. It is 1 unless changed.",
    "side": "The side that an inspection finds, given by `becomes`.",
    "role": "The role that an inspection finds, given by `becomes`.",
    "flip_side": "The side that the holder's death shows, given by `becomes`.",
    "flip_role": "The role that the holder's death shows, given by `becomes`.",
}

VOCABULARY = Vocabulary({"stat": STATS, "moment": MOMENTS, "thing to pierce": PIERCEABLE})
