"""Reads the actions on one line of a message."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from moderator.engine.events import Seat
from moderator.engine.orders import Ambiguous, Illegal, OrderError, Unreadable
from moderator.games.mythrill.deed import Command
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.night.effect import does
from moderator.games.mythrill.orders import legality
from moderator.games.mythrill.orders.ballot import read_ballot
from moderator.games.mythrill.orders.phrases import (
    WORD,
    Found,
    Phrasebook,
    after,
    before,
    holds,
    is_noise,
    opening,
    past_noise,
)
from moderator.games.mythrill.orders.players import Players
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World
from moderator.reading.names import fold
from moderator.reading.spelling import declines, is_russian, words

_JOINT = re.compile(r"[,+&.(]|\s(?=\w)")
_DASH = re.compile(r"\s*[-–—:→]")
_MOST_WORDS = 3  # of an action's name, when it is looked for loosely


@dataclass
class _Head:
    """What stands before the targets."""

    keys: list[str]  # the actions of that name
    rest: str
    stealth: bool
    double: str | None


class ActionReader:
    """For one unit: the sender, or the one under their control."""

    def __init__(self, world: World, unit: Unit, phrasebook: Phrasebook, players: Players) -> None:
        self._world, self._unit = world, unit
        self._phrasebook, self._players = phrasebook, players
        self._held = world.actions(unit)

    def read(self, text: str) -> list[Command] | None:
        """None if the text neither begins with an action nor ends with one."""
        try:
            commands = self._forwards(text)
        except OrderError:
            if backwards := self._backwards(text):
                return backwards
            raise
        if commands is None or self._lacks_target(commands[-1]):
            return self._backwards(text) or commands
        return commands

    def _lacks_target(self, command: Command) -> bool:
        aimed = self._world.book.actions[command.action].targets
        return bool(aimed) and not (command.targets or command.marked)

    def _backwards(self, text: str) -> list[Command] | None:
        """The targets first: "Bob - Axe", "hit Bob with my axe", "hit Bob with the Demon"."""
        for double in self._phrasebook.doubles.endings(text):
            order = _before_with(double.rest)
            if order and self._head(order) and not any(self._phrasebook.doubles.endings(order)):
                return self._forwards(f"{text.removeprefix(double.rest)}: {order}")
        for word in list(WORD.finditer(text))[-2 * _MOST_WORDS :]:
            aim, tail = text[: word.end()], text[word.end() :]
            head = self._head(tail)
            if not head or WORD.search(head.rest) or self._held.keys().isdisjoint(head.keys):
                continue
            action = self._world.book.actions[self._choose(head, text)]
            if action.aim in ("detour", "ballot", "orders") or not action.targets:
                continue
            if names := self._aim_before(action, aim, tail):
                return self._forwards(f"{tail} {names}")
        return None

    def _aim_before(self, action: Action, aim: str, tail: str) -> str | None:
        """The names in `aim`, if the words make them the targets of the action in `tail`."""
        if _DASH.match(tail) and self._players.listed(aim):
            return aim
        parted = tail.lstrip().startswith((",", ".", "+", "&")) or holds(opening(tail), "adding")
        if parted or before(aim, "also") is not None:
            return None
        by_means = after(tail, "also") is not None or is_russian(tail)
        for start in (word.start() for word in WORD.finditer(aim)):
            verb, names = aim[:start], aim[start:]
            struck = before(verb, "strike")
            if struck is None:
                fits = bool(start and is_noise(verb) and self._players.listed(names))
            else:  # "Hit Bob with Battle rage" may be two actions
                fits = is_noise(struck) and by_means and does(action, "hit") and not action.together
            if fits:
                return names
        return None

    def _forwards(self, text: str) -> list[Command] | None:
        head = self._head(text)
        if head is None:
            return None
        action = self._world.book.actions[self._choose(head, text)]
        if refusal := legality.obstacle(self._world, self._unit, action, self._held):
            if refusal.reason == "not_yours":
                refusal.details["usable"] = self._usable()
            raise refusal
        if action.aim == "orders":
            return [
                Command(action.key, stealth=head.stealth, orders=self._orders(action, head.rest))
            ]
        aim, more = (head.rest, []) if action.aim == "ballot" else self._split(action, head.rest)
        return [self._aimed(action, aim, stealth=head.stealth), *more]

    def likeness(self, text: str) -> dict[str, float]:
        """How much some words of the text resemble each action held, from 0 to 100."""
        folds = [fold(word) for word in WORD.findall(text)]
        runs = {
            "".join(folds[at : at + n + 1]) for at in range(len(folds)) for n in range(_MOST_WORDS)
        }
        names = self._phrasebook.action_names
        return {
            key: max(
                (fuzz.ratio(run, fold(name)) for run in runs for name in names[key]), default=0
            )
            for key in self._held
        }

    def unknown(self, text: str) -> Unreadable:
        likeness = self.likeness(text)
        nearest = sorted((k for k in likeness if likeness[k] >= 70), key=lambda k: -likeness[k])
        shown = self._players.unmask(text).lstrip(": ")
        return Unreadable("unknown_action", text=shown, nearest=nearest[:3], usable=self._usable())

    def _usable(self) -> list[str]:
        world, unit, held = self._world, self._unit, self._held
        return [k for k, action in held.items() if not legality.obstacle(world, unit, action, held)]

    def _head(self, text: str) -> _Head | None:
        stealth, double = False, None
        while True:
            role = self._phrasebook.roles.starting(text) if ":" in text else None
            signed = role and self._unit.role in role.keys and role.rest.lstrip().startswith(":")
            if role and signed and not self._players.plainly(role.rest):  # but "Brute: Bob"
                text = role.rest
            elif (found := self._phrasebook.actions.starting(text)) and self._meant(found, text):
                return _Head(found.keys, found.rest, stealth, double)
            elif not double and (body := self._phrasebook.doubles.starting(text)):
                double, text = body.keys[0], body.rest.removeprefix("'s")
            elif (rest := after(text, "stealth")) is not None:
                stealth, text = True, rest
            elif (
                rest := after(text, "filler", "polite", "towards", "also", "courtesy")
            ) is not None:
                text = rest
            elif (word := WORD.search(text)) and word[0].isdecimal():  # "1." or "Night 3:"
                text = text[word.end() :]
            else:
                found = self._declined(text)
                return found and _Head(found.keys, found.rest, stealth, double)

    def _meant(self, found: Found, text: str) -> bool:
        """Another role's action may be only a verb here, as in "бью топором"."""
        return not self._held.keys().isdisjoint(found.keys) or after(text, "filler") != found.rest

    def _declined(self, text: str) -> Found | None:
        """A Russian name in another case: "топором"."""
        leading = list(WORD.finditer(text))[:_MOST_WORDS] if is_russian(text) else []
        for last in reversed(leading):
            folded = fold(text[: last.end()])
            names = self._phrasebook.action_names
            if keys := [k for k in self._held if any(declines(words(n), folded) for n in names[k])]:
                return Found(keys, text[last.end() :])
        return None

    def _choose(self, head: _Head, text: str) -> str:
        """Among actions of one name: the unit's own before its double-roles'."""
        book, unit = self._world.book, self._unit
        if head.double:
            theirs = [key for key in head.keys if book.double_of.get(key) == head.double]
            if not theirs:
                raise self.unknown(text)
            return theirs[0]
        held = [key for key in head.keys if key in self._held]
        if own := [key for key in held if key not in book.double_of]:
            return own[0]
        if len(held) > 1:
            doubles = [book.double_of[key] for key in held]
            raise Ambiguous("which_action", text=self._players.unmask(text), candidates=doubles)
        return (held or [key for key in head.keys if book.root[key] == unit.role] or head.keys)[0]

    def _split(self, action: Action, text: str) -> tuple[str, list[Command]]:
        """The action's own targets, and any actions that follow on the line."""
        if not WORD.search(text) or self._players.plainly(text):
            return text, []
        for joint in _JOINT.finditer(text):
            aim, tail = text[: joint.start()], text[joint.end() :]
            if joint[0].isspace() and action.targets and after(tail, "also") is None:
                continue
            head = self._head(tail)
            named = self._players.plainly(past_noise(tail).split(",")[0])
            if head and not named and (head.double or self._held.keys() & head.keys):
                return aim, self.read(tail) or []
        return text, []

    def _aimed(self, action: Action, text: str, *, stealth: bool) -> Command:
        world, unit, players = self._world, self._unit, self._players
        if text and not players.plainly(text):
            for rest in (before(text, "stealth"), after(text, "stealth")):
                if rest is not None and not stealth:
                    stealth, text = True, rest
        if action.aim == "ballot":
            nominee, event = read_ballot(world, self._phrasebook, players, text, unit.seat)
            return Command(action.key, (nominee,), stealth, event=event)
        if not action.targets:
            if is_noise(text) or players.targets(text, unit.seat, has_mark=False) == [unit.seat]:
                return Command(action.key, stealth=stealth)
            raise Illegal("takes_no_target", action=action.key)
        named = players.pair(text, unit.seat) if action.aim == "detour" else self._targets(text)
        seats = tuple(seat for seat in named if seat is not None)
        return Command(action.key, seats, stealth, marked=None in named)

    def _targets(self, text: str) -> list[Seat | None]:
        has_mark = bool(self._world.substituting(self._unit, "target"))
        try:
            return self._players.targets(text, self._unit.seat, has_mark=has_mark)
        except Unreadable as error:
            role = self._phrasebook.roles.starting(past_noise(text))
            if role and is_noise(role.rest):
                raise Unreadable("role_as_target", role=role.keys[0]) from error
            raise

    def _orders(self, action: Action, text: str) -> tuple[Command, ...]:
        puppet = legality.controlled(self._world, self._unit, action)
        assert puppet
        reader = ActionReader(self._world, puppet, self._phrasebook, self._players)
        # The controlled player may be named first.
        named = (
            text[w.end() :] for w in WORD.finditer(text) if self._names(text[: w.end()], puppet)
        )
        for rest in (text, *named):
            idle = after(past_noise(rest), "idle")
            if idle is not None and is_noise(idle):
                return ()
            if orders := reader.read(rest):
                return tuple(orders)
        raise reader.unknown(text)

    def _names(self, text: str, unit: Unit) -> bool:
        return unit.seat in (self._players.plainly(text), self._players.plainly(past_noise(text)))


def _before_with(text: str) -> str | None:
    """What stands before a closing "with" or "with my"."""
    rest = before(text, "filler") or text
    return None if before(rest, "adding") is not None else before(rest, "also")
