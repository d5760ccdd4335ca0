"""The host's own orders, which act at once: spawn, banish, give, open, recall and token."""

import re
from dataclasses import asdict, dataclass

from moderator.engine.dice import Dice
from moderator.engine.events import Json, public
from moderator.engine.orders import HOST, Heard, Illegal, Order, Said, Unreadable
from moderator.engine.ruleset import Outcome, Roster
from moderator.games.dungeon.amender import vacant
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import errands, goods, outings
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders import naming
from moderator.games.dungeon.creatures import MONSTERS
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.round import arrivals, belongings, health
from moderator.games.dungeon.state import Offer, Outing, State
from moderator.games.dungeon.world.entries import Destination
from moderator.grid.board import Square

SLOT = "decree:"

_PLACES = ("storage", "store")
_MOST = 99  # of a thing, in one gift
_TIERS = range(1, 10)
_ON_A_MAP = r"(?:\s+in\s+(?P<scene>\S+))?"
_FORMS = {
    "spawn": rf"(?P<what>.+?)\s+(?:on\s+|at\s+)?(?P<square>[a-z]{{1,3}}\d{{1,4}}){_ON_A_MAP}",
    "banish": rf"(?:on\s+|at\s+)?(?P<square>[a-z]{{1,3}}\d{{1,4}}){_ON_A_MAP}",
    "give": r"(?P<what>.+?)\s+to\s+(?:the\s+(?=stor))?(?P<whom>.+)",
    "open": r"(?P<what>.+)",
    "recall": r"(?P<scene>\S+)?",
    "token": "",
}
_SPELLINGS = {
    "spawn": "spawn {key} on {square} in {scene}",
    "banish": "banish {square} in {scene}",
    "give": "give {count} {key} tier {tier} to {to}",
    "open": "open {key}",
    "recall": "recall {scene}",
    "token": "token",
}
_LONGEST = 200  # characters


@dataclass(frozen=True)
class Decree:
    """It is stored, so every later release must read it."""

    verb: str
    key: str = ""
    scene: str = ""
    square: str = ""
    to: str = ""  # a seat, or one of `_PLACES`
    count: int = 1
    tier: int = 1


def read(book: Book, state: State, said: Said, roster: Roster) -> Heard:
    verb, _, rest = " ".join(said.text[:_LONGEST].split()).partition(" ")
    verb = verb.casefold()
    found = re.fullmatch(_FORMS[verb], rest, re.IGNORECASE) if verb in _FORMS else None
    if not found:
        raise Unreadable("no_decree")
    decree = _drafted(book, state, roster, verb, found.groupdict())
    return Heard([Order(HOST, f"{SLOT}{said.serial}", asdict(decree))])


def _drafted(book: Book, state: State, roster: Roster, verb: str, words: Json) -> Decree:
    if verb == "give":
        return _gift(book, state, roster, words["what"], words["whom"])
    if verb == "open":
        key = naming.named(book, book.all(Destination)).one(words["what"])
        if any(outing.site.key == key for outing in state.open_outings):
            raise Illegal("open_already", thing=key)
        return Decree(verb, key)
    if verb == "token":
        return Decree(verb)
    outing = _running(state, words["scene"])
    if verb == "recall":
        return Decree(verb, scene=outing.scene)
    try:
        if verb == "banish":
            square = Square.parse(words["square"])
            if not ((there := outing.site.field.unit_at(square)) and there.side == MONSTERS):
                raise ValueError(f"no monster stands on {square}")
            return Decree(verb, scene=outing.scene, square=str(square))
        key = naming.named(book, book.monsters.keys() - {errands.KIND}).one(words["what"])
        square = vacant(Delve(book, outing.site), words["square"], book.monsters[key].size)
    except ValueError as error:
        raise Illegal("bad_square", why_not=str(error)) from None
    return Decree(verb, key, outing.scene, str(square))


def _gift(book: Book, state: State, roster: Roster, what: str, whom: str) -> Decree:
    wanted = naming.goods(book, what, [])
    ware = book.wares[wanted.key]
    count, tier = wanted.count or ware.stack, wanted.tier or ware.tiers[0]
    if count > _MOST or tier not in _TIERS:
        raise Illegal("bad_number", most=_MOST if count > _MOST else _TIERS[-1])
    to = whom.casefold() if whom.casefold() in _PLACES else naming.people(state, roster).one(whom)
    return Decree("give", ware.key, to=to, count=count, tier=tier)


def _running(state: State, scene: str | None) -> Outing:
    running = [outing for outing in state.outings if outing.stage == "running"]
    meant = [one for one in running if (scene or one.scene).casefold() in (one.scene, one.type)]
    if len(meant) != 1:
        scenes = ", ".join(outing.scene for outing in running)
        raise Illegal("which_scene" if running else "no_scene", scenes=scenes)
    return meant[0]


def spell(order: Order, roster: Roster) -> str:
    """By keys, which read back in any language."""
    data = order.data or {}
    return _SPELLINGS[data["verb"]].format(**data | {"to": roster.get(data["to"], data["to"])})


def enact(book: Book, state: State, order: Order, dice: Dice) -> Outcome[State]:
    """The thread is told of all but what the fog hides."""
    hall, decree = Hall(book, state.copy(), dice), Decree(**order.data or {})
    outing = next((one for one in hall.state.open_outings if one.scene == decree.scene), None)
    if decree.verb == "give":
        _give(hall, decree)
    elif decree.verb == "open":
        outings.open_map(hall, decree.key)
    elif decree.verb == "token":
        hall.guild.tokens += 1
        hall.tell("granted")
    elif outing and decree.verb == "recall":
        outings.close_if_empty(hall, outing, outings.call_home(hall, outing))
    elif outing:
        _on_a_square(hall, outing, decree)
    return Outcome(hall.state, public(hall.events))


def _on_a_square(hall: Hall, outing: Outing, decree: Decree) -> None:
    play, square = hall.on(outing.site), Square.parse(decree.square)
    there = play.field.unit_at(square)
    if decree.verb == "banish" and there and there.side == MONSTERS:
        health.dismiss(play, there)
    elif decree.verb == "spawn" and not there:
        unit = arrivals.spawn(play, decree.key, square)
        if play.log.seen(unit):
            hall.tell("spawned", unit, square=square)


def _give(hall: Hall, decree: Decree) -> None:
    book, guild = hall.book, hall.guild
    item = book.item(decree.key, decree.tier, hall.dice, decree.count)
    if decree.to == "store":
        hall.tell("stocked", item=item)
        guild.store.append(Offer(item, until=guild.round + hall.charter.resale_rounds))
    elif decree.to == "storage":
        hall.tell("endowed", item=item)
        goods.pile(book, guild.storage, item)
    elif not hall.state.member(decree.to).absence:
        unit = hall.state.character(decree.to)
        hall.tell("bestowed", unit, item=item)
        with hall.around(unit) as play:
            if rest := belongings.stow(play, unit, item):
                belongings.lay(play, rest, unit.square)
