"""What a kill earns: XP, levels, and perhaps a Monster Heart."""

from typing import TYPE_CHECKING

from moderator.games.siege.book import Book
from moderator.games.siege.state import Fighter

if TYPE_CHECKING:
    from moderator.games.siege.battle import Battle


def reward_kill(battle: "Battle", killer: Fighter, victim: Fighter) -> None:
    killer.kills += 1
    killer.xp += victim.xp
    battle.log.tell("xp", killer, amount=victim.xp)
    if not killer.alive:  # their poison outlived them, and a level would raise the dead
        return
    monster = battle.book.monsters.get(victim.kind)
    for item, chance in monster.drops.items() if monster else ():
        if battle.dice.chance(chance, "drop", killer.id, victim.id):
            killer.items += (item,)
            battle.log.tell("loot", killer, item=item)
    while killer.level < level_for(battle.book, killer.xp):
        learnt = rise(battle.book, killer)
        battle.log.tell("level", killer, level=killer.level, spells=learnt)


def level_for(book: Book, xp: int) -> int:
    return 1 + sum(xp >= needed for needed in book.figures.levels)


def next_level_at(book: Book, unit: Fighter) -> int | None:
    return next(iter(book.figures.levels[unit.level - 1 :]), None)


def rise(book: Book, unit: Fighter) -> list[str]:
    """One level. Gives the spells learnt."""
    unit.level += 1
    calling = book.callings.get(unit.calling)
    if calling is None:
        return []
    gain = calling.growth
    unit.hp, unit.max_hp = unit.hp + gain.hp, unit.max_hp + gain.hp
    unit.mp, unit.max_mp = unit.mp + gain.mp, unit.max_mp + gain.mp
    unit.attack += gain.attack
    unit.defence += gain.defence
    unit.agi += gain.agi
    due = (spell for spell, level in calling.learns.items() if level <= unit.level)
    learnt = [spell for spell in due if spell not in unit.spells]
    unit.spells += tuple(learnt)
    return learnt
