"""What every ruleset on a grid has in common."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from moderator.engine.datafiles import mistake
from moderator.engine.orders import Order
from moderator.engine.ruleset import Phase, Roster, Ruleset, State
from moderator.engine.tables import SETTINGS
from moderator.grid.board import BadMap
from moderator.grid.geometry import Geometry
from moderator.grid.picture import Picture
from moderator.grid.plans import Place, Plan, read_plan
from moderator.grid.terrain import Terrains
from moderator.tactics.field import Field, U
from moderator.tactics.orders import spelling
from moderator.tactics.pictures import Style, draw


class GridRuleset(Ruleset[State], Generic[State, U]):
    """Its setting `map` holds a host's own map, as text."""

    reads_thread = True
    answers_in_thread = True
    wordings = (*Ruleset.wordings, "tactics")

    terrains: Terrains
    geometry: Geometry
    places: Sequence[Place] = ()  # that its maps may mark
    public_side: str | None = None  # whose knowledge the thread shares; with None, all is public
    plan: Plan  # the map in force, from `read_map`

    @abstractmethod
    def field_of(self, state: State) -> Field[U]: ...

    @abstractmethod
    def allowance(self, state: State, unit: U) -> int:
        """Its movement points for the open round."""

    @abstractmethod
    def style(self, roster: Roster, language: str) -> Style[U]:
        """What its maps call things, and how they draw them."""

    @abstractmethod
    def headings(self, state: State, language: str) -> tuple[str, str]:
        """The title and the subtitle of a round's map."""

    def picture(self, state: State, roster: Roster, language: str) -> Picture:
        style, headings = self.style(roster, language), self.headings(state, language)
        return draw(self.field_of(state), self.public_side, style, *headings)

    def phase(self, turn: int) -> Phase:
        return Phase("round", turn)

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        return spelling.spell(order, roster, language, self.title)

    def maps(self) -> Mapping[str, Callable[[int], str]]:
        """For a game of several: by key, what gives each one's text from a seed."""
        return {}

    def read_map(self, text: str) -> Plan:
        """A map for a whole game. Raises `BadSetting`."""
        try:
            plan = read_plan(text, self.terrains, self.places)
            plan.require(self.places)
        except BadMap as error:
            raise mistake(SETTINGS, ["map"], str(error)) from None
        return plan
