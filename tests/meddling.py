"""A host who amends at random, in words, for tests of amendments."""

from moderator.engine.amender import REMOVE, Change, Choice, Figure
from moderator.reading.changes import Changes

ROLES = ["Cop", "Backup", "Mafia Roleblocker", "Lover", "2-shot Vigilante", "Day Shooter", "Mason"]
SIDES = ["town", "mafia"]


def meddle(ruleset, state, random):
    """A seat, the words of a change ("" to remove), and the change. None if the words are wrong."""
    standings, amender = ruleset.standings(state), ruleset.amender()
    seat = random.choice(list(standings))
    if random.random() < 0.3:
        present = standings[seat].alive or amender.may_return(state)
        return (seat, "", Change(REMOVE)) if present and not standings[seat].removed else None
    levers = amender.levers(state, seat)
    changes = Changes(levers, lambda key: [ruleset.title(key, "en")])
    word = random.choice(sorted({lever.word for lever in levers}))
    lever = random.choice([lever for lever in levers if lever.word == word])
    words = changes.name(lever)
    if isinstance(lever, Figure):
        most = min(lever.most, 2 * lever.value + 3 if word != "xp" else lever.value + 200)
        words += f" {random.randint(lever.least, most)}"
    elif isinstance(lever, Choice):
        square = f"{random.choice('ABCDEFGHIJKL')}{random.randint(1, 12)}"
        words += " " + random.choice({"role": ROLES, "side": SIDES}.get(word, [square]))
    try:
        read, change = changes.read(words)
    except ValueError:
        assert isinstance(lever, Choice), words
        return None
    assert read is lever, words
    return seat, words, change
