"""HP, MP, corruption and death."""

from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.round import belongings, growth
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Blow

HARM = event("harm", "by", "damage", "hp")
HEAL = event("heal", "by", "amount", "hp")
MANA = event("mana", "by", "amount", "mp")
CORRUPTION = event("corruption", "by", "amount", "corruption")
DEATH = event("death", "square")
REVIVAL = event("revival", "hp")
VANISH = event("vanish")


def hurt(
    play: Round, unit: Creature, damage: int, by: str, culprit: Creature | None = None
) -> None:
    """Armor is no help. `by` is the key of what does it."""
    if damage > 0 and unit.alive and not play.stopped(unit, "touch"):
        unit.hp = max(0, unit.hp - damage)
        play.log.tell(HARM, unit, by=by, damage=damage, hp=unit.hp)
        wounded(play, unit, damage, culprit)


def wounded(
    play: Round,
    unit: Creature,
    damage: int,
    culprit: Creature | None,
    blow: Blow | None = None,
) -> None:
    """What follows a loss of HP."""
    culprit = play.responsible(culprit)
    if culprit:
        play.wounders.setdefault(unit.id, []).append(culprit.id)
    if not unit.alive:
        kill(play, unit, culprit, blow, xp=blow is None or blow.xp)
        return
    play.set_off("hurt", unit, culprit, amount=damage, blow=blow)
    play.broadcast("wound_seen", unit, amount=damage, blow=blow, credit=culprit)


def kill(
    play: Round,
    unit: Creature,
    killer: Creature | None = None,
    blow: Blow | None = None,
    *,
    corpse: bool = True,
    xp: bool = True,
) -> None:
    """Without a corpse, all that it carried is lost too."""
    if unit.fate:
        return
    unit.hp, unit.fate, unit.corpse = 0, "dead", corpse
    variant = "character" if unit.is_player else "friend" if unit.side == PARTY else ""
    play.log.tell(DEATH, unit, square=unit.square, variant=variant)
    earned = growth.share_xp(play, unit) if xp and unit.side == MONSTERS else {}
    if not corpse:
        unit.items = []
    play.set_off("dying", unit, killer, blow=blow, credit=killer)
    if killer and killer.alive and killer is not unit:
        play.set_off("killing", killer, unit, blow=blow, amount=earned.get(killer.id, 0))
    for one in play.site.characters:
        play.set_off("death_seen", one, unit, amount=earned.get(one.id, 0), credit=killer)
    if not unit.alive:
        play.schedule.strike_off(unit)
        if not play.stopped(unit, "passing"):
            pass_on(play, unit)


def pass_on(play: Round, unit: Creature) -> None:
    belongings.spill(play, unit)
    unit.statuses = []
    dismiss_followers(play, unit)


def revive(play: Round, unit: Creature, hp: int) -> None:
    """On its own square: see that it is free."""
    unit.fate, unit.corpse, unit.hp = "", False, max(1, min(hp, unit.max_hp))
    play.field.move(unit, [unit.square])
    play.log.tell(REVIVAL, unit, hp=unit.hp)
    play.look()


def dismiss(play: Round, unit: Creature) -> None:
    """It leaves the map without dying."""
    if play.field.units.get(unit.id) is unit:
        play.log.tell(VANISH, unit)
        take_off(play, unit)


def take_off(play: Round, unit: Creature) -> None:
    """Without a word in the log."""
    play.field.remove(unit)
    play.schedule.strike_off(unit)
    unit.hp, unit.fate = 0, "dead"


def dismiss_followers(play: Round, owner: Creature) -> None:
    """Those with the mark "stays" outlast their owner's presence."""
    for unit in play.field.living(PARTY):
        if unit.owner == owner.id and not unit.marks.get("stays"):
            dismiss(play, unit)


def heal(play: Round, unit: Creature, amount: int, by: str) -> int:
    """Gives the HP regained."""
    if amount <= 0 or not unit.alive or play.stopped(unit, "boons") or play.stopped(unit, "touch"):
        return 0
    regained = min(amount + play.stat(unit, "healing"), unit.max_hp - unit.hp)
    if regained:
        unit.hp += regained
        play.log.tell(HEAL, unit, by=by, amount=regained, hp=unit.hp)
    return regained


def change_mp(play: Round, unit: Creature, amount: int, by: str) -> int:
    """A gain or a loss, which is not spending. Gives the change."""
    change = max(0, min(unit.mp + amount, unit.max_mp)) - unit.mp
    if not change or play.stopped(unit, "touch"):
        return 0
    unit.mp += change
    variant = "lost" if change < 0 else ""
    play.log.tell(MANA, unit, by=by, amount=abs(change), mp=unit.mp, variant=variant)
    return change


def spend_mp(play: Round, unit: Creature, amount: int) -> None:
    if amount:
        unit.mp -= amount
        play.set_off("spending", unit, amount=amount)


def corrupt(play: Round, unit: Creature, amount: int, by: str) -> None:
    """Or with a negative amount, cleanse. It touches only characters."""
    most = play.book.figures.most_corruption
    change = max(0, min(unit.corruption + amount, most)) - unit.corruption
    if not (change and unit.is_player and unit.alive) or play.stopped(unit, "touch"):
        return
    unit.corruption += change
    facts = {"by": by, "amount": abs(change), "corruption": unit.corruption}
    play.log.tell(CORRUPTION, unit, variant="lost" if change < 0 else "", **facts)
    if unit.corruption >= most:
        unit.hp, unit.fate, unit.items, unit.statuses = 0, "corrupted", [], []
        play.log.tell(DEATH, unit, square=unit.square, variant="corrupted")
        play.schedule.strike_off(unit)
        dismiss_followers(play, unit)
