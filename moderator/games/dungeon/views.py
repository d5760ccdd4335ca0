"""The campaign as templates see it. Nothing here looks into the fog, or tells a secret duration."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from moderator.engine.events import Json, Seat
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import characters, errands, outings, store, upgrades
from moderator.games.dungeon.campaign.entries import PERKS, Upgrade
from moderator.games.dungeon.campaign.hall import charter, level, perk
from moderator.games.dungeon.creatures import ATTRIBUTES, MONSTERS, PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import growth
from moderator.games.dungeon.state import Guild, Offer, Outing, State
from moderator.games.dungeon.world.entries import Destination
from moderator.grid.board import reading_order
from moderator.tactics.chronicle import label

_STATS = (*ATTRIBUTES, "melee", "ranged", "range", "armor", "move", "slots")
_SHOWN_MARKS = ("creature", "poison", "doses")


def view(book: Book, state: State, viewer: Seat | None) -> Json:
    """Every sheet is public, so a player's own view differs only in pointing to theirs."""
    sheets = {member.seat: sheet(book, state, member.seat) for member in state.present}
    return {
        "living": list(sheets),
        "sheets": sheets,
        "viewer": viewer,
        "you": sheets.get(viewer or ""),
        "fallen": [
            {"seat": member.seat, **asdict(one)}
            for member in state.members
            for one in member.fallen
        ],
        "guild": _guild(book, state.guild),
        "maps": {outing.scene: _outing(book, state, outing) for outing in state.outings},
        "ballot": [entry.key for entry in outings.ballot(book, state)],
        "ebbing": [
            {"thing": key, "round": clear}
            for key in book.all(Destination)
            if (clear := outings.ebbing(book, state, key))
        ],
        "played": state.played,
        "winding_up": outings.is_played_out(book, state),
    }


def sheet(book: Book, state: State, seat: Seat) -> Json:
    unit, outing, member = state.character(seat), state.outing_of(seat), state.member(seat)
    # A zone that the party cannot see may hold no character, so the true map tells nothing.
    delve = Delve(book, outing.site) if outing else Delve.apart(book)
    plain = ("mp", "max_mp", "level", "xp", "points", "gold", "corruption")
    things = _listed(book, unit.items)
    return (
        _figure(book, unit)
        | {name: getattr(unit, name) for name in plain}
        | {name: delve.stat(unit, name) for name in _STATS}
        | {
            "scene": outing and outing.scene,
            "novice": member.novice,
            "next_level": growth.xp_needed(book, unit.level),
            "gear": [thing for thing in things if thing["worn"]],
            "pack": [thing for thing in things if not thing["worn"]],
            "bulk": pack.bulk(book, unit.items),
            "deity": unit.faith.deity,
            "piety": unit.faith.piety,
        }
    )


def _figure(book: Book, unit: Creature) -> Json:
    return {
        "unit": label(unit),
        "alive": unit.alive,
        "square": str(unit.square),
        "hp": unit.hp,
        "max_hp": unit.max_hp,
        "statuses": [
            {"key": one.key, "rounds": None if status.secret else one.rounds, "power": one.power}
            for one in unit.statuses
            if (status := book.statuses.get(one.key))
        ],
    }


def _listed(book: Book, items: Sequence[Item]) -> list[Json]:
    """Where there are several of a kind, each has the number by which an order can name it."""
    alike, seen, listed = Counter(item.key for item in items), Counter[str](), []
    for item in items:
        seen[item.key] += 1
        listed.append(
            item.label()
            | {
                "nth": seen[item.key] if alike[item.key] > 1 else 0,
                "worn": item.worn,
                "broken": item.broken,
                "charges": item.charges,
                "numbers": item.numbers,
                "needs_int": book.ware(item).needs_int.at(item.tier)[0],
                "marks": {key: item.marks[key] for key in _SHOWN_MARKS if key in item.marks},
                "holds": [held.label() | {"broken": held.broken} for held in item.holds],
            }
        )
    return listed


def _guild(book: Book, guild: Guild) -> Json:
    offered = _listed(book, [offer.item for offer in guild.store])
    kept = _listed(book, [*guild.storage, *guild.scrolls])
    period = charter(book).restock_rounds
    return {
        "round": guild.round,
        "priority": [unit.id for unit in guild.characters],
        "store": [
            thing | {"price": store.price(book, offer), "shelf": _shelf(book, offer)}
            for thing, offer in zip(offered, guild.store, strict=True)
        ],
        "restock": guild.round + -guild.round % period,
        "storage": kept[: len(guild.storage)],
        "scrolls": kept[len(guild.storage) :],
        "bulk": pack.bulk(book, guild.storage),
        "perks": {name: perk(book, guild, name) for name in PERKS},
        "tokens": guild.tokens,
        "upgrades": [
            {
                "thing": key,
                "level": len(guild.runners) if upgrade.runners else level(guild, upgrade),
                "price": upgrades.next_price(guild, upgrade),
                "fund": guild.funds.get(key, 0),
            }
            for key, upgrade in book.all(Upgrade).items()
        ],
        "runners": [
            {"runner": one.number, "level": one.level, "supplies": _listed(book, one.supplies)}
            | {"scene": one.errand and one.errand.scene}
            | errands.figures(book, one).model_dump()
            for one in guild.runners
        ],
    }


def _shelf(book: Book, offer: Offer) -> str:
    item = offer.item
    if not offer.staple:
        return "sold" if offer.until else "week"
    return "gear" if item.key in book.gear else "spells" if item.key in book.spells else "supplies"


def _outing(book: Book, state: State, outing: Outing) -> Json:
    site = outing.site.as_known()
    field, sea = site.field, site.sea
    return {
        "thing": site.key or outing.type,
        "type": outing.type,
        "tier": site.tier,
        "stage": outing.stage,
        "round": field.round,
        "party": state.party(outing),
        "capacity": outing.capacity,
        "sea": sea and asdict(sea),
        "objective": site.objective and ("open" if site.objective.open else "slay"),
        "recall": outing.recall,
        "keys": site.keys,
        "companions": [_figure(book, one) for one in field.living(PARTY) if not one.is_player],
        "monsters": [
            _figure(book, one) for one in sorted(field.living(MONSTERS), key=lambda one: one.number)
        ],
        "floor": [
            {"square": str(at), "things": _listed(book, site.floor[at])}
            for at in sorted(site.floor, key=reading_order)
        ],
    }


def reference(book: Book, language: str) -> Json:
    """The rules in force."""
    tables = book.tables
    return {
        "settings": book.settings.model_dump(mode="json"),
        "house_rules": tables.house_rules(),
        "entries": {
            key: book.words.of(tables, key, language)
            | {"kind": table.kind, "data": table.fields, "numbers": _spans(book, key)}
            for key, table in tables.items()
        },
        "figures": book.figures.model_dump(mode="json"),
        "charter": charter(book).model_dump(mode="json"),
        "starting_spells": characters.starting_spells(book),
        "upgrades": {key: one.model_dump(mode="json") for key, one in book.all(Upgrade).items()},
        "maps": {
            key: {"type": one.type, "tier": one.tier, "capacity": one.capacity, "timer": one.timer}
            for key, one in book.all(Destination).items()
        },
        "wares": {
            key: {"price": one.price.at(one.tiers[0])[0], "slots": one.slots, "stack": one.stack}
            for key, one in book.wares.items()
        },
    }


def _spans(book: Book, key: str) -> dict[str, str]:
    """Each of an entry's numbers, from its least at the lowest tier to its most at the highest."""
    spans = {}
    for name, number in book.held[key].numbers.items() if key in book.held else ():
        least, most = min(min(number.tiers)), max(map(max, number.tiers))
        spans[name] = str(least) if least == most else f"{least}–{most}"
    return spans
