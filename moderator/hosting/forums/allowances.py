"""What an account has spent of a forum's allowances, and when each next lets it write.

Times are by the forum's clock. A short flood interval is left to the adapter, which sleeps it out.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal, Self

from moderator.engine.events import Json
from scrapers.forum import Limits

Write = Literal["post", "edit", "pm", "conversation"]
"""The first private message to a member is both of the last two."""

MARGIN = timedelta(seconds=2)  # the forum's clock is known only to the second

_LONG_GAP_SECONDS = 20
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True)
class _Rule:
    """No more than `most` writes of the `counted` kinds within any `span`."""

    counted: tuple[Write, ...]
    most: int
    span: timedelta


@dataclass(frozen=True)
class Ledger:
    limits: Limits
    spent: Mapping[Write, tuple[datetime, ...]] = field(default_factory=dict)  # oldest first
    barred: Mapping[Write, datetime] = field(default_factory=dict)  # on the forum's own word

    @classmethod
    def from_json(cls, limits: Limits, stored: Json | None) -> Self:
        spent, barred = (stored or {}).get("spent", {}), (stored or {}).get("barred", {})
        return cls(
            limits,
            {kind: tuple(map(datetime.fromisoformat, times)) for kind, times in spent.items()},
            {kind: datetime.fromisoformat(until) for kind, until in barred.items()},
        )

    def to_json(self) -> Json:
        return {
            "spent": {kind: [at.isoformat() for at in times] for kind, times in self.spent.items()},
            "barred": {kind: until.isoformat() for kind, until in self.barred.items()},
        }

    def bears_on(self, kind: Write) -> bool:
        return kind in self.barred or bool(self._rules_that_count(kind))

    def free_at(self, kind: Write, now: datetime) -> datetime:
        """The first moment, from `now`, at which such a write is allowed."""
        moments = [now, self.barred.get(kind, now)]
        for rule in _rules(self.limits)[kind]:
            times = self._times(rule.counted, now)
            if len(times) >= rule.most:
                moments.append(times[-rule.most] + rule.span + MARGIN)
        if kind == "edit" and (most := self.limits.edits_a_day):
            # The second half is spread out, or one lively hour would leave none for a day.
            times = [at for at in self._times(["edit"], now) if now - at < _DAY]
            if times and 2 * len(times) >= most:
                moments.append(times[-1] + min(2 * _DAY / most, _DAY))
        return max(moments)

    def after(self, kinds: Iterable[Write], at: datetime) -> Self:
        """With one more write. It keeps no more of the past than the rules look at."""
        spent, barred = dict(self.spent), dict(self.barred)
        for kind in kinds:
            barred.pop(kind, None)
            if rules := self._rules_that_count(kind):
                kept = max(rule.most for rule in rules)
                spent[kind] = (*self._times([kind], at), at)[-kept:]
        return replace(self, spent=spent, barred=barred)

    def barring(self, kind: Write, seconds: float, now: datetime) -> Self:
        wait = timedelta(seconds=min(max(seconds, 0), _DAY.total_seconds()))
        return replace(self, barred={**self.barred, kind: now + wait + MARGIN})

    def resting(self, now: datetime) -> Self:
        """If the hour's messages are spent, with none allowed until a whole hour has passed.

        Were each report to go as soon as it could, it would go an hour to the second after some
        receipt, and so tell its reader when a power role had been online.
        """
        most = self.limits.pms_an_hour
        recent = [at for at in self._times(["pm"], now) if now < at + _HOUR + MARGIN]
        if not most or len(recent) < most or self.barred.get("pm", now) > now:
            return self
        return self.barring("pm", _HOUR.total_seconds(), now)

    def _rules_that_count(self, kind: Write) -> list[_Rule]:
        return [r for rules in _rules(self.limits).values() for r in rules if kind in r.counted]

    def _times(self, kinds: Iterable[Write], now: datetime) -> list[datetime]:
        """But for those stamped by a clock that was far ahead, and has been put right."""
        return sorted(at for kind in kinds for at in self.spent.get(kind, ()) if at < now + _HOUR)


def are_pms_slow(limits: Limits) -> bool:
    """Whether their order matters."""
    return bool(limits.pm_gap or limits.pms_an_hour or limits.conversations_a_day)


def are_pms_scarce(limits: Limits) -> bool:
    """Whether their number matters."""
    return bool(_rules(limits)["pm"])


def time_to_send(ledger: Ledger, now: datetime, messages: int, *, newcomers: int = 0) -> timedelta:
    """From a post made `now` to the last of the roles or reports that follow it.

    `newcomers` of them are the bot's first to their readers, and are taken to go last.
    """
    limits, at = ledger.limits, now
    ledger = ledger.after(["post"], now)
    for number in range(messages):
        ledger = ledger.resting(at)
        if number > messages - newcomers:
            at += timedelta(seconds=max(limits.pm_gap, limits.conversation_seconds))
        elif number or limits.pm_seconds is None:
            at += timedelta(seconds=limits.pm_gap)
        kinds: list[Write] = ["pm", "conversation"] if number >= messages - newcomers else ["pm"]
        at = max(ledger.free_at(kind, at) for kind in kinds)
        ledger = ledger.after(kinds, at)
    return at - now


def _rules(limits: Limits) -> dict[Write, list[_Rule]]:
    rules: dict[Write, list[_Rule]] = {"post": [], "edit": [], "pm": [], "conversation": []}
    if limits.pm_gap > _LONG_GAP_SECONDS:
        timed: tuple[Write, ...] = ("pm", "post") if limits.pm_seconds is None else ("pm",)
        rules["pm"].append(_Rule(timed, 1, timedelta(seconds=limits.pm_gap)))
    if limits.pms_an_hour:
        rules["pm"].append(_Rule(("pm",), limits.pms_an_hour, _HOUR))
    if limits.conversations_a_day:
        rules["conversation"].append(_Rule(("conversation",), limits.conversations_a_day, _DAY))
    if limits.edits_a_day:
        rules["edit"].append(_Rule(("edit",), limits.edits_a_day, _DAY))
    return rules
