"""The rules in force: the data files, with a host's own laid over them."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import mistake, refuse, suggestion
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS, DataFolder, Table, of_type
from moderator.engine.words import WordsFolder
from moderator.games.arena.entries import KINDS, Entry, Handicap, Power, Role
from moderator.games.arena.ground import TEAMS, TERRAINS
from moderator.games.arena.settings import Settings
from moderator.games.arena.state import Fighter
from moderator.grid.areas import Type

GUARD = "guard"
GLADIATOR = "gladiator"  # the role of a scenario's unit that names none
FIXED = (GUARD, GLADIATOR, *TEAMS, *TERRAINS)
"""The keys that have names and no table."""

DATA = DataFolder(files(__package__) / "data", KINDS)
WORDS = WordsFolder(files(__package__) / "words")


@cache
def own_map() -> str:
    return (files(__package__) / "data" / "arena.map").read_text("utf-8")


class Book:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        tables = DATA.with_house_rules(settings)
        written = tables.build(_entry, unchanged=_shipped())
        entries = {key: one for key, one in written.items() if key not in tables.left_out}
        self.tables = tables.only(entries)
        self.powers, self.roles = of_type(entries, Power), of_type(entries, Role)
        self.handicaps = {one.players: one for one in of_type(entries, Handicap).values()}
        refuse(self._mistakes(tables.of_kind("power")))

    def powers_of(self, fighter: Fighter) -> dict[str, Power]:
        """Without any that the host has left out."""
        found = ((key, self.power(fighter, key)) for key in fighter.powers)
        return {key: power for key, power in found if power}

    def power(self, fighter: Fighter, key: str) -> Power | None:
        return fighter.own_powers.get(key) or self.powers.get(key)

    def title(self, key: str, language: str) -> str:
        return WORDS.title(self.tables, key, language)

    def names(self, key: str) -> list[str]:
        return WORDS.names(self.tables, key)

    def titles(self, key: str) -> list[str]:
        """Its names without the aliases, which may be everyday words."""
        return [self.title(key, language) for language in WORDS.translations]

    def doubts(self) -> Iterator[str]:
        held = {key for role in self.roles.values() for key in role.powers}
        for key, power in self.powers.items():
            if self.tables[key].own:
                problems = _doubts(power) if key in held else ["no fighter has this power"]
                yield from (str(self.tables[key].mistake(problem)) for problem in problems)

    def _mistakes(self, written: list[str]) -> Iterator[BadSetting]:
        if not self.roles:
            yield mistake(SETTINGS, ["without"], "this leaves no fighter to play")
        for key, role in self.roles.items():
            called: dict[str, str] = {}
            for power in role.powers:
                name = self.title(power, "en").casefold()
                if power not in written:
                    problem = f"there is no power {power!r}; {suggestion(power, written)}"
                    yield self.tables[key].mistake(problem, "powers")
                elif called.setdefault(name, power) != power:
                    problem = f"{called[name]!r} and {power!r} have one name, so no order can pick"
                    yield self.tables[key].mistake(problem, "powers")


@cache
def _shipped() -> dict[str, Entry]:
    return DATA.shipped.build(_entry)


def _entry(table: Table) -> Entry:
    if table.key in FIXED:
        raise table.mistake("the game itself uses this key; choose another")
    return table.validate(KINDS[table.kind])


def _doubts(power: Power) -> Iterator[str]:
    if not (power.potency or power.push or power.slow or power.builds):
        yield "it does nothing: give it a potency, push, slow or builds"
    if power.is_(Type.EMANATION) and power.area and power.area.growth and not power.duration:
        yield "an Emanation grows only while it lasts: give it a duration"
