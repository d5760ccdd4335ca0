"""Players who join a running campaign or leave it, and its end."""

from moderator.engine.dice import Dice
from moderator.engine.doorkeeper import Doorkeeper
from moderator.engine.events import Seat, public
from moderator.engine.orders import Illegal
from moderator.engine.ruleset import Outcome
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters, goods, outings, upgrades
from moderator.games.dungeon.campaign.hall import Hall
from moderator.games.dungeon.round import belongings, health
from moderator.games.dungeon.state import Member, State


class Door(Doorkeeper[State]):
    def __init__(self, book: Book) -> None:
        self._book = book

    def admit(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """One who comes back has the same character, or leaving would be a way to get gold."""
        hall = Hall(self._book, state.copy(sites=False), dice)
        if all(member.seat != seat for member in state.members):
            hall.state.members.append(Member(seat))
        member = hall.state.member(seat)
        member.absence, waiting, member.retired = "", member.retired, None
        if waiting:
            hall.guild.characters.append(waiting)
            upgrades.drill(hall)
        else:
            characters.recruit(hall, seat)
        return Outcome(hall.state, public(hall.events))

    def release(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """Not from a map, or this would be a way to escape death and the Sea."""
        if state.outing_of(seat):
            raise Illegal("out_on_a_map")
        return self.expel(state, seat, dice)

    def expel(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """From anywhere. One who is on a map leaves the pack there."""
        hall = Hall(self._book, state.copy(), dice)
        unit, outing = hall.state.character(seat), hall.state.outing_of(seat)
        member = hall.state.member(seat)
        member.absence, member.retired = "left", unit if unit.alive else None
        hall.guild.characters = [one for one in hall.guild.characters if one is not unit]
        if outing:
            play = hall.on(outing.site)
            spare = [(item, item.count) for item in unit.items if not item.worn]
            for item in goods.surrender(play, unit, spare):
                belongings.lay(play, item, unit.square)
            if spare:
                hall.tell("abandon", unit, square=unit.square)
            health.dismiss_followers(play, unit)
            play.field.remove(unit)
            play.look()
            outing.site.plans = [pair for pair in outing.site.plans if pair[0] != seat]
            outings.close_if_empty(hall, outing, [])
        return Outcome(hall.state, public(hall.events))

    def conclude(self, state: State, dice: Dice) -> Outcome[State]:
        ended = state.copy(sites=False)
        ended.concluded = True
        return Outcome(ended, [])
