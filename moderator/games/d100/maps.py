"""The maps of a game's encounters."""

from collections.abc import Iterator

from moderator.engine.datafiles import mistake, refuse
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS
from moderator.games.d100.book import GEOMETRY, Book
from moderator.games.d100.entries.people import Encounter
from moderator.grid.board import BadMap, Square
from moderator.grid.distances import Distances
from moderator.grid.plans import Place, Plan, read_plan
from moderator.grid.walking import Walker

START, FOE = "start", "foe"
PLACES = (Place(START, "@", needed=1), Place(FOE, "m", needed=1, emblem="skull"))


class Atlas:
    """Raises `BadSetting` for a map on which its encounter could not be fought."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.itinerary = book.settings.encounters or tuple(book.encounters)
        self._plans: dict[str, Plan] = {}
        refuse(error for encounter in book.encounters.values() for error in self._read(encounter))

    def __getitem__(self, key: str) -> Plan:
        return self._plans[key]

    @property
    def seats(self) -> int:
        return min(len(self[key].squares(START)) for key in self.itinerary)

    def _read(self, encounter: Encounter) -> Iterator[BadSetting]:
        book = self._book
        own = book.settings.map if encounter.key == self.itinerary[0] else ""
        try:
            plan = read_plan(own or encounter.map, book.terrains, PLACES)
            plan.require(PLACES)
            problems = list(self._flaws(encounter, plan))
            self._plans[encounter.key] = plan
        except BadMap as error:
            problems = [str(error)]
        for problem in problems:
            table = book.tables[encounter.key]
            yield mistake(SETTINGS, ["map"], problem) if own else table.mistake(problem, "map")

    def _flaws(self, encounter: Encounter, plan: Plan) -> Iterator[str]:
        starts, posts = plan.squares(START), plan.squares(FOE)
        if len(posts) < len(encounter.monsters):
            yield (
                f"the map has {len(posts)} foe squares, and {encounter.name} has "
                f"{len(encounter.monsters)} monsters; mark them with m"
            )
        ways = Distances(Walker(plan.ground, GEOMETRY.steps), starts)
        taken: set[Square] = set(starts)
        for foe, post in zip(encounter.monsters, posts, strict=False):
            size = self._book.monsters[foe.kind].size
            if not Walker(plan.ground, GEOMETRY.steps, size, allies=taken).can_stop(post):
                yield f"{plan.where(post)}: there is no room for the {foe.kind} on {post}"
            elif ways[post] is None:
                yield f"{plan.where(post)}: no way leads from {post} to a start"
            taken.update(post.block(size))
