"""What to say of one step of the host's trace. The words are in templates/, as `explain.*`."""

from collections.abc import Iterable, Sequence

from moderator.engine.effects import Effect, Guarded, Modifier, Trigger, Veto
from moderator.engine.events import Event, Json
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.effects.lots import Option
from moderator.games.mythrill.night.effect import does

_PLAYERS = ("actor", "target", "onto", "targets", "killers", "caught", "claimants")
_RULES = ("rule", "by", "through", "status", "thing", "role", "team")
_LOTS_OF_PLAYERS = ("tie/player", "redirection", "hall", "fallen", "disguise")
_LABELS_OF_PLAYERS = ("visitor", "attacker", "killer", "target")

# A step that has one of these is worded apart: its key gains the name, in this order.
_VARIANTS = {
    "acts": ("targets", "stealth"),
    "attaches": ("wait",),
    "dies": ("killers",),
    "hit": ("actor", "amount"),
    "hosts": ("team", "claimants"),
    "petitions": ("target",),
}


def remark(*keys: str, **blanks: object) -> Json:
    """The first key that has a wording is said. A list in a blank is of nouns."""
    return {"keys": list(keys), "blanks": blanks}


def players(*seats: str) -> list[Json]:
    return [{"seat": seat} for seat in seats]


def rules(*keys: str) -> list[Json]:
    """Entries, or such words as "stealth". A label within an entry is dropped."""
    return [{"key": key.partition("/")[0]} for key in keys]


def remarks(book: Book, event: Event, *, in_hit: bool) -> list[Json]:
    data = event.data
    blanks = {name: value for name, value in data.items() if isinstance(value, int | float)}
    nouns = {name: players(*_listed(data[name])) for name in _PLAYERS if name in data}
    nouns |= {name: rules(*_listed(data[name])) for name in _RULES if name in data}
    if "type" in data:
        nouns["type"] = rules(f"type.{data['type']}")
    match event.kind:
        case "roll":
            return _roll(book, data, blanks | nouns, in_hit)
        case "lot":
            return _lot(book, data, blanks | nouns)
        case "sum":
            return [_sum(book, data, blanks | nouns)]
    return [remark(*_step_keys(data), "step.any", **blanks, **nouns, what=data["what"])]


def _step_keys(data: Json) -> list[str]:
    what = data["what"]
    variant = "".join(f"_{name}" for name in _VARIANTS.get(what, ()) if data.get(name))
    if what == "attaches" and data["status"] == data["rule"]:
        variant += "_itself"
    cause = data.get("thing") or data.get("by") or data["rule"]
    return [f"step.{what}{variant}_{cause}", f"step.{what}{variant}", f"step.{what}"]


def _roll(book: Book, data: Json, blanks: Json, in_hit: bool) -> list[Json]:
    part = next(iter(_parts(book, data["rule"])), None)
    aims = [part.label, _aim(part)] if part else [data["rule"]]
    aim = [{"words": [f"aim.{word}" for word in (*aims, "any") if word]}]
    aimed = not in_hit and data.get("target", data["actor"]) != data["actor"]
    verdict = "passed" if data["passed"] else "failed"
    return [
        remark("roll.against" if aimed else "roll.chance", **blanks, aim=aim),
        remark(f"roll.{verdict}" + "_unrolled" * (data["rolled"] is None), **blanks),
    ]


def _aim(part: Guarded) -> str:
    """What the roll is for."""
    match part:
        case Veto():
            return part.by or part.stops
        case Modifier():
            return part.stat + "_lost" * (part.times == 0)
        case Trigger(effects=[Effect(do=verb), *_]) | Effect(do=verb):
            return verb
    return "any"


def _parts(book: Book, address: str) -> list[Guarded]:
    """Those at the address that have a chance."""
    key = address.partition("/")[0]
    parts = book.entries[key].walk() if key in book.entries else ()
    return [
        part
        for part in parts
        if isinstance(part, Guarded) and part.chance is not None and part.address(key) == address
    ]


def _lot(book: Book, data: Json, blanks: Json) -> list[Json]:
    purpose, among, result = data["rule"], data["among"], data["result"]
    key, _, label = purpose.partition("/")
    entry = book.entries.get(key)
    if "rolled" in data:
        options = [part for part in entry.walk() if isinstance(part, Option)] if entry else []
        label = options[result].label if result < len(options) else ""
        low = sum(among[:result]) * 100 / sum(among)
        high = low + among[result] * 100 / sum(among)
        outcome = rules(f"option.{label}") if label else result + 1
        return [remark("lot.spread", **blanks, low=low, high=high, outcome=outcome)]
    die = {"face": among.index(result) + 1, "sides": len(among)}
    if isinstance(result, int):
        return [remark("lot.amount", **blanks, **die, least=among[0], most=among[-1])]
    if entry and not label and does(entry, "reroll_odds"):
        return [remark("lot.odds", **blanks, **die, chance=float(result))]
    of_players = purpose in _LOTS_OF_PLAYERS or label in _LABELS_OF_PLAYERS
    nouns = players if of_players or (entry and not label and does(entry, "madness")) else rules
    reason = f"lot.for.{label if entry else purpose.replace('/', '_')}"
    if result in book.packs:
        reason = "lot.for.pack"
    said = [
        remark(reason, "lot.for.any", **blanks),
        remark("lot.drawn", **die, among=nouns(*among), result=nouns(result)),
    ]
    if result in book.of_kind("form"):
        said.append(remark("lot.form", **blanks, form=rules(result), hp=book.bodies[result].hp))
    return said


def _sum(book: Book, data: Json, blanks: Json) -> Json:
    stat, before, after = data["stat"], data["before"], data["after"]
    blanks |= {"change": abs(after - before), "sum": _arithmetic(before, after)}
    if stat == "damage_doubled" and before:
        blanks["sum"] = f"{before:g} × {after / before:g} = {after:g}"
    if stat in book.entries:
        return remark("sum.resource", **blanks, resource=rules(stat))
    trend = "down" if after < before else "up" if after > before else "same"
    if stat == "hp" and 0 < after - before < data.get("amount", 0):
        trend = "capped"
    return remark(f"sum.{stat}_{trend}", f"sum.{stat}", "sum.any", **blanks)


def _arithmetic(before: float, after: float) -> str:
    sign = "-" if after < before else "+"
    return f"{before:g} {sign} {abs(after - before):g} = {after:g}".replace("-", "−")


def _listed(value: str | Sequence[str] | None) -> Iterable[str]:
    return [value] if isinstance(value, str) else value or ()
