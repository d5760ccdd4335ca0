"""Killing outright, and undoing death."""

from pydantic import Field

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.creatures import MONSTERS, Creature, Lasting
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.effects.rolls import Roll
from moderator.games.dungeon.entries.base import StatusKey
from moderator.games.dungeon.round import arrivals, belongings, health, statuses, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.tactics.orders.plan import FOREVER

RISEN = event("risen", "target")
SMOULDERING = event("smouldering", "by")


@VOCABULARY.effect("slay")
class Slay(Effect):
    """It leaves no corpse."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if not play.stopped(unit, "touch"):
            health.kill(play, unit, cause.actor, corpse=False)


@VOCABULARY.effect("raise_dead")
class RaiseDead(Roll):
    """Each monster's corpse `within` so many squares rises, if the roll against it is won.

    It serves the actor with the `status`, and for each the `effects` follow. No champion rises.
    """

    within: Figure
    status: StatusKey
    effects: Effects = ()

    def check(self, cause: Cause) -> None:
        if not self._corpses(cause):
            raise Illegal("no_corpse", action=cause.key, range=cause.figure(self.within))

    def apply(self, play: Round, cause: Cause) -> None:
        master = cause.actor
        for corpse in self._corpses(cause):
            square = walking.nearest_free(play, corpse.square, corpse.size)
            if master.alive and square and self.wins(play, cause.but(unit=corpse), corpse):
                minion = arrivals.spawn(play, corpse.kind, square, master)
                self._enlist(play, corpse, minion)
                play.log.tell(RISEN, master, minion)
                play.apply(self.effects, cause)

    def _enlist(self, play: Round, corpse: Creature, minion: Creature) -> None:
        corpse.corpse = False
        minion.stats, minion.types = dict(corpse.stats), ("undead",)
        minion.marks["raised"], minion.mind.command = 1, "attack"
        minion.mind.ready = dict.fromkeys(play.book.monsters[minion.kind].powers, FOREVER)
        minion.statuses.append(Lasting(self.status))
        play.refresh(minion)
        minion.hp = minion.max_hp

    def _corpses(self, cause: Cause) -> list[Creature]:
        delve, reach = cause.delve, cause.figure(self.within)
        return [
            unit
            for unit in delve.field.units.values()
            if unit.corpse and unit.side == MONSTERS and not unit.champion
            if unit.kind in delve.book.monsters and delve.field.distance(cause.actor, unit) <= reach
            if delve.has_line(cause.actor, unit)
        ]


@VOCABULARY.effect("rise_again")
class RiseAgain(Once):
    """As the round after its death ends, the actor lives, with no status but its curses.

    The item is destroyed, and each other by the chance that it `burns`. Then come the `effects`.
    """

    hp: Amount
    burns: Figure = Field(0, validate_default=True)
    effects: Effects = ()

    def happen(self, play: Round, cause: Cause) -> None:
        unit, now = cause.actor, play.field.round
        if unit.alive:
            return
        if "fell" not in unit.marks:
            unit.marks["fell"] = now
            play.log.tell(SMOULDERING, unit, by=cause.key)
            health.dismiss_followers(play, unit)
        square = walking.nearest_free(play, unit.square)
        if unit.marks["fell"] == now or square is None:
            return
        del unit.marks["fell"]
        self._burn(play, cause)
        play.field.move(unit, [unit.square if play.is_free(unit.square) else square])
        health.revive(play, unit, play.roll(self.hp, cause))
        play.apply(self.effects, cause.but(square=unit.square))

    def _burn(self, play: Round, cause: Cause) -> None:
        unit, chance = cause.actor, cause.figure(self.burns)
        for lasting in tuple(unit.statuses):
            status = play.book.statuses.get(lasting.key)
            if not (status and status.mood == "curse"):
                statuses.detach(play, unit, lasting)
        for item in tuple(unit.items):
            if item is cause.item or play.dice.chance(chance, "chance", unit.id, item.key):
                belongings.destroy(play, unit, item)
