"""Words a game's posts and messages, and puts them in the outbox."""

from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy.orm import Session

from moderator.engine.events import Json
from moderator.engine.orders import OrderError
from moderator.engine.scenes import Scene
from moderator.hosting import outgoing
from moderator.hosting.authority import TERMINAL
from moderator.hosting.desk.docket import Docket
from moderator.hosting.home import Home
from moderator.hosting.members import Directory
from moderator.press.press import shown
from scrapers.forum import Account
from state.tables import Game, Host, Player


class Desk(Docket):
    def __init__(self, home: Home, session: Session, game: Game, now: datetime) -> None:
        super().__init__(home, session, game, now)
        self.by = TERMINAL
        self.directory = Directory()
        self.answering: str | None = None  # the account whose words are being read; see `replies`
        self.is_fully_read = False  # whether the inbox and the whole turn have just been read
        self._subjects: dict[str, str] = {}  # a night's reports share one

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

    def refresh(self) -> None:
        super().refresh()
        self._subjects.clear()
