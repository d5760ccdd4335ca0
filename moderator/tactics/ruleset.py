"""What every ruleset on a grid has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic

from moderator.engine.datafiles import mistake
from moderator.engine.ruleset import Phase, Ruleset, State
from moderator.grid.board import BadMap
from moderator.grid.geometry import Geometry
from moderator.grid.plans import Place, Plan, read_plan
from moderator.grid.terrain import Terrains
from moderator.tactics.field import Field, U


class GridRuleset(Ruleset[State], Generic[State, U]):
    """Its setting `map` holds a host's own map, as text."""

    reads_thread = True
    answers_in_thread = True
    wordings = ("tactics",)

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

    def phase(self, turn: int) -> Phase:
        return Phase("round", turn)

    def read_map(self, text: str) -> Plan:
        """A map for a whole game. Raises `BadSetting`."""
        try:
            plan = read_plan(text, self.terrains, self.places)
            plan.require(self.places)
        except BadMap as error:
            raise mistake("settings", ["map"], str(error)) from None
        return plan
