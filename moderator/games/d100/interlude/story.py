"""What the host sets for checks to be made against: difficulties, Karma, Fame and mysteries."""

import re

from moderator.engine.events import Json, Seat
from moderator.engine.orders import Illegal, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100 import annals
from moderator.games.d100.book import Book
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import Found, match, spelt
from moderator.games.d100.orders.request import Request, named
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.sheet import ABILITIES, SKILLS
from moderator.games.d100.state import Fighter, State
from moderator.games.d100.sums import Sum

KARMA, FAME, CLUES = "karma", "fame", "clues"
MYSTERY, CLUE, DIFFICULTY = "mystery", "clue", "difficulty"

_MINOR_CLUE, _MAJOR_CLUE = 5, 10
_LONGEST_NAME = 40
_MOST = 100


class Story(Pursuit):
    key = "story"

    def read_host(self, request: Request) -> None:
        for kind, found in request.each(KARMA, FAME, MYSTERY, CLUE, DIFFICULTY):
            read = self._difficulty if kind == DIFFICULTY else _figure
            request.at_once(self.key, {"kind": kind} | read(request, kind, found))

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        data = order.data or {}
        blanks = {"whom": named(data["seats"], roster, language)}
        if data["kind"] == DIFFICULTY:
            titles = {
                k: data[k] and self.book.title(data[k], language) for k in ("skill", DIFFICULTY)
            }
            blanks |= titles | {DIFFICULTY: titles[DIFFICULTY].lower() or spelt("off", language)}
        else:
            sets = "= {}" if data["kind"] in (KARMA, FAME) else "{}"
            amount = sets.format(data["amount"]) if data["sets"] else f"{data['amount']:+}"
            blanks |= {"name": data["name"], "amount": amount}
        return spelt(data["kind"], language, **blanks)

    def act(self, fray: Fray, order: Order) -> None:
        data, state = order.data or {}, fray.state
        units = [state.field.units[seat] for seat in data["seats"]]
        fray.log.new_line()
        if data["kind"] == DIFFICULTY:
            _set_difficulty(fray, units, data["skill"], data[DIFFICULTY])
        elif data["kind"] in (KARMA, FAME):
            for unit in units:
                old = annals.record(state, unit.id).regards.get(data["name"], annals.Regard())
                figure = data["amount"] + (0 if data["sets"] else getattr(old, data["kind"]))
                regard(fray, unit, data["name"], data["kind"], Sum.of("", figure))
            _as_one(fray, units, data["name"])
        else:
            mysteries = annals.of(state).mysteries
            chance = data["amount"] + (0 if data["sets"] else mysteries.get(data["name"], 0))
            chance = max(0, min(_MOST, chance))
            annals.write(state, mysteries=mysteries | {data["name"]: chance})
            fray.log.tell(MYSTERY, None, how=data["kind"], name=data["name"], chance=chance)

    def view(self, state: State, viewer: Seat | None) -> Json:
        kept = annals.of(state)
        regards: dict[str, dict[Seat, int]] = {}
        for unit in (one for one in state.players if one.alive):
            for name, one in annals.record(state, unit.id).regards.items():
                regards.setdefault(name, {})[unit.id] = one.adjusted
        return {"mysteries": kept.mysteries, "regards": regards}

    def _difficulty(self, request: Request, kind: str, found: Found) -> Json:
        seats, text = request.whom(found["what"])
        start, _, last = text.rpartition(" ")
        is_off = match("off", last) is not None
        skill, level = skill_and_difficulty(self.book, start if is_off else text)
        if not (level or is_off):
            raise Unreadable("which_difficulty", actions=list(self.book.difficulties))
        return {"seats": seats or _living(request.state), "skill": skill, DIFFICULTY: level}


def _living(state: State) -> list[Seat]:
    return [unit.id for unit in state.players if unit.alive]


def _figure(request: Request, kind: str, found: Found) -> Json:
    state, written = request.state, found["amount"]
    amount = int(written) if written else _MINOR_CLUE if found["minor"] else _MAJOR_CLUE
    if abs(amount) > _MOST:
        raise Illegal("over_100")
    seats, name = _living(state), found["name"].rstrip(":")
    if kind == CLUE:
        name = mystery(state, name)
    elif kind == MYSTERY:
        name = _known(name, annals.of(state).mysteries)
    else:
        if found["whom"]:
            seats = request.only(found["whom"])
        elif all(leading := request.whom(name)):
            seats, name = leading
        name = contact(state, (match("contact", name) or {}).get("name", name))
    sets = kind != CLUE and bool(found.get("sets") or written[0] not in "+-")
    return {"seats": seats, "name": name, "amount": amount, "sets": sets}


def _known(name: str, names: Json) -> str:
    """As it was first written, if it has been."""
    found = naming.find(name, {one: [one] for one in names})
    return found or re.sub(r"(?i)^the ", "", name.strip())[:_LONGEST_NAME]


def contact(state: State, name: str) -> str:
    records = annals.of(state).records.values()
    return _known(name, {known: None for record in records for known in record.regards})


def mystery(state: State, name: str) -> str:
    mysteries = annals.of(state).mysteries
    if (found := _known(name, mysteries)) in mysteries:
        return found
    reason = "no_such_mystery" if mysteries else "no_mystery"
    raise Unreadable(reason, text=name[:_LONGEST_NAME], choices=list(mysteries))


def solve(fray: Fray, name: str) -> None:
    mysteries = annals.of(fray.state).mysteries
    annals.write(fray.state, mysteries={k: v for k, v in mysteries.items() if k != name})
    fray.log.tell(MYSTERY, None, how="solved", name=name, chance=mysteries[name])


def regard(fray: Fray, unit: Fighter, name: str, which: str, figure: Sum) -> None:
    regards = annals.record(fray.state, unit.id).regards
    total = max(-_MOST, min(_MOST, sum(term.amount for term in figure.terms)))
    new = regards.get(name, annals.Regard()).model_copy(update={which: total})
    annals.note(fray.state, unit.id, regards=regards | {name: new})
    how = "worked" if len(figure.terms) > 1 else "famed" if new.fame else ""
    facts = {"sum": figure.to_json() | {"total": total}, "adjusted": new.adjusted}
    fray.log.tell(KARMA, unit, how=how, contact=name, karma=new.karma, fame=new.fame, **facts)


def _as_one(fray: Fray, units: list[Fighter], name: str) -> None:
    """Where the whole party stands alike, the log says so once."""
    regards = [annals.record(fray.state, unit.id).regards[name] for unit in units]
    if len(units) > 1 and all(one == regards[0] for one in regards):
        del fray.log.events[1 - len(units) :]
        told = fray.log.events[-1].data
        told |= {"unit": None, "how": f"{told['how']}_all".lstrip("_")}


def skills(book: Book) -> naming.Names:
    return naming.of(book, (*ABILITIES, *SKILLS, KARMA, *book.talents))


def skill_and_difficulty(book: Book, text: str) -> tuple[str, str]:
    """In either order, and either may be absent. Raises `Unreadable` for anything else."""
    levels, words = naming.of(book, book.difficulties), naming.plain(text).split()
    # The longest difficulty first, or "very easy" would be a misspelt skill and "easy".
    for size in range(min(len(words), 3), -1, -1):
        for level, rest in (
            (words[:size], words[size:]),
            (words[len(words) - size :], words[: len(words) - size]),
        ):
            key = naming.find(" ".join(level), levels) if size else ""
            skill = naming.find(" ".join(rest), skills(book)) if rest else ""
            if key is not None and skill is not None:
                return skill, key
    raise naming.unknown(text, skills(book), "skill")


def difficulty(state: State, seat: Seat, skill: str) -> str:
    """What the host has set, if anything."""
    given = annals.record(state, seat).difficulties
    return given.get(skill) or given.get("", "")


def _set_difficulty(fray: Fray, units: list[Fighter], skill: str, level: str) -> None:
    for unit in units:
        given = annals.record(fray.state, unit.id).difficulties if skill else {}
        given = {key: one for key, one in (given | {skill: level}).items() if one}
        annals.note(fray.state, unit.id, difficulties=given)
    one = units[0] if len(units) == 1 else None
    how = "_".join([DIFFICULTY if level else "lifted", *["of"] * bool(skill), *["for"] * bool(one)])
    fray.log.tell("ruled", one, what=skill, how=how, difficulty=level, turns=0)
