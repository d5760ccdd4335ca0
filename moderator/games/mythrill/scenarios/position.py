"""Builds a state from a scenario's tables."""

from dataclasses import replace

from moderator.engine.datafiles import blaming, mistake, suggestion, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import BadSetting
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.night import course, dawn, execution
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.odds import SUCCESS, addresses
from moderator.games.mythrill.scenarios.tables import (
    SEALED,
    VACANT,
    DelayedTable,
    Naming,
    PositionTables,
    StartTable,
    UnitTable,
)
from moderator.games.mythrill.state import (
    Blow,
    Check,
    Delayed,
    Double,
    Form,
    Petition,
    Question,
    Rebirth,
    State,
    Unit,
    Worn,
)
from moderator.games.mythrill.world import Scope


class Position:
    """What the settings leave out of `book` may still be named, and is inert."""

    def __init__(self, book: Book, naming: Naming, tables: Json, dice: Dice, source: str) -> None:
        self._book, self._dice, self._source = book, dice, source
        self._tables = validate(PositionTables, tables, source)
        seats = {name: str(table.get("seat", name)) for name, table in self._tables.players.items()}
        self.roster = {seat: name for name, seat in seats.items()}
        if len(self.roster) < len(seats) or "" in self.roster:
            raise mistake(source, ["players"], "each player needs a seat of their own")
        self._naming = replace(naming, seats=seats)

    def state(self) -> State:
        start = validate(
            StartTable, self._tables.start, self._source, "start", context=self._naming
        )
        state = self._frame(start)
        state.units = self._units(state, "players", self._tables.players)
        night = Night(self._book, state, (), self._dice)
        course.introduce(night)
        if start.offer is None:
            execution.draw_ballot(night)
        state = night.state
        for name in self._tables.previous:
            if name not in self._tables.players:
                hint = suggestion(name, self._tables.players)
                raise mistake(self._source, ["previous", name], f"no such player; {hint}")
        if state.turn > 1:
            past = {
                name: {"role": self._tables.players[name]["role"]} | table
                for name, table in self._tables.previous.items()
            }
            state.previous = state.units | self._units(state, "previous", past)
        return state

    def _frame(self, start: StartTable) -> State:
        first = next((key for key, team in self._book.teams.items() if team.first_host), None)
        return State(
            start.turn,
            {},
            host=None if start.host in (SEALED, VACANT) else start.host or first,
            captured_on=start.turn - 1 if start.captured_on is None else start.captured_on,
            arriving=start.arriving,
            sealed=start.host == SEALED,
            altar=start.altar,
            ballot=tuple(key for key in start.offer or () if key in self._book.events),
            happened=start.happened,
            rebirths=tuple(Rebirth(**dict(table)) for table in start.rebirths),
            questions=tuple(Question(**dict(table)) for table in start.questions),
            petitions=tuple(Petition(**dict(table)) for table in start.petitions),
            checks=tuple(Check(**dict(table)) for table in start.checks),
            departed=start.departed,
            fallen=start.fallen,
            asked=start.asked,
            retired=start.retired,
        )

    def _units(self, state: State, section: str, written: dict[str, Json]) -> dict[Seat, Unit]:
        tables = {
            self._naming.seats[name]: self._table(section, name, t) for name, t in written.items()
        }
        night = Night(self._book, replace(state, units={}), (), self._dice)
        units = night.state.units
        for seat, table in tables.items():
            unit = units[seat] = night.recruit(seat, table.role)
            unit.joined = self._book.teams[unit.team].loners and table.team not in (None, unit.team)
            unit.team = table.team or unit.team
            night.refit(unit)
        hosts = [seat for seat, unit in units.items() if unit.team == state.host]
        moved_in = not (state.arriving or any(tables[seat].inside for seat in hosts))
        for seat, table in tables.items():
            self._place(night, units[seat], table, hosts_inside=moved_in and seat in hosts)
        night.play()
        for seat, table in tables.items():
            with blaming(self._source, section, self.roster[seat]):
                self._equip(night, units[seat], table)
        return units

    def _table(self, section: str, name: str, written: Json) -> UnitTable:
        role = {key: value for key, value in written.items() if key == "role"}
        try:
            owner = validate(UnitTable, role, self._source, context=self._naming).role
        except BadSetting:
            owner = None  # the mistake is reported below, with any others
        naming = replace(self._naming, role=owner)
        table = validate(UnitTable, written, self._source, section, name, context=naming)
        for key in (table.role, table.team):
            if key and key not in self._book.entries:
                raise mistake(self._source, [section, name], f"the settings leave out {key!r}")
        return table

    def _place(self, night: Night, unit: Unit, table: UnitTable, *, hosts_inside: bool) -> None:
        """One who is inside has what entering gives, unless the table lists what they have."""
        unit.inside = night.immune(unit, "expulsion") or hosts_inside
        unit.inside = table.alive and (unit.inside if table.inside is None else table.inside)
        unit.seen = table.seen or ("inside" if unit.inside else "outside")
        unit.gained, unit.lost = (table.gained or ()) + table.artifacts, table.lost
        night.refit(unit)
        for feature in night.sheet(unit).unlockable if table.gained is None else ():
            if not unmet(feature.unlock, Scope(night, unit)):
                dawn.gain(night, unit, feature)

    def _equip(self, night: Night, unit: Unit, table: UnitTable) -> None:
        book = self._book
        unit.resources |= table.resources
        for feature in night.sheet(unit).unlockable if table.gained is None else ():
            if not unmet(feature.unlock, Scope(night, unit)):
                unit.gained += (feature.key,)  # long ago, so that it has no effects tonight
        night.refit(unit)
        unit.spent, unit.gifts, unit.cooldowns = (
            {**table.spent},
            {**table.gifts},
            {**table.cooldowns},
        )
        for action in (book.actions[key] for key in table.charges if key in book.actions):
            if action.charges is None:
                raise ValueError(f"{action.name} has no charges")
            most = night.value(unit, "charges", action.charges, action.key)
            unit.spent[action.key] = most - table.charges[action.key]
        statuses = (
            Worn(s.key, s.wait, s.turns or book.statuses[s.key].turns, s.source, s.about)
            for s in table.statuses
            if s.key in book.statuses
        )
        night.dress(unit, statuses)
        unit.doubles = tuple(
            Double(*pair) for pair in table.doubles.items() if pair[0] in book.bodies
        )
        unit.delayed = tuple(map(_delayed, table.delayed))
        unit.odds, unit.knows, unit.met = {**table.odds}, {**table.knows}, {**table.met}
        unit.sneaked, unit.overheard = table.sneaked, table.overheard
        unit.named = not table.alive if table.named is None else table.named
        unit.removed = table.removed and not table.alive
        self._check_references(table)
        self._embody(night, unit, table)

    def _check_references(self, table: UnitTable) -> None:
        entries = self._naming.book.entries
        for delayed in table.delayed:
            if delayed.effect >= len(entries[delayed.rule].all_effects):
                raise ValueError(f"{delayed.rule} has no effect number {delayed.effect}")
        chances = [SUCCESS, *(a for e in entries.values() if table.odds for a in addresses(e))]
        for address in table.odds:
            if address not in chances:
                raise ValueError(f"there is no chance {address!r}; {suggestion(address, chances)}")

    def _embody(self, night: Night, unit: Unit, table: UnitTable) -> None:
        if (form := table.form) and form.key in self._book.bodies:
            unit.form = Form(
                form.key, form.turns, form.hp or unit.max_hp, form.max_hp or unit.max_hp
            )
            night.refit(unit)
        unit.alive = table.alive
        unit.hp = table.alive * unit.max_hp if table.hp is None else table.hp
        if unit.hp > unit.max_hp:
            raise ValueError(f"hp is at most {unit.max_hp}")
        if unit.alive != bool(unit.hp):
            raise ValueError("hp = 0 goes with alive = false, and only with it")


def _delayed(table: DelayedTable) -> Delayed:
    blow = Blow(**dict(table.blow)) if table.blow else None
    return replace(Delayed(**dict(table)), blow=blow)
