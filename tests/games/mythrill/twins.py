"""Two nights that differ in a secret, and what each reader is sent of them.

Who is entitled to see a difference is judged from the states and the host's trace alone, and never
from the events and views that are on trial.
"""

from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from types import SimpleNamespace
from unittest.mock import patch

from moderator.engine.dice import Dice
from moderator.hosting.desk import Desk
from moderator.hosting.options import Options
from moderator.hosting.play import publishing
from moderator.press import maps
from moderator.press.press import Press
from tests.games.mythrill.nights import BOOK, RULES
from tests.rehearsal import NAMES

ROSTER = {str(number): name for number, name in enumerate(NAMES, start=1)}
PRESSES = {language: Press(RULES, language) for language in ("en", "ru")}
FATES = ("acts", "skipped", "stopped", "exposed", "overridden", "waits")

# Drawing is the slowest part, and equal pictures give equal files.
_render = lru_cache(maxsize=4)(maps.render)


class PaperDesk(Desk):
    """Keeps what would be sent to the thread and to the given readers. It has no database."""

    seats = roster = turn = state = None
    deal = SimpleNamespace(number=0)

    def __init__(self, state, readers, language):
        self.ruleset, self.press = RULES, PRESSES[language]
        self.options = Options(language=language)
        self.game = SimpleNamespace(name="twins", paused_at=None, withdrawn=None, dice_key="key")
        self.game.stage = "over" if RULES.victory(state) else "playing"
        self.now = datetime(2031, 3, 5, 20, tzinfo=UTC)
        self.roster = {seat: ROSTER[seat] for seat in state.units}
        self.seats = {seat: seat for seat in readers}
        self.turn = SimpleNamespace(deadline=datetime(2031, 3, 7, 20, tzinfo=UTC))
        self.state, self.sent = state, {}

    def render_game(self, template, **context):
        """A host's own template could print anything that it is given."""
        self.sent[f"given for {context.get('seat', 'the thread')}"] = context
        return super().render_game(template, **context)

    def post(self, label, body, chart=None):
        self.sent |= {"the thread": body, "the map": chart}

    def tell(self, to, label, body, **context):
        self.sent[f"seat {to}"] = body


def sent(before, outcome, readers, language):
    """With no state before, of the deal. Real seals differ, but only the key can open them."""
    desk = PaperDesk(outcome.state, readers, language)
    turn = SimpleNamespace(number=outcome.state.turn - 1, editorial=None, seal="seal")
    with patch.object(maps, "render", _render):
        if before:
            publishing.publish_turn(desk, turn, outcome, before)
        else:
            desk.deal = turn
            publishing.publish_deal(desk, turn, outcome)
    assert len(desk.sent) == 3 + 2 * len(readers)
    return desk.sent


def public_facts(night):
    """What the rules make public: open actions by role, the verdict, deaths, the hosts."""
    before, after = night.state, night.outcome.state

    def roles(*seats):
        return [before.units[seat].role for seat in seats]

    deeds = [
        (roles(step["actor"]), step["rule"], roles(*step["targets"] * _names_targets(step)))
        for step in night.trace("acts", stealth=False)
    ]
    by_stealth = {step["actor"] for step in night.trace("acts", stealth=True)}
    entries = night.trace("enters", rule="everyone.entry")
    return (
        sorted(deeds),
        sorted(roles(step["target"]) for step in entries if step["target"] not in by_stealth),
        sorted(roles(step["actor"]) for step in night.trace("exposed")),
        [(step["rule"], step["target"]) for step in night.trace("execution")],
        sorted((s["what"], s["target"], s["rule"]) for s in night.trace("dies", "reborn")),
        {seat: unit.role for seat, unit in after.units.items() if unit.named},
        sorted((unit.role, unit.face, unit.joined) for unit in after.units.values()),
        (after.host, after.altar, after.happened, RULES.victory(after)),
    )


def _names_targets(step):
    return BOOK.actions[step["rule"]].newspaper == "all"


def own_facts(night, seat):
    """What a player may feel for themselves: their orders and their fate, and their own state."""
    unit = night.outcome.state.units[seat]
    statuses = {(w.key, w.wait, w.turns) for w in unit.statuses if not BOOK.statuses[w.key].hidden}
    return (
        [order.data for order in night.orders if order.seat == seat and order.slot != "vote"],
        sorted((step["rule"], step["what"]) for step in night.trace(*FATES, actor=seat)),
        (night.state.units[seat].hp, unit.hp, unit.max_hp, unit.inside, unit.role, unit.team),
        (statuses, unit.doubles, unit.gained, unit.lost, unit.resources, unit.odds),
        (unit.spent, unit.gifts, unit.cooldowns),
        [question for question in night.outcome.state.questions if question.seat == seat],
    )


def knowledge(night, seat):
    """What a player has been told of others. One who reads a mind learns all about its owner."""
    state = night.outcome.state
    unit = state.units[seat]
    minds = [worn.about for worn in unit.statuses if worn.key == "illithid.control"]
    minds += [s["target"] for s in night.trace("checks", actor=seat, rule="illithid.control")]
    return (
        (night.state.units[seat].knows, unit.knows),
        [(c.turn, c.seat, c.role) for c in state.checks if c.checker == seat or unit.overheard],
        [(read, state.units[read].sneaked, own_facts(night, read)) for read in minds],
    )


def swapped(night, one, other):
    """The same night, in which two players have each other's role, state, orders and luck."""
    swap = {one: other, other: one}
    stage = RULES.stage()
    # Players are named after their seats, so that renaming two of them moves every mention.
    tables = stage.tables(night.state, {seat: swap.get(seat, seat) for seat in night.state.units})
    for section in {"players", "previous"} & tables.keys():
        tables[section] = {s: tables[section][s] | {"seat": s} for s in night.state.units}
    state, _ = stage.position(tables, Dice(b"", "main", 0), "swapped")
    orders = [
        replace(order, seat=swap.get(order.seat, order.seat), data=_moved(order.data, swap))
        for order in night.orders
    ]
    return replace(night, state=state, orders=orders, dice=_SwappedDice(night.dice, swap))


def _moved(data, swap):
    if isinstance(data, dict):
        return {swap.get(key, key): _moved(value, swap) for key, value in data.items()}
    if isinstance(data, list):
        return [_moved(value, swap) for value in data]
    return swap.get(data, data)


class _SwappedDice(Dice):
    def __init__(self, dice, swap):
        super().__init__(dice.key, dice.scene, dice.turn)
        self._swap = swap

    def pick(self, choices, purpose, actor="", target=""):
        if all(choice in ROSTER for choice in choices):
            choices = sorted(choices, key=lambda seat: int(self._swap.get(seat, seat)))
        return super().pick(choices, purpose, actor, target)

    def _face(self, sides, purpose, actor, target):
        return super()._face(sides, purpose, *_moved([actor, target], self._swap))
