"""Reads what is asked of the guild's upgrades: a level, a runner, or training."""

from moderator.engine.orders import Unreadable
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import upgrades
from moderator.games.dungeon.campaign.orders import naming
from moderator.games.dungeon.campaign.orders.clauses import without, word
from moderator.games.dungeon.campaign.orders.requests import Request
from moderator.games.dungeon.state import Guild


def upgrade(book: Book, text: str, token: bool = False) -> Request:
    token = token or bool(word("token").search(text))
    number, bare = naming.number(without(text, "token", "to", "article"))
    key = naming.upgrades(book).one(bare.strip())
    is_runner = book.entries[key].runners
    return Request("upgrade", key=key, token=token, runner=number or 0 if is_runner else 0)


def runner(book: Book, guild: Guild, verb: str, text: str) -> Request:
    number = naming.number(text)[0] or only_runner(guild) if verb == "promote" else 0
    key = upgrades.runners_upgrade(book).key
    return Request("upgrade", key=key, runner=number, token=bool(word("token").search(text)))


def only_runner(guild: Guild) -> int:
    if len(guild.runners) > 1:
        raise Unreadable("which_runner")
    return next((one.number for one in guild.runners), 1)


def training(text: str) -> Request:
    amount, rest = naming.number(text)
    if left := without(rest, "xp", "article", "points", "level"):
        raise Unreadable("unknown_name", text=left[:40], nearest=[])
    return Request("train", amount=0 if word("level").search(rest) else amount or 0)
