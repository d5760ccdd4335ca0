"""Renders templates, in one game's language, into the neutral markup."""

import logging
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from traceback import walk_tb
from types import CodeType
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_datetime, get_day_names
from babel.lists import format_list
from jinja2 import BytecodeCache, Environment, StrictUndefined, pass_context
from jinja2.bccache import Bucket
from jinja2.runtime import Context
from markupsafe import Markup, escape

from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Roster, Ruleset
from moderator.engine.scenes import Scene
from moderator.press import grammar, times
from moderator.press.metering import Metered, Overrun
from moderator.press.shelf import Shelf, languages
from moderator.press.wordings import BadFile, Voice

__all__ = ["Press", "languages", "shown"]

log = logging.getLogger(__name__)


class Press:
    """A template under `overrides`, in its language's folder, replaces the shipped one."""

    def __init__(
        self,
        ruleset: Ruleset[Any] | None,
        language: str,
        zone: str = "UTC",
        overrides: Path | None = None,
    ) -> None:
        """With no ruleset, it can word only a count of votes."""
        self._rules = ruleset
        self._book = ruleset.book(language) if ruleset else {}
        self._locale = Locale.parse(language)
        self._zone = ZoneInfo(zone)
        shared = ("votes",) if ruleset is None or ruleset.has_votes else ()
        own = (*ruleset.wordings, ruleset.name) if ruleset else ()
        self._shelf = Shelf(language, shared + own, overrides)

    @property
    def _ruleset(self) -> Ruleset[Any]:
        assert self._rules
        return self._rules

    def render(self, template: str, **context: Any) -> str:
        """A host's file that fails is set aside for this message, with a warning."""
        shelf = self._shelf
        while True:
            try:
                return self._render(shelf, f"{template}.j2", context)
            except Exception as error:
                own = shelf.hosts_files()
                if not own:
                    raise
                fault = _blame(error, own)
                self._warn(shelf, fault, error)
                shelf = shelf.without(fault.path)

    def render_game(self, template: str, game: str, roster: Roster, **context: Any) -> str:
        """Render one of the ruleset's own templates."""
        return self.render(f"{self._ruleset.name}/{template}", game=game, roster=roster, **context)

    def check(self) -> list[str]:
        """What is wrong with the host's overrides: a file, a line and a cause in each."""
        return [str(fault) for fault in self._shelf.faults(self._jinja(self._shelf))]

    def _warn(self, shelf: Shelf, fault: BadFile, error: Exception) -> None:
        """The line that failed may be one that only some role reaches, and its error may quote it.

        So the log gives only what can be found without a game.
        """
        plain = next((f for f in shelf.faults(self._jinja(shelf)) if f.path == fault.path), None)
        cause = error if isinstance(error, Overrun) else "has failed (--verbose shows where)"
        log.warning("%s; using what is shipped instead", plain or f"{fault.path}: {cause}")
        log.debug("The fault, which may hold secrets: %s", fault)

    def _render(self, shelf: Shelf, name: str, context: dict[str, Any]) -> str:
        # A fresh environment reads the host's files as they are now, and costs little, since
        # unchanged sources are not compiled again.
        jinja = self._jinja(shelf)
        game, turn = context.get("game", ""), context.get("turn", 0)
        voice = Voice(shelf.entries(), self._locale, game, turn)
        jinja.globals.update(say=voice.say, can_say=voice.knows)
        if "phase_of" in context:
            jinja.globals["phase"] = context["phase_of"]
        jinja.filters["when"] = partial(self._when, jinja, context.get("clock"))
        template = jinja.get_template(name)
        text = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", template.render(context))).strip()
        if not text and (path := Path(str(template.filename))) in shelf.hosts_files():
            raise BadFile(path, 1, "prints nothing, and a forum takes no empty message")
        return text

    def _jinja(self, shelf: Shelf) -> Environment:
        jinja = Metered(
            [str(path) for path in shelf.hosts_files()],
            loader=shelf,
            bytecode_cache=_compiled(shelf.language),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        jinja.globals["book"] = self._book
        if rules := self._rules:
            has = {"letters": rules.has_letters, "votes": rules.has_votes}
            has |= {"thread": rules.reads_thread, "newcomers": rules.doorkeeper() is not None}
            jinja.globals.update(phase=rules.phase, has=has, scene_kinds=rules.scene_kinds)
        jinja.filters.update(
            # Taking the context stops Jinja from folding one ruleset's answer into shared code.
            titled=pass_context(lambda _, key: self._ruleset.title(key, shelf.language)),
            listed=self._listed,
            plural=self._plural,
            when=partial(self._when, jinja, None),
            lasting=partial(times.exactly, locale=self._locale),
            left=partial(times.roughly, locale=self._locale),
            weekday=lambda day: get_day_names(locale=self._locale)[day],
            zone=times.zone_title,
            described=lambda text, data: grammar.described(text, data, self._locale),
            capitalised=grammar.capitalised,
            noun=self._noun,
            player=_player,
            prose=_prose,
        )
        return jinja

    def _noun(self, key: str | list[str], bold: bool = False) -> Json | list[Json]:
        """A key's entry in the book, for a wording's blank. Two of a kind become their `pair`."""
        entries = self._book["entries"]
        if isinstance(key, str):
            return {**entries[key], "bold": bold}
        return [
            {
                **(entries[one].get("pair", entries[one]) if count == 2 else entries[one]),
                "bold": bold,
            }
            for one, count in Counter(key).items()
        ]

    def _listed(self, items: Iterable[str], style: Any = "standard") -> Markup:
        return Markup(format_list([escape(item) for item in items], style, self._locale))

    def _plural(self, count: int, *forms: str) -> str:
        """`forms` are the language's "one", "few" and "many"; English needs only two."""
        return f"{count} {grammar.agreeing(count, forms, self._locale)}"

    def _when(
        self, jinja: Environment, clock: times.Clock | None, moment: datetime, revised: bool = False
    ) -> str:
        """With the time left. A post that is `revised` outlives its date, so it says as of when."""
        text = times.dated(moment.astimezone(self._zone), self._locale)
        if clock is None or (moment <= clock.now and moment != clock.stopped):
            return text
        left = jinja.get_template("time_left.j2").render(
            length=moment - clock.now,
            paused=moment == clock.stopped,
            as_of=revised and format_datetime(clock.now, "d MMMM, HH:mm", self._zone, self._locale),
        )
        return f"{text} ({left.strip()})"


def shown(ruleset: Ruleset[Any], scene: Scene, language: str) -> Json:
    """As templates get it."""
    return asdict(scene) | {"title": ruleset.title(scene.name, language)}


@pass_context
def _player(context: Context, seat: Seat | list[Seat], bold: bool = False) -> Json | list[Json]:
    if isinstance(seat, list):
        return [{"name": context["roster"][one], "bold": bold} for one in seat]
    return {"name": context["roster"][seat], "bold": bold}


def _prose(lines: str) -> Markup:
    """Run lines together as one paragraph."""
    return Markup(re.sub(r"\s*\n\s*", " ", escape(lines).strip()))


def _blame(error: Exception, own: list[Path]) -> BadFile:
    """The innermost of the host's files that the error passed through."""
    if isinstance(error, BadFile) and error.path in own:
        return error
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if (path := Path(frame.f_code.co_filename)) in own:
            return BadFile(path, line, str(error) or type(error).__name__)
    # A shipped template tripped over what an override lacks, such as a macro.
    suspect = min(own, key=lambda path: path.name not in str(error))
    return BadFile(suspect, 1, f"may be the cause of this failure: {error}")


class _Compiled(BytecodeCache):
    def __init__(self) -> None:
        self._latest: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._latest.get(bucket.key, ("", None))
        if checksum == bucket.checksum:
            bucket.code = code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._latest[bucket.key] = (bucket.checksum, bucket.code)


@cache
def _compiled(language: str) -> _Compiled:
    """One for each language, since Jinja works out filters on constants as it compiles."""
    return _Compiled()
