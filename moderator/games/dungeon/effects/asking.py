"""The general conditions, selectors and quantities."""

from moderator.engine.vocabulary import NUMBER
from moderator.games.dungeon import pack
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, quantity


@VOCABULARY.condition(NUMBER)
def hp_below(cause: Cause, percent: int) -> bool:
    return cause.unit.hp * 100 < percent * cause.unit.max_hp


@VOCABULARY.condition("status")
def has(cause: Cause, status: str) -> bool:
    return cause.unit.has(status)


@VOCABULARY.condition("mob type", "...")
def type_(cause: Cause, *types: str) -> bool:
    return not set(types).isdisjoint(cause.unit.types)


@VOCABULARY.condition("mob type", "...")
def other_type(cause: Cause, *types: str) -> bool:
    return cause.other is not None and not set(types).isdisjoint(cause.other.types)


@VOCABULARY.condition()
def champion(cause: Cause) -> bool:
    return cause.unit.champion


@VOCABULARY.condition()
def character(cause: Cause) -> bool:
    return cause.unit.is_player


@VOCABULARY.condition()
def foe(cause: Cause) -> bool:
    return cause.unit.side != cause.actor.side


@VOCABULARY.condition()
def flying(cause: Cause) -> bool:
    return cause.unit.height > 0


@VOCABULARY.condition()
def moved(cause: Cause) -> bool:
    return cause.delve.has_moved(cause.unit)


@VOCABULARY.condition()
def stood_still(cause: Cause) -> bool:
    """It has neither walked nor, in its turn, been put anywhere."""
    return not (moved(cause) or cause.delve.doings(cause.unit).displaced)


@VOCABULARY.condition()
def began_in_it(cause: Cause) -> bool:
    """For a zone: its turn began in one of this kind."""
    return cause.key in cause.delve.doings(cause.unit).begun_in


@VOCABULARY.condition()
def in_water(cause: Cause) -> bool:
    return cause.delve.tile(cause.unit.square).role == "water"


@VOCABULARY.condition()
def foe_beside(cause: Cause) -> bool:
    field, unit = cause.delve.field, cause.unit
    return any(other.side != unit.side for other in field.units_in(field.beside(unit)))


@VOCABULARY.condition("tag")
def wields(cause: Cause, tag: str) -> bool:
    """Or wears."""
    worn = (item for item in cause.unit.items if item.worn and not item.broken)
    return bool(pack.tagged(cause.delve.book, worn, tag))


@VOCABULARY.condition()
def can_shoot(cause: Cause) -> bool:
    return pack.wielded(cause.delve.book, cause.unit, "ranged") is not None


@VOCABULARY.condition("kind of attack", "...")
def attack_is(cause: Cause, *kinds: str) -> bool:
    return cause.blow is not None and cause.blow.kind in kinds


@VOCABULARY.condition()
def with_it(cause: Cause) -> bool:
    """The attack is made with this very weapon."""
    return cause.blow is not None and cause.item is not None and cause.blow.weapon is cause.item


@VOCABULARY.condition()
def minimal(cause: Cause) -> bool:
    return cause.blow is not None and cause.blow.minimal


@VOCABULARY.selector
def target(cause: Cause) -> list[Creature]:
    return list(cause.targets)


@VOCABULARY.selector
def self(cause: Cause) -> list[Creature]:
    return [cause.actor]


@VOCABULARY.selector
def others(cause: Cause) -> list[Creature]:
    """The targets, but for the actor."""
    return [unit for unit in cause.targets if unit.id != cause.actor.id]


@VOCABULARY.selector
def foes(cause: Cause) -> list[Creature]:
    """Among the targets."""
    return [unit for unit in cause.targets if unit.side != cause.actor.side]


@VOCABULARY.selector
def friends(cause: Cause) -> list[Creature]:
    """Among the targets, with the actor."""
    return [unit for unit in cause.targets if unit.side == (cause.actor.side or PARTY)]


@VOCABULARY.selector
def owner(cause: Cause) -> list[Creature]:
    """Of a familiar, a trap or a zone."""
    master = cause.delve.field.units.get(cause.actor.owner)
    return [master] if master else []


@quantity
def spent(cause: Cause) -> int:
    return cause.spent


@quantity
def amount(cause: Cause) -> int:
    return cause.amount


@quantity
def level(cause: Cause) -> int:
    return cause.actor.level


@quantity
def tier(cause: Cause) -> int:
    return cause.item.tier if cause.item else cause.delve.site.tier


@quantity
def power(cause: Cause) -> int:
    return cause.source.lasting.power if cause.source.lasting else 0


@quantity
def their_move(cause: Cause) -> int:
    return cause.delve.stat(cause.unit, "move")


@quantity
def their_xp(cause: Cause) -> int:
    return cause.unit.xp


@quantity
def their_level(cause: Cause) -> int:
    return cause.unit.level
