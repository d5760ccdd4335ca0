"""Scenarios of a campaign: a guild, and perhaps one map. A player with no square is at home."""

import json
from collections.abc import Mapping
from dataclasses import replace

from pydantic import Field, ValidationError

from moderator.engine.datafiles import Model, blaming, mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import store
from moderator.games.dungeon.campaign.entries import GUILD, Upgrade
from moderator.games.dungeon.campaign.hall import NEWS, Hall, room
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.site import Site
from moderator.games.dungeon.stage import SiteStage
from moderator.games.dungeon.state import Guild, Member, Offer, Runner, State
from moderator.games.dungeon.tableau import CreatureTable, Items, Several
from moderator.tactics.position import PLAYERS, Count, Positive
from moderator.tactics.ruleset import GridRuleset

_WHOLE = "campaign"  # the key of a whole state, as an exported turn has it
_NEWS_KEYS = ("target", "item", "thing", "price", "amount", "level", "runner", "reason", "square")


class GuildTable(Model):
    round: Positive = 1
    tier: Positive = 1
    upgrades: dict[str, Positive] = Field(default={})
    funds: dict[str, Count] = Field(default={})
    tokens: Count = 0
    store: Items = ()  # besides its staples
    scrolls: Items = ()
    runners: tuple[Positive, ...] = ()  # their levels
    novices: Several[str] = ()


class CampaignStage(SiteStage[State]):
    own_keys = (*SiteStage.own_keys, GUILD, _WHOLE)

    def __init__(self, rules: GridRuleset[State, Creature], book: Book) -> None:
        super().__init__(rules, book)
        reports = {
            "bereaved": ("fate",),
        } | dict.fromkeys(("risen", "home", "entered", "lapsed"), ())
        self.events = {**self.events, NEWS: ("part", "unit", "variant", *_NEWS_KEYS), **reports}

    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        players = tables.get(PLAYERS, {})
        if not isinstance(players, dict):
            raise mistake(source, [PLAYERS], f"should be a table, not {players!r}")
        if _WHOLE in tables:
            return self._whole(tables[_WHOLE], players, source)
        at_home = {
            n: one for n, one in players.items() if isinstance(one, dict) and "at" not in one
        }
        abroad = {name: one for name, one in players.items() if name not in at_home}
        has_map = "map" in tables or abroad or not at_home
        state, roster = super().position(
            tables | {PLAYERS: abroad} | ({} if has_map else {"map": "."}), dice, source
        )
        if not has_map:
            state.outings, state.opened = [], 0
        for name, written in at_home.items():
            unit = self._at_home(name, written, source)
            if not unit.alive or unit.id in roster:
                raise mistake(source, [PLAYERS, name], "needs HP, and a seat of its own")
            state.members.append(Member(unit.id, novice=False))
            state.guild.characters.append(unit)
            roster[unit.id] = name
        table = validate(GuildTable, tables.get(GUILD, {}), source, GUILD)
        with blaming(source, GUILD):
            self._furnish(state.guild, table)
            for name in table.novices:
                state.member(self.casting.key(name, roster, "player")).novice = True
        store.top_up(Hall(self.book, state, dice))
        return state, roster

    def _whole(self, stored: object, players: Json, source: str) -> tuple[State, dict[Seat, str]]:
        try:
            state = self.rules.load(json.loads(str(stored)))
            return state, {table["seat"]: name for name, table in players.items()}
        except (ValueError, LookupError, TypeError, ValidationError):
            raise mistake(source, [_WHOLE], "is not as an exported turn has it") from None

    def _at_home(self, name: str, written: Json, source: str) -> Creature:
        table = validate(CreatureTable, written | {"at": "A1"}, source, PLAYERS, name)
        with blaming(source, PLAYERS, name):
            unit = self.casting.creature(PLAYERS, name, table)
        unit.id, unit.name = table.seat or name, table.name or ""
        unit.hp = unit.max_hp if table.hp is None else min(table.hp, unit.max_hp)
        return unit

    def _furnish(self, guild: Guild, table: GuildTable) -> None:
        upgrades, item = self.book.all(Upgrade), self.casting.item
        guild.round, guild.tier, guild.tokens = table.round, table.tier, table.tokens
        guild.levels, guild.funds = (
            {self.casting.key(name, upgrades, "upgrade"): n for name, n in figures.items()}
            for figures in (table.upgrades, table.funds)
        )
        guild.store = [Offer(item(one)) for one in table.store]
        guild.scrolls = list(map(item, table.scrolls))
        guild.runners = [Runner(number, level) for number, level in enumerate(table.runners, 1)]

    def state_with(self, site: Site, storage: list[Item], own: Json, source: str) -> State:
        state = State.on(site)
        state.guild.storage = storage
        return state

    def delve_of(self, state: State) -> Delve:
        return Delve(self.book, state.first_site or room(self.book), state.guild.storage)

    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        stored = json.dumps(self.rules.dump(state), ensure_ascii=False)
        return {PLAYERS: {name: {"seat": seat} for seat, name in roster.items()}, _WHOLE: stored}

    def units(self, state: State) -> dict[Seat, Json]:
        """A body on the first map stands for its player, though they have a new character."""
        units = super().units(state)
        for seat in (member.seat for member in state.present if member.seat not in units):
            outing, unit = state.outing_of(seat), state.character(seat)
            there = replace(state, outings=[outing] if outing else [])
            place = {"at": str(unit.square) if outing else GUILD, "alive": unit.alive, "height": 0}
            units[seat] = place | {"hp": unit.hp, "max_hp": unit.max_hp, "name": unit.name}
            units[seat] |= self.unit_facts(there, unit)
        return units

    def game_facts(self, state: State) -> Json:
        guild = state.guild
        facts = {
            "round": guild.round,
            "tier": guild.tier,
            "present": [unit.id for unit in guild.characters],
            "slots": pack.bulk(self.book, guild.storage),
            "store": [offer.item.key for offer in guild.store if not offer.staple],
            "scrolls": [item.key for item in guild.scrolls],
            "upgrades": guild.levels,
            "funds": guild.funds,
            "tokens": guild.tokens,
            "runners": [runner.level for runner in guild.runners],
            "maps": [outing.site.key for outing in state.open_outings if not outing.staged],
        }
        turn = {} if state.first_site else {"turn": guild.round}
        return super().game_facts(state) | {GUILD: facts} | turn
