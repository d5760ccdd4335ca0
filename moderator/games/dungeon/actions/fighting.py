"""Melee and ranged attacks."""

from collections.abc import Iterator

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import Basic, basic, chosen, keys, usable
from moderator.games.dungeon.areas import facing
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import attacks
from moderator.games.dungeon.round.play import Round
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act, Action


@basic
class Attack(Basic):
    """For one whose only weapon is a bow, an attack on what is out of reach is a shot."""

    key, verb, attacks = "attack", "attack", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        held = keys(filter(None, [pack.wielded(delve.book, unit, "melee")]))
        return self.action(delve, aim="unit", wares=held)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        if self._is_shot(delve, unit, act):
            Shoot().check(delve, unit, act)
            return
        square = act.square or unit.square
        victim = self._victim(delve, unit, act)
        if not delve.reaches(unit, victim or square):
            plain = delve.pattern(unit) != "spear" and not delve.stat(unit, "reach")
            reason = "not_adjacent" if plain else "out_of_reach"
            raise Illegal(reason, action=self.key, square=str(square))
        if not (victim or delve.tile(square).attackable or delve.pattern(unit) == "great"):
            raise Illegal("nobody_there", action=self.key, square=str(square))

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        victim = delve.field.units.get(act.unit or "")
        if self._is_shot(delve, unit, act):
            yield from Shoot().warnings(delve, unit, act)
        elif victim and not (delve.is_armed(unit) or delve.stopped(unit, "provoking")):
            yield from provoked(delve, unit, [victim])

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        square, victim = act.square or unit.square, self._victim(play, unit, act)
        if self._is_shot(play, unit, act):
            Shoot().do(play, unit, act)
        elif not victim and play.tile(square).attackable:
            attacks.hack(play, unit, square, play.stat(unit, "melee"))
        else:
            attacks.melee(play, unit, victim, "" if victim else facing(unit.square, square))

    def _is_shot(self, delve: Delve, unit: Creature, act: Act) -> bool:
        victim = delve.field.units.get(act.unit or "")
        archer = not delve.is_armed(unit) and delve.stat(unit, "range") > 0
        return archer and victim is not None and not delve.reaches(unit, victim)

    def _victim(self, delve: Delve, unit: Creature, act: Act) -> Creature | None:
        """A sweep spares friends, so it may be aimed at one."""
        there = delve.field.units.get(act.unit or "")
        friend = there and there.side == unit.side and there.id != unit.id
        if friend and delve.pattern(unit) == "great":
            return None
        return _victim(delve, unit, act, self.key)


@basic
class Shoot(Basic):
    key, verb, attacks = "shoot", "shoot", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        bow = filter(None, [pack.wielded(delve.book, unit, "ranged")])
        wares = keys([*bow, *_quiver(delve, unit)])
        return self.action(delve, aim="unit", range=delve.stat(unit, "range"), wares=wares)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        square, reach = act.square or unit.square, delve.stat(unit, "range")
        if not reach:
            if gun := pack.wielded(delve.book, unit, "ranged"):
                raise Illegal("fired_by_name", action=gun.key)
            raise Illegal("no_ranged_weapon")
        _ammo(delve, unit, act)
        victim = _victim(delve, unit, act, self.key)
        facts = {"action": self.key, "square": str(square)}
        if (distance := delve.field.distance(unit, victim or square)) > reach:
            raise Illegal("out_of_range", distance=distance, range=reach, **facts)
        if not delve.has_line(unit, victim or square, shot=True):
            raise Illegal("no_line", **facts)
        if not (victim or delve.tile(square).attackable):
            raise Illegal("nobody_there", **facts)
        if victim and (status := delve.stopped(victim, "shots", unit)):
            raise Illegal("cannot_be_shot", unit=label(victim), kind=status)

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        return provoked(delve, unit, delve.field.units_in(delve.field.beside(unit)))

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        target = play.field.units.get(act.unit or "") or act.square
        assert target
        attacks.shoot(play, unit, target, _ammo(play, unit, act))


def provoked(delve: Delve, unit: Creature, foes: list[Creature]) -> Iterator[Note]:
    for foe in foes:
        if attacks.threatens(delve, foe, unit):
            yield Note("provokes", {"unit": label(foe)})


def _victim(delve: Delve, unit: Creature, act: Act, action: str) -> Creature | None:
    victim = delve.field.units.get(act.unit or "")
    if victim and victim.side == unit.side:
        raise Illegal("not_a_foe", action=action, unit=label(victim))
    if victim and (status := delve.stopped(victim, "touch")):
        raise Illegal("untouchable", unit=label(victim), kind=status)
    return victim


def _quiver(delve: Delve, unit: Creature) -> list[Item]:
    """What its bow shoots in a plain attack, the cheapest first."""
    book, bow = delve.book, pack.wielded(delve.book, unit, "ranged")
    found = usable(delve, unit, book.gear[bow.key].ammo) if bow else []
    return sorted((item for item in found if not book.ware(item).use), key=book.price)


def _ammo(delve: Delve, unit: Creature, act: Act) -> Item | None:
    bow = pack.wielded(delve.book, unit, "ranged")
    if not bow or not delve.book.gear[bow.key].ammo or delve.stopped(unit, "ammunition"):
        return None
    quiver = _quiver(delve, unit)
    for place, ware in enumerate(act.wares):
        if ware.key != bow.key:
            return chosen(quiver, act, place)
    if not quiver:
        raise Illegal("no_ammo")
    return quiver[0]
