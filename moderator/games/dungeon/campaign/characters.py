"""Making a character, raising its attributes, and replacing it once it is lost."""

import re
from contextlib import suppress

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import goods
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.state import Epitaph, State
from moderator.reading.spelling import fold

SHORTEST_NAME, LONGEST_NAME = 2, 24

_NAME = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_STARTING = "starting"  # the tag of a spell
_STURDY = "end"  # where the points go that a novice has left unspent


def recruit(hall: Hall, seat: Seat) -> Creature:
    """A character with all its choices still to make, at the foot of the priority list."""
    book, member = hall.book, hall.state.member(seat)
    member.novice, member.spell = True, ""
    unit = book.character(seat)
    unit.level = unit.points = max(1, hall.perk("least_level"))
    unit.gold = hall.charter.starting_gold
    for ware in filter(None, map(book.wares.get, hall.charter.starting_items)):
        goods.pile(book, unit.items, book.item(ware.key, 1, hall.dice, ware.stack))
    hall.guild.characters.append(unit)
    return unit


def mourn(hall: Hall, unit: Creature, place: str = "") -> None:
    """Its player has a new character at once."""
    hall.guild.characters = [one for one in hall.guild.characters if one is not unit]
    hall.state.member(unit.id).fallen.append(Epitaph(unit.name, unit.level, unit.fate, place))
    hall.tell("successor", recruit(hall, unit.id))


def starting_spells(book: Book) -> list[str]:
    return [key for key, spell in book.spells.items() if spell.is_a(_STARTING)]


def check_name(state: State, seat: Seat, name: str) -> None:
    if not SHORTEST_NAME <= len(name) <= LONGEST_NAME:
        raise Illegal("name_length", n=len(name), least=SHORTEST_NAME, most=LONGEST_NAME)
    if not _NAME.fullmatch(name):
        raise Illegal("name_letters")
    others = (state.character(one.seat) for one in state.present if one.seat != seat)
    if any(fold(other.name) == fold(name) for other in others):
        raise Illegal("name_taken", name=name)


def rename(hall: Hall, unit: Creature, request: Request) -> None:
    if unit.name and not hall.state.member(unit.id).novice:
        raise Illegal("named_for_good", name=unit.name)
    check_name(hall.state, unit.id, request.name)
    if fold(request.name) in hall.state.vetoed:
        raise Illegal("name_vetoed")
    unit.name = request.name
    hall.tell("name", unit, name=unit.name)


def raise_attribute(hall: Hall, unit: Creature, request: Request) -> None:
    """Only a novice's HP and MP rise with their maximum."""
    if request.amount > unit.points:
        raise Illegal("too_few_points" if unit.points else "no_points", n=unit.points)
    unit.points -= request.amount
    unit.stats[request.key] = unit.stats.get(request.key, 0) + request.amount
    with hall.around(unit) as play:
        hp, mp = unit.max_hp, unit.max_mp
        play.refresh(unit)
    if hall.state.member(unit.id).novice:
        unit.hp, unit.mp = unit.hp + unit.max_hp - hp, unit.mp + unit.max_mp - mp
    hall.tell("raise", unit, thing=request.key, amount=unit.stats[request.key])


def choose_spell(hall: Hall, unit: Creature, request: Request) -> None:
    book, member = hall.book, hall.state.member(unit.id)
    if member.spell or not member.novice:
        raise Illegal("one_spell" if member.novice else "no_novice")
    if request.key not in (choices := starting_spells(book)):
        raise Illegal("not_starting", thing=request.key, things=choices)
    if not unit.stats.get("mag"):
        raise Illegal("needs_magic")
    scroll = book.item(request.key, 1, hall.dice)
    with hall.around(unit) as play:
        goods.need_room(play, unit, [scroll])
        goods.receive(play, unit, scroll)
    member.spell = request.key
    hall.tell("spell", unit, thing=request.key)


def graduate(hall: Hall, unit: Creature) -> None:
    """As a novice first goes through a portal, what its player has not chosen is chosen for it."""
    member = hall.state.member(unit.id)
    if not member.novice:
        return
    if unit.points:
        raise_attribute(hall, unit, Request("raise", key=_STURDY, amount=unit.points))
    if unit.stats.get("mag") and not member.spell and (key := hall.charter.starting_spell):
        with suppress(Illegal):
            choose_spell(hall, unit, Request("spell", key=key))
    member.novice = False
