"""The events that players get, with their keys. Roles, sides and actions are keys for `title`."""

PUBLIC = {
    # cause: night, vote, or day (a shot, or what follows from a shot or the vote). What the flips
    # hide is None. In a correction it is: removed.
    "died": ("seat", "cause", "role", "side"),
    "no_deaths": (),
    # A public action. Its seat is None unless the order was posted in the thread.
    "acted": ("action", "seat", "targets"),
    # why, with a target: majority, plurality, lot, first. With none: declined (that option won),
    # tie, no_majority, no_votes, game_over. votes: [{target, voters}], most voters first.
    "verdict": ("target", "why", "votes"),
    "spared": ("seat",),  # chosen by the vote, and not eliminated
    "revealed": ("seat", "fact", "result"),
    "announced": ("rule", "text", "seat", "actor", "target"),  # as "told"
    "won": ("seat", "side"),  # by themselves, perhaps before the end
    "stalemate": ("days",),
}

PRIVATE = {
    # fact and result: guilt (guilty or innocent), side, role.
    "inspected": ("action", "seat", "fact", "result"),
    "tracked": ("action", "seat", "visited"),
    "watched": ("action", "seat", "visitors"),
    "no_result": ("action",),
    "became": ("role", "side", "how"),  # how: recruited, inherited, changed
    "joined": ("seat", "circle"),  # to those who were in it
    "superseded": ("action", "by"),  # a teammate's later order counted
    "compelled": ("action", "targets"),
    # In a host's own words. Actor and target are None unless the text has a place for them.
    "told": ("rule", "text", "actor", "target"),
}

VALUES = (
    *("night", "vote", "day", "majority", "plurality", "lot", "first", "declined", "tie"),
    *("no_majority", "no_votes", "game_over", "guilt", "side", "role", "guilty", "innocent"),
    *("recruited", "inherited", "changed"),
)
"""The words in events that are no entry's key."""
