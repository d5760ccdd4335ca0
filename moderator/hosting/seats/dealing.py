"""Seats the players and deals their roles."""

from moderator.engine.events import Seat
from moderator.hosting import journal
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.play import publishing, turns
from moderator.hosting.seats import arrangements, assignments, characters, entrants, signups


def start(desk: Desk) -> None:
    game, seats = desk.game, desk.ruleset.seats
    if game.stage != "signups":
        raise Declined(f"{game.name} has started already")
    if len(game.players) not in seats:
        raise Declined(
            f"{game.name} needs at least {seats[0]} players, and {len(game.players)} have "
            "signed up; a player signs up by posting /in"
        )
    if not any(signups.follows_commitment(desk, p) or entrants.is_by_host(p) for p in game.players):
        raise Declined(
            "everyone signed up before the dice key was announced, so the deal could not be shown "
            "to be fair; ask any one of them to post /in again"
        )
    assignments.finalise(desk)
    journal.record_command(desk, "game start")
    deal(desk)
    characters.read_early_words(desk)


def deal(desk: Desk) -> None:
    """By the dice, but for what the host has arranged."""
    game = desk.game
    players = sorted(game.players, key=lambda player: (player.signed_up_at, player.signup))
    for number, player in enumerate(players, start=1):
        player.seat = str(number)
    game.dealt_to = [
        {"seat": p.seat, "account": p.account_id, "name": p.name, "signup": p.signup}
        for p in players
    ]
    game.stage = "playing"
    turn = turns.begin(desk, arrangements.deal_number(game.arrangement), desk.now)
    dice = desk.dice(turn)
    outcome = arrangements.set_out(desk.ruleset, game.arrangement, game.dealt_to, dice)
    turns.settle(desk, turn, [], dice, outcome, "host")
    publishing.publish_deal(desk, turn, outcome, foreword=_foreword(desk), notes=_notes(desk))


def _foreword(desk: Desk) -> str:
    outline = arrangements.outline(desk.game.arrangement, len(desk.seats))
    if outline is None:
        return ""
    return desk.render("desk/foreword", arrangement=outline, turn=desk.turn.number)


def _notes(desk: Desk) -> dict[Seat, str]:
    if not arrangements.is_position(desk.game.arrangement):
        return {}
    return {
        seat: desk.render("desk/taken_over", turn=desk.turn.number, alive=standing.alive)
        for seat, standing in desk.ruleset.standings(desk.state).items()
    }
