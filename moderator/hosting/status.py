"""A game at a glance."""

from moderator.engine.events import Json
from moderator.engine.orders import QUESTION, VOTE
from moderator.hosting.clock import pauses
from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import unsettled
from moderator.hosting.play import letters


def status(desk: Desk, *, secrets: bool) -> Json:
    game = desk.game
    turn = desk.turn if game.stage == "playing" else None
    victory = desk.ruleset.victory(desk.state) if game.stage == "over" else None
    return {
        "game": game.name,
        "rules": game.rules,
        "stage": game.stage,
        "turn": desk.turns[-1].number if desk.turns else 0,
        "phase": str(desk.phase_of(desk.turns[-1].number)) if desk.turns else None,
        "deadline": turn.deadline.isoformat() if turn else None,
        "paused": bool(turn and game.paused_at),
        "held_until": turn.held_until.isoformat() if turn and turn.held_until else None,
        "winner": victory.side if victory else None,
        "players": _players(desk, secrets),
        "letters_waiting": len(letters.waiting(desk)),
        "unsent": len(desk.session.scalars(unsettled().filter_by(game_id=game.id)).all()),
        "trouble": game.station.trouble,
        **({"scenes": _scenes(desk)} if desk.ruleset.scene_kinds else {}),
    }


def summary(desk: Desk) -> str:
    game = desk.game
    if game.stage == "signups":
        reserves = f", and {len(game.reserves)} wait in reserve" * bool(game.reserves)
        return f"Sign-ups are open; {len(game.players)} have joined{reserves}."
    if game.stage != "playing":
        return (game.stage == "over" and result(desk)) or "The game was called off."
    return pauses.standing(desk)


def result(desk: Desk) -> str | None:
    if victory := desk.ruleset.victory(desk.state):
        winner = desk.ruleset.title(victory.side, "en") if victory.side else "nobody"
        return f"The game is over. Winner: {winner}."
    return None


def _scenes(desk: Desk) -> list[Json]:
    """The next to end comes first."""
    open_ = desk.rounds if desk.game.stage == "playing" else []
    return [
        {
            "key": one.scene,
            "kind": one.kind,
            "title": desk.ruleset.title(one.name, "en"),
            "round": one.number,
            "deadline": one.deadline.isoformat(),
            "players": [desk.roster[seat] for seat in one.seats],
        }
        for one in sorted(open_, key=lambda one: one.deadline)
    ]


def _players(desk: Desk, secrets: bool) -> list[Json]:
    if not desk.turns:
        return [{"name": player.name, "alive": True} for player in desk.game.players]
    playing = desk.game.stage == "playing"
    standings = desk.ruleset.standings(desk.last_state)
    orders = desk.orders() if playing else []
    players = []
    for seat, player in desk.seats.items():
        slots = {order.slot for order in orders if order.seat == seat}
        line = {"name": player.name, "alive": standings[seat].alive, "voted": VOTE in slots}
        if desk.ruleset.scene_kinds:
            line["scene"] = (one := desk.round_of(seat)) and one.scene
        if secrets:
            line |= standings[seat].secrets | {"ordered": bool(slots - {VOTE, QUESTION})}
        players.append(line)
    return players
