"""Reads one player's message."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rapidfuzz.distance import OSA

from moderator.engine.orders import Ambiguous, Heard, Illegal, Note, OrderError, Said, Unreadable
from moderator.games.mafia.entries import Action
from moderator.games.mafia.orders.clauses import Clause, clauses
from moderator.games.mafia.orders.doubt import is_doubtful, second_thought
from moderator.games.mafia.orders.draft import Draft
from moderator.games.mafia.orders.legality import check_action
from moderator.games.mafia.orders.targets import Targets
from moderator.games.mafia.orders.words import Phrasebook, Players, Word
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import World

_QUOTED = 120  # characters of a message, in a refusal
_LONGEST = 4000  # characters; an order in anything longer would be a needle in a haystack
_SHORTEST_MISSPELT = 5  # letters of a verb; a shorter one is too like other words
_LONGEST_BARE_NAME = 3  # words, if it must be guessed at


class Message:
    def __init__(
        self, world: World, me: Unit, said: Said, phrasebook: Phrasebook, players: Players
    ) -> None:
        self._world, self._me, self._phrasebook, self._players = world, me, phrasebook, players
        self._in_thread = said.in_thread
        self._text = (said.bold if said.in_thread else said.text).strip()
        self._draft = Draft(world, me, said)

    def read(self) -> Heard:
        if self._in_thread:
            return self._read_post()
        if self._me.death:
            raise Illegal("dead")
        verb, seats = self._phrasebook.plainly(self._text, self._players) or (None, [])
        if verb and self._as_heard(verb).actions and (action := self._action(verb)).targets:
            check_action(self._world, self._me, action)
            self._draft.order(action, seats)
            return self._draft.heard()
        if len(self._text) > _LONGEST:
            raise self._no_order()
        found = [self._respelt(clause) for clause in self._clauses()]
        orders = [clause for clause in found if clause.verb or clause.is_idle]
        return self._heard(found, orders or [self._bare_names(found)])

    def _clauses(self) -> list[Clause]:
        words = self._phrasebook.words(self._text[:_LONGEST], self._players)
        return list(clauses([self._as_heard(word) for word in words]))

    def _as_heard(self, word: Word) -> Word:
        """Another's verb is no verb if it is a keyword too, or a closed setup's secret."""
        hushed = word.actions and (word.meanings or word.actions <= self._phrasebook.secret)
        if hushed and word.actions.isdisjoint(self._world.actions(self._me)):
            return replace(word, actions=frozenset())
        return word

    def _read_post(self) -> Heard:
        """Only a day action, in bold, that begins its line. All else is talk."""
        if self._me.death or self._world.is_night:
            return Heard()
        actions, held = self._world.book.actions, self._world.actions(self._me)
        found, orders = self._clauses(), []
        for clause in found:
            if not clause.verb or clause.asks or not all(word.is_noise for word in clause.before):
                continue
            keys = frozenset(key for key in clause.verb.actions if actions[key].phase == "day")
            said = [word for word in clause.after if not word.is_noise]
            own = any(said or not actions[key].targets for key in keys if key in held)
            if own or (keys and any(word.seat for word in said)):
                clause.verb.actions = keys
                orders.append(clause)
        return self._heard(found, orders)

    def _heard(self, found: Sequence[Clause], orders: Sequence[Clause]) -> Heard:
        if doubt := second_thought(found, orders, self._me.seat):
            raise self._unclear(doubt)
        refusal = None
        for clause in orders:
            try:
                self._take(clause)
            except OrderError as error:
                refusal = refusal or error
        return self._draft.heard(refusal)

    def _take(self, clause: Clause) -> None:
        draft = self._draft
        if is_doubtful(clause):
            raise self._unclear(clause)
        action = None if clause.is_idle else self._action(clause.verb)
        if any(word.means("cancel") for word in clause.before):
            return draft.cancel(action)
        if action is None:
            return draft.abstain(None)
        check_action(self._world, self._me, action)
        if not clause.holds("no", "nobody"):
            return self._order(action, clause)
        rest = [word for word in clause.after if not (word.is_noise or word.means("no", "nobody"))]
        if rest or any(word.seat for word in clause.before):
            raise self._unclear(clause)  # "don't kill Bob" does not say whom to kill
        return draft.abstain(action)

    def _order(self, action: Action, clause: Clause) -> None:
        me, at_once, words = self._me.seat, action.phase == "day", clause.after
        others = [w for w in clause.before if w.seat not in (None, me) and not w.meanings]
        if clause.verb is None or (action.targets and all(word.is_noise for word in words)):
            words = clause.before + words  # "Bob - protect"
        elif others or (at_once and not all(word.is_noise for word in clause.before)):
            raise self._unclear(clause)  # "Ann kills Bob" is for Ann to send
        named = Targets(self._text, self._players, me).read(words, action.targets)
        guesses = [{"text": one.guessed, "seat": one.seat} for one in named if one.guessed]
        if guesses and at_once:
            raise Ambiguous("exact_name", **guesses[0])
        self._draft.order(action, [one.seat for one in named if action.targets or one.seat != me])
        self._draft.notes += [Note("read_as", guess) for guess in guesses]

    def _action(self, verb: Word | None) -> Action:
        """Where a verb fits several, it is the one of that name, or else the player's own."""
        world, book = self._world, self._world.book
        if verb is None:
            fitting = [action for action in world.ready(self._me) if action.targets]
        else:
            held = [book.actions[key] for key in world.actions(self._me) if key in verb.actions]
            if len(held) == 1:
                return held[0]
            ready = world.ready(self._me)
            if not held:
                raise Illegal("not_yours", verb=verb.text, actions=[one.key for one in ready])
            fitting = [action for action in ready if action.key in verb.actions]
            if not fitting:  # so the one whose refusal is most to the point
                return min(held, key=lambda action: action.phase != world.phase.kind)
            written = verb.text.casefold()
            named = [a for a in fitting if written in map(str.casefold, book.names(a.key))]
            fitting = named or [action for action in fitting if not action.shared] or fitting
        if len(fitting) > 1:
            raise Ambiguous("which_action", actions=[action.key for action in fitting])
        return fitting[0]

    def _respelt(self, clause: Clause) -> Clause:
        """With a misspelt verb of the player's own found, if it opens the clause."""
        before = list(takewhile(lambda word: word.is_noise, clause.before))
        if clause.verb or not self._world.is_night or len(before) == len(clause.before):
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

    def _bare_names(self, found: Sequence[Clause]) -> Clause:
        """A name alone will do by night, from a player with one thing to do."""
        said = [clause for clause in found if not all(word.is_noise for word in clause.before)]
        wanted = [action.targets for action in self._world.ready(self._me) if action.targets]
        if len(said) != 1 or not wanted or not self._world.is_night:
            raise self._no_order()
        words = said[0].before
        try:
            named = Targets(self._text, self._players, self._me.seat).read(words, max(wanted))
        except Unreadable:
            raise self._no_order() from None
        solid = [word for word in words if not (word.is_noise or word.means("and"))]
        prose = any(word.seat for word in solid) or len(solid) > _LONGEST_BARE_NAME
        if not named or (prose and any(one.guessed for one in named)):
            raise self._no_order()
        return said[0]

    def _unclear(self, clause: Clause) -> OrderError:
        text = self._text[clause.words[0].start : clause.words[-1].end]
        return Ambiguous("unclear", text=text[:_QUOTED] + "?" * clause.asks)

    def _no_order(self) -> OrderError:
        ready = [action.key for action in self._world.ready(self._me)]
        return Unreadable("no_order", text=self._text[:_QUOTED], actions=ready)
