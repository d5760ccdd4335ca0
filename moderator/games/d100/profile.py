"""A fighter's derived values: its sheet, as its gear, cards, statuses and injuries leave it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from moderator.games.d100 import tiers
from moderator.games.d100.arms import Arms, in_hand
from moderator.games.d100.book import KNOCKED_OUT, Book
from moderator.games.d100.entries.gear import Burden
from moderator.games.d100.entries.powers import Easing
from moderator.games.d100.percentile import tens
from moderator.games.d100.sheet import SKILLS, Sheet
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum, Term
from moderator.games.d100.vocabulary import Subject

GEAR = "gear"


class Heart(NamedTuple):
    rank: int
    key: str = ""  # a plain one has none


def hearts_of(book: Book, sheet: Sheet) -> list[Heart]:
    """In the order that damage taps them: the highest first, and of equals the plain ones."""
    cards = (book.cards[key] for key in sheet.cards if key in book.cards)
    powers = [Heart(card.rank, card.key) for card in cards if card.suit == "hearts"]
    return sorted([*map(Heart, sheet.plain_hearts), *powers], key=lambda heart: -heart.rank)


def full_body(sheet: Sheet) -> int:
    levels = tens(min(sheet.skills.get("hearts", 0), 100))
    return max(1, sheet.frame + tens(sheet.abilities["end"]) + levels * (levels + 1) // 2)


def _basis(unit: Fighter) -> tuple[object, ...]:
    return unit.sheet, unit.statuses, unit.sapped, unit.hearts, unit.body <= 0


class Profile:
    """Make a new one whenever the fighter has changed."""

    def __init__(self, book: Book, unit: Fighter) -> None:
        self.book, self.unit, self.sheet = book, unit, unit.sheet
        self._basis = _basis(unit)
        self.hearts = hearts_of(book, unit.sheet)
        self.pool = sum(heart.rank for heart in self.hearts)
        self.full_body = full_body(unit.sheet)
        # Statuses come first, since they say whether the hands and the Hearts count.
        self.sizes = self._statuses() | dict.fromkeys(unit.sheet.natures, 1)
        self.kit = book.kit(tuple(self.sizes))
        self.defenceless = bool(self.stopped("defending"))
        self.arms: Arms = in_hand(
            book, unit.sheet, not self.stopped("weapons"), not self.stopped("off_hand")
        )
        self.sizes |= self._belongings()
        self.kit = book.kit(tuple(self.sizes))

    def is_of(self, unit: Fighter) -> bool:
        """Whether it is still true of the fighter."""
        return unit is self.unit and _basis(unit) == self._basis

    def _statuses(self) -> dict[str, int]:
        unit, statuses = self.unit, self.book.statuses
        due = [(one.status, one.size) for one in unit.statuses]
        due += [(KNOCKED_OUT, 1)] * (unit.body <= 0)
        for ability, status in self.book.figures.at_zero.items():
            due += [(status, 1)] * (unit.sheet.abilities[ability] <= unit.sapped.get(ability, 0))
        sizes: dict[str, int] = {}
        for key, size in due:  # which grows as it is read
            if key in statuses and size > sizes.get(key, 0):
                sizes[key] = size
                due += [(implied, size) for implied in statuses[key].implies]
        return sizes

    def _belongings(self) -> dict[str, int]:
        cards, sheet = self.book.cards, self.sheet
        keys = [key for key in sheet.cards if key in cards and cards[key].suit != "hearts"]
        keys += [heart.key for heart in self.untapped if heart.key and not self.defenceless]
        keys += [item.key for item in (sheet.armour, *sheet.worn) if item]
        keys += [thing.key for thing in (*self.burdens, *(arm.weapon for arm in self.arms))]
        return dict.fromkeys(keys, 1) | {a.magic.key: a.tier for a in self.arms if a.magic}

    @cached_property
    def untapped(self) -> list[Heart]:
        """A card is not tapped until all of its value is gone."""
        damage, left = self.pool - self.unit.hearts, list(self.hearts)
        while left and damage >= left[0].rank:
            damage -= left.pop(0).rank
        return left

    @cached_property
    def burdens(self) -> list[Burden]:
        armour = self.book.armours.get(self.sheet.armour.key) if self.sheet.armour else None
        weight = self.book.weights.get(armour.weight or "") if armour else None
        return [burden for burden in (weight, self.arms.shield) if burden]

    @property
    def hindrances(self) -> Iterator[tuple[str, Burden | Easing]]:
        """Each burden's key, with its penalties as the best card for it leaves them."""
        held = (self.book.cards[key] for key in self.sizes if key in self.book.cards)
        easings = [card.eases for card in held if card.eases]
        for burden in self.burdens:
            choices: list[Burden | Easing] = [burden, *(e for e in easings if e.of == burden.key)]
            yield burden.key, min(choices, key=lambda one: (one.casting, one.loss.mean({})))

    @property
    def holders(self) -> set[str]:
        statuses = self.book.statuses
        held = (one for one in self.unit.statuses if one.status in statuses)
        return {one.source for one in held if statuses[one.status].hold}

    @cached_property
    def _gear(self) -> dict[str, int]:
        return tiers.bonuses(self.book, self.sheet)

    def subject(self, other: Fighter | None = None, circumstances: Iterable[str] = ()) -> Subject:
        return Subject(self, other, frozenset(circumstances))

    def stopped(self, thing: str, subject: Subject | None = None) -> str | None:
        """The key of whatever stops it."""
        if thing not in self.kit.vetoes:
            return None
        stoppers = self.kit.stopping(thing, subject or self.subject())
        return next((held.key for held, _ in stoppers), None)

    def modified(self, base: Sum, stats: Collection[str], subject: Subject | None = None) -> Sum:
        for stat in stats:
            base = base.plus(GEAR, self._gear.get(stat, 0))
            if stat in self.kit.modifiers:
                for held, modifier in self.kit.modifying(stat, subject or self.subject()):
                    now = sum(term.amount for term in base.terms)
                    sized = modifier.add and modifier.add * self.sizes[held.key]
                    base = base.plus(held.key, int(modifier.changed(now, sized)) - now)
        return base

    def figure(self, stat: str, base: int = 0) -> int:
        return self.modified(Sum.of(stat, base), [stat]).total

    def score(self, name: str) -> int:
        """Of an ability or a skill, as it now stands. An ability may be below 0."""
        if name in SKILLS:
            level = self.sheet.skills.get(name, 0)
            return level and min(self.figure(name, level), self.book.figures.most_skill)
        base = Sum.of(name, self.sheet.abilities[name] - self.unit.sapped.get(name, 0))
        return sum(term.amount for term in self.modified(base, [name]).terms)

    def bonus(self, ability: str) -> int:
        return tens(self.score(ability))

    def best(self, abilities: Iterable[str]) -> str:
        return max(abilities, key=self.score)

    def chance(self, name: str, *stats: str, subject: Subject | None = None) -> Sum:
        """What to roll under, for a skill or an ability. `stats` say what the roll is for."""
        sort = ("skill",) if name in SKILLS else ()
        subject = subject or self.subject()
        subject = replace(subject, circumstances=subject.circumstances | {name})
        chance = self.modified(Sum.of(name, self.score(name)), ("check", *sort, *stats), subject)
        if name == "clubs":
            chance = chance.joined(Term(key, -one.casting) for key, one in self.hindrances)
        grades = self.book.grades
        suffered = (grades[one.grade] for one in self.unit.injuries if one.grade in grades)
        worst = max(suffered, key=lambda grade: grade.degree, default=None)
        if worst and worst.mortal and sort:
            return chance.voided(worst.key)
        return chance.plus(worst.key, -worst.penalty) if worst else chance

    def dr(self, blocking: bool = False, physical: bool = True, armour: bool = True) -> int:
        sheet, shield = self.sheet, self.arms.shield if blocking else None
        own = self.bonus("end")
        if shield and sheet.off and self.score("str") >= shield.strength:
            own = max(own, self.bonus("agi")) if shield.agile and physical else own
            own += shield.dr + sheet.off.upgrade
        if armour and sheet.armour and sheet.armour.key in self.book.armours:
            own += self.book.armours[sheet.armour.key].dr + sheet.armour.upgrade
        return self.figure("dr", own + sheet.hide * armour)

    @property
    def move(self) -> int:
        return self.figure("move", self.sheet.stride + self.bonus("agi"))

    @property
    def initiative(self) -> int:
        return self.figure("initiative", self.bonus("agi") + self.bonus("per"))

    @property
    def inventory(self) -> int:
        """Its slots."""
        own = self.book.figures.inventory + self.bonus("str") + self.bonus("end")
        return max(0, own + self.sheet.backpack)

    @property
    def main_attacks(self) -> int:
        """In a turn. A magic weapon never has more than one."""
        return 1 if self.arms.main.weapon.magic else self.figure("attacks", 1)

    @property
    def attacks(self) -> int:
        return self.main_attacks + bool(self.arms.off)

    def lost(self, pool: str) -> int:
        if pool == "abilities":
            return sum(self.unit.sapped.values())
        return self.pool - self.unit.hearts if pool == "hearts" else self.full_body - self.unit.body

    def refit(self) -> None:
        """After any change to the fighter's Body, Hearts or sheet."""
        unit = self.unit
        unit.body, unit.hearts = min(unit.body, self.full_body), min(unit.hearts, self.pool)
        unit.max_hp = self.full_body + self.pool
        unit.hp = unit.body + unit.hearts if unit.alive else 0
