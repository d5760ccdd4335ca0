"""The attack roll, and the plain attacks that are made with it."""

from collections.abc import Sequence

from moderator.games.dungeon import pack
from moderator.games.dungeon.areas import facing, flank
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import barriers, belongings, health
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import D10, Round
from moderator.games.dungeon.vocabulary import Blow
from moderator.grid.board import Square
from moderator.tactics.field import Strike

ATTACK = event(
    "attack",
    *("target", "how", "by", "opportunity", "faces", "bonus", "total"),
    *("vulnerable", "armor", "least", "capped", "damage", "hp"),
)
MISS = event("miss", "target", "how", "by", "opportunity")
FOILED = event("foiled", "target")
DAMAGE = event("damage", "by", "total", "armor", "damage", "hp")
SWING = event("swing", "heading")


def melee(play: Round, attacker: Creature, victim: Creature | None, heading: str = "") -> None:
    """A whole melee action. A great weapon sweeps as it is `heading`, or else toward the victim."""
    if victim and not play.is_armed(attacker) and not play.stopped(attacker, "provoking"):
        _opportunity(play, victim, attacker)
    if not _can_go_on(play, attacker):
        return
    victims = [victim] if victim else []
    if play.pattern(attacker) == "great" and attacker.size == 1:
        heading = heading or facing(attacker.square, victim.square if victim else None)
        victims = swept(play, attacker, heading)
        play.log.tell(SWING, attacker, heading=heading, variant="" if victims else "empty")
    weapon = pack.wielded(play.book, attacker, "melee")
    volley(play, [_plain(play, attacker, one, weapon) for one in victims])


def swept(delve: Delve, attacker: Creature, heading: str) -> list[Creature]:
    field = delve.field
    squares = [at for at in flank(attacker.square, heading) if field.adjacent(attacker, at)]
    return [one for one in field.units_in(squares) if one.side != attacker.side]


def shoot(
    play: Round, attacker: Creature, victim: Creature | Square, ammo: Item | None = None
) -> None:
    """A whole ranged action."""
    if not provoke(play, attacker):
        return
    bonus = play.stat(attacker, "ranged") + (ammo.numbers.get("bonus", 0) if ammo else 0)
    if ammo:
        belongings.use_up(play, attacker, ammo)
    weapon = pack.wielded(play.book, attacker, "ranged")
    if isinstance(victim, Square):
        hack(play, attacker, victim, bonus)
    else:
        volley(play, [Blow(attacker, victim, "ranged", bonus, weapon)])


def hack(play: Round, attacker: Creature, square: Square, bonus: int) -> None:
    """At a barrier, which has no Armor."""
    faces = _faces(play, attacker, str(square))
    play.doings(attacker).attacked = True
    if faces == (1,):
        play.log.tell(MISS, attacker, how="melee", by="", opportunity=False, variant="barrier")
    else:
        barriers.batter(play, attacker, square, sum(faces) + bonus)


def provoke(play: Round, unit: Creature) -> bool:
    """Every adjacent enemy that can strikes first. Gives whether the unit can still act."""
    for foe in play.field.units_in(play.field.beside(unit)):
        _opportunity(play, foe, unit)
    return _can_go_on(play, unit)


def threatens(delve: Delve, foe: Creature, unit: Creature) -> bool:
    """Whether it would take an opportunity to attack."""
    return (
        foe.alive
        and foe.acts
        and foe.side != unit.side
        and delve.is_armed(foe)
        and foe.mind.fights == "all"
        and not (delve.stopped(foe, "acting") or delve.stopped(foe, "opportunity"))
        and delve.reaches(foe, unit)
        and delve.may_choose(foe, unit)
    )


def volley(play: Round, blows: Sequence[Blow]) -> None:
    """One attack, rolled against each of its victims."""
    rolled = [blow for blow in blows if blow.attacker.alive and attack(play, blow)]
    if rolled and not rolled[0].extra:
        first = rolled[0]
        play.doings(first.attacker).attacked = True
        if first.attacker.alive:
            victims = tuple(blow.victim for blow in rolled)
            play.set_off("attacked", first.attacker, first.victim, blow=first, targets=victims)


def attack(play: Round, blow: Blow) -> bool:
    """Gives whether there was anyone to attack."""
    attacker, victim = blow.attacker, blow.victim
    if not victim.alive or play.stopped(victim, "touch"):
        return False
    _mark(play, attacker, victim)
    play.set_off("attacking", attacker, victim, blow=blow)
    play.set_off("targeted", victim, attacker, blow=blow)
    if blow.cancelled or not (attacker.alive and victim.alive):
        return True
    if _fails(play, blow):
        blow.cancelled = True
        play.log.tell(FOILED, attacker, victim)
        return True
    blow.faces = _faces(play, attacker, victim.id)
    if blow.faces == (1,):
        play.log.tell(MISS, attacker, victim, **_manner(blow))
        play.set_off("missing", attacker, victim, blow=blow)
        return True
    _hit(play, blow)
    health.wounded(play, victim, blow.damage, attacker, blow)
    if attacker.alive:
        play.set_off("hitting", attacker, victim, blow=blow, amount=blow.damage)
    if victim.alive:
        play.set_off("struck", victim, attacker, blow=blow, amount=blow.damage)
    return True


def damage(play: Round, victim: Creature, total: int, by: str, culprit: Creature | None) -> None:
    """Armor applies, but there is no miss and no doubling."""
    if victim.alive and not play.stopped(victim, "touch"):
        armor = play.stat(victim, "armor")
        dealt = max(total - armor, _least(play, total))
        victim.hp = max(0, victim.hp - dealt)
        play.log.tell(DAMAGE, victim, by=by, total=total, armor=armor, damage=dealt, hp=victim.hp)
        health.wounded(play, victim, dealt, culprit)


def _hit(play: Round, blow: Blow) -> None:
    victim = blow.victim
    vulnerable = bool(play.stopped(victim, "guard"))
    total = max(0, sum(blow.faces) + blow.bonus) * (2 if vulnerable else 1)
    armor = 0 if vulnerable else play.stat(victim, "armor")
    least = _least(play, total)
    cap = 0 if blow.by else play.stat(blow.attacker, "cap")
    uncapped = max(total - armor, least)
    blow.damage, blow.minimal = min(uncapped, cap or uncapped), total - armor <= least
    victim.hp = max(0, victim.hp - blow.damage)
    play.log.tell(
        ATTACK,
        blow.attacker,
        victim,
        **_manner(blow),
        faces=blow.faces,
        bonus=blow.bonus,
        total=total,
        vulnerable=vulnerable,
        armor=armor,
        least=total - armor < least,
        capped=blow.damage < uncapped,
        damage=blow.damage,
        hp=victim.hp,
    )


def _least(play: Round, total: int) -> int:
    return max(1, total // play.book.figures.least_damage_divisor)


def _faces(play: Round, attacker: Creature, target: str) -> tuple[int, ...]:
    face = play.d10(attacker, "attack", target)
    return (face, play.dice.roll(D10, "attack", attacker.id, target)) if face == D10 else (face,)


def _fails(play: Round, blow: Blow) -> bool:
    if blow.kind == "special":
        return bool(play.stopped(blow.victim, "special_attacks", blow.attacker))
    if blow.kind != "melee" and play.stopped(blow.victim, "shots", blow.attacker):
        return True
    evasion = play.stat(blow.victim, "evasion") if blow.evadable else 0
    return play.dice.chance(evasion, "evasion", blow.attacker.id, blow.victim.id)


def _manner(blow: Blow) -> dict[str, object]:
    return {"how": blow.kind, "by": blow.by, "opportunity": blow.opportunity}


def _plain(play: Round, attacker: Creature, victim: Creature, weapon: Item | None) -> Blow:
    return Blow(attacker, victim, "melee", play.stat(attacker, "melee"), weapon)


def _opportunity(play: Round, foe: Creature, unit: Creature) -> None:
    if unit.alive and threatens(play, foe, unit):
        blow = _plain(play, foe, unit, pack.wielded(play.book, foe, "melee"))
        blow.opportunity = True
        volley(play, [blow])


def _can_go_on(play: Round, unit: Creature) -> bool:
    return unit.alive and not play.stopped(unit, "acting")


def _mark(play: Round, attacker: Creature, victim: Creature) -> None:
    field = play.field
    square = min(victim.squares, key=lambda at: field.distance(attacker, at))
    origin = min(attacker.squares, key=lambda at: field.distance(victim, at))
    field.strikes.append(Strike("attack", frozenset([square]), attacker.side, origin))
