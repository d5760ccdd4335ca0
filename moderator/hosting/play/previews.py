"""What the close of the open turn would bring. Nothing is changed."""

from collections import defaultdict
from dataclasses import dataclass

from markupsafe import Markup
from sqlalchemy import func, select

from moderator.hosting.desk import Desk
from moderator.hosting.play import turns
from moderator.hosting.scenes import rounds
from moderator.hosting.status import result
from state.tables import Message


@dataclass(frozen=True)
class Draft:
    label: str
    to: list[str]  # all who would get these very words; nobody, if it is a post
    body: str  # markup, with a map in letters

    @property
    def heading(self) -> str:
        return f"{self.label} to {', '.join(self.to) or 'the thread'}"


@dataclass(frozen=True)
class Preview:
    phase: str
    deaths: list[str]
    result: str | None  # if the game would end
    drafts: list[Draft]

    @property
    def outcome(self) -> str:
        deaths = f"Out of the game: {', '.join(self.deaths)}." if self.deaths else "Nobody dies."
        return f"{deaths} {self.result or 'The game goes on.'}"

    def as_message(self) -> Markup:
        drafts = (
            Markup("<hr>\n<b>{}</b>\n{}").format(draft.heading, Markup(draft.body))
            for draft in self.drafts
        )
        return Markup("\n").join([self.outcome, *drafts])


def preview(desk: Desk, scene: str | None = None) -> Preview:
    """Closes the turn in earnest and takes that back, so it cannot differ from the real thing."""
    before = desk.ruleset.standings(desk.state_at())
    last = desk.session.scalar(select(func.max(Message.id)))
    rehearsal = desk.session.begin_nested()
    try:
        rounds.choose(desk, rounds.named(desk, scene))
        phase = str(desk.phase)
        turns.close(desk, "host")
        after = desk.ruleset.standings(desk.state)
        deaths = [n for seat, n in desk.roster.items() if before[seat].alive > after[seat].alive]
        sent = desk.session.scalars(select(Message).where(Message.id > last).order_by(Message.id))
        return Preview(phase, deaths, result(desk), _drafts(list(sent)))
    finally:
        rehearsal.rollback()
        desk.refresh()


def _drafts(messages: list[Message]) -> list[Draft]:
    readers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for one in messages:
        body = one.body.replace(f'<img src="{one.image_name}">', one.image_text or "")
        readers[one.label, body] += filter(None, [one.recipient_name])
    return [Draft(label, to, body) for (label, body), to in readers.items()]
