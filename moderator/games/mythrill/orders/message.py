"""Reads a private message: actions, answers, a request to join, and the courtesies around them."""

import re

from moderator.engine.events import Json, Seat
from moderator.engine.limits import ORDER_CHARACTERS
from moderator.engine.orders import Ambiguous, Illegal, Order, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.mythrill.deed import JOIN, NIGHT, Command
from moderator.games.mythrill.night.questions import NO, YES, options
from moderator.games.mythrill.orders import legality
from moderator.games.mythrill.orders.actions import ActionReader
from moderator.games.mythrill.orders.asides import Asides
from moderator.games.mythrill.orders.lines import lines
from moderator.games.mythrill.orders.phrases import (
    KEYWORDS,
    VERBS,
    WORD,
    Phrasebook,
    after,
    before,
    holds,
    is_noise,
    opening,
    past_noise,
)
from moderator.games.mythrill.orders.players import TRIM, players
from moderator.games.mythrill.state import Question
from moderator.games.mythrill.world import World

_PAUSE = re.compile(r"(?P<stop>[.!?]+)\s+(?=\S)|[,:]\s+(?=\S)")
_NUMBER = re.compile(r" ?#?(\d{1,3})\b")
_PAIR_BREAK = re.compile(r",|&|\band\b|\bи\b|$", re.IGNORECASE)
_LONGEST_LINE = 400  # characters; anything longer is prose


class Message:
    def __init__(self, world: World, seat: Seat, phrasebook: Phrasebook, roster: Roster) -> None:
        self._world, self._unit = world, world.state.units[seat]
        self._phrasebook, self._roster, self._players = phrasebook, roster, players(roster)
        self._actions = ActionReader(world, self._unit, phrasebook, self._players)
        self._asides = Asides(seat, roster, self._actions)
        self._questions = [q for q in world.state.questions if q.seat == seat]
        self._commands: list[Command] = []
        self._slots: dict[str, Json | None] = {}
        self._prose: list[str] = []
        self._team: str | None = None
        self._guesses: list[tuple[Seat, str]] = []

    def read(self, text: str) -> list[Order]:
        if not (self._unit.alive or self._questions):
            raise Illegal("dead")
        if len(text) > ORDER_CHARACTERS:
            raise self._actions.unknown(text[:_LONGEST_LINE])
        for line in lines(self._players.mask(text), self._roster.values()):
            if len(line) > _LONGEST_LINE:
                raise self._actions.unknown(line[:_LONGEST_LINE])
            self._read_line(line)
        if self._commands:
            legality.check_commands(self._world, self._unit, self._commands)
            self._fill(NIGHT, {"actions": [command.to_json() for command in self._commands]})
        if self._team:
            legality.check_join(self._world, self._unit, self._team, self._guesses)
            self._fill(JOIN, {"team": self._team, "guesses": dict(self._guesses)})
        if not self._slots:
            raise self._actions.unknown(self._prose[0]) if self._prose else Unreadable("no_order")
        return [Order(self._unit.seat, slot, data) for slot, data in self._slots.items()]

    def _fill(self, slot: str, data: Json | None) -> None:
        """Orders may follow a cancellation, which they would have made anyway."""
        if self._slots.get(slot) not in (None, data):
            raise Unreadable("contradiction")
        self._slots[slot] = data

    def _read_line(self, line: str) -> None:
        """Whole if it can be, since a name may hold a full stop; failing that, by sentences."""
        try:
            self._read_whole(line)
        except Unreadable as error:
            if error.reason not in ("unknown_action", "unknown_name", "not_plain"):
                raise
            if not self._team and (parts := self._parted(line)):
                for part in parts:
                    self._read_line(part)
            elif holds(line, "doubt"):
                raise self._not_plain(line) from error
            else:
                raise

    def _read_whole(self, line: str) -> None:
        self._check_night(line)
        if self._team and self._is_guesses(line):
            self._read_guesses(line)
        elif "?" in line:
            if not self._asides.is_harmless(line):
                raise self._not_plain(line)
        elif (commands := self._actions.read(line)) is not None:
            if not (self._commands or self._slots or self._team) and holds(opening(line), "adding"):
                raise Unreadable("addition")
            for command in commands:
                self._add(command)
        elif not (self._read_targets(line) or self._read_verb(line) or self._pass_over(line)):
            raise self._actions.unknown(line)

    def _parted(self, line: str) -> tuple[str, str] | None:
        """At the end of a sentence, or of a greeting."""
        for pause in _PAUSE.finditer(line):
            first, rest = line[: pause.end()], line[pause.end() :]
            greeting = holds(opening(first), "courtesy") and self._asides.is_courtesy(first)
            if (pause["stop"] or greeting) and not is_noise(first) and WORD.search(rest):
                return first, rest
        return None

    def _not_plain(self, line: str) -> Unreadable:
        return Unreadable("not_plain", text=self._players.unmask(line))

    def _check_night(self, line: str) -> None:
        """Orders sent ahead, or just too late, are not for tonight."""
        number, turn = _NUMBER.match(past_noise(line)), self._world.state.turn
        dated = number and before(opening(line), "night") is not None
        if number and dated and int(number[1]) != turn and not self._players.plainly(line):
            raise Illegal("wrong_night", turn=turn)

    def _pass_over(self, line: str) -> bool:
        """Any prose may lead up to the orders. Below them, it might take them back."""
        if self._asides.is_courtesy(line):
            return True
        if self._commands or self._slots or self._team or not self._asides.is_harmless(line):
            return False
        self._prose.append(line)
        return True

    def _read_targets(self, line: str) -> bool:
        """A line of names, below an action that has room for them. "Bob*" is a correction."""
        if not self._commands or line.rstrip().endswith("*"):
            return False
        last = self._commands[-1]
        action = self._world.book.actions[last.action]
        seats = self._players.listed(line)
        if not seats or self._unit.seat in seats or action.aim in ("detour", "ballot", "orders"):
            return False
        if len(last.targets) + len(seats) > action.targets:
            return False
        self._commands[-1] = last._replace(targets=(*last.targets, *seats))
        return True

    def _add(self, command: Command) -> None:
        """The lines of a Full control make one command."""
        for place, earlier in enumerate(self._commands):
            if earlier.action == command.action and earlier.orders and command.orders:
                stealth, orders = (
                    earlier.stealth or command.stealth,
                    earlier.orders + command.orders,
                )
                self._commands[place] = command._replace(stealth=stealth, orders=orders)
                return
        self._commands.append(command)

    def _read_verb(self, line: str) -> bool:
        line = past_noise(line)
        found = KEYWORDS.starting(line)
        verb = next((key for key in found.keys if key in VERBS), None) if found else None
        if not (found and verb):
            newcomer = self._phrasebook.roles.starting(line)
            asked = any(question.kind == "second_life" for question in self._questions)
            if not (asked and newcomer and is_noise(newcomer.rest)):
                return False
            self._answer("become", line)
        elif verb == "join":
            self._read_join(found.rest)
        elif verb in ("idle", "cancel"):
            return self._stand_down(verb, found.rest)
        elif self._questions or self._is_subject(past_noise(found.rest)):
            self._answer(verb, found.rest)
        else:
            return False
        return True

    def _is_subject(self, text: str) -> bool:
        """What may follow an answer: nothing, a role or a team."""
        book = self._phrasebook
        return is_noise(text) or bool(book.roles.starting(text) or book.teams.starting(text))

    def _stand_down(self, verb: str, rest: str) -> bool:
        joining = after(past_noise(rest), "join") if verb == "cancel" else None
        if not is_noise(rest if joining is None else joining):
            return False
        if not self._unit.alive:
            raise Illegal("dead")
        if self._team if joining is not None else self._commands:
            raise Unreadable("contradiction")
        self._fill(NIGHT if joining is None else JOIN, {"actions": []} if verb == "idle" else None)
        return True

    def _answer(self, verb: str, rest: str) -> None:
        kind = {"defect": "defection", "stay": "defection", "become": "second_life"}.get(verb)
        asked = [question for question in self._questions if kind in (None, question.kind)]
        if not asked:
            raise Illegal("no_question")
        subject = past_noise(before(rest, "polite", "courtesy") or rest).strip(TRIM)
        choice = NO if verb in ("no", "stay") else YES
        if asked[0].kind == "second_life":
            question = asked[0]
            choice = self._second_life(question, choice, subject)
        else:
            question = self._question(asked, subject)
        self._fill(question.slot, {"choice": choice})

    def _second_life(self, question: Question, choice: str, subject: str) -> str:
        roles = options(self._world, question)[:-1]
        if choice == NO and not subject:
            return NO
        if choice == NO or not subject or self._phrasebook.role_names.one(subject) not in roles:
            raise Unreadable("answer_form", options=roles)
        return self._phrasebook.role_names.one(subject)

    def _question(self, asked: list[Question], subject: str) -> Question:
        matching = asked
        if subject:
            book = self._phrasebook
            named = book.teams.starting(subject) or book.roles.starting(subject)
            if named and is_noise(named.rest):
                keys = named.keys
            else:
                keys = [
                    (book.role_names if asked[0].kind == "joining" else book.team_names).one(
                        subject
                    )
                ]
            matching = [question for question in asked if question.about in keys]
        if len(matching) != 1:
            raise Ambiguous("which_question", about=[question.about for question in asked])
        return matching[0]

    def _read_join(self, text: str) -> None:
        if self._team:
            raise Unreadable("contradiction")
        text = past_noise(text)
        if named := self._phrasebook.teams.starting(text):
            self._team, guesses = named.keys[0], named.rest
        else:
            team, _, guesses = text.partition(":")
            self._team = self._phrasebook.team_names.one(team.strip(TRIM))
        self._read_guesses(guesses)

    def _is_guesses(self, line: str) -> bool:
        """A line such as "Ann = Chief", below the line that names the team."""
        first = self._pair(_PAIR_BREAK.split(line)[0])
        return first is not None and self._players.plainly(first[0]) is not None

    def _read_guesses(self, text: str) -> None:
        start = 0
        for cut in _PAIR_BREAK.finditer(text):
            if pair := self._pair(text[start : cut.start()]):
                self._guesses.append((self._players.one(pair[0]), pair[1]))
                start = cut.end()
        if WORD.search(text[start:]):
            pairs = legality.joinable(self._world, self._unit).get(self._team or "")
            if pairs:  # otherwise there is a better reason to give
                raise Unreadable("join_form", pairs=pairs)

    def _pair(self, text: str) -> tuple[str, str] | None:
        """The words that name a player, and the role that follows them."""
        for keys, rest in self._phrasebook.roles.endings(text):
            while not self._players.plainly(rest) and (
                shorter := before(rest, "towards", "filler")
            ):
                rest = shorter
            if WORD.search(rest):
                return rest, keys[0]
        return None
