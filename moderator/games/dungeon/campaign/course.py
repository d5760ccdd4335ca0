"""A turn of the campaign: a round of each map that is due, and then the guild's if it is."""

from collections.abc import Collection, Iterator, Sequence

from moderator.engine import scenes
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Seat
from moderator.engine.orders import HOST, Order
from moderator.engine.ruleset import Outcome
from moderator.engine.scenes import Scene, within
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import (
    characters,
    chores,
    errands,
    outings,
    storage,
    store,
    upgrades,
)
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.campaign.orders import requests as slots
from moderator.games.dungeon.campaign.orders.requests import Request, requests_of
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.faith import covenant
from moderator.games.dungeon.minds.thinking import Minds
from moderator.games.dungeon.round import health, statuses
from moderator.games.dungeon.round.course import play_round
from moderator.games.dungeon.state import Member, Outing, State
from moderator.tactics.orders.plan import PLAN, in_force

AFTER = "after"
"""The part of a log that follows the round itself."""


def found(book: Book, seats: Sequence[Seat], dice: Dice) -> State:
    hall = Hall(book, State([Member(seat) for seat in seats]), dice)
    for seat in seats:
        characters.recruit(hall, seat)
    store.restock(hall)
    return hall.state


def scenes_of(state: State) -> list[Scene]:
    at_home = tuple(unit.id for unit in state.guild.characters)
    return [Scene(GUILD, GUILD, GUILD, state.guild.round, at_home)] + [
        Scene(
            one.scene,
            one.type,
            one.site.key or one.type,
            one.site.field.round,
            tuple(state.party(one)),
        )
        for one in state.outings
        if one.stage == "running"
    ]


def scene_of(state: State, order: Order) -> str:
    """An order for a map belongs to no scene once its giver is off it, and so is withdrawn."""
    if order.seat == HOST or order.slot in (slots.BALLOT, slots.JOINING, slots.CHORES, slots.SPELL):
        return GUILD
    outing = state.outing_of(order.seat)
    return outing.scene if outing else GUILD


def play_turn(book: Book, before: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
    due = [scene.key for scene in scenes.due(scenes_of(before), orders)]
    state, present = before.copy(), {member.seat for member in before.present}
    given: dict[str, list[Order]] = {key: [] for key in due}
    for order in orders:
        if order.seat in present:
            given.get(scene_of(before, order), []).append(order)
    events: list[Event] = []
    state.outings = state.open_outings  # one that closed was kept for its last picture
    for outing in [one for one in state.outings if one.scene in due]:
        events += _map_round(book, state, outing, given[outing.scene], dice)
    if GUILD in due:
        events += _guild_round(Hall(book, state, dice), given[GUILD])
        state.concluded = outings.is_played_out(book, before)
    covenant.free_relics(book, state.everyone, state.things)
    return Outcome(state, events + list(_reports(before, state, due)))


def _map_round(
    book: Book, state: State, outing: Outing, orders: list[Order], dice: Dice
) -> list[Event]:
    first, last = (Hall(book, state, dice, outing.scene, part) for part in ("before", AFTER))
    for seat, request in _requests(orders, slots.SLOTS):
        chores.meet(first, seat, request)
    errands.brief(first, outing)
    plans = in_force(outing.site.carried, (one for one in orders if one.slot == PLAN))
    played = play_round(book, outing.site, plans, dice, Minds, state.guild.storage)
    outing.site, state.guild.storage = played.site, played.storage
    home = len(state.guild.characters)
    for unit in played.left:
        outings.welcome(last, outing, unit)
    errands.debrief(last, outing)
    outings.check_objective(last, outing)
    survivors = [unit.id for unit in state.guild.characters[home:]]
    for unit in played.lost:
        characters.mourn(last, unit, outing.site.key)
    outings.close_if_empty(last, outing, survivors)
    upgrades.drill(last)
    return [*first.events, *within(outing.scene, played.events), *last.events]


def _guild_round(hall: Hall, orders: list[Order]) -> list[Event]:
    guild = hall.guild
    for seat in dict.fromkeys(order.seat for order in orders):
        for slot in (slots.NAME, slots.POINTS, slots.SPELL):
            for _, request in _requests([one for one in orders if one.seat == seat], [slot]):
                chores.meet(hall, seat, request)
    for seat, request in _requests(orders, [slots.CHORES]):
        chores.meet(hall, seat, request)
    votes, joining = (
        {seat: one.key for seat, one in _requests(orders, [slot]) if chores.meet(hall, seat, one)}
        for slot in (slots.BALLOT, slots.JOINING)
    )
    hall.log.part = AFTER
    for unit in list(guild.characters):
        _recover(hall, unit)
        if not unit.alive:
            joining.pop(unit.id, None)
            characters.mourn(hall, unit)
    storage.overflow(hall)
    outings.count(hall, votes, joining)
    outings.admit(hall, joining, votes)
    outings.lapse(hall)
    guild.round += 1
    if (guild.round - 1) % hall.charter.restock_rounds == 0:
        store.restock(hall)
        hall.tell("restock")
    elif store.top_up(hall):
        hall.tell("staples")
    return hall.events


def _recover(hall: Hall, unit: Creature) -> None:
    """Toxin and durations run their course. Relics and gods ask nothing of one who is at home."""
    hall.log.new_line()
    with hall.around(unit) as play:
        statuses.cure(play, unit, statuses.VULNERABLE)
        if unit.alive:
            play.set_off("festering", unit)
        if unit.alive:
            statuses.weaken(play, unit, statuses.TOXIN, hall.perk("toxin"))
            statuses.tick(play, unit)
            health.heal(play, unit, hall.perk("hp"), GUILD)
            health.change_mp(play, unit, hall.perk("mp"), GUILD)


def _requests(orders: list[Order], wanted: Collection[str]) -> Iterator[tuple[Seat, Request]]:
    for order in orders:
        if order.slot in wanted:
            yield from ((order.seat, request) for request in requests_of(order))


def _reports(before: State, after: State, due: Collection[str]) -> Iterator[Event]:
    """Sheets are in the thread, so a player is written to only when there is something to do."""
    for member in after.present:
        seat = member.seat
        if len(member.fallen) > len(before.member(seat).fallen):
            yield Event("bereaved", (seat,), {"fate": member.fallen[-1].fate})
            continue
        was, now = before.outing_of(seat), after.outing_of(seat)
        if was and after.character(seat).level > before.character(seat).level:
            yield Event("risen", (seat,), {})
        if was and not now:
            yield Event("home", (seat,), {})
        elif now and not was and now.site.field.round > 1:
            yield Event("entered", (seat,), {})
        elif was and now and was.scene in due and seat not in now.site.carried:
            plan = dict(now.site.plans).get(seat)
            if plan and plan.until:
                yield Event("lapsed", (seat,), {})
