"""Skill checks and investigations. They are rolled at once, and the host says what they achieve."""

from dataclasses import asdict, dataclass, replace

from moderator.engine.orders import HOST, Illegal, Note, Order, Unreadable
from moderator.engine.referrals import refer
from moderator.engine.ruleset import Roster
from moderator.games.d100 import annals
from moderator.games.d100.book import Book
from moderator.games.d100.combat import luck
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.interlude import story
from moderator.games.d100.interlude.story import CLUES, KARMA
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import Found, match, spelt
from moderator.games.d100.orders.request import Request
from moderator.games.d100.percentile import Roll
from moderator.games.d100.profile import Profile
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.state import Fighter, State
from moderator.games.d100.sums import Sum

_LONGEST_WORDS = 200
_KARMA_DIE = 10


@dataclass(frozen=True)
class Check:
    seat: str
    skill: str  # a talent, an ability, a line, `KARMA`, or `CLUES` for an investigation
    difficulty: str = ""
    about: str = ""  # whom it is aimed at, or the mystery
    words: str = ""  # the player's own, on what it is for
    fortune: bool = False

    @property
    def attempt(self) -> str:
        return f"{self.skill} {naming.plain(self.about)}".strip()


class Checks(Pursuit):
    key = "check"

    def read(self, request: Request) -> None:
        kept = annals.of(request.state)
        tried = list(kept.tried.get(request.seat, ()))
        for phrase, found in request.each("check", "investigate"):
            with request.apart():
                check = self._read(request, request.seat, phrase, found)
                request.is_meant = True
                self._allow(check, tried)
                tried.append(check.attempt)
                request.at_once(self.key, asdict(check))

    def read_host(self, request: Request) -> None:
        """A roll that the host calls for is free of the limits."""
        for found in request.take("check"):
            seats, found["what"] = request.who(found["what"])
            for seat in seats:
                request.at_once(self.key, asdict(self._read(request, seat, "check", found)))

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        check = Check(**order.data or {})
        skill = self.book.title(check.skill, language)
        words = spelt(
            "investigate" if check.skill == CLUES else "check",
            language,
            name=check.about,
            skill=f"{roster.get(check.seat, check.seat)} {skill}" if order.seat == HOST else skill,
            difficulty=check.difficulty and self.book.title(check.difficulty, language).lower(),
            contact=check.about and spelt("contact", language, name=check.about),
            fortune=spelt("fortune", language) * check.fortune,
        )
        return f"{words}: {check.words}" if check.words else words

    def act(self, fray: Fray, order: Order) -> None:
        check, state = Check(**order.data or {}), fray.state
        unit, kept = state.field.units[check.seat], annals.of(state)
        tried = kept.tried.get(check.seat, [])
        if not unit.alive or (check.skill == CLUES and check.about not in kept.mysteries):
            return
        if order.seat != HOST:
            try:
                self._allow(check, tried)
            except Illegal:
                return
            annals.write(state, tried=kept.tried | {check.seat: [*tried, check.attempt]})
            check = replace(
                check, difficulty=story.difficulty(state, unit.id, check.skill) or check.difficulty
            )
        roll = self._roll(fray, unit, check)
        if check.skill == CLUES and roll.succeeds:
            story.solve(fray, check.about)
        elif check.about and (talent := self.book.talents.get(check.skill)) and talent.social:
            _sway(fray, unit, check.about, roll)
        if order.seat != HOST and (roll.succeeds or check.skill != CLUES):
            facts = asdict(check) | {"roll": roll.to_json()}
            fray.log.events.append(refer(unit.id, Note("check", facts), openly=True))

    def play(self, fray: Fray, orders: object) -> None:
        annals.write(fray.state, tried={})

    def _allow(self, check: Check, tried: list[str]) -> None:
        if check.attempt in tried:
            raise Illegal("tried")
        if len(tried) >= self.book.settings.checks:
            raise Illegal("many_checks", most=self.book.settings.checks)

    def _read(self, request: Request, seat: str, phrase: str, found: Found) -> Check:
        state, words = request.state, found["words"][:_LONGEST_WORDS]
        text = found.get("name") or f"{found['what']} {found.get('more', '')}".strip()
        lucky = match("with_fortune", text)
        text = f"{lucky['rest']} {lucky['more']}" if lucky else text
        if lucky and not state.field.units[seat].fortune:
            raise Illegal("no_fortune")
        if phrase == "investigate":
            return Check(seat, CLUES, "", story.mystery(state, text), words, bool(lucky))
        about = ""
        if aimed := match("towards", text):
            about, comma, more = aimed["contact"].partition(",")
            text, about = f"{aimed['rest']}{comma}{more}", story.contact(state, about)
        skill, difficulty = story.skill_and_difficulty(self.book, text)
        if skill == KARMA and not about:
            raise Unreadable("whose_karma")
        if not skill:
            raise naming.unknown(text, story.skills(self.book), "skill")
        return Check(seat, skill, difficulty, about, words, bool(lucky))

    def _roll(self, fray: Fray, unit: Fighter, check: Check) -> Roll:
        fray.log.new_line()
        how = check.skill if check.skill in (KARMA, CLUES) else "aimed" if check.about else ""
        facts = {"contact": check.about, "words": check.words, "difficulty": check.difficulty}
        fray.log.tell("check", unit, what=check.skill, how=how, **facts)
        target = chance(self.book, fray.state, unit, check)
        roll = luck.roll(fray, luck.Test(unit, target, "check"))
        turned = roll.inverted("fortune")
        helps = turned.succeeds and not (roll.succeeds or roll.inverted_by)
        if check.fortune and unit.fortune and helps:
            roll, unit.fortune = turned, unit.fortune - 1
            fray.log.tell("fortune", unit, left=unit.fortune)
        fray.log.tell("roll", unit, how="skill", roll=roll)
        return roll


def chance(book: Book, state: State, unit: Fighter, check: Check) -> Sum:
    regard = annals.record(state, unit.id).regards.get(check.about, annals.Regard())
    talent, profile = book.talents.get(check.skill), Profile(book, unit)
    if check.skill == CLUES:
        return Sum.of(CLUES, annals.of(state).mysteries[check.about])
    if check.skill == KARMA:
        target = Sum.of(KARMA, regard.adjusted)
    elif talent is None:
        target = profile.chance(check.skill)
    else:
        # Armour's penalty to stealth is the same in a fight and out of one.
        target = profile.chance(talent.ability, talent.key)
        target = target.plus(talent.key, unit.sheet.talents.get(talent.key, 0))
        kits = [book.goods[key] for key in unit.sheet.goods if key in book.goods]
        if kit := max(kits, key=lambda one: one.aids.get(talent.key, 0), default=None):
            target = target.plus(kit.key, kit.aids.get(talent.key, 0))
        target = target.plus(KARMA, regard.adjusted * talent.social)
    difficulty = book.difficulties.get(check.difficulty)
    return target.plus(difficulty.key, difficulty.add) if difficulty else target


def _sway(fray: Fray, unit: Fighter, contact: str, roll: Roll) -> None:
    """A social check moves Karma."""
    regard = annals.record(fray.state, unit.id).regards.get(contact, annals.Regard())
    die, karma = fray.dice.roll(_KARMA_DIE, "karma", unit.id), Sum.of("", regard.karma)
    if roll.succeeds:
        karma = karma.plus("1d10", die).plus("cha", fray.of(unit).bonus("cha"))
    else:
        karma = karma.plus("1d10", -die)
    story.regard(fray, unit, contact, KARMA, karma.plus("degree", roll.degree))
