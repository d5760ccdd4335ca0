"""Takes back the deal and all that has followed it, and deals again with fresh dice."""

from sqlalchemy import delete, update

from moderator.hosting import journal
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import pauses
from moderator.hosting.corrections import recalls, takebacks
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.seats import arrangements, dealing, holders
from moderator.hosting.threads.side_threads import VOTES
from state.tables import Letter, Player, Reading, Receipt, Round


def redeal(desk: Desk, *, signups: bool, note: str) -> str:
    """With `signups`, the new deal waits for `game start`. Returns what to tell the host."""
    game, last = desk.game, desk.turn.number
    leaving = _leaving(desk)
    if not signups:
        _check_can_deal(desk, len(desk.seats) - len(leaving))
    desk.by.confirm(_question(desk, leaving, signups))
    recall = recalls.recall(desk, desk.deal)
    command = journal.record_command(desk, "game redeal" + " --signups" * signups)
    takebacks.take_back(desk, "redeal", desk.deal, command, recall, fresh=list(range(last + 1)))
    had_topics = any(side.purpose != VOTES for side in game.side_threads)
    pauses.lift(desk)
    _clear_table(desk, leaving)
    desk.post("redeal", desk.render("desk/redeal", signups=signups, note=note.strip()))
    if signups:
        reply = f"The deal of {game.name} is void. Mend the seats, and then: mod game start"
    else:
        dealing.deal(desk)
        reply = f"{game.name} is dealt again, to {len(desk.seats)} players. The old roles are void."
    topics = "\nThe teams' topics are no longer read, since their old members can see them."
    return reply + topics * had_topics


def _leaving(desk: Desk) -> list[Player]:
    """Those whom a host has removed, and the seats that nobody holds."""
    standings = desk.ruleset.standings(desk.state_at())
    return [
        player
        for seat, player in desk.seats.items()
        if standings[seat].removed or holders.is_vacant(player.account_id)
    ]


def _check_can_deal(desk: Desk, players: int) -> None:
    if arrangements.is_position(desk.game.arrangement):
        cause = "it was taken over from a position"
    elif players not in desk.ruleset.seats:
        cause = f"{players} players are left, and it needs {desk.ruleset.seats[0]}"
    else:
        return
    raise Declined(
        f"{desk.game.name} cannot be dealt again as it is: {cause}; "
        "to go back to sign-ups: mod game redeal --signups"
    )


def _question(desk: Desk, leaving: list[Player], signups: bool) -> str:
    then = "go back to sign-ups" if signups else "deal again"
    question = f"Void every role in {desk.game.name} and all play up to {desk.phase}, and {then}?"
    if names := [player.name for player in leaving if not holders.is_vacant(player.account_id)]:
        question += f" Left out, since they were removed: {', '.join(names)}."
    if desk.game.arrangement:
        question += " What you had fixed of the deal is dropped."
    return question


def _clear_table(desk: Desk, leaving: list[Player]) -> None:
    game, session = desk.game, desk.session
    turns = [turn.id for turn in desk.turns]
    session.execute(delete(Reading).where(Reading.turn_id.in_(turns)))
    session.execute(delete(Receipt).where(Receipt.turn_id.in_(turns)))
    session.execute(delete(Round).filter_by(game_id=game.id))
    session.execute(update(Letter).filter_by(game_id=game.id).values(status="refused"))
    for turn in desk.turns:
        session.delete(turn)
    game.players = [player for player in game.players if player not in leaving]
    for player in game.players:
        player.seat = player.predecessors = player.seated_at = None
        player.confirmed_at = player.prods = None
    game.side_threads = [side for side in game.side_threads if side.purpose == VOTES]
    game.dealt_to = game.arrangement = game.postponed_rules = None
    game.stage = "signups"
    concerns.settle_all(desk, "")
    desk.refresh()
