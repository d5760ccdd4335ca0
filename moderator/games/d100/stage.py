"""The game's scenario files. docs/d100-data.md lists the keys."""

import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model, blaming, known, listed, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.games.d100 import annals, chronicle, encounters, recruiting
from moderator.games.d100.book import WORDS, Book
from moderator.games.d100.combat import rounds
from moderator.games.d100.combat.fray import PURPOSES, Fray
from moderator.games.d100.entries.people import Gears, Level, Names, Score, SheetTable
from moderator.games.d100.profile import Profile, full_body
from moderator.games.d100.sheet import ABILITIES, SKILLS, Sheet
from moderator.games.d100.state import (
    FOES,
    Defence,
    Fighter,
    Injury,
    Lasting,
    Occasion,
    Reaction,
    Stance,
    State,
)
from moderator.grid.geometry import COMPASS
from moderator.grid.plans import Plan as Map
from moderator.tactics import field as fields
from moderator.tactics.orders.plan import Plan
from moderator.tactics.position import PLAYERS, Count, Placed, Positive
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.stage import GridStage

MONSTERS = "monsters"
_NAMELESS = "monster"  # the kind of one that is of none in the rules
_AS_WRITTEN = (
    "sapped", "blood", "change", "facing", "owed_steps", "owed_attacks", "fortune", "fate", "fated",
    "mind", "awake", "acts", "channelling", "channelled",
)  # fmt: skip
_Short = BeforeValidator(lambda given: {"status": given} if isinstance(given, str) else given)


class _Worn(Model):
    status: str
    size: Positive = 1
    turns: Count | None = None
    source: str = ""
    clock: str = ""
    failures: Count = 0


class _Hurt(Model):
    grade: str
    location: str
    loss: Count = 0
    days: Count = 0


class _Scores(Model):
    """A short way to give `abilities` and `skills`."""

    str: Score | None = None
    agi: Score | None = None
    end: Score | None = None
    int: Score | None = None
    per: Score | None = None
    cha: Score | None = None
    clubs: Level | None = None
    spades: Level | None = None
    diamonds: Level | None = None
    hearts: Level | tuple[Positive, ...] | None = None  # the skill, or the ranks of plain cards


class _Table(Placed, SheetTable, _Scores):
    character: str | None = None
    kind: str | None = None

    dr: Count | None = None
    body: StrictInt | None = None
    pool: Count | None = None  # what is left of the Hearts
    statuses: Annotated[tuple[Annotated[_Worn, _Short], ...], BeforeValidator(listed)] = ()
    injuries: tuple[_Hurt, ...] = ()
    spent: Names = ()
    coating: Names = ()
    dropped: Gears = ()

    defence: Defence | None = None
    dodges: Positive | None = None
    reactions: tuple[Reaction, ...] | None = None
    spends: tuple[Occasion, ...] | None = None  # Fortune
    trades: StrictBool | None = None
    gambles: StrictBool | None = None

    sapped: dict[Literal["str", "agi", "end", "int", "per", "cha"], Count] | None = None
    blood: dict[str, Count] | None = None
    change: dict[str, Count] | None = None
    facing: str | None = None
    owed_steps: Count | None = None
    owed_attacks: Count | None = None
    fortune: Count | None = None
    fate: Count | None = None
    fated: Literal["", "own", "foe"] | None = None
    channelling: str | None = None
    channelled: Count | None = None
    mind: str | None = None
    awake: StrictBool = True
    acts: StrictBool = True


class _Game(Model):
    encounter: str = ""
    coming: Names = ()
    resting: StrictBool = False
    opened: Positive = 1
    ambush: Literal["party", "foes"] | None = None
    initiative: Names = ()
    plans: tuple[tuple[str, Json], ...] = ()  # last round's, as an export writes them
    annals: Json = Field(default={})


class D100Stage(GridStage[State, Fighter]):
    groups = dict.fromkeys((PLAYERS, MONSTERS), _Table)
    own_keys = tuple(_Game.model_fields)
    loose_keys = ("how", "grounds", "reason", "contact", "name", "words")
    purposes = PURPOSES
    low_checks = ("attack", "defence", "casting", "check", "save", "concentration")

    def __init__(self, rules: GridRuleset[State, Fighter], book: Book) -> None:
        super().__init__(rules)
        self._book = book
        self._units: dict[str, str] = {}  # by the names that a file may use
        self.events = {kind: (*chronicle.COMMON, *keys) for kind, keys in chronicle.KINDS.items()}

    def make_unit(self, group: str, name: str, table: _Table) -> Fighter:
        book = self._book
        if table.hp is not None or table.max_hp is not None:
            raise ValueError("this game has no hp; give body, and hearts or pool")
        unit = self._fresh(group, name, table)
        unit.sheet = self._sheet(table, unit.sheet)
        fresh = Profile(book, unit)
        unit.body = fresh.full_body if table.body is None else table.body
        unit.hearts = fresh.pool if table.pool is None else table.pool
        if unit.hearts > fresh.pool:
            raise ValueError(f"pool is over the value of the Hearts, {fresh.pool}")
        if table.dr is not None:
            hide = unit.sheet.hide + table.dr - Profile(book, unit).dr()
            unit.sheet = replace(unit.sheet, hide=hide)
        self._mark(unit, table)
        Profile(book, unit).refit()
        return unit

    def _fresh(self, group: str, name: str, table: _Table) -> Fighter:
        book, given = self._book, table.character if group == PLAYERS else table.kind
        people = book.characters if group == PLAYERS else book.monsters
        if given and given != _NAMELESS:
            key = book.key(given, people, "character" if group == PLAYERS else "kind")
            return recruiting.recruit(book, people[key], name, table.at)
        unit = recruiting.fighter(book, recruiting.BLANK, name, table.at)
        return unit if group == PLAYERS else replace(unit, side=FOES, kind=_NAMELESS)

    def _sheet(self, table: _Table, beneath: Sheet) -> Sheet:
        sheet, flat = recruiting.sheet_of(self._book, table, beneath), dict(table)
        if isinstance(table.hearts, tuple):
            sheet, flat = replace(sheet, plain_hearts=table.hearts), flat | {"hearts": None}
        given: Json = {key: value for key, value in flat.items() if value is not None}
        abilities = dict(sheet.abilities) | {k: given[k] for k in ABILITIES if k in given}
        skills = dict(sheet.skills) | {k: given[k] for k in SKILLS if k in given}
        sheet = replace(sheet, abilities=abilities, skills=skills)
        return replace(sheet, frame=sheet.frame + max(0, (table.body or 0) - full_body(sheet)))

    def _mark(self, unit: Fighter, table: _Table) -> None:
        book = self._book
        for key in _AS_WRITTEN:
            if (value := getattr(table, key)) is not None:
                setattr(unit, key, value)
        known(unit.facing, ("", *COMPASS), "heading")
        known(unit.mind, ("", *book.minds), "mind")
        given: Json = table.model_dump(include={*asdict(Stance())} - {"fortune"})
        given["fortune"] = table.spends
        unit.stance = replace(unit.stance, **{k: v for k, v in given.items() if v is not None})
        unit.statuses = tuple(
            replace(Lasting(**dict(one)), status=book.key(one.status, book.statuses, "status"))
            for one in table.statuses
        )
        places = [one.key for one in book.locations]
        unit.injuries = tuple(
            Injury(
                known(i.grade, book.grades, "injury"),
                known(i.location, places, "location"),
                i.loss,
                i.days,
            )
            for i in table.injuries
        )
        unit.spent = tuple(book.key(one, book.cards, "card") for one in table.spent)
        unit.coating = tuple(book.key(one, book.poisons, "poison") for one in table.coating)
        unit.dropped = tuple(
            recruiting.item_of(book, i, book.weapons, "weapon") for i in table.dropped
        )

    def unit_table(self, unit: Fighter) -> tuple[str, Json]:
        table: Json = {"character": unit.sheet.origin} if unit.is_player else {"kind": unit.kind}
        table |= recruiting.table_of(unit.sheet) | {"body": unit.body, "pool": unit.hearts}
        table |= asdict(unit.stance) | {"spends": unit.stance.fortune}
        table |= {key: getattr(unit, key) for key in (*_AS_WRITTEN, "spent", "coating")}
        table["statuses"] = [
            {key: value for key, value in asdict(one).items() if value is not None}
            for one in unit.statuses
        ]
        table["injuries"] = [asdict(one) for one in unit.injuries]
        table["dropped"] = [recruiting.item_table(item) for item in unit.dropped]
        table = {key: list(one) if isinstance(one, tuple) else one for key, one in table.items()}
        return PLAYERS if unit.is_player else MONSTERS, table

    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        tables = super().tables(state, roster)
        for group in self.groups:
            for table in tables.get(group, {}).values():
                del table["hp"], table["max_hp"]
        return tables

    def make_state(
        self, field: fields.Field[Fighter], plan: Map, own: Json, dice: Dice, source: str
    ) -> State:
        book, game = self._book, validate(_Game, own, source)
        for unit in field.units.values():
            self._units[unit.name or unit.id] = unit.id
            Profile(book, unit).refit()
        with blaming(source, "coming"):
            coming = tuple(book.key(one, book.encounters, "encounter") for one in game.coming)
        with blaming(source, "encounter"):
            key = game.encounter and book.key(game.encounter, book.encounters, "encounter")
        with blaming(source, "plans"):
            plans = {known(s, field.units, "seat"): Plan.from_json(one) for s, one in game.plans}
        with blaming(source, "initiative"):
            first = [
                known(self._units.get(one, one), field.units, "unit") for one in game.initiative
            ]
        with blaming(source, "annals"):
            annals.check(game.annals)
        state = State(field, key, coming, game.resting, game.opened, (), plans, game.annals)
        if state.is_prologue:
            return state
        rest = rounds.initiative(Fray(book, state, dice), game.ambush)
        return replace(state, initiative=tuple(dict.fromkeys((*first, *rest))))

    def own_tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        return state.course()

    def unit_facts(self, state: State, unit: Fighter) -> Json:
        profile, sheet = Profile(self._book, unit), unit.sheet
        facts: Json = {name: profile.score(name) for name in (*ABILITIES, *SKILLS)}
        facts |= {key: getattr(profile, key) for key in ("move", "initiative", "inventory")}
        facts |= {key: getattr(unit, key) for key in (*_AS_WRITTEN, "body", "conscious")}
        facts |= {key: list(getattr(sheet, key)) for key in ("cards", "deck", "quick", "pack")}
        facts |= {key: dict(getattr(sheet, key)) for key in ("talents", "goods")}
        return facts | {
            "hearts": [heart.rank for heart in profile.untapped],
            "pool": unit.hearts,
            "max_body": profile.full_body,
            "dr": profile.dr(),
            "abilities": dict(sheet.abilities),
            "skills": dict(sheet.skills),
            "statuses": [one.status for one in unit.statuses],
            "sizes": {one.status: profile.sizes.get(one.status, one.size) for one in unit.statuses},
            "injuries": [one.grade for one in unit.injuries],
            "spent": list(unit.spent),
            "coating": list(unit.coating),
            "weapon": profile.arms.main.weapon.key,
            "off_hand": sheet.off and sheet.off.key,
            "armour": sheet.armour and sheet.armour.key,
            "defence": unit.stance.defence,
            "xp": sheet.xp,
            "traits": list(sheet.traits),
            "days": [one.days for one in unit.injuries],
        }

    def game_facts(self, state: State) -> Json:
        return {
            "encounter": state.encounter,
            "resting": state.resting,
            "ending": encounters.ending(self._book, state),
            "first": next(iter(state.initiative), None),
            "annals": state.annals,
        }

    def meanings(self, word: str) -> Collection[str]:
        book, folded = self._book, word.casefold()
        is_plain = re.fullmatch(r"(?:[A-Z]+\d+)?", word)
        if word in self._units:
            return {self._units[word]}
        if word in book.entries or word in WORDS.translations["en"] or is_plain:
            return {word}
        keys = (*book.entries, *WORDS.translations["en"])
        return {key for key in keys if folded in map(str.casefold, book.names(key))}
