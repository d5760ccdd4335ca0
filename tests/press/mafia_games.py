"""Mafia between random players, printed as the thread and the inboxes would have it."""

from datetime import UTC, datetime

from moderator.engine.events import private, public
from moderator.press.press import Press
from moderator.simulation import playing
from scrapers.markup import parse, plain_text

DEADLINE = datetime(2031, 3, 7, 20, 0, tzinfo=UTC)
NAMES = [
    "Ann",
    "Bob",
    "Cy",
    "Dee",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
    "Ivo",
    "Jo",
    "Kit",
    "Lou",
    "Max",
    "Ned",
    "Oz",
    "Pat",
    "Quin",
    "Rue",
    "Sam",
]


class Printer:
    def __init__(self, rules, language="en", names=NAMES):
        self.rules, self.press = rules, Press(rules, language)
        self.roster = {str(number): name for number, name in enumerate(names, start=1)}

    def markup(self, template, **context):
        return self.press.render_game(template, "test", self.roster, **context)

    def text(self, template, **context):
        return plain_text(parse(self.markup(template, **context)))

    def post(self, turn, state, events):
        return self.text(
            "newspaper" if turn else "opening",
            events=public(events),
            view=self.rules.view(state, None),
            **self.about(turn, state),
            editorial=None,
        )

    def message(self, turn, state, events, seat):
        return self.text(
            "report" if turn else "role",
            events=private(events, seat),
            view=self.rules.view(state, seat),
            seat=seat,
            **self.about(turn, state),
        )

    def finale(self, turn, state):
        victory, standings = self.rules.victory(state), self.rules.standings(state)
        return self.text("finale", turn=turn, victory=victory, standings=standings)

    def explanation(self, turn, before, events):
        standings, paragraphs = self.rules.standings(before), self.rules.explain(events)
        return self.text(
            "explanation", turn=turn, standings=standings, orders={}, paragraphs=paragraphs
        )

    def game(self, seed):
        """Yields each reader and text. Reports with no event are left out."""
        for turn in playing.turns(self.rules, self.rules.usual_seats, seed):
            told = turn.number, turn.outcome.state, turn.outcome.events
            seats = list(self.rules.standings(turn.outcome.state))
            yield "thread", self.post(*told)
            for seat in seats:
                if not turn.number or private(turn.outcome.events, seat):
                    yield self.roster[seat], self.message(*told, seat)
            if turn.number:
                yield "host", self.explanation(turn.number, turn.before, turn.outcome.events)
        yield "thread", self.finale(turn.number, turn.outcome.state)

    def about(self, turn, state):
        return {"turn": turn, "deadline": None if self.rules.victory(state) else DEADLINE}
