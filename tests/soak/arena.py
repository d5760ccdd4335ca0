"""The arena's balance, by improvising players: python tests/soak/arena.py [GAMES [PLAYERS...]]"""

import sys
from collections import Counter, defaultdict
from statistics import fmean

from moderator import games
from moderator.engine.dice import Dice
from moderator.simulation.figures import wilson

RULES = games.load("arena", {"turn_order": "posted"})  # `play` draws the lot, or rigs it


def play(players, seed, red_first=False):
    """Orders come in by lot, unless Red is always quicker."""
    key, seats = f"{players} {seed}".encode(), [str(n) for n in range(players)]
    state = RULES.set_up(seats, Dice(key, "main", 0)).state
    while not RULES.victory(state):
        whims = Dice(key, "players", state.field.round)
        posting = whims.shuffled(seats, "posting")
        if red_first:
            posting.sort(key=lambda seat: state.field.units[seat].side != "red")
        orders = [order for seat in posting for order in RULES.improvise(state, seat, whims)]
        state = RULES.resolve(state, orders, Dice(key, "main", state.field.round)).state
    return state


def share(wins):
    low, high = wilson(sum(wins), len(wins))
    return f"{fmean(wins):.0%} ({low:.0%} to {high:.0%})"


def main(count=80, *sizes):
    roles = defaultdict(Counter)
    for players in sizes or (2, 3, 5, 6, 7, 9, 11):
        ends = [play(players, seed) for seed in range(count)]
        won = [victory for state in ends if (victory := RULES.victory(state)).side]
        odd = players % 2
        wins = [len(one.seats) * 2 < players if odd else one.side == "red" for one in won]
        rounds = fmean(state.field.round - 1 for state in ends)
        print(
            f"{players:2} players: {'the smaller team' if odd else 'Red'} wins {share(wins)}, "
            f"{count - len(won)} draws, {rounds:.1f} rounds"
        )
        for fighter in (f for state in ends if not odd for f in state.field.units.values()):
            roles[fighter.role].update(games=1, dealt=fighter.dealt, falls=fighter.falls)
    for role, total in sorted(roles.items()):
        dealt, falls = total["dealt"] / total["games"], total["falls"] / total["games"]
        print(f"{role:12} deals {dealt:.0f} and falls {falls:.1f} times in a game of even teams")
    if not sizes:
        wins = [RULES.victory(play(6, seed, red_first=True)).side == "red" for seed in range(count)]
        print(f" 6 players: a team that always orders first wins {share(wins)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
