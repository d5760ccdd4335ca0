"""The actions of the faithful: making a covenant, renouncing it, and prayer."""

from collections.abc import Iterator

from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon.actions.base import Basic, basic, chosen, keys
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.faith import covenant
from moderator.games.dungeon.faith.entries import Deity
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import MOMENTS, PURPOSES, STATS
from moderator.tactics.orders.situation import Act, Action

PRAYER = event("prayer", "entry")

STATS["prayer"] = "the piety that its prayer brings"
MOMENTS["praying"] = "it has prayed"
MOMENTS["forsaking"] = "its covenant has been broken"
PURPOSES.extend(["invocation", "disfavor", "curse"])


@basic
class MakeCovenant(Basic):
    """With the relic or the deity that is named, or else by the first relic that will do."""

    key, in_guild = "covenant", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        relics = keys(relic for relic, _ in self._relics(delve, unit))
        return self.action(delve, wares=relics, options=list(delve.book.all(Deity)))

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        self._chosen(delve, unit, act)

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        if unit.faith.deity not in ("", self._chosen(delve, unit, act)[1].key):
            yield Note("breaks_covenant", {"action": unit.faith.deity})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        relic, deity = self._chosen(play, unit, act)
        covenant.form(play, unit, deity, relic)

    def _relics(self, delve: Delve, unit: Creature) -> list[tuple[Item, Deity]]:
        found = ((item, covenant.deity_of(delve.book, item)) for item in unit.items)
        return [(item, deity) for item, deity in found if deity]

    def _chosen(self, delve: Delve, unit: Creature, act: Act) -> tuple[Item, Deity]:
        relics = self._relics(delve, unit)
        named = chosen((relic for relic, _ in relics), act) if act.wares else None
        refusals = []
        for relic, deity in relics:
            if (named and relic is not named) or act.option not in ("", deity.key):
                continue
            if deity.key in unit.faith.forsaken:
                refusals.append(Illegal("forsaken", action=deity.key))
            elif relic.marks.get(covenant.BOUND, unit.id) != unit.id:
                refusals.append(Illegal("bound_to_another", action=relic.key))
            elif deity.key == unit.faith.deity and covenant.bound_relic(delve.book, unit):
                refusals.append(Illegal("in_covenant", action=deity.key))
            else:
                return relic, deity
        raise refusals[0] if refusals else Illegal("no_divine_relic")


@basic
class Renounce(Basic):
    key, in_guild = "renounce", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        return self.action(delve, options=list(delve.book.all(Deity)))

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        _patron(delve, unit, act)

    def warnings(self, delve: Delve, unit: Creature, act: Act) -> Iterator[Note]:
        yield Note("breaks_covenant", {"action": unit.faith.deity})

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        covenant.sever(play, unit)


@basic
class Pray(Basic):
    """At an altar too, if one is adjacent."""

    key, verb, in_guild = "pray", "pray", True

    def offer(self, delve: Delve, unit: Creature) -> Action:
        aim = {"aim": "square", "at": "anyone", "needs_aim": False}
        altars = [key for key, tile in delve.book.tiles.items() if tile.role == "altar"]
        return self.action(delve, options=list(delve.book.all(Deity)), terrains=altars, **aim)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        _patron(delve, unit, act)
        self.beside(delve, unit, act)

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        deity = _patron(play, unit, act)
        play.log.tell(PRAYER, unit, entry=deity.key)
        gain = min(play.stat(unit, "prayer"), deity.most_by_prayer - unit.faith.piety)
        covenant.change_piety(play, unit, max(0, gain), self.key)
        for square in play.field.beside(unit):
            tile, dedication = play.tile(square), play.site.altars.get(square, "")
            if tile.role == "altar" and dedication in ("", deity.key):
                prayed = play.site.marks.setdefault("prayed", {}).setdefault(unit.id, [])
                if str(square) not in prayed:
                    prayed.append(str(square))
                    covenant.change_piety(play, unit, deity.altar, tile.key)
        play.set_off("praying", unit)


def _patron(delve: Delve, unit: Creature, act: Act) -> Deity:
    deity = covenant.patron(delve.book, unit)
    if deity is None:
        raise Illegal("no_covenant")
    if act.option not in ("", deity.key):
        raise Illegal("other_deity", action=deity.key)
    return deity
