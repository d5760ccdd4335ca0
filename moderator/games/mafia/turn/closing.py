"""Opens the next turn."""

from moderator.engine.events import Event
from moderator.engine.ruleset import Outcome
from moderator.games.mafia.state import State
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.victory import quiet_turns_left, victory
from moderator.games.mafia.world import World


def close(turn: Turn) -> Outcome[State]:
    outcome = turn.outcome()
    turn_the_page(outcome.state)
    world = World(turn.book, outcome.state)
    if not quiet_turns_left(world) and (won := victory(world)) and won.side is None:
        outcome.events.append(Event("stalemate", "public", {"days": turn.settings.stalemate_days}))
    return outcome


def turn_the_page(state: State) -> None:
    state.turn += 1
    state.cut_short = False
    for unit in state.units.values():
        if unit.statuses:
            unit.statuses = tuple(
                worn for worn in unit.statuses if worn.last is None or worn.last >= state.turn
            )
