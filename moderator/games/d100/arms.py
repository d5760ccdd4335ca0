"""What a fighter has in hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from moderator.games.d100.book import UNARMED, Book
from moderator.games.d100.entries.gear import Magic, Mode, Shield, Weapon
from moderator.games.d100.sheet import Ability, Item, Sheet, Skill


@dataclass(frozen=True)
class Arm:
    """A weapon as it is wielded."""

    item: Item
    weapon: Weapon
    magic: Magic | None = None
    off_hand: bool = False

    @property
    def skill(self) -> Skill:
        return "clubs" if self.weapon.magic else "spades"

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.magic or self.weapon).abilities

    @property
    def tier(self) -> int:
        """Of its specialisation, whose figures run from 1 to 5."""
        return max(1, self.item.tier) if self.magic else 0

    @property
    def element(self) -> str:
        if self.magic:
            return self.item.element or self.magic.element
        return "energy" if self.weapon.magic else "physical"

    def mode(self, channelled: bool) -> Mode:
        if self.magic is None:
            return Mode()
        return self.magic.channelled if channelled else self.magic.basic

    def at(self, book: Book, distance: int) -> "Arm | None":
        """As it is used from so far away, if it can be."""
        weapon = self.weapon
        if distance > weapon.reach and weapon.afar:
            weapon = book.weapons[weapon.afar]
        return replace(self, weapon=weapon) if distance <= max(weapon.reach, weapon.range) else None

    def limit(self, book: Book) -> int:
        afar = book.weapons.get(self.weapon.afar or "", self.weapon)
        return max(self.weapon.reach, self.weapon.range, afar.range)


@dataclass(frozen=True)
class Arms:
    main: Arm
    off: Arm | None = None
    shield: Shield | None = None

    def __iter__(self) -> Iterator[Arm]:
        return filter(None, (self.main, self.off))


def arm(book: Book, item: Item | None, off_hand: bool = False) -> Arm:
    """With no weapon, a fist."""
    if item is None or item.key not in book.weapons:
        item = Item(UNARMED)
    return Arm(item, book.weapons[item.key], book.magics.get(item.magic), off_hand)


def in_hand(book: Book, sheet: Sheet, weapons: bool = True, off_hand: bool = True) -> Arms:
    """Without `weapons`, only natural ones count; without the `off_hand`, only what needs one."""

    def usable(item: Item | None) -> bool:
        weapon = book.weapons.get(item.key) if item else None
        return bool(weapon and (weapons or weapon.natural) and (off_hand or weapon.hands == 1))

    main = arm(book, sheet.main if usable(sheet.main) else None)
    if not (off_hand and sheet.off):
        return Arms(main)
    second = arm(book, sheet.off, off_hand=True) if usable(sheet.off) else None
    return Arms(main, second, book.shields.get(sheet.off.key))


def drawn(book: Book, sheet: Sheet, key: str) -> Sheet:
    """With a spare weapon or shield in hand, and what it displaces stowed."""

    def hands(item: Item | None) -> int:
        thing = item and (book.weapons.get(item.key) or book.shields.get(item.key))
        return thing.hands if thing else 0

    spare = list(sheet.spare)
    item = spare.pop([one.key for one in spare].index(key))
    main, off = (sheet.main, item) if key in book.shields else (item, sheet.off)
    if hands(main) + hands(off) > 2:
        main, off = (None, item) if key in book.shields else (item, None)
    spare += [old for old, new in ((sheet.main, main), (sheet.off, off)) if old and old is not new]
    return replace(sheet, main=main, off=off, spare=tuple(spare))
