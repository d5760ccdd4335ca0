"""Their conditions, selectors and quantities."""

from moderator.engine.vocabulary import NUMBER
from moderator.games.dungeon import pack
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, quantity
from moderator.grid.geometry import Metric
from moderator.grid.walking import Walker


@VOCABULARY.condition()
def other_foe(cause: Cause) -> bool:
    """A trap is nobody's foe."""
    other = cause.other
    return bool(other and other.side != cause.actor.side and other.id in cause.delve.field.units)


@VOCABULARY.condition()
def other_champion(cause: Cause) -> bool:
    return bool(cause.other and cause.other.champion)


@VOCABULARY.condition()
def other_serves_champion(cause: Cause) -> bool:
    master = cause.other and cause.delve.field.units.get(cause.other.owner)
    return bool(master and master.champion)


@VOCABULARY.condition()
def at_self(cause: Cause) -> bool:
    return bool(cause.other and cause.other.id == cause.actor.id)


@VOCABULARY.condition()
def other_large(cause: Cause) -> bool:
    return bool(cause.other and cause.other.size > 1)


@VOCABULARY.condition()
def other_beside(cause: Cause) -> bool:
    return bool(cause.other and cause.delve.field.adjacent(cause.actor, cause.other))


@VOCABULARY.condition("monster")
def other_own(cause: Cause, kind: str) -> bool:
    """The other party is the actor's familiar, and of this kind."""
    return bool(cause.other and (cause.other.owner, cause.other.kind) == (cause.actor.id, kind))


@VOCABULARY.condition()
def about_other(cause: Cause) -> bool:
    """The status itself is about the other party's kind."""
    lasting = cause.source.lasting
    return bool(lasting and cause.other and lasting.about == cause.other.kind)


@VOCABULARY.condition()
def in_line_of_fire(cause: Cause) -> bool:
    """A shot of the actor's could strike it."""
    delve, actor, unit = cause.delve, cause.actor, cause.unit
    shielded = delve.stopped(unit, "shots", actor) or not delve.may_choose(actor, unit)
    return not shielded and delve.has_line(actor, unit, shot=True)


@VOCABULARY.condition()
def missed(cause: Cause) -> bool:
    """By a natural 1."""
    return bool(cause.blow and cause.blow.faces == (1,))


@VOCABULARY.condition()
def carried_alone(cause: Cause) -> bool:
    return all(item is cause.item for item in cause.actor.items)


@VOCABULARY.condition()
def mp_full(cause: Cause) -> bool:
    return cause.unit.mp >= cause.unit.max_mp


@VOCABULARY.condition()
def holds_mp(cause: Cause) -> bool:
    return cause.unit.max_mp > 0


@VOCABULARY.condition()
def on_a_map(cause: Cause) -> bool:
    return cause.delve.site.key != GUILD and cause.actor.id in cause.delve.field.units


@VOCABULARY.condition(NUMBER)
def company_within(cause: Cause, steps: int) -> bool:
    """Another character, by a walk on which nobody is in the way."""
    field, unit = cause.delve.field, cause.unit
    others = (one for one in cause.delve.site.characters if one.id != unit.id)
    near = [one.square for one in others if field.distance(unit, one) <= steps]
    walker = Walker(field.ground, Metric.MANHATTAN)
    return bool(near) and not walker.reach(unit.square, steps).keys().isdisjoint(near)


@VOCABULARY.selector
def minions(cause: Cause) -> list[Creature]:
    """The dead that the actor has raised."""
    actor = cause.actor
    own = (one for one in cause.delve.field.living(actor.side) if one.owner == actor.id)
    return [one for one in own if "raised" in one.marks]


@VOCABULARY.condition()
def has_minions(cause: Cause) -> bool:
    return bool(minions(cause))


@quantity
def minion_count(cause: Cause) -> int:
    return len(minions(cause))


@quantity
def melee_attack(cause: Cause) -> int:
    """The actor's in all, since a weapon's `melee` is only its own share."""
    return cause.delve.stat(cause.actor, "melee")


@quantity
def ware_bonus(cause: Cause) -> int:
    return cause.wares[0].numbers.get("bonus", 0) if cause.wares else 0


@VOCABULARY.condition()
def melee_weapon(cause: Cause) -> bool:
    """The attack is made with one."""
    weapon = cause.blow and cause.blow.weapon
    return bool(weapon and pack.slot(cause.delve.book, weapon) == "melee")
