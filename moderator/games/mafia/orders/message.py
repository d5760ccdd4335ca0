"""Reads one player's message."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rapidfuzz.distance import OSA

from moderator.engine.orders import (
    VOTE,
    Ambiguous,
    Heard,
    Illegal,
    Note,
    Order,
    OrderError,
    Said,
    Unreadable,
)
from moderator.games.mafia.deed import DAY, OWN, abstention, order_for, slot_of
from moderator.games.mafia.entries import Action
from moderator.games.mafia.orders.clauses import Clause, clauses
from moderator.games.mafia.orders.legality import check, check_action
from moderator.games.mafia.orders.targets import Targets
from moderator.games.mafia.orders.words import Phrasebook, Players, Word
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import World

_QUOTED = 120  # characters of a message, in a refusal
_SHORTEST_MISSPELT = 5  # letters of a verb; a shorter one is too like other words
_MOST_CLAUSES = 60


class Message:
    def __init__(
        self, world: World, me: Unit, said: Said, phrasebook: Phrasebook, players: Players
    ) -> None:
        self._world, self._me, self._said, self._phrasebook = world, me, said, phrasebook
        self._text = said.bold if said.in_thread else said.text
        self._clauses = list(clauses(phrasebook.words(self._text, players)))
        self._targets = Targets(self._text, players, me.seat)
        self._orders: dict[str, Order] = {}
        self._notes: list[Note] = []

    def read(self) -> Heard:
        if self._said.in_thread:
            return self._read_post()
        if not self._me.alive:
            raise Illegal("dead")
        if len(self._clauses) > _MOST_CLAUSES:
            raise self._no_order()
        meant = [self._respelt(clause) for clause in self._clauses]
        orders = [clause for clause in meant if clause.verb or _is_idle(clause)]
        orders = orders or self._bare_names(meant)
        self._refuse_second_thoughts(meant, orders)
        return self._heard(orders)

    def _read_post(self) -> Heard:
        """Only a day action, in bold, that begins its line. All else is talk."""
        actions = self._world.book.actions
        if not (self._me.alive and self._world.phase.kind == "day"):
            return Heard()
        held = self._world.actions(self._me)
        found = []
        for clause in self._clauses:
            keys = [
                k for k in (clause.verb.actions if clause.verb else ()) if actions[k].phase == "day"
            ]
            plain = not clause.asks and all(word.is_noise for word in clause.before)
            if plain and keys and (any(w.seat for w in clause.after) or held.keys() & keys):
                assert clause.verb
                found.append(replace(clause, verb=replace(clause.verb, actions=frozenset(keys))))
        self._refuse_second_thoughts(self._clauses, found)
        return self._heard(found)

    def _heard(self, found: Sequence[Clause]) -> Heard:
        refusal = None
        for clause in found:
            try:
                self._take(clause)
            except _Clash as clash:
                raise clash.error from None
            except OrderError as error:
                refusal = refusal or error
        if refusal and not self._orders:
            raise refusal
        return Heard([*self._displaced(), *self._orders.values()], self._notes, refusal)

    def _take(self, clause: Clause) -> None:
        if clause.asks or _is_doubtful(clause):
            raise self._unclear(clause)
        if clause.verb is None and _is_idle(clause):
            return self._cancel(None) if clause.holds("cancel") else self._abstain(None)
        action = self._action(clause)
        if any(word.means("cancel") for word in clause.before):
            return self._cancel(action)
        check_action(self._world, self._me, action)
        if clause.holds("no", "nobody"):
            if any(not (w.is_noise or w.means("no", "nobody")) for w in clause.after) or any(
                word.seat for word in clause.before
            ):
                raise self._unclear(clause)
            return self._abstain(action)
        return self._order(action, clause)

    def _order(self, action: Action, clause: Clause) -> None:
        at_once, words = action.phase == "day", clause.after
        others = [
            w for w in clause.before if w.seat not in (None, self._me.seat) and not w.meanings
        ]
        if clause.verb is None or (action.targets and all(word.is_noise for word in words)):
            words = clause.before + words  # "Bob - protect"
        elif others or (at_once and not all(word.is_noise for word in clause.before)):
            raise self._unclear(clause)  # "Ann kills Bob" is for Ann to send
        named = self._targets.read(words, action.targets)
        seats = [one.seat for one in named if action.targets or one.seat != self._me.seat]
        check(self._world, self._me, action, seats)
        for seat, guessed in named:
            if guessed and at_once:
                raise Ambiguous("exact_name", text=guessed, seat=seat)
            if guessed:
                self._notes.append(Note("read_as", {"text": guessed, "seat": seat}))
        self._give(order_for(self._me.seat, action, seats, posted=self._said.in_thread))
        if action.shared:
            self._notes.append(Note("team_order", {"action": action.key}))

    def _abstain(self, action: Action | None) -> None:
        world, me = self._world, self._me
        if world.phase.kind == "day":
            raise Illegal("day_sleep")
        order = abstention(me.seat, action)
        if order.slot == OWN and world.book.character(me.role).compulsive:
            for due in world.ready(me):
                if slot_of(due) == OWN:
                    raise Illegal("compulsive", action=due.key)
        self._give(order)

    def _cancel(self, action: Action | None) -> None:
        slots = [slot_of(action)] if action else [order.slot for order in self._standing()]
        if action and action.phase == "day":
            raise Illegal("day_sleep")
        for slot in slots or [OWN]:
            self._orders[slot] = Order(self._me.seat, slot, None)
        self._notes.append(Note("withdrawn", {"action": action and action.key}))

    def _give(self, order: Order) -> None:
        """Of two that cannot both stand, neither is guessed to be the one that was meant."""
        alone = not self._world.settings.multitasking and _acts(order)
        for other in self._orders.values():
            rivals = other.slot == order.slot or (alone and _acts(other) and _by_night(other))
            if rivals and other.data not in (None, order.data):
                keys = [key for one in (other, order) if (key := (one.data or {})["action"])]
                if len(set(keys)) > 1:
                    raise _Clash(Illegal("one_action", actions=keys))
                raise _Clash(Ambiguous("two_orders", action=keys[0]))
        self._orders[order.slot] = order

    def _displaced(self) -> list[Order]:
        """Withdraws the earlier orders that this message contradicts."""
        given = [order for order in self._orders.values() if order.data and _by_night(order)]
        acts = any(map(_acts, given))
        sleeps = any(order.slot == OWN and not _acts(order) for order in given)
        sleeps = sleeps and not any(clause.verb for clause in self._clauses)
        alone = acts and not self._world.settings.multitasking
        idler = acts and all(slot_of(action) != OWN for action in self._world.ready(self._me))
        return [
            Order(old.seat, old.slot, None)
            for old in self._standing()
            if old.slot not in self._orders
            and ((sleeps or alone) if _acts(old) else idler and old.slot == OWN)
        ]

    def _standing(self) -> list[Order]:
        return [order for order in self._said.standing if _by_night(order)]

    def _action(self, clause: Clause) -> Action:
        world, verb = self._world, clause.verb
        ready = world.ready(self._me)
        if verb is None:
            fitting = [action for action in ready if action.targets]
        else:
            held = [key for key in world.actions(self._me) if key in verb.actions]
            if not held:
                raise Illegal("not_yours", verb=verb.text, actions=[a.key for a in ready])
            fitting = [a for a in ready if a.key in held] or [self._nearest(held)]
        if len(fitting) > 1 and verb:
            written = verb.text.casefold()
            named = [a for a in fitting if written in map(str.casefold, world.book.names(a.key))]
            fitting = named or [action for action in fitting if not action.shared] or fitting
        if len(fitting) > 1:
            raise Ambiguous("which_action", actions=[action.key for action in fitting])
        return fitting[0]

    def _nearest(self, keys: Sequence[str]) -> Action:
        """Of actions that cannot be taken, the one whose refusal is most to the point."""
        actions = [self._world.book.actions[key] for key in keys]
        return min(actions, key=lambda action: action.phase != self._world.phase.kind)

    def _respelt(self, clause: Clause) -> Clause:
        """With a misspelt verb of the player's own found, if it opens the clause."""
        if clause.verb or self._world.phase.kind == "day":
            return clause
        before = list(takewhile(lambda word: word.is_noise, clause.before))
        if len(before) == len(clause.before):
            return clause
        word, *after = clause.before[len(before) :]
        if word.seat or word.meanings or len(word.text) < _SHORTEST_MISSPELT:
            return clause
        keys = frozenset(
            key
            for key in self._world.actions(self._me)
            for verb in self._phrasebook.verbs[key]
            if OSA.distance(verb.casefold(), word.text.casefold(), score_cutoff=1) <= 1
        )
        if not keys:
            return clause
        return replace(clause, verb=replace(word, actions=keys), before=before, after=after)

    def _bare_names(self, found: Sequence[Clause]) -> list[Clause]:
        """A name alone will do by night, from a player with one thing to do."""
        said = [clause for clause in found if not all(word.is_noise for word in clause.before)]
        wanted = [action.targets for action in self._world.ready(self._me) if action.targets]
        if len(said) != 1 or not wanted or self._world.phase.kind == "day":
            raise self._no_order()
        try:
            named = self._targets.read(said[0].before, max(wanted))
        except Unreadable:
            raise self._no_order() from None
        solid = [word for word in said[0].before if not (word.is_noise or word.means("and"))]
        prose = any(word.seat for word in solid) and any(one.guessed for one in named)
        if not named or prose or (any(one.guessed for one in named) and len(solid) > 3):
            raise self._no_order()
        return said

    def _refuse_second_thoughts(self, found: Sequence[Clause], orders: Sequence[Clause]) -> None:
        """An order that a later sentence makes conditional, or may take back, is not taken."""
        if not orders:
            return
        first = orders[0].verb.end if orders[0].verb else orders[0].words[0].end
        for clause in found:
            later = [word for word in clause.words if word.start >= first]
            solid = [word for word in clause.words if not word.is_noise]
            stray = bool(later) and not any(clause is order for order in orders)
            stray = stray and bool(solid) and all(w.seat or w.means("no") for w in solid)
            signed = [word.seat for word in solid] == [self._me.seat]
            if any(word.means("condition") for word in clause.words) or (stray and not signed):
                raise self._unclear(clause)
            if any(word.means("retraction") for word in later if _is_read(word, clause)):
                raise self._unclear(clause)

    def _unclear(self, clause: Clause) -> OrderError:
        text = self._text[clause.words[0].start : clause.words[-1].end]
        return Ambiguous("unclear", text=text[:_QUOTED] + "?" * clause.asks)

    def _no_order(self) -> OrderError:
        ready = [action.key for action in self._world.ready(self._me)]
        return Unreadable("no_order", text=self._text.strip()[:_QUOTED], actions=ready)


class _Clash(Exception):
    """Refuses the whole message."""

    def __init__(self, error: OrderError) -> None:
        self.error = error


def _is_idle(clause: Clause) -> bool:
    solid = [word for word in clause.before if not word.is_noise]
    return any(word.means("sleep", "cancel") for word in solid) or (
        bool(solid) and all(word.means("nobody") for word in solid)
    )


def _is_doubtful(clause: Clause) -> bool:
    if clause.verb is None and _is_idle(clause):
        return clause.holds("doubt", "no") or any(word.seat for word in clause.before)
    aimed = takewhile(lambda word: word.text != ",", clause.after)
    return any(word.means("doubt") for word in (*clause.before, *aimed))


def _is_read(word: Word, clause: Clause) -> bool:
    """Unless it is a part of a reason, where "actually" and "or" take nothing back."""
    return not any(one.means("reason") and one.start < word.start for one in clause.words)


def _acts(order: Order) -> bool:
    return bool(order.data and order.data.get("action"))


def _by_night(order: Order) -> bool:
    return order.slot != VOTE and not order.slot.startswith(DAY)
