"""Seats the players and deals their roles."""

from moderator.hosting import journal, publishing, signups, turns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined


def start(desk: Desk) -> None:
    game, seats = desk.game, desk.ruleset.seats
    if game.stage != "signups":
        raise Declined(f"{game.name} has started already")
    if len(game.players) not in seats:
        raise Declined(
            f"{game.name} needs at least {seats[0]} players, and {len(game.players)} have "
            "signed up; a player signs up by posting /in"
        )
    if not any(signups.follows_commitment(desk, player) for player in game.players):
        raise Declined(
            "everyone signed up before the dice key was announced, so the deal could not be shown "
            "to be fair; ask any one of them to post /in again"
        )
    entrants = sorted(game.players, key=lambda player: (player.signed_up_at, player.signup))
    for number, player in enumerate(entrants, start=1):
        player.seat = str(number)
    game.dealt_to = [
        {"seat": p.seat, "account": p.account_id, "name": p.name, "signup": p.signup}
        for p in entrants
    ]
    game.stage = "playing"
    journal.record_command(desk, "game start")
    deal = turns.begin(desk, 0, desk.now)
    dice = desk.dice(deal)
    outcome = desk.ruleset.set_up(list(desk.seats), dice)
    turns.settle(desk, deal, [], dice, outcome, "host")
    publishing.publish_deal(desk, deal, outcome)
