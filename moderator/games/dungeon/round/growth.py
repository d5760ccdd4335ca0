"""XP and gold, which all on a map share, and levels."""

from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round

XP = event("xp", "amount", "units")
LEVEL = event("level", "level")
GOLD = event("gold", "amount")


def xp_needed(book: Book, level: int) -> int:
    """To leave it."""
    return level * book.figures.xp_per_level


def gain_xp(book: Book, character: Creature, xp: int) -> int:
    """Gives the levels gained, each of which brings a point for an attribute."""
    before = character.level
    character.xp += xp
    while character.xp >= (needed := xp_needed(book, character.level)):
        character.xp -= needed
        character.level += 1
        character.points += 1
    return character.level - before


def worth(victim: Creature, character: Creature) -> int:
    return max(0, victim.xp - character.level)


def share_xp(play: Round, victim: Creature) -> dict[str, int]:
    """Gives what each character earned."""
    characters = play.site.characters
    earned = {one.id: worth(victim, one) for one in characters}
    for amount in sorted(set(earned.values()) - {0}, reverse=True):
        units = [one for one in characters if earned[one.id] == amount]
        everyone = len(units) == len(characters) > 1
        play.log.announce(XP, amount=amount, units=units, variant="all" if everyone else "")
    for one in characters:
        if gain_xp(play.book, one, earned[one.id]):
            play.log.tell(LEVEL, one, level=one.level)
    return earned


def share_gold(play: Round, amount: int) -> None:
    if amount > 0:
        for character in play.site.characters:
            character.gold += amount
        play.log.announce(GOLD, amount=amount)
