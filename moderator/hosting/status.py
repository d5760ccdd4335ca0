"""A game at a glance."""

from zoneinfo import ZoneInfo

from moderator.engine.events import Json
from moderator.engine.orders import QUESTION, VOTE
from moderator.hosting import letters
from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import unsettled


def status(desk: Desk, *, secrets: bool) -> Json:
    game = desk.game
    victory = desk.ruleset.victory(desk.state) if game.stage == "over" else None
    return {
        "game": game.name,
        "rules": game.rules,
        "stage": game.stage,
        "turn": 0 if game.stage == "signups" else desk.turns[-1].number,
        "phase": str(desk.ruleset.phase(desk.turns[-1].number)) if desk.turns else None,
        "deadline": desk.turn.deadline.isoformat() if game.stage == "playing" else None,
        "winner": victory.side if victory else None,
        "players": _players(desk, secrets),
        "letters_waiting": len(letters.waiting(desk)),
        "unsent": len(desk.session.scalars(unsettled().filter_by(game_id=game.id)).all()),
        "trouble": game.station.trouble,
    }


def summary(desk: Desk) -> str:
    if desk.game.stage == "signups":
        return f"Sign-ups are open; {len(desk.game.players)} have joined."
    if victory := desk.ruleset.victory(desk.state):
        winner = desk.ruleset.title(victory.side, "en") if victory.side else "nobody"
        return f"The game is over. Winner: {winner}."
    local = desk.turn.deadline.astimezone(ZoneInfo(desk.options.zone))
    return f"{str(desk.phase).capitalize()} closes on {local:%A %d %B at %H:%M %Z}."


def _players(desk: Desk, secrets: bool) -> list[Json]:
    if desk.game.stage == "signups":
        return [{"name": player.name, "alive": True} for player in desk.game.players]
    playing = desk.game.stage == "playing"
    standings = desk.ruleset.standings(desk.state_at() if playing else desk.state)
    orders = desk.orders() if playing else []
    players = []
    for seat, player in desk.seats.items():
        slots = {order.slot for order in orders if order.seat == seat}
        line = {"name": player.name, "alive": standings[seat].alive, "voted": VOTE in slots}
        if secrets:
            line |= standings[seat].secrets | {"ordered": bool(slots - {VOTE, QUESTION})}
        players.append(line)
    return players
