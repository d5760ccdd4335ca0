"""What a player can do besides moving: the list, the rules that forbid it, and the doing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from moderator.engine.orders import Illegal
from moderator.games.siege.battle import Battle
from moderator.games.siege.book import Book
from moderator.games.siege.entries import Power, Spell
from moderator.games.siege.loading import WORDS
from moderator.games.siege.magic import Aim, shapes
from moderator.games.siege.state import Fighter
from moderator.grid.board import Square
from moderator.tactics.field import Field
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act, Action, Situation

ATTACK, DEFEND, OPEN, CLOSE, BUILD, REPAIR = "attack", "defend", "open", "close", "build", "repair"
WORK = (OPEN, CLOSE, BUILD, REPAIR)


class Deeds:
    def __init__(self, book: Book) -> None:
        self._book = book

    def situation(self, field: Field[Fighter], unit: Fighter) -> Situation:
        held = {*unit.spells, *unit.items}
        return Situation(
            field,
            unit,
            self._book.move(unit),
            [
                *self._basics,
                *(mine if mine.key in held else lacked for mine, lacked in self._powers),
            ],
            self.check,
            self._names,
            {"mp": (unit.mp, unit.max_mp)},
            peepholes=[tile.key for tile in self._book.tiles.values() if tile.magic == "beside"],
            foresee_act=partial(self._foresee, unit),
        )

    def check(self, field: Field[Fighter], unit: Fighter, act: Act) -> None:
        if status := self._book.veto(unit, "acting"):
            raise Illegal("helpless", kind=status)
        if power := self._book.powers.get(act.action):
            self._check_power(field, unit, act, power)
        elif act.action == ATTACK:
            self._check_blow(field, unit, act)
        elif act.action in WORK:
            self._check_work(field, unit, act)

    def do(self, battle: Battle, unit: Fighter, act: Act) -> None:
        """Any act but defending, once it has passed `check`."""
        square = act.square or unit.square
        if power := self._book.powers.get(act.action):
            battle.use(unit, power, square, act.shape)
        elif act.action != ATTACK:
            self._work(battle, unit, act.action, square)
        elif act.unit:
            battle.strike(unit, battle.field.units[act.unit])
        else:
            battle.batter(unit, square)

    def _check_power(self, field: Field[Fighter], unit: Fighter, act: Act, power: Power) -> None:
        if unit.mp < (cost := self._book.cost(power)):
            raise Illegal("cannot_afford", action=power.key, cost=cost, have=unit.mp)
        aim, centre = Aim(self._book, field, unit, power), act.square or unit.square
        aim.check(centre)
        if power.shape == "single":
            target = field.units[act.unit] if act.unit else None if act.square else unit
            if target is None:
                raise Illegal("nobody_there", action=power.key, square=str(centre))
            if not aim.touches(target):
                reason = "not_a_friend" if power.helps else "not_a_foe"
                raise Illegal(reason, action=power.key, unit=label(target))

    def _check_blow(self, field: Field[Fighter], unit: Fighter, act: Act) -> None:
        square, target = act.square or unit.square, field.units.get(act.unit or "")
        if target and target.side == unit.side:
            raise Illegal("not_a_foe", action=ATTACK, unit=label(target))
        if not field.adjacent(unit, target or square):
            raise Illegal("not_adjacent", action=ATTACK, square=str(square))
        terrain = field.ground[square]
        if not (target or self._book.can_batter(unit, terrain)):
            if self._book.tile(terrain).sturdy:
                raise Illegal("too_sturdy", terrain=terrain.name, square=str(square))
            raise Illegal("nobody_there", action=ATTACK, square=str(square))

    def _check_work(self, field: Field[Fighter], unit: Fighter, act: Act) -> None:
        square = act.square or unit.square
        terrain = field.ground[square]
        tile, facts = self._book.tile(terrain), {"action": act.action, "square": str(square)}
        if act.action == BUILD and not self._material(unit):
            raise Illegal("no_material", **facts)
        if not field.adjacent(unit, square):
            raise Illegal("not_adjacent", **facts)
        fits = {
            OPEN: tile.opens,
            CLOSE: tile.shuts,
            BUILD: tile.feet == "free" and not tile.hp,
            REPAIR: field.wear.get(square, 0) > 0,
        }
        if not fits[act.action]:
            raise Illegal(f"cannot_{act.action}", **facts)
        if act.unit and act.action != REPAIR:
            raise Illegal("in_the_way", unit=label(field.units[act.unit]), **facts)

    def _work(self, battle: Battle, unit: Fighter, action: str, square: Square) -> None:
        field, facts = battle.field, {}
        if action == REPAIR:
            amount = min(self._book.figures.repair, field.wear[square])
            field.wear[square] -= amount
            if not field.wear[square]:
                del field.wear[square]
            facts = {"amount": amount, "left": field.durability(square)}
        else:
            self._alter(field, unit, action, square)
            if action == BUILD:
                unit.give_up(self._material(unit))
        battle.log.tell(
            action, unit, square=str(square), terrain=field.ground[square].name, **facts
        )

    def _foresee(self, unit: Fighter, known: Field[Fighter], act: Act) -> Field[Fighter]:
        if act.square and act.action in (OPEN, CLOSE, BUILD):
            known = known.copy()
            self._alter(known, unit, act.action, act.square)
        return known

    def _alter(self, field: Field[Fighter], unit: Fighter, action: str, square: Square) -> None:
        """Open, shut or build."""
        tile, wear = self._book.tile(field.ground[square]), field.wear.get(square)
        if action == BUILD:
            field.change(square, self._book.materials[self._material(unit)].builds)
        elif swung := tile.opens if action == OPEN else tile.shuts:
            field.change(square, swung)
            if wear and field.durability(square):  # or swinging a door would mend it
                field.wear[square] = min(wear, field.durability(square) - 1)

    def _material(self, unit: Fighter) -> str:
        return next((key for key in unit.items if key in self._book.materials), "")

    @cached_property
    def _basics(self) -> list[Action]:
        tiles = self._book.tiles.values()
        opening, shutting = [t.key for t in tiles if t.opens], [t.key for t in tiles if t.shuts]
        structures = [tile.key for tile in tiles if tile.hp]
        called = self._called
        materials = [name for key in self._book.materials for name in called(key)]
        return [
            Action(ATTACK, called(ATTACK), "attack", "unit", before_move=False),
            Action(DEFEND, called(DEFEND), "defend", before_move=False),
            Action(OPEN, called(OPEN), "open", "square", "anyone", terrains=opening),
            Action(CLOSE, called(CLOSE), "close", "square", "anyone", terrains=shutting),
            Action(BUILD, [*called(BUILD), *materials], "build", "square", "anyone"),
            Action(REPAIR, called(REPAIR), "repair", "square", "anyone", terrains=structures),
        ]

    @cached_property
    def _powers(self) -> list[tuple[Action, Action]]:
        """Each as its owner has it, and as others do."""
        return [(action, replace(action, owned=False)) for action in self._declared()]

    def _declared(self) -> Iterator[Action]:
        for key, power in self._book.powers.items():
            yield Action(
                key,
                self._called(key),
                "cast" if isinstance(power, Spell) else "use",
                "nothing" if not power.range else "unit" if power.shape == "single" else "square",
                "self" if power.helps else "foes",
                shapes(power),
                with_move=key in self._book.items,
                range=power.range,
            )

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        book = self._book
        return {key: self._called(key) for key in (*book.villagers, *book.monsters, *book.tiles)}

    def _called(self, key: str) -> list[str]:
        return WORDS.names(self._book.tables, key)
