"""A round from its start to its end: characters, then their familiars, then the enemies."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from moderator.engine.dice import Dice
from moderator.engine.events import Event, Seat
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import health, sea, turns, zones
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.round.queue import turn_order
from moderator.games.dungeon.round.schedule import Phase
from moderator.games.dungeon.site import Site
from moderator.tactics.orders.plan import Plan

END = "end"
"""The part of the log that follows those of the two sides."""

_PARTS = {Phase.MONSTERS: MONSTERS, Phase.END: END}


class Thinking(Protocol):
    def take_turn(self, unit: Creature) -> None:
        """Of one that is no player, and is able to act. Its turn is begun and ended for it."""


@dataclass(frozen=True)
class Played:
    site: Site  # as its next round opens
    events: list[Event]
    left: list[Creature]  # by the portal; they are off the site's field
    lost: list[Creature]  # characters, for good; their bodies stay on the field
    storage: list[Item]


def play_round(
    book: Book,
    site: Site,
    plans: Mapping[Seat, Plan],
    dice: Dice,
    minds: Callable[[Round], Thinking],
    storage: Iterable[Item] = (),
) -> Played:
    """`plans` are those in force, the oldest first. Nothing that it is given is altered."""
    play = Round(book, site.copy(), dice, [item.copy() for item in storage])
    field = play.field
    field.moves, field.strikes = [], []
    in_play = [unit for unit in field.units.values() if unit.is_player and not is_lost(play, unit)]
    for unit in field.living():
        play.doings(unit)
    _draw_up(play, plans, in_play)
    thinking = minds(play)
    for due in play.schedule:
        play.log.part = _PARTS.get(play.schedule.phase, PARTY)
        if isinstance(due, Creature):
            _take_turn(play, due, plans.get(due.id, Plan()), thinking)
        else:
            due()
    play.site.plans = [(seat, plan) for seat, plan in plans.items() if seat in field.units]
    field.round += 1
    lost = [unit for unit in in_play if is_lost(play, unit)]
    return Played(play.site, play.log.events, play.left, lost, play.storage)


def is_lost(play: Round, unit: Creature) -> bool:
    return not (unit.alive or play.stopped(unit, "passing"))


def _draw_up(play: Round, plans: Mapping[Seat, Plan], characters: list[Creature]) -> None:
    schedule, field = play.schedule, play.field
    schedule.add((Phase.START, 0), partial(_everyone, play, "round_start"))
    for seat in turn_order(play, plans):
        schedule.enlist(field.units[seat])
    for unit in field.living():
        if not unit.is_player:
            schedule.enlist(unit)
    schedule.add((Phase.PLAYERS_END, 0), partial(_hand_over, play))
    schedule.add((Phase.END, 0), partial(_close, play, characters))


def _take_turn(play: Round, unit: Creature, plan: Plan, thinking: Thinking) -> None:
    play.log.new_line()
    turns.begin(play, unit)
    if unit.is_player:
        turns.obey(play, unit, plan)
    elif unit.acts and turns.is_here(play, unit) and not play.doings(unit).done:
        if status := play.stopped(unit, "acting"):
            play.log.tell(turns.HELPLESS, unit, status=status)
        else:
            thinking.take_turn(unit)
    turns.end(play, unit)


def _hand_over(play: Round) -> None:
    _everyone(play, "players_end")
    zones.age(play, "players_end")


def _everyone(play: Round, moment: str) -> None:
    for unit in play.field.living():
        if turns.is_here(play, unit):
            play.log.new_line()
            play.set_off(moment, unit)


def _close(play: Round, characters: list[Creature]) -> None:
    _everyone(play, "round_end")
    zones.age(play, "round_end")
    for unit in characters:
        if not unit.alive and play.stopped(unit, "passing"):
            play.log.new_line()
            play.set_off("lying", unit)
            if is_lost(play, unit):
                health.pass_on(play, unit)
    sea.advance(play)
    play.look()
