"""Carries out an action, a card or a supply that `deeds` has allowed."""

from dataclasses import replace

from moderator.games.d100 import arms
from moderator.games.d100.book import DISARMED, DRAW
from moderator.games.d100.combat import (
    blows,
    cards,
    casting,
    channelling,
    deeds,
    fumbles,
    luck,
    reactions,
)
from moderator.games.d100.combat.defences import heading
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import Going
from moderator.games.d100.combat.statuses import cure
from moderator.games.d100.effects.blows import Strike
from moderator.games.d100.entries.powers import Card, Poison, Power, Supply
from moderator.games.d100.percentile import Roll
from moderator.games.d100.sheet import without
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import Cause, bystander
from moderator.grid.lines import clear
from moderator.tactics.field import Strike as Mark
from moderator.tactics.orders.situation import Act


def perform(fray: Fray, unit: Fighter, act: Act, going: Going) -> None:
    power = fray.book.powers[act.action]
    going.pay(deeds.price(fray.book, unit, power, act, going))
    if key := deeds.to_draw(fray.book, unit, power, act):
        _draw(fray, unit, key)
    if power.key == DRAW:
        return
    spell = isinstance(power, Card) and power.is_spell
    threatened = (spell or power.provokes) and reactions.provoke(
        fray, unit, "spell" if spell else ""
    )
    if not unit.conscious or fray.of(unit).stopped("acting"):
        return
    if isinstance(power, Card) and not channelling.is_complete(fray, unit, power):
        return
    values = {"rank": power.rank if isinstance(power, Card) else 0, "degree": 1, "margin": 0}
    cause = Cause(power.key, unit, _targets(fray, unit, power, act), values, spell, going=going)
    _announce(fray, power, cause, act)
    if isinstance(power, Supply):
        _use_up(unit, power)
    if isinstance(power, Card) and spell:
        worked = _cast(fray, power, cause, threatened)
    else:
        worked = _passes(fray, power, cause) and fray.apply(power.effects, cause)
    if worked and isinstance(power, Card):
        cards.tap(fray, unit, power)


def _draw(fray: Fray, unit: Fighter, key: str) -> None:
    if unit.lasting(DISARMED) and key in fray.book.weapons:
        unit.dropped += (unit.sheet.main,) if unit.sheet.main else ()
        unit.sheet = replace(unit.sheet, main=None)
        cure(fray, unit, [DISARMED])
    unit.sheet = arms.drawn(fray.book, unit.sheet, key)
    unit.coating = unit.coating if key in fray.book.shields else ()
    fray.log.tell("draw", unit, what=key)


def _targets(fray: Fray, unit: Fighter, power: Power, act: Act) -> tuple[Fighter, ...]:
    field, centre = fray.field, act.square or unit.square
    if not power.radius:
        return (field.units[act.unit],) if act.unit else () if power.at == "square" else (unit,)
    near = (at for at in field.geometry.area.within(centre, power.radius) if at in field.ground)
    squares = [at for at in near if clear(centre, at, field.ground.stops_spread)]
    field.strikes.append(Mark(power.key, frozenset(squares), unit.side, unit.square))
    return tuple(one for one in field.units_in(squares) if power.at != "self" or one is not unit)


def _announce(fray: Fray, power: Power, cause: Cause, act: Act) -> None:
    unit = cause.actor
    if act.square and act.square not in unit.squares:
        unit.facing = heading(unit.square, act.square)
    # A plain attack is told of by its roll.
    if power.key in fray.book.actions and all(isinstance(one, Strike) for one in power.effects):
        return
    other = next((one for one in cause.targets if one is not unit and not power.radius), None)
    square = str(act.square) if power.radius and act.square else None
    sort = "cast" if cause.spell else fray.book.tables[power.key].kind
    fray.log.tell("power", unit, other, what=power.key, how=sort, square=square)
    if other and cause.spell:
        helpful = other.side == unit.side
        mark = Mark(power.key, frozenset([other.square]), unit.side, unit.square, helpful)
        fray.field.strikes.append(mark)


def _use_up(unit: Fighter, supply: Supply) -> None:
    sheet = unit.sheet
    if supply.key in sheet.quick:
        unit.sheet = replace(sheet, quick=without(sheet.quick, supply.key))
    else:
        unit.sheet = replace(sheet, pack=without(sheet.pack, supply.key))
    if isinstance(supply, Poison):
        unit.coating = (supply.key,) * supply.doses


def _cast(fray: Fray, card: Card, cause: Cause, threatened: bool) -> bool:
    """Gives whether the card is tapped."""
    caster = cause.actor
    worked, roll = casting.cast(fray, caster, card, threatened)
    if worked:
        fray.apply(card.effects, _graded(cause, roll))
        return True
    fray.log.tell("miss", caster, what=card.key, how="spell", grounds="")
    fumble = roll and fumbles.befall(fray, "spell", caster, caster, roll)
    if fumble and fumble.strays:
        strayed = (bystander((fray, cause)) if fumble.strays == "bystander" else []) or [caster]
        fray.apply(card.effects, replace(cause, targets=tuple(strayed)))
    return bool(fumble and (fumble.taps or fumble.strays))


def _graded(cause: Cause, roll: Roll | None) -> Cause:
    if roll:
        cause.values |= {"degree": max(1, roll.degree), "margin": max(0, roll.degree)}
        cause.critical = roll.critical
    return cause


def _passes(fray: Fray, power: Power, cause: Cause) -> bool:
    """The test that a manoeuvre or a card calls for, before its effects."""
    if power.test == "none" or not cause.targets:
        return True
    unit, target = cause.actor, cause.targets[0]
    profile, other = fray.of(unit), fray.of(target)
    score = power.skill if profile.score(power.skill) else profile.best(("str", "agi"))
    stats = ["action", *["stealth"] * (power.test == "stealth")]
    test = luck.Test(unit, profile.chance(score, *stats), "check")
    won: Roll | None
    if power.test == "check":
        roll = luck.check(fray, test, None, "attacks")
        won = roll if roll.succeeds else None
    elif power.test == "contest":
        rolls = blows.exchange(fray, test, target, *blows.circumstances_of(unit, target, True))
        fray.log.tell("roll", unit, how="check", roll=rolls.attack)
        blows.tell_defence(fray, rolls, target, fatal=False)
        won = rolls.attack if rolls.beats() else None
    elif power.test == "hold":
        resisting = other.chance(other.best(("str", "agi")), "save")
        won = luck.opposed(fray, test, luck.Test(target, resisting, "save"))
    else:
        won = luck.opposed(fray, test, luck.Test(target, other.chance("per", "hearing"), "save"))
    if won is None:
        fray.log.tell("miss", unit, what=power.key, how="test", grounds="")
    _graded(cause, won)
    return won is not None
