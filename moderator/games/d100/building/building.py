"""A player's draft: it grows message by message, is checked each time, and is made at the close."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Illegal, Note, Order
from moderator.engine.referrals import refer
from moderator.engine.ruleset import Roster
from moderator.games.d100 import annals, views
from moderator.games.d100.building import creation, growth, inventory, reading, slots, traits
from moderator.games.d100.building.draft import Draft, spell
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.orders.phrasing import match
from moderator.games.d100.orders.request import Request
from moderator.games.d100.profile import Profile
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.sheet import ABILITIES, Sheet
from moderator.games.d100.state import Fighter, State
from moderator.games.d100.vocabulary import Cause

_LISTS = ("character", "card", "weapon", "armour", "good", "talent", "trait")
_ENOUGH = 2  # scores, for a post without bold to be a character and not talk


class Building(Pursuit):
    key = "building"

    def open(self, fray: Fray) -> None:
        for unit in fray.state.players:
            amount = self.book.growth.ability_points
            points = fray.measure(amount, Cause(self.key, unit), "points", unit)
            annals.note(fray.state, unit.id, points=points.total)

    def read(self, request: Request) -> None:
        for sentence in list(request.sentences):
            what = (match("list", sentence) or {}).get("what", "")
            if sort := next((s for s in _LISTS if match(f"list.{s}", what) is not None), None):
                request.sentences.remove(sentence)
                request.notes.append(Note("catalogue", self._catalogue(sort)))
        earlier = next((one.data for one in request.said.standing if one.slot == self.key), None)
        reader = reading.Reader(self.book, request, Draft.from_json(earlier))
        try:
            reader.read()
            _weigh(request, reader.scored)
            if reader.is_heard:
                self._check(request, reader.draft)
        except Illegal:
            if reader.is_manifold and not request.is_talk:
                request.notes.append(Note("undrafted"))
            raise
        if labels := ", ".join(dict.fromkeys(reader.asides)):
            request.notes.append(Note("asides", {"labels": labels}))

    def _check(self, request: Request, draft: Draft) -> None:
        """It stands, with a note of what it comes to, unless that raises `Illegal`."""
        state, unit = request.state, request.unit
        if state.is_prologue:
            request.notes.append(self._new(state, unit, draft, request.said.in_thread))
        else:
            request.notes.append(self._old(state, unit, draft))
        request.stand(self.key, draft.to_json())

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        return spell(self.book, Draft.from_json(order.data), language)

    def play(self, fray: Fray, orders: Sequence[Order]) -> None:
        state = fray.state
        drafts = {order.seat: Draft.from_json(order.data) for order in orders}
        for unit in (one for one in state.players if one.alive):
            fray.log.new_line()
            try:
                if state.is_prologue and unit.id in drafts:
                    self._create(fray, unit, drafts[unit.id])
                elif not state.is_prologue:
                    self._grow(fray, unit, drafts.get(unit.id, Draft()))
            except Illegal as why:  # something has changed since it was checked
                fray.log.whisper("unbuilt", unit, reason=why.reason, details=why.details)
        if state.is_prologue:
            fray.log.tell(
                "mustered", None, how="" if annals.of(state).held <= state.field.round else "held"
            )

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        """It spends XP on its weakest ability."""
        sheet = state.field.units[seat].sheet
        weakest = min(ABILITIES, key=sheet.abilities.__getitem__)
        draft = Draft(scores={weakest: sheet.abilities[weakest] + 1})
        try:
            growth.grown(self.book, sheet, draft, {})
        except Illegal:
            return []
        return [] if state.is_prologue else [Order(seat, self.key, draft.to_json())]

    def view(self, state: State, viewer: Seat | None) -> Json:
        points = {unit.id: self._points(state, unit) for unit in state.players}
        return {"is_open": state.is_prologue, "points": points}

    def _points(self, state: State, unit: Fighter) -> int:
        rolled = annals.record(state, unit.id).points
        return rolled or int(self.book.growth.ability_points.mean({}))

    def _catalogue(self, sort: str) -> Json:
        book = self.book
        if sort == "trait":
            return {"sort": sort, "traits": {one: traits.of_sort(one) for one in traits.SORTS}}
        wares = [key for key in inventory.wares(book) if key not in book.growth.barred]
        keys = {
            "character": list(book.characters),
            "card": sorted(
                book.cards, key=lambda key: (book.cards[key].suit, book.cards[key].rank)
            ),
            "weapon": [*(key for key in wares if key in book.weapons), *book.magics],
            "armour": [key for key in wares if key in book.armours or key in book.shields],
            "good": [*book.supplies, *book.goods],
            "talent": list(book.talents),
        }
        return {"sort": sort, "entries": keys[sort]}

    def _new(self, state: State, unit: Fighter, draft: Draft, is_brief: bool) -> Note:
        book, points = self.book, self._points(state, unit)
        sheet = creation.made(book, unit.sheet, draft, points)
        points = creation.budget(creation.base(book, unit.sheet, draft), points)
        left = {
            "abilities": points - sum(sheet.abilities.values()),
            "skills": book.growth.skill_points - sum(sheet.skills.values()),
            "talents": creation.talent_points(book, sheet) - sum(sheet.talents.values()),
        }
        lacking = (
            traits.lacking(book, sheet.abilities["cha"], sheet.traits) if _rolls(draft) else {}
        )
        # The skills as they were bought, so that they add up to the budget.
        shown = views.sheet(book, self._fresh(replace(unit), sheet)) | {
            "skills": dict(sheet.skills)
        }
        return Note(
            "draft", {"sheet": shown, "left": left, "traits": lacking, "is_brief": is_brief}
        )

    def _old(self, state: State, unit: Fighter, draft: Draft) -> Note:
        eased = annals.record(state, unit.id).eased
        sheet, bill = growth.grown(self.book, unit.sheet, draft, eased)
        if draft.cards is not None:
            sheet = growth.reslotted(self.book, sheet, draft.cards)
        waits = draft.cards is not None and annals.of(state).slept != state.field.round
        layout = None if draft.cards is None else slots.layout(self.book, sheet)
        return Note(
            "bill", {"bill": [*map(list, bill)], "xp": sheet.xp, "slots": layout, "waits": waits}
        )

    def _fresh(self, unit: Fighter, sheet: Sheet) -> Fighter:
        unit.sheet = sheet
        profile = Profile(self.book, unit)
        unit.body, unit.hearts = profile.full_body, profile.pool
        profile.refit()
        return unit

    def _create(self, fray: Fray, unit: Fighter, draft: Draft) -> None:
        sheet = creation.made(self.book, unit.sheet, draft, self._points(fray.state, unit))
        if not sheet.skills:
            raise Illegal("unfinished")
        if _rolls(draft):
            all_ = traits.completed(
                self.book, sheet.abilities["cha"], sheet.traits, fray.dice, unit.id
            )
            sheet = replace(sheet, traits=all_)
        self._fresh(unit, sheet)
        fray.log.whisper("built", unit)

    def _grow(self, fray: Fray, unit: Fighter, draft: Draft) -> None:
        state, before = fray.state, fray.of(unit)
        eased = annals.record(state, unit.id).eased
        unit.sheet, bill = growth.grown(self.book, unit.sheet, draft, eased)
        unit.body += fray.of(unit).full_body - before.full_body
        unit.coating = unit.coating if unit.sheet.main == before.sheet.main else ()
        fray.of(unit).refit()
        if bill:
            fray.log.tell("grown", unit, changes=[*map(list, bill)], xp=unit.sheet.xp)
            gains = {k: v - before.sheet.abilities[k] for k, v in unit.sheet.abilities.items()}
            left = {name: n - gains[name] for name, n in eased.items() if n > gains[name]}
            annals.note(state, unit.id, eased=left)
        for one in bill:
            if one.how == "open":
                fray.log.events.append(
                    refer(unit.id, Note("opened", {"kind": one.what}), openly=True)
                )
        if annals.of(state).slept == state.field.round:
            self._reslot(fray, unit, draft)
        elif draft.cards is not None:
            raise Illegal("no_sleep")

    def _reslot(self, fray: Fray, unit: Fighter, draft: Draft) -> None:
        """A raised skill opens slots for plain Hearts, even if the player asks for nothing."""
        pool = fray.of(unit).pool
        if draft.cards is None:
            filled = slots.filled(self.book, unit.sheet)
            unit.sheet = (
                filled if sum(filled.plain_hearts) > sum(unit.sheet.plain_hearts) else unit.sheet
            )
        else:
            unit.sheet = growth.reslotted(self.book, unit.sheet, draft.cards)
            fray.log.tell("grown", unit, how="slots", changes=[], xp=unit.sheet.xp)
        unit.hearts = max(0, unit.hearts + fray.of(unit).pool - pool)
        fray.of(unit).refit()


def _weigh(request: Request, scored: int) -> None:
    """Amid talk, a sheet may be advice to another: it is not taken, but nor is it passed over."""
    if not (request.sentences or request.refusals):
        request.is_meant |= scored > _ENOUGH
    elif request.is_talk and scored >= len(ABILITIES):
        request.is_meant = True
        raise Illegal("unbolded")


def _rolls(draft: Draft) -> bool:
    """Whether traits are rolled for it. A ready character that keeps its Charisma keeps its own."""
    return draft.base == "" or draft.traits is not None or "cha" in draft.scores
