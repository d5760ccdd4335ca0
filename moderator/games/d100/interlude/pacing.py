"""The host's say in what is fought and when, and their corrections to monsters."""

from dataclasses import asdict

from moderator.engine.amender import Change
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Illegal, Note, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100 import annals, maps
from moderator.games.d100.amender import D100Amender
from moderator.games.d100.combat import harm, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import Found, match, spelt
from moderator.games.d100.orders.request import Request
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.state import State
from moderator.reading.changes import Changes

HOLD, START, ADD, SKIP, ADJUST = "hold", "start", "add", "skip", "adjust"

_LONGEST_HOLD = 10  # turns, so that a host who then goes missing does not stop the game
_KILL = "kill"
_CHARACTERS_ONLY = ("fortune", "fate", "invert")


class Pacing(Pursuit):
    key = "pacing"

    def read_host(self, request: Request) -> None:
        if request.take("help"):
            request.notes.append(Note("host_help"))
        for kind, found in request.each(HOLD, START, ADD, SKIP, ADJUST):
            if kind in (HOLD, START) and not request.state.resting:
                raise Illegal("in_fight")
            if kind == HOLD:
                if (turns := int(found["turns"] or 1)) > _LONGEST_HOLD:
                    raise Illegal("long_hold", most=_LONGEST_HOLD)
                request.at_once(self.key, {"kind": kind, "turns": turns})
            elif kind == ADJUST:
                request.at_once(self.key, {"kind": kind} | self._correction(request, found))
            else:
                name = self._encounter(request.state, kind, found["name"])
                request.at_once(self.key, {"kind": kind, "name": name})

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        data = order.data or {}
        if data["kind"] == ADJUST:
            return spelt(ADJUST, language, name=data["name"], change=data["words"])
        name = self.book.title(data["name"], language) if "name" in data else ""
        return spelt(data["kind"], language, name=name, turns=data.get("turns"))

    def act(self, fray: Fray, order: Order) -> None:
        data, state = order.data or {}, fray.state
        kind, name, coming = data["kind"], data.get("name", ""), list(state.coming)
        fray.log.new_line()
        if kind == ADJUST:
            self._adjust(fray, name, Change(**data["change"]))
            return
        if kind in (START, SKIP) and name in coming:
            coming.remove(name)
        state.coming = (*[name] * (kind == START), *coming, *[name] * (kind == ADD))
        turns = data.get("turns", 0)
        if kind in (HOLD, START):
            annals.write(state, held=state.field.round + turns)
        fray.log.tell(
            "ruled", None, what=name, how=kind, turns=state.field.round + turns, difficulty=""
        )

    def detains(self, state: State) -> bool:
        return state.field.round <= annals.of(state).held

    def view(self, state: State, viewer: Seat | None) -> Json:
        return {"until": max(state.field.round, annals.of(state).held)}

    def _encounter(self, state: State, kind: str, name: str) -> str:
        book = self.book
        key = naming.find(name, naming.of(book, book.encounters)) if name else state.coming[0]
        if key is None:
            raise Unreadable("no_such_encounter", text=name[:40], actions=list(book.encounters))
        if kind == SKIP and key not in state.coming:
            raise Illegal("not_coming", kind=key)
        if kind == SKIP and state.resting and len(state.coming) == 1:
            raise Illegal("last_encounter", kind=key)
        starts = len(maps.Atlas(book)[key].squares(maps.START))
        if kind != SKIP and starts < len(state.players):
            raise Illegal("few_starts", kind=key, most=starts)
        return key

    def _correction(self, request: Request, found: Found) -> Json:
        book, state = self.book, request.state
        monsters = [] if state.resting else state.monsters
        kinds = [one.kind for one in monsters]
        names = {
            one.id: [
                one.name or one.id,
                *(f"{name} {one.number}" for name in book.names(one.kind)),
                *book.names(one.kind) * (kinds.count(one.kind) == 1),
            ]
            for one in monsters
        }
        meant = naming.plain(found["name"])
        name = next((key for key, some in names.items() if meant in map(naming.plain, some)), None)
        if name is None:
            reason = "no_such_monster" if monsters else "no_monsters"
            raise Unreadable(reason, text=found["name"][:40], choices=list(names))
        if match(_KILL, found["change"]) is not None and state.field.units[name].alive:
            return {"name": name, "words": _KILL, "change": asdict(Change(_KILL))}
        levers = [
            one for one in D100Amender(book).levers(state, name) if one.word not in _CHARACTERS_ONLY
        ]
        try:
            _, change = Changes(levers, lambda key: [book.title(key, "en"), *book.names(key)]).read(
                found["change"]
            )
        except ValueError as error:
            raise Illegal("as_written", text=str(error)) from None
        return {"name": name, "words": found["change"], "change": asdict(change)}

    def _adjust(self, fray: Fray, name: str, change: Change) -> None:
        if change.word == _KILL:
            fray.log.tell("adjusted", fray.field.units[name], how=_KILL, amount=None)
            harm.die(fray, fray.field.units[name])
            return
        amended = D100Amender(self.book).adjust(fray.state, name, change, fray.dice)
        fray.state.field = amended.state.field
        unit = fray.field.units[name]
        fray.log.tell("adjusted", unit, what=change.key, how=change.word, amount=change.to)
        statuses.loosen(fray)
