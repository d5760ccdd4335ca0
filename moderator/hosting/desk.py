"""One game, laid out for the length of one transaction."""

import json
from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property, lru_cache, partial
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator import games
from moderator.engine.amendments import is_join
from moderator.engine.datafiles import suggestion
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order, OrderError, standing
from moderator.engine.ruleset import Phase, Ruleset
from moderator.engine.scenes import Scene
from moderator.engine.sitting import Sitting
from moderator.hosting import outgoing
from moderator.hosting.authority import TERMINAL
from moderator.hosting.clock.schedules import Schedule
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.members import Directory
from moderator.hosting.options import Options
from moderator.hosting.record import seals
from moderator.press.press import Press, shown
from moderator.press.times import Clock
from moderator.reading.names import Names
from scrapers.forum import Account
from state.tables import Entry, Game, Host, Player, Reading, Round, SideThread, Turn

Timer = Turn | Round
"""What has a deadline: the open turn or, in a game with scenes, the open round of each."""

SCENE = "main"
_SERIALS_A_TURN = 100_000
_KEPT = 256  # rulesets and presses: each game may have its own, and each change of rules makes more


class Desk:
    def __init__(self, home: Home, session: Session, game: Game, now: datetime) -> None:
        self.home, self.session, self.game, self.now = home, session, game, now
        self.options = Options.model_validate(game.options)
        self.by = TERMINAL
        self.directory = Directory()
        self.answering: str | None = None  # the account whose words are being read; see `replies`
        self.is_fully_read = False  # whether the inbox and the whole turn have just been read
        self._focus: Round | None = None
        self._states: dict[int, Any] = {}
        self._subjects: dict[str, str] = {}  # a night's reports share one
        self._readings: dict[int, list[Reading]] = {}  # by turn
        self.undecisive: list[Order] = []  # orders known not to have ended the open turn

    @cached_property
    def ruleset(self) -> Ruleset[Any]:
        return _ruleset(self.game.rules, json.dumps(self.game.rules_settings))

    @cached_property
    def press(self) -> Press:
        return _press(self.ruleset, self.options.language, self.options.zone, self.home.templates)

    @property
    def seats(self) -> dict[Seat, Player]:
        seated = {player.seat: player for player in self.game.players if player.seat}
        return {seat: seated[seat] for seat in sorted(seated, key=int)}

    @property
    def roster(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.seats.items()}

    def player(self, account_id: str) -> Player | None:
        return next((p for p in self.game.players if p.account_id == account_id), None)

    def player_named(self, name: str) -> Player:
        """A host's command guesses at nothing."""
        players = self.game.players
        if not players:
            raise Declined(f"nobody has signed up for {self.game.name} yet")
        place = Names({at: [player.name] for at, player in enumerate(players)}).exact(name)
        if place is None:
            hint = suggestion(name, [player.name for player in players])
            raise Declined(f"{name!r} is not playing in {self.game.name}; {hint}")
        return players[place]

    def host(self, account_id: str) -> Host | None:
        return next((host for host in self.game.hosts if host.account_id == account_id), None)

    def side_thread(self, purpose: str) -> SideThread | None:
        return next((side for side in self.game.side_threads if side.purpose == purpose), None)

    @cached_property
    def turns(self) -> list[Turn]:
        """All turns so far, from the deal."""
        query = select(Turn).filter_by(game_id=self.game.id, scene=SCENE).order_by(Turn.number)
        return list(self.session.scalars(query))

    @property
    def deal(self) -> Turn:
        """Turn 0, unless the game was taken over at a later one."""
        return self.turns[0]

    @property
    def turn(self) -> Turn:
        """The open turn."""
        if self.game.stage == "signups":
            raise Declined(f"{self.game.name} has not started; run: mod game start")
        if self.game.stage != "playing":
            raise Declined(f"{self.game.name} is over")
        return self.turns[-1]

    @cached_property
    def rounds(self) -> list[Round]:
        """The open round of each scene, the oldest first."""
        if not self.ruleset.scene_kinds:
            return []
        query = select(Round).filter_by(game_id=self.game.id, last_turn=None).order_by(Round.id)
        return list(self.session.scalars(query))

    @property
    def due(self) -> list[Round]:
        """Those that the open turn is to play."""
        soonest = min((one.deadline for one in self.rounds), default=None)
        chosen = [one for one in self.rounds if one.is_due]
        return chosen or [one for one in self.rounds if one.deadline == soonest]

    @property
    def round(self) -> Round | None:
        """The one in focus, or else the next to be played."""
        return self._focus or next(iter(self.due), None)

    def round_of(self, seat: Seat | None) -> Round | None:
        return next((one for one in self.rounds if seat in one.seats), None)

    @property
    def timer(self) -> Timer:
        turn = self.turn
        return self.round or turn

    @property
    def timers(self) -> Sequence[Timer]:
        turn = self.turn
        return list(self.rounds) or [turn]

    @contextmanager
    def focus(self, timer: Timer | None) -> Iterator[None]:
        """Within it, deadlines and all that is written speak of this round."""
        before, self._focus = self._focus, timer if isinstance(timer, Round) else None
        try:
            yield
        finally:
            self._focus = before

    @property
    def phase(self) -> Phase:
        return self.phase_of(self.turn.number)

    def phase_of(self, turn: int, language: str = "en") -> Phase:
        """A turn goes by the round in focus, or else by the rounds that it plays."""
        if not (self.ruleset.scene_kinds and self.turns):
            return self.ruleset.phase(turn)
        last, focus = self.turns[-1], self._focus
        if focus and turn == (focus.last_turn or last.number):
            rounds: Sequence[Round] = [focus]
        else:
            rounds = self.due if turn == last.number and not last.closed_at else self.played(turn)
        titles = tuple(self.ruleset.title(one.name, language) for one in rounds)
        if len(rounds) == 1:
            return Phase("round", rounds[0].number, titles)
        return Phase("turn", turn, titles)

    def played(self, turn: int) -> Sequence[Round]:
        query = select(Round).filter_by(game_id=self.game.id, last_turn=turn, is_due=True)
        return self.session.scalars(query.order_by(Round.id)).all()

    @property
    def clock(self) -> Clock:
        is_stopped = self.game.paused_at and self.game.stage == "playing"
        return Clock(self.now, self.timer.deadline if is_stopped else None)

    def schedule(self, turn: int) -> Schedule:
        if one := self.round:
            return self.options.scene_schedule(one.kind, self.ruleset.scene_kinds[one.kind])
        return self.options.schedule(self.ruleset.phase(turn).kind)

    def length(self, turn: int) -> timedelta:
        return self.schedule(turn).length

    def dice(self, turn: Turn) -> Dice:
        key, dealt_to = turn.dice_key or self.game.dice_key, self.game.dealt_to or []
        return seals.dice(key, dealt_to, turn.scene, turn.number, turn.shuffles)

    @property
    def closed_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.closed_at]

    @property
    def last_closed(self) -> Turn:
        return self.closed_turns[-1]

    @property
    def state(self) -> Any:
        """As the last closed turn left it."""
        turn = self.last_closed
        if turn.number not in self._states:
            assert turn.result is not None
            self._states[turn.number] = self.ruleset.load(turn.result)
        return self._states[turn.number]

    @property
    def last_state(self) -> Any:
        """At any stage after the deal. Somebody may have joined in a turn that was then aborted."""
        if self.game.stage == "playing":
            return self.state_at()
        last = self.turns[-1]
        if last.closed_at or not self.ruleset.doorkeeper():
            return self.state
        sitting = Sitting(self.ruleset, self.state, self.dice(last))
        sitting.take(map(order_of, self.readings(last)))
        return sitting.state

    def sitting(self) -> Sitting[Any]:
        """The open turn, before any order."""
        dice = self.dice(self.turn)
        return Sitting(self.ruleset, self.state, dice)

    def state_at(self, entry: Entry | None = None) -> Any:
        """After the orders that acted at once before this was sent, or by default until now.

        A /in that was read late takes effect late, but its writer must still find their seat.
        """
        sitting = self.sitting()
        sitting.take(
            order_of(reading)
            for reading in self.readings()
            if reading.slot != VOTE
            if entry is None or given_at(reading) <= entry.changed_at or is_join(order_of(reading))
        )
        return sitting.state

    def readings(self, turn: Turn | None = None) -> list[Reading]:
        """What a turn, by default the open one, has accepted, in the order that players sent it."""
        return [reading for reading in self.all_readings(turn) if not reading.void]

    def all_readings(self, turn: Turn | None = None) -> Sequence[Reading]:
        """With those that have been voided."""
        turn = turn or self.turn
        if turn.id not in self._readings:
            query = select(Reading).filter_by(turn_id=turn.id).order_by(Reading.id)
            self._readings[turn.id] = sorted(self.session.scalars(query), key=given_at)
        return self._readings[turn.id]

    def orders(self) -> list[Order]:
        """The orders and votes that stand in the open turn."""
        return standing(map(order_of, self.readings()))

    @property
    def serial(self) -> int:
        """A number that nothing accepted so far has had. Unlike an id, a restore finds it again."""
        return self.turn.number * _SERIALS_A_TURN + len(self.all_readings()) + 1

    def accept(self, order: Order, entry: Entry) -> Reading:
        reading = Reading(
            turn_id=self.turn.id, entry=entry, seat=order.seat, slot=order.slot, data=order.data
        )
        self.session.add(reading)
        self.session.flush()
        if reading.turn_id in self._readings:
            insort(self._readings[reading.turn_id], reading, key=given_at)
        return reading

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back what its block has done, if that raises."""
        try:
            with self.session.begin_nested():
                yield
        except Exception:
            self.refresh()
            raise

    def refresh(self) -> None:
        """Forget what has been worked out, after a change to the turns, rules or options."""
        self.session.flush()
        for worked_out in ("ruleset", "press", "turns", "rounds"):
            vars(self).pop(worked_out, None)
        self.options = Options.model_validate(self.game.options)
        self._states.clear()
        self._subjects.clear()
        self._readings.clear()
        self.undecisive = []

    def render(self, template: str, **context: Any) -> str:
        """Render a template that serves every ruleset."""
        context = self._setting() | context
        return self.press.render(template, game=self.game.name, options=self.options, **context)

    def render_game(self, template: str, **context: Any) -> str:
        context = self._setting() | context
        return self.press.render_game(template, self.game.name, self.roster, **context)

    def _setting(self) -> Json:
        if not self.ruleset.scene_kinds:
            return {"clock": self.clock}
        language, one = self.options.language, self.round
        scene = one and Scene(one.scene, one.kind, one.name, one.number, tuple(one.seats))
        return {
            "clock": self.clock,
            "phase_of": partial(self.phase_of, language=language),
            "scene": scene and shown(self.ruleset, scene, language),
        }

    def explain(self, error: OrderError) -> str:
        return self.render_game("refusal", reason=error.reason, details=error.details)

    def post(
        self, label: str, body: str, chart: outgoing.Chart | None = None, *, revises: bool = False
    ) -> None:
        outgoing.post(self.session, self.game, label, body, chart, self.now, revises=revises)

    def tell(self, to: Player | Account, label: str, body: str, **context: Any) -> None:
        """Send a private message, with the subject that goes with `label`."""
        if (key := repr((label, context, self._focus and self._focus.id))) not in self._subjects:
            self._subjects[key] = self.render("subject", label=label, **context)
        self.send(to, label, self._subjects[key], body)

    def write(self, to: Player | Account, label: str, template: str, **context: Any) -> None:
        """Send a private message from a template whose first line is its subject."""
        subject, _, body = self.render(template, **context).partition("\n")
        self.send(to, label, f"{self.game.name}: {subject}", body.strip() or subject)

    def send(self, to: Player | Host | Account, label: str, subject: str, body: str) -> None:
        account = to if isinstance(to, Account) else Account(to.account_id, to.name)
        message = outgoing.message(self.session, self.game, account, label, subject, body, self.now)
        if self.answering:
            message.caused_by, message.status = self.answering, "held"


def order_of(reading: Reading) -> Order:
    return Order(reading.seat, reading.slot, reading.data)


def given_at(reading: Reading) -> datetime:
    """An edited vote keeps the place of its post, and an edited order goes to the back."""
    return reading.entry.time if reading.slot == VOTE else reading.entry.changed_at


@contextmanager
def desk_for(home: Home, name: str | None, now: datetime) -> Iterator[Desk]:
    """A transaction on a game. The name may be left out when there is only one."""
    with home.store.transaction() as session:
        yield Desk(home, session, _find(session, name), now)


def game_names(session: Session) -> list[str]:
    query = select(Game.name).where(Game.stage != "cancelled").order_by(Game.name)
    return list(session.scalars(query))


def _find(session: Session, name: str | None) -> Game:
    query = select(Game).where(Game.stage != "cancelled")
    found = session.scalars(query.filter_by(name=name) if name else query).all()
    if len(found) == 1:
        return found[0]
    names = game_names(session)
    if not names:
        raise Declined("there are no games yet; open one with: mod game new")
    if name:
        raise Declined(f"there is no game called {name!r}; {suggestion(name, names)}")
    raise Declined(f"say which game: {', '.join(names)}")


@lru_cache(maxsize=_KEPT)
def _ruleset(name: str, settings: str) -> Ruleset[Any]:
    loaded: Json = json.loads(settings)
    return games.load(name, loaded)


_press = lru_cache(maxsize=_KEPT)(Press)  # it reads the host's templates afresh for each message
