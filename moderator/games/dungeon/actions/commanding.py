"""Commands to familiars, which take no action."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon.actions.base import Basic, basic
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.minds.memory import Arms, Command
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.tactics.orders.aiming import label
from moderator.tactics.orders.situation import Act, Action

COMMAND = event("command", "units", "option")

COMMANDS: dict[str, tuple[Command, Arms]] = {
    "command_attack": ("attack", "all"),
    "command_shoot": ("attack", "ranged"),
    "command_defend": ("defend", "all"),
    "command_heel": ("heel", "none"),
    "command_stay": ("stay", "all"),
    "command_hide": ("stay", "none"),
}


@basic
class Order(Basic):
    """To the familiar that is named, or else to all of one's own."""

    key, verb = "command", "command"

    def offer(self, delve: Delve, unit: Creature) -> Action:
        aim = {"aim": "unit", "at": "friends", "needs_aim": False}
        return self.action(delve, free=True, options=list(COMMANDS), needs_option=True, **aim)

    def check(self, delve: Delve, unit: Creature, act: Act) -> None:
        if act.unit and delve.field.units[act.unit].owner != unit.id:
            raise Illegal("not_your_familiar", unit=label(delve.field.units[act.unit]))
        if not self._familiars(delve, unit, act) or act.option not in COMMANDS:
            raise Illegal("no_familiar")

    def do(self, play: Round, unit: Creature, act: Act) -> None:
        familiars = self._familiars(play, unit, act)
        for familiar in familiars:
            familiar.mind.command, familiar.mind.fights = COMMANDS[act.option]
        play.log.tell(COMMAND, unit, units=familiars, option=act.option)

    def _familiars(self, delve: Delve, unit: Creature, act: Act) -> list[Creature]:
        own = (one for one in delve.field.living(unit.side) if one.owner == unit.id and one.acts)
        return [one for one in own if act.unit in (None, one.id)]
