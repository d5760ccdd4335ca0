"""Poison on a weapon. It is kept in the weapon's marks, and so goes wherever that goes."""

from pydantic import Field

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, Source, on
from moderator.tactics.position import Positive

COAT = event("coat", "item", "by", "attacks")
COAT_OVER = event("coat_over", "item")

_POISON, _DOSES = "poison", "doses"
_WEAPONS = ("melee", "ranged")


@VOCABULARY.effect("coat")
class Coat(Once):
    """The weapon named, or else one in hand. Whoever it hits suffers the `effects`."""

    attacks: Positive
    effects: Effects = Field(min_length=1)

    def check(self, cause: Cause) -> None:
        _weapon(cause)

    def happen(self, play: Round, cause: Cause) -> None:
        weapon = _weapon(cause)
        weapon.marks |= {_POISON: cause.key, _DOSES: self.attacks}
        play.log.tell(COAT, cause.actor, item=weapon, by=cause.key, attacks=self.attacks)


def _weapon(cause: Cause) -> Item:
    book = cause.delve.book
    in_hand = (pack.wielded(book, cause.actor, slot) for slot in _WEAPONS)
    weapon = next(filter(None, cause.wares or in_hand), None)
    if weapon is None or pack.slot(book, weapon) not in _WEAPONS:
        raise Illegal("no_weapon_to_coat")
    return weapon


def _coat(book: Book, weapon: Item) -> Coat | None:
    poison = book.held.get(str(weapon.marks.get(_POISON)))
    effects = poison.use.effects if poison and poison.use else ()
    return next((effect for effect in effects if isinstance(effect, Coat)), None)


@on("attacking")
def _brings_its_poison(play: Round, cause: Cause) -> None:
    """A conjured arrow has never touched the bow."""
    blow = cause.blow
    if blow and blow.weapon and _POISON in blow.weapon.marks and not blow.extra:
        blow.poisoned = not (blow.kind == "ranged" and play.stopped(cause.actor, "ammunition"))


@on("hitting")
def _poisons(play: Round, cause: Cause) -> None:
    blow = cause.blow
    if blow and blow.poisoned and blow.weapon and (coat := _coat(play.book, blow.weapon)):
        poison = play.book.held[str(blow.weapon.marks[_POISON])]
        play.apply(coat.effects, cause.but(source=Source(poison)))


@on("attacked")
def _spends_a_dose(play: Round, cause: Cause) -> None:
    blow = cause.blow
    if blow and blow.poisoned and blow.weapon and _DOSES in (marks := blow.weapon.marks):
        marks[_DOSES] = int(marks[_DOSES]) - 1
        if not marks[_DOSES]:
            del marks[_POISON], marks[_DOSES]
            play.log.tell(COAT_OVER, cause.actor, item=blow.weapon)
