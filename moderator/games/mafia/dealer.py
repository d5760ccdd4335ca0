"""The deal of Mafia, by the dice or as the host arranges it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from moderator.engine.datafiles import mistake
from moderator.engine.dealer import Dealer, stacked
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome
from moderator.games.mafia.book import Book
from moderator.games.mafia.role_names import Calling
from moderator.games.mafia.setups import Deck, calling_named
from moderator.games.mafia.stage import MafiaStage
from moderator.games.mafia.state import Cause, Death, State, Unit
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.world import Scope, phase_of


class MafiaDealer(Dealer[State]):
    def __init__(self, book: Book, deck: Deck) -> None:
        self._book, self._deck = book, deck

    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        assigned = {seat: self._calling(name, len(seats)) for seat, name in roles.items()}
        hands = self._nearest_hands(len(seats), Counter(assigned.values()))
        hand = hands[dice.pick(range(len(hands)), "setup")]
        dealt = zip(seats, stacked(hand, seats, assigned, dice, self._title), strict=True)
        units = {seat: Unit(seat, role, side, (role, side)) for seat, (role, side) in dealt}
        turn = Turn(self._book, State(units), dice)
        turn.triggers.fire_for_all("deal")
        turn.play()
        return turn.outcome()

    def position(self, tables: Json, dice: Dice, source: str) -> State:
        state, names = MafiaStage(self._book).position(tables, dice, source)
        if self._book.settings.open_setup:
            self._check_setup(state, source)
        turn = Turn(self._book, state, dice)
        for seat, unit in state.units.items():
            if unit.death is None:
                continue
            died = tables["players"][names[seat]].get("died")
            if died is None or died >= state.turn:
                problem = f"give the turn in which they died, which is before turn {state.turn}"
                raise mistake(source, ["players", names[seat], "died"], problem)
            unit.death = self._flipped(turn, turn.state.units[seat], died)
        if "last_death" not in tables.get("start", {}):
            deaths = (unit.death.turn for unit in state.units.values() if unit.death)
            state.last_death = max(deaths, default=0)
        return state

    def _nearest_hands(self, seats: int, wanted: Counter[Calling]) -> list[list[Calling]]:
        """Of those that the setup may deal, the ones that lack the least of what is wanted."""
        hands = [[*self._deck.certain(seats), *row] for row in self._deck.one_of]
        lacks = [(wanted - Counter(hand)).total() for hand in hands]
        return [hand for hand, lack in zip(hands, lacks, strict=True) if lack == min(lacks)]

    def _calling(self, name: str, seats: int) -> Calling:
        """A "Roleblocker" is the Mafia's, where the setup has no other."""
        meant = calling_named(self._book, name)
        alike = {one for one in self._deck.possible(seats) if one.role == meant.role}
        if len(alike) == 1:
            [only] = alike
            try:
                return calling_named(self._book, name, only.side)
            except ValueError:  # it names another side
                return meant
        return meant

    def _title(self, calling: Calling) -> str:
        role, side = (self._book.title(key, "en") for key in calling)
        return role if side.casefold() in role.casefold() else f"{side} {role}"

    def _check_setup(self, state: State, source: str) -> None:
        """The opening post lists an open setup, and must not list one that is not in play."""
        held = Counter(Calling(*unit.dealt) for unit in state.units.values())
        hand = Counter(self._nearest_hands(len(state.units), held)[0])
        if held != hand:
            odd = {"missing": hand - held, "too many": held - hand}
            found = "; ".join(
                f"{word}: {', '.join(map(self._title, roles))}"
                for word, roles in odd.items()
                if roles
            )
            problem = (
                f"these are not the roles of the game's setup ({found}), which is public; add "
                "settings = { open_setup = false }, or name the right `setup` or `roles` there"
            )
            raise mistake(source, ["players"], problem)

    def _flipped(self, turn: Turn, unit: Unit, died: int) -> Death:
        """As the rules would have shown it, so that a Janitor's or a Miller's secret keeps."""
        settings, seen = self._book.settings, Scope(turn, unit)
        cause: Cause = "night" if phase_of(died, settings).kind == "night" else "vote"
        death = Death(died, "removed" if unit.removed else cause)
        if settings.flips == "none" or turn.stopped(seen, "flip"):
            return death
        role = (turn.disguise(seen, "flip_role") or unit.role) if settings.flips == "full" else None
        return replace(death, role=role, side=turn.disguise(seen, "flip_side") or unit.side)
