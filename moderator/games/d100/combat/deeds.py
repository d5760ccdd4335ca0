"""Whether an action, a card or a supply may be used, and what it takes out of the turn."""

from dataclasses import replace

from moderator.engine.orders import Illegal
from moderator.engine.vocabulary import unmet
from moderator.games.d100 import arms
from moderator.games.d100.book import DISARMED, DRAW, Book
from moderator.games.d100.combat import cards, casting
from moderator.games.d100.combat.going import ACTION, FREE, MOVE, Going
from moderator.games.d100.effects.blows import Strike
from moderator.games.d100.entries.powers import Action, Card, Power, Supply
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.tactics.field import Field
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act


def owned(book: Book, unit: Fighter) -> list[Power]:
    sheet = unit.sheet
    keys = dict.fromkeys((*book.actions, *sheet.cards, *sheet.quick, *sheet.pack))
    powers = (book.powers[key] for key in keys if key in book.powers)
    return [power for power in powers if power.effects or not isinstance(power, Card)]


def to_draw(book: Book, unit: Fighter, power: Power, act: Act) -> str | None:
    """The spare weapon or shield that an act takes in hand first."""
    sheet = unit.sheet
    spare = [item.key for item in sheet.spare]
    if act.wares:
        key = act.wares[0].key
        in_hand = key in (item.key for item in (sheet.main, sheet.off) if item)
        if key not in spare and (power.key == DRAW or not in_hand):
            raise Illegal("in_hand" if in_hand else "not_owned", action=key)
        return key if power.key == DRAW or not in_hand else None
    if power.key == DRAW:
        if not spare:
            raise Illegal("nothing_to_draw")
        return spare[0]
    if isinstance(power, Action) and power.verb == "shoot":
        weapon = Profile(book, unit).arms.main.weapon
        ranged = (key for key in spare if key in book.weapons and book.weapons[key].range)
        return None if weapon.range or weapon.afar else next(ranged, None)
    return None


def price(book: Book, unit: Fighter, power: Power, act: Act, going: Going) -> set[str]:
    parts = going.parts(power.cost)
    if isinstance(power, Supply):
        parts = {ACTION} if parts == {FREE} and act.unit not in (None, unit.id) else parts
        parts |= set() if power.key in unit.sheet.quick else {MOVE}
    return parts | ({FREE} if to_draw(book, unit, power, act) else set())


def check(book: Book, going: Going, field: Field[Fighter], unit: Fighter, act: Act) -> None:
    """Raises `Illegal`."""
    power = book.powers[act.action]
    going.check(power.key, price(book, unit, power, act, going))
    if key := to_draw(book, unit, power, act):
        kept = tuple(one for one in unit.statuses if one.status != DISARMED)
        unit = replace(unit, sheet=arms.drawn(book, unit.sheet, key), statuses=kept)
    profile = Profile(book, unit)
    if unmet(power.needs, profile.subject()):
        raise Illegal("not_now", action=power.key)
    if isinstance(power, Card):
        if power.is_spell and (stopper := casting.hindrance(profile, power)):
            raise Illegal("hindered", action=power.key, kind=stopper)
        if cards.payment(book, unit, power) is None:
            raise Illegal("no_trade" if unit.stance.trades else "tapped", action=power.key)
    target = field.units[act.unit] if act.unit else None
    if power.at != "self":
        _check_aim(field, profile, power, act, target)
    strikes = [effect for effect in power.effects if isinstance(effect, Strike)]
    for strike in strikes:
        strike.check(power.key, profile, going, target)
    if strikes and not any(strike.is_open(profile, going) for strike in strikes):
        is_extra = all(strike.attacks == "extra" for strike in strikes)
        raise Illegal("dodged" if is_extra else "parried", action=power.key)


def limit(profile: Profile, power: Power) -> int:
    return profile.arms.main.limit(profile.book) if power.range == "weapon" else power.range


def _check_aim(
    field: Field[Fighter], profile: Profile, power: Power, act: Act, target: Fighter | None
) -> None:
    unit, square = profile.unit, act.square or act.origin
    where = {"action": power.key, "square": str(square)}
    if target and target.id == unit.id:
        target = unit
    if power.at != "square":
        if target is None:
            raise Illegal("nobody_there", **where)
        if power.at == ("foe" if target.side == unit.side else "friend"):
            raise Illegal(f"not_a_{power.at}", action=power.key, unit=label(target))
    aim = square if power.at == "square" or target is None else target
    distance, most = field.distance(unit, aim), limit(profile, power)
    if distance > most:
        reason = "not_adjacent" if most == 1 else "out_of_range"
        raise Illegal(reason, distance=distance, range=most, **where)
    if not field.has_line(unit, aim, field.ground.stops_shots):
        raise Illegal("no_line", **where)
    if target and power.target_needs:
        subject = Profile(profile.book, target).subject(unit)
        if unmet(power.target_needs, subject):
            raise Illegal("not_on", action=power.key, unit=label(target))
