"""The turn of a familiar, or of a runner. Neither sets foot in the fog."""

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.minds.fighting import Fight
from moderator.games.dungeon.minds.legs import Legs
from moderator.games.dungeon.minds.senses import Senses
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.grid.geometry import Metric

_GUARD = 2  # squares from its owner, within which a defender stays


def run_errand(play: Round, unit: Creature) -> None:
    """To its post, or else to the side of whom it is sent to. A runner opens unlocked doors."""
    legs, post = Legs(play, unit), unit.mind.post
    if post:
        there = play.field.unit_at(post)
        vacant = play.field.ground[post].bears() and there in (None, unit)
        legs.head_for([post] if vacant else legs.perches(post))
    elif met := play.field.units.get(unit.mind.escort or ""):
        legs.head_for(legs.perches(met))


def obey(play: Round, senses: Senses, unit: Creature) -> None:
    command, owner = unit.mind.command, play.field.units.get(unit.owner)
    foes = senses.foes(unit) if command != "heel" and unit.mind.fights != "none" else []
    if command == "stay" or owner is None:
        Fight(play, senses, unit, foes).attack()
        return

    def is_close(spot: Square) -> bool:
        return Metric.MANHATTAN.gap(spot.block(unit.size), owner.squares) <= _GUARD

    if foes and command == "attack":
        fight = Fight(play, senses, unit, foes)
        if fight.engage() or fight.approach():
            return
    elif foes and Fight(play, senses, unit, foes, is_close).engage():
        return
    if not (command == "defend" and is_close(unit.square)):
        legs = Legs(play, unit)
        legs.go(legs.way_to(legs.perches(owner)))
    if foes:
        Fight(play, senses, unit, foes).attack()
