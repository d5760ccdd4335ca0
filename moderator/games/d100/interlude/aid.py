"""Potions and spells that heal or cure, used between fights. They act at once."""

from moderator.engine.events import Json
from moderator.engine.orders import Illegal, Order
from moderator.engine.ruleset import Roster
from moderator.games.d100.combat import acting, cards
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import Going
from moderator.games.d100.effects.conditions import Cure
from moderator.games.d100.effects.health import Heal
from moderator.games.d100.entries.powers import Power
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import Found, counted, spelt
from moderator.games.d100.orders.request import Request
from moderator.games.d100.profile import Profile
from moderator.games.d100.pursuits import Pursuit
from moderator.games.d100.state import Fighter
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act


class Aid(Pursuit):
    key = "aid"

    def read(self, request: Request) -> None:
        for found in request.take("use"):
            with request.apart():
                request.at_once(self.key, self._read(request, found))

    def _read(self, request: Request, found: Found) -> Json:
        book, (name, count) = self.book, counted(found["what"])
        key = naming.need(
            name, naming.of(book, (*book.supplies, *book.cards, *book.goods)), "thing"
        )
        if key in book.goods:
            raise Illegal("used_unasked", ware=key)
        seats = request.only(found["whom"]) if found["whom"] else [request.seat]
        if len(seats) > 1:
            raise Illegal("one_friend")
        self._check(request.unit, book.powers[key], request.state.field.units[seats[0]])
        # Only the dice of the first can tell whether a second would be of use.
        if count not in (None, 1) or any(
            (o.data or {}).get("power") == key for o in request.orders
        ):
            raise Illegal("one_use", ware=key)
        return {"power": key, "on": seats[0]}

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        data = order.data or {}
        what, whom = self.book.title(data["power"], language), roster.get(data["on"], data["on"])
        return spelt("use", language, what=what, whom=whom)

    def act(self, fray: Fray, order: Order) -> None:
        data, units = order.data or {}, fray.field.units
        unit, power, target = units[order.seat], self.book.powers[data["power"]], units[data["on"]]
        try:
            self._check(unit, power, target)
        except Illegal:
            return
        fray.log.new_line()
        act = Act(power.key, unit.square, unit=target.id)
        acting.perform(fray, unit, act, Going.of(fray.of(unit)))

    def _check(self, unit: Fighter, power: Power, target: Fighter) -> None:
        heals = [one for one in power.effects if isinstance(one, Heal)]
        cures = [one for one in power.effects if isinstance(one, Cure)]
        if power.radius or not power.effects or len(heals) + len(cures) < len(power.effects):
            raise Illegal("only_in_fight", ware=power.key)
        ready = (card.key for card in cards.ready(self.book, unit))
        if not unit.alive or power.key not in (*unit.sheet.quick, *unit.sheet.pack, *ready):
            raise Illegal(
                "not_ready" if power.key in self.book.cards else "not_carried", ware=power.key
            )
        profile = Profile(self.book, target)
        helps = any(profile.lost(one.pool) for one in heals)
        helps |= any(target.lasting(key) for one in cures for key in one.status)
        if not (helps and target.alive) or (power.at == "self" and target is not unit):
            raise Illegal("no_use", ware=power.key, unit=label(target))
