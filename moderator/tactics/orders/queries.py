"""Free questions, which cost no turn: "can I see F3?", "where can I reach?", "help"."""

from collections.abc import Iterator

from moderator.engine.events import Json
from moderator.engine.orders import Illegal, Note, OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.grid.board import Square
from moderator.grid.regions import spell_region
from moderator.grid.terrain import UNKNOWN
from moderator.tactics.orders import review
from moderator.tactics.orders.aiming import found, label, standing_on
from moderator.tactics.orders.amending import compose
from moderator.tactics.orders.drafting import Draft
from moderator.tactics.orders.finding import Finder
from moderator.tactics.orders.grammar.branching import outline
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.deeds import doing
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.sentence import QUERIES
from moderator.tactics.orders.grammar.speech import hear
from moderator.tactics.orders.plan import Approach, Deed, Go, Pick, Plan, Who
from moderator.tactics.orders.situation import Situation
from moderator.tactics.orders.targeting import among
from moderator.tactics.units import Unit

_MOST_LISTED = 12


def answer(cursor: Cursor, roster: Roster) -> list[Note]:
    """An order that ends in a question mark is tried, and not given."""
    situation, start = cursor.situation, cursor.at
    try:
        match cursor.take(*QUERIES):
            case "help":
                return [Note("help", {"actions": [a.key for a in situation.actions if a.owned]})]
            case "ask_orders":
                return [_whereabouts(situation, situation.unit), *_carried(situation)]
            case "ask_reach":
                return [_reach(situation)]
            case "ask_view":
                return [_view(situation)]
            case "ask_targets":
                return [_targets(cursor)]
            case "ask_sight":
                return [_sight(cursor, roster)]
            case "ask_place":
                return [_whereabouts(situation, _subject(cursor, roster))]
            case "ask_way":
                return _verdict(situation, _going(situation, _subject(cursor, roster)))
        return _tried(cursor, roster, start)
    except OrderError as why:
        return [Note("cannot_say", {"why": [why.reason, why.details]})]


def _subject(cursor: Cursor, roster: Roster) -> Unit | Square:
    """Of a question that is answered from where the unit stands."""
    subject = _named(cursor, roster)
    if _viewpoint(cursor, roster) != cursor.situation.unit.square:
        raise Unreadable("no_such_question")
    return subject


def _viewpoint(cursor: Cursor, roster: Roster) -> Square:
    where = _named(cursor, roster) if cursor.take("from") else cursor.situation.unit
    return where.square if isinstance(where, Unit) else where


def _named(cursor: Cursor, roster: Roster) -> Unit | Square:
    situation = cursor.situation
    cursor.take("beside", "to")
    what = mention(cursor, spaced=True)
    if what is None:
        rest = cursor.text[cursor.word.start : cursor.words[-1].end] if not cursor.done else ""
        raise Unreadable("not_in_sight", text=rest.strip(" ?")[:60])
    target = Finder(situation, roster).find(what, situation.unit.square)
    if isinstance(target, Square):
        return target
    if units := found(situation, target, situation.unit):
        return units[0]
    raise Unreadable("not_in_sight", text=what.text)


def _placed(unit: Unit) -> Json:
    return label(unit) | {"square": str(unit.square)}


def _carried(situation: Situation) -> Iterator[Note]:
    if situation.carried and situation.carried.branches:
        yield Note("carried")
        yield from review.forecast(situation, situation.carried)


def _reach(situation: Situation) -> Note:
    unit = situation.unit
    squares = situation.walker.reach(unit.square, situation.points).keys()
    details = {"square": str(unit.square), "points": situation.points}
    if others := squares - {unit.square}:
        return Note("reach", details | {"squares": spell_region(others)})
    return Note("reach_none", details)


def _view(situation: Situation) -> Note:
    foes = found(situation, Pick("nearest"), situation.unit)
    details = {"units": list(map(_placed, foes[:_MOST_LISTED])), "count": len(foes)}
    return Note("view_many" if foes[_MOST_LISTED:] else "view" if foes else "view_none", details)


def _targets(cursor: Cursor) -> Note:
    situation = cursor.situation
    asked = doing(cursor)
    weapons = situation.owned("attack")
    action = next(iter(asked.actions if asked and asked.actions else weapons), None)
    if action is None:
        raise Unreadable("no_order")
    targets = []
    nearest = found(situation, Pick("nearest", among(action) or "foes"), situation.unit)
    for unit in nearest[:_MOST_LISTED]:
        deed = Deed(action.key, Who.of(unit), action.shapes[0] if action.shapes else "")
        if vantage := review.find_vantage(situation, deed):
            moved = vantage != situation.unit.square
            targets.append(_placed(unit) | ({"vantage": str(vantage)} if moved else {}))
    return Note("targets" if targets else "targets_none", {"action": action.key, "units": targets})


def _sight(cursor: Cursor, roster: Roster) -> Note:
    situation, known = cursor.situation, cursor.situation.known
    what = _named(cursor, roster)
    unit = standing_on(situation.unit, _viewpoint(cursor, roster))

    def blocks(square: Square) -> bool:
        peers = known.ground[square].name in situation.peepholes and known.adjacent(unit, square)
        return known.ground.stops_sight(square) and not peers

    clear = known.has_line(unit, what, blocks)
    square = what.square if isinstance(what, Unit) else what
    details = {"square": str(square), "distance": known.distance(unit, what)}
    if unit is not situation.unit:
        return Note("line" if clear else "no_line", details | {"origin": str(unit.square)})
    kind = "sees" if clear else "sees_no_line"
    return Note(kind if known.visible(unit.side, what) else "sees_not", details)


def _whereabouts(situation: Situation, what: Unit | Square) -> Note:
    known, me = situation.known, situation.unit
    square = what.square if isinstance(what, Unit) else what
    details = {"square": str(square), "distance": known.distance(me, what)}
    if unit := known.unit_at(square):
        details |= {"unit": label(unit), "hp": unit.hp, "most": unit.max_hp}
        return Note("place_own" if unit.id == me.id else "place_unit", details)
    if known.ground[square] is UNKNOWN:
        return Note("place_unexplored", details)
    kind = "place_ground" if known.visible(me.side, square) else "place_dark"
    return Note(kind, details | {"terrain": known.ground[square].name})


def _going(situation: Situation, what: Unit | Square) -> Draft:
    leg = Approach(Who.of(what)) if isinstance(what, Unit) else Go(what)
    try:
        review.check_move(situation, [leg], tentative=False)
    except OrderError as refusal:
        return Draft(None, refusal=refusal)
    return Draft(Plan.of(leg))


def _tried(cursor: Cursor, roster: Roster, start: int) -> list[Note]:
    text = "" if cursor.done else cursor.text[cursor.word.start : cursor.words[-1].end].strip(" ?")
    phrases = hear(text, cursor.glossary, amid_talk=False).phrases
    if not phrases:
        raise Unreadable("no_such_question")
    draft = compose(cursor.situation, roster, text, outline(phrases), None)
    notes = _verdict(cursor.situation, draft)
    return notes if cursor.at > start else [*notes, Note("only_asked")]


def _verdict(situation: Situation, draft: Draft) -> list[Note]:
    if draft.refusal or draft.plan is None:
        why = draft.refusal or Unreadable("no_such_question")
        kind = "no" if isinstance(why, Illegal) else "cannot_say"
        return [Note(kind, {"why": [why.reason, why.details]})]
    notes = [note for note in review.forecast(situation, draft.plan) if note.kind != "stays"]
    fails = any(note.kind.startswith(("halts", "will_fail", "no")) for note in notes)
    unsure = any(note.kind in ("unexplored", "halts_occupied") for note in notes)
    return [Note("perhaps" if unsure else "not_quite" if fails else "yes"), *notes]
