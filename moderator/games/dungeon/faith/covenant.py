"""Making and breaking a covenant, its Divine Relic, and the rise and fall of piety."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.faith.entries import Deity
from moderator.games.dungeon.faith.standing import Faith
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import health, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Cause, Source, on, provider

COVENANT = event("covenant", "entry", "item")
COVENANT_BROKEN = event("covenant_broken", "entry")
PIETY = event("piety", "by", "amount", "piety")

BOUND, MARKED = "bound", "deity"
"""Marks of an item: whose relic it is, and the deity who has made it one."""

RELIC_LOST = "relic_lost"


def patron(book: Book, unit: Creature) -> Deity | None:
    return book.all(Deity).get(unit.faith.deity)


def deity_of(book: Book, item: Item) -> Deity | None:
    """If it is a Divine Relic."""
    deities = book.all(Deity).values()
    marked = item.marks.get(MARKED)
    return next((one for one in deities if item.key in one.relics or one.key == marked), None)


def bound_relic(book: Book, unit: Creature) -> Item | None:
    """If it is carried."""
    own = (item for item in unit.items if item.marks.get(BOUND) == unit.id)
    deity = patron(book, unit)
    return next((item for item in own if deity and deity_of(book, item) is deity), None)


def form(play: Round, unit: Creature, deity: Deity, relic: Item) -> None:
    """With one's own deity, it only binds a relic in place of one that was lost."""
    if unit.faith.deity != deity.key:
        sever(play, unit)
        unit.faith = Faith(deity.key, 0, unit.faith.forsaken)
    relic.marks[BOUND] = unit.id
    play.log.tell(COVENANT, unit, entry=deity.key, item=relic)
    play.refresh(unit)


def sever(play: Round, unit: Creature) -> None:
    deity = patron(play.book, unit)
    if deity is None:
        return
    while relic := bound_relic(play.book, unit):
        del relic.marks[BOUND]
    unit.faith = Faith(forsaken=(*unit.faith.forsaken, deity.key))
    play.log.tell(COVENANT_BROKEN, unit, entry=deity.key)
    play.set_off("forsaking", unit)
    play.refresh(unit)
    if deity.curse and play.dice.chance(deity.curse_chance, "curse", unit.id):
        numbers = play.book.numbers(deity.curse, play.site.tier, play.dice)
        statuses.attach(play, unit, Lasting(deity.curse, numbers=numbers))


def change_piety(play: Round, unit: Creature, amount: int, by: str) -> None:
    """A loss when it is below 0 already may break the covenant."""
    deity, before = patron(play.book, unit), unit.faith.piety
    if deity is None or (piety := min(before + amount, deity.most_piety)) == before:
        return
    unit.faith = replace(unit.faith, piety=piety)
    variant = "lost" if piety < before else ""
    play.log.tell(PIETY, unit, by=by, amount=abs(piety - before), piety=piety, variant=variant)
    if piety < before < 0 and play.dice.chance(-piety, "disfavor", unit.id):
        sever(play, unit)


@provider
def _from_the_patron(delve: Delve, unit: Creature) -> Iterator[Source]:
    if unit.faith.deity and (deity := patron(delve.book, unit)):
        yield Source(deity)
        yield from (Source(delve.book.traits[key]) for key in deity.traits)


@on("turn_end")
def _mind_the_relics(play: Round, cause: Cause) -> None:
    book, unit = play.book, cause.actor
    if (deity := patron(book, unit)) and not bound_relic(book, unit):
        change_piety(play, unit, -deity.relic_lost, RELIC_LOST)
    for key in unit.faith.forsaken:
        deity = book.all(Deity).get(key)
        relic = next((one for one in unit.items if deity and deity_of(book, one) is deity), None)
        if deity and relic:
            health.hurt(play, unit, deity.relic_burns, relic.key)


def free_relics(book: Book, characters: Iterable[Creature], items: Iterable[Item]) -> None:
    """Of the items, those whose owner is dead, has broken the covenant, or has bound another."""
    owners = {
        one.id: one for one in characters if one.alive or Delve.apart(book).stopped(one, "passing")
    }
    for item in (one for one in items if BOUND in one.marks):
        owner = owners.get(str(item.marks[BOUND]))
        faithful = owner and patron(book, owner) is deity_of(book, item)
        if not (owner and faithful and (bound_relic(book, owner) or item) is item):
            del item.marks[BOUND]
