"""The course of a day: what is done at once, and then the vote."""

from collections.abc import Sequence
from functools import partial

from moderator.engine.dice import Dice
from moderator.engine.events import Event
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.games.mafia.book import Book
from moderator.games.mafia.deed import DAY
from moderator.games.mafia.state import State
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.closing import close
from moderator.games.mafia.turn.deeds import deed_of, launch, tell_failures
from moderator.games.mafia.turn.tally import Pile, Tally
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.victory import victory
from moderator.games.mafia.world import Scope, World


def act(book: Book, state: State, order: Order, dice: Dice) -> Outcome[State]:
    turn = Turn(book, state, dice)
    deed = None if state.cut_short else deed_of(turn, order)
    if deed is None:
        return Outcome(state, [])
    launch(turn, [deed])
    turn.play()
    tell_failures(turn, [deed])
    turn.state.cut_short = bool(victory(turn)) and not victory(World(book, state))
    return turn.outcome()


def play(book: Book, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
    events: list[Event] = []
    for order in orders:
        if order.slot.startswith(DAY):
            done = act(book, state, order, dice)
            state, events = done.state, events + done.events
    turn = Turn(book, state, dice)
    turn.at(Stage.VOTE, partial(_vote, turn, orders))
    if not state.cut_short:
        turn.at(Stage.DAWN, partial(turn.triggers.fire_for_all, "dusk"))
    turn.play()
    closed = close(turn)
    return Outcome(closed.state, events + closed.events)


def is_over(world: World, orders: Sequence[Order]) -> bool:
    return world.state.cut_short or Tally(world, orders).decided is not None


def _vote(turn: Turn, orders: Sequence[Order]) -> None:
    tally = Tally(turn, orders)
    pile, why = (None, "game_over") if turn.state.cut_short else _verdict(turn, tally)
    victim = pile.target if pile else None
    if pile and not victim:
        why = "declined"
    piles = [(one, [voter.seat for voter in one.voters]) for one in tally.piles]
    shown = [{"target": one.target and one.target.seat, "voters": seats} for one, seats in piles]
    weighed = [row | {"weight": one.weight} for row, (one, _) in zip(shown, piles, strict=True)]
    turn.log.publish("verdict", target=victim and victim.seat, why=why, votes=shown)
    turn.log.step("count", None, None, victim, votes=weighed, needed=tally.needed, why=why)
    for voter in (voter for one in tally.piles for voter in one.voters):
        for trait, _ in turn.kit(voter).modifying("vote", Scope(turn, voter)):
            turn.worked(voter, trait.key)
    if not (pile and victim):
        return
    if turn.stopped(Scope(turn, victim), "elimination"):
        turn.log.publish("spared", seat=victim.seat)
    else:
        turn.life.die(victim, None, "vote")
        turn.triggers.fire("eliminated", victim, [(pile.voters[-1], None)])


def _verdict(turn: Turn, tally: Tally) -> tuple[Pile | None, str]:
    settings = turn.settings
    if tally.decided:
        return tally.decided, "majority"
    most = max((pile.weight for pile in tally.piles), default=0)
    if not most:
        return None, "no_majority" if tally.piles else "no_votes"
    if settings.voting == "majority":
        return None, "no_majority"
    leaders = [pile for pile in tally.piles if pile.weight == most]
    if len(leaders) == 1:
        return leaders[0], "plurality"
    if settings.ties == "first":
        return min(leaders, key=lambda pile: pile.reached), "first"
    if settings.ties == "lot":
        tied = {pile.target.seat if pile.target else "none": pile for pile in leaders}
        return tied[turn.luck.tie(sorted(tied))], "lot"
    return None, "tie"
