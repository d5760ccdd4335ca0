"""Hears a player in a fight, and warns of what the turn will cost."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from moderator.engine.events import Seat
from moderator.engine.orders import Ambiguous, Heard, Illegal, Note, OrderError, Said
from moderator.engine.ruleset import Roster
from moderator.games.d100.book import DRAW, PRONE, Book
from moderator.games.d100.combat import channelling, deeds, reactions
from moderator.games.d100.combat.going import Going
from moderator.games.d100.entries.powers import Card
from moderator.games.d100.orders import actions, naming, stances
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter, State
from moderator.tactics.orders import reader
from moderator.tactics.orders.aiming import aim, label
from moderator.tactics.orders.plan import Branch, Deed, in_force
from moderator.tactics.orders.routing import foresee, way
from moderator.tactics.orders.situation import Act, Situation


def read(book: Book, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
    unit = state.field.units[seat]
    given, rest = stances.cut_out(said, book.figures.most_dodges) if unit.alive else ({}, said)
    standing = stances.orders(seat, given)
    if standing and not (rest.text or rest.bold):
        return Heard(standing)
    unit = replace(unit, stance=stances.adopted(unit.stance, [*said.standing, *standing]))
    situation = actions.hearing(book, state, unit)
    heard = reader.read(situation, rest, roster)
    if standing and heard.refusal and heard.refusal.reason == "no_order":
        return Heard(standing)
    if heard.refusal and heard.refusal.reason == "no_order" and not said.in_thread:
        heard = replace(heard, refusal=_passive(book, unit, rest.text) or heard.refusal)
    plan = in_force({}, heard.orders).get(seat)
    is_meant = (plan and plan.branches) or isinstance(heard.refusal, Illegal | Ambiguous)
    if state.resting and unit.alive and is_meant:
        return Heard(standing, refusal=Illegal("no_fight"))
    warnings = _warnings(book, situation, unit, plan.branches[0]) if plan and plan.branches else ()
    notes = {repr(note): note for note in (*heard.notes, *warnings)}
    return Heard([*standing, *heard.orders], list(notes.values()), heard.refusal)


def _passive(book: Book, unit: Fighter, text: str) -> Illegal | None:
    """For an order that begins with a card which is never played."""
    keys = (key for key in unit.sheet.cards if key in book.cards and not book.cards[key].effects)
    key, _ = naming.leading(text, naming.of(book, keys))
    return Illegal("passive", action=key) if key else None


def _warnings(book: Book, situation: Situation, unit: Fighter, branch: Branch) -> Iterator[Note]:
    """As things stand, of the plan's first choice."""
    profile = Profile(book, unit)
    going = Going.of(profile)
    if stopper := profile.stopped("acting"):
        yield Note("helpless", {"kind": stopper})
    for part in branch.parts:
        if isinstance(part, Deed):
            with suppress(OrderError):  # of which the reader has told
                act = aim(situation, part, situation.unit.square)
                yield from _of_act(book, situation, act, going)
                situation = situation.after(act)
                assert isinstance(situation.unit, Fighter)
                going.keep_up(Profile(book, situation.unit))
        elif stopper := profile.stopped("moving"):
            yield Note("must_stand" if stopper == PRONE else "held_fast", {"kind": stopper})
        else:
            route = foresee(replace(situation, points=going.steps), way(situation, part.legs)[0])
            for square in route.squares[:-1]:
                yield from _exposed(book, situation, replace(unit, square=square), "moving")
            going.walk(route.cost)
            situation = replace(situation, unit=replace(situation.unit, square=route.end))


def _of_act(book: Book, situation: Situation, act: Act, going: Going) -> Iterator[Note]:
    unit, power = situation.unit, book.powers[act.action]
    assert isinstance(unit, Fighter)
    price = deeds.price(book, unit, power, act, going)
    try:
        going.check(power.key, price)
    except Illegal as why:
        yield Note("will_fail", {"action": power.key, "why": [why.reason, why.details]})
        return
    going.pay(price)
    if power.key != DRAW and (key := deeds.to_draw(book, unit, power, act)):
        yield Note("draws", {"action": key})
    if isinstance(power, Card) and (turns := channelling.turns_left(unit, power)) > 1:
        yield Note("channels", {"action": power.key, "turns": turns})
    if isinstance(power, Card) and power.is_spell:
        yield from _exposed(book, situation, unit, "spell")
    elif power.provokes:
        yield from _exposed(book, situation, unit, "")
    elif power.range == "weapon" and act.square:
        armed = situation.after(act).unit
        assert isinstance(armed, Fighter)
        if situation.field.distance(unit, act.square) > Profile(book, armed).arms.main.weapon.reach:
            yield from _exposed(book, situation, unit, "ranged")


def _exposed(book: Book, situation: Situation, unit: Fighter, circumstance: str) -> Iterator[Note]:
    profile = Profile(book, unit)
    if not profile.stopped("provoking", profile.subject(None, [circumstance])):
        for foe, _ in reactions.threats(partial(Profile, book), situation.field, unit):
            yield Note("provokes", {"unit": label(foe)})
