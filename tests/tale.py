"""The smallest game with scenes: an inn, and the roads that its guests set out on.

Orders: "walk" (a step along the road; the second arrives), "set out" (from the inn, on a new road),
"toast WORDS" (played at the inn, wherever one is), and at once "name X", "roll" and "wish WORDS".
"also WORDS" adds to a toast. The host has "gift NAME" and "recall" (all to the inn) at once, and
"storm", which stops all walking at the next close of a road.
"""

import asyncio
import sys
from copy import deepcopy
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from moderator import games
from moderator.engine import scenes
from moderator.engine.doorkeeper import Doorkeeper
from moderator.engine.events import Event
from moderator.engine.orders import HOST, Heard, Illegal, Note, Order, Unreadable
from moderator.engine.referrals import refer
from moderator.engine.ruleset import Outcome, Phase, Ruleset, Standing, Victory
from moderator.engine.scenes import Scene
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.home import Home
from moderator.hosting.record import verifying
from tests.rehearsal import START, Rehearsal, text_of

HOUR = timedelta(hours=1)
BEGAN = START + HOUR
INN = "inn"
AT_ONCE = ("name", "roll", "wish", "gift", "recall")
NEWS = "{% for e in events if e.data.text is defined %}<li>{{ e.data.text }}</li>\n{% endfor %}"
UNTIL = "{{ 'Until ' ~ deadline | when if deadline else 'It is over.' }}"
HEADING = "<h>{{ scene.title }}, round {{ scene.round }}</h>"
TEMPLATES = {
    "intro": "A tale.",
    "opening": f"{HEADING}\nWelcome. {UNTIL}",
    "scene": f"{HEADING}\nIt opens. {NEWS} {UNTIL}",
    "newspaper": f"{HEADING}\n{NEWS} {{{{ editorial or '' }}}} {UNTIL}",
    "role": f"You are at {{{{ scene.title }}}}. {UNTIL}",
    "own": "You are you.",
    "report": f"{NEWS} {UNTIL}",
    "bulletin": NEWS,
    "finale": "The tale is told.",
    "refusal": "Refused: {{ reason }}.",
    "note": "May they have {{ details.words }}?",
    "explanation": "<h>Steps</h>{% for seat in orders %}<li>{{ seat }}</li>{% endfor %}",
}


def guest():
    return {"here": True, "at": INN, "steps": 0, "name": "", "gifts": 0, "icon": None}


def news(text, audience="public"):
    return Event("news", audience, {"text": text})


class Door(Doorkeeper):
    def admit(self, state, seat, dice):
        state = deepcopy(state)
        state["guests"].setdefault(seat, guest())["here"] = True
        return Outcome(state, [])

    def release(self, state, seat, dice):
        if state["guests"][seat]["at"] != INN:
            raise Illegal("on_the_road")
        state = deepcopy(state)
        state["guests"][seat]["here"] = False
        return Outcome(state, [])

    def conclude(self, state, dice):
        return Outcome(state | {"told": True}, [])


class Tale(Ruleset):
    name, seats, version = "tale", range(1, 5), "1"
    reads_thread = answers_in_thread = has_characters = has_icons = True
    scene_kinds = {INN: 24, "road": None}  # noqa: RUF012

    def __init__(self, settings):
        self.settings = settings

    def set_up(self, seats, dice):
        guests = {seat: guest() for seat in seats}
        return Outcome({"rounds": {INN: 1}, "roads": 0, "guests": guests, "told": False}, [])

    def scenes(self, state):
        here = {seat: one["at"] for seat, one in state["guests"].items() if one["here"]}
        return [
            Scene(key, key.split("-")[0], key, number, tuple(s for s in here if here[s] == key))
            for key, number in state["rounds"].items()
        ]

    def scene_of(self, state, order):
        if order.slot == "storm":
            return list(state["rounds"])[-1]
        return INN if order.slot == "toast" else super().scene_of(state, order)

    def read_orders(self, state, seat, said, roster):
        if not state["guests"][seat]["here"] and (said.bold or not said.in_thread):
            raise Illegal("dead")
        orders = []
        for line in (said.bold if said.in_thread else said.text).splitlines():
            verb, _, words = line.partition(" ")
            if verb == "cancel":
                orders += [Order(seat, words or "go", None)]
            elif verb == "name" and state["guests"][seat]["name"] == words:
                raise Illegal("named")
            elif verb == "also":
                toast = next(one.data["line"] for one in said.standing if one.slot == "toast")
                orders += [Order(seat, "toast", {"line": f"{toast} and {words}"})]
            elif verb in ("walk", "set", "toast", "name", "roll", "wish"):
                slot = {"walk": "go", "set": "go", "toast": "toast"}.get(verb)
                orders += [Order(seat, slot or f"{verb}:{said.serial}", {"line": line})]
            elif orders:
                return Heard(orders, refusal=Unreadable("unknown"))
            else:
                raise Unreadable("unknown")
        return Heard(orders)

    def read_host_orders(self, state, said, roster):
        if said.text == "storm":
            return Heard([Order(HOST, "storm", {"line": "storm"})])
        if said.text == "recall":
            return Heard([Order(HOST, f"recall:{said.serial}", {"line": "recall"})])
        for seat, name in roster.items():
            if said.text == f"gift {name}":
                return Heard([Order(HOST, f"gift:{said.serial}", {"line": said.text, "to": seat})])
        raise Unreadable("unknown")

    def acts_at_once(self, order):
        return order.slot.startswith(AT_ONCE)

    def act(self, state, order, dice):
        state, (verb, _, words) = deepcopy(state), order.data["line"].partition(" ")
        if verb == "wish":
            asked = Note("wish", {"words": words})
            return Outcome(state, [refer(order.seat, asked, openly="secret" not in words)])
        if verb == "roll":
            return Outcome(
                state, [news(f"{order.seat} rolls {dice.roll(100, 'roll', order.seat)}")]
            )
        if verb == "recall":
            state["rounds"] = {INN: state["rounds"][INN]}
            for one in state["guests"].values():
                one["at"] = INN
            return Outcome(state, [news("all come home")])
        if verb == "gift":
            state["guests"][order.data["to"]]["gifts"] += 1
            return Outcome(state, [news(f"a gift for {words}")])
        state["guests"][order.seat]["name"] = words
        return Outcome(state, [news(f"{order.seat} is {words}")])

    def resolve(self, state, orders, dice):
        due, events = scenes.due(self.scenes(state), orders), []
        for order in filter(self.acts_at_once, orders):
            done = self.act(state, order, dice)
            state, events = done.state, events + done.events
        after = deepcopy(state)
        given = [o for o in orders if not (self.acts_at_once(o) or scenes.is_closing(o))]
        for order in given:
            key = self.scene_of(state, order)
            assert key in [scene.key for scene in due]
            events += scenes.within(key, [news(f"{order.seat}: {order.data['line']}")])
            if order.slot == "go" and not any(one.slot == "storm" for one in given):
                self._go(after, after["guests"][order.seat], order.data["line"])
        for scene in due:
            after["rounds"][scene.key] += 1
            if scene.key not in [INN, *(one["at"] for one in after["guests"].values())]:
                del after["rounds"][scene.key]
        return Outcome(after, events)

    def _go(self, state, one, line):
        if line == "set out":
            state["roads"] += 1
            one["at"], one["steps"] = f"road-{state['roads']}", 0
            state["rounds"][one["at"]] = 1
        else:
            one["steps"] += 1
            one["at"] = INN if one["steps"] == 2 else one["at"]

    def with_icon(self, state, seat, icon):
        state = deepcopy(state)
        state["guests"][seat]["icon"] = icon and icon.to_json()
        return state

    def doorkeeper(self):
        return Door()

    def victory(self, state):
        return Victory(None, ()) if state["told"] else None

    def view(self, state, viewer):
        return {"living": [seat for seat, one in state["guests"].items() if one["here"]]}

    def standings(self, state):
        secrets = {"role": "Guest", "role_key": "guest", "side": "guests"}
        return {seat: Standing(one["here"], secrets) for seat, one in state["guests"].items()}

    def book(self, language):
        return {}

    def title(self, key, language):
        return key.replace("-", " No. ").title()

    def phase(self, turn):
        return Phase("round", turn)

    def spell(self, order, roster, language):
        return order.data["line"]

    def improvise(self, state, seat, dice):
        return []

    def dump(self, state):
        return state

    def load(self, stored):
        return stored


def install(patch):
    names = [*games.names(), Tale.name]
    patch.setitem(sys.modules, "moderator.games.tale", SimpleNamespace(RULESET=Tale))
    patch.setattr(games, "names", lambda: names)


def furnish(home):
    for language in ("en", "ru"):
        folder = home.templates / language / Tale.name
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in TEMPLATES.items():
            (folder / f"{name}.j2").write_text(text, encoding="utf-8")


class Told(Rehearsal):
    """A rehearsal of it."""

    def order(self, name, *lines):
        return self.post(name, "\n".join(f"[b]{line}[/b]" for line in lines))

    async def until(self, **length):
        """From the start."""
        self.clock.now = BEGAN + timedelta(**length) + GRACE
        await self.round().make()

    def rounds(self):
        """Each scene's round, and its deadline in hours from the start."""
        return {
            one["key"]: (one["round"], (datetime.fromisoformat(one["deadline"]) - BEGAN) / HOUR)
            for one in self.status()["scenes"]
        }

    def said(self, words):
        """The bot's posts that hold them."""
        return [text for text in map(text_of, self.bot_posts()) if words in text]

    def guest(self, seat):
        with self.desk() as desk:
            return desk.last_state["guests"][seat]

    def mismatches(self):
        archive = verifying.Archive.model_validate(self.archive())
        posts = [verifying.Shown(p.key, p.author.id, text_of(p)) for p in self.bot_posts()]
        return [*verifying.replay(archive), *verifying.against_thread(archive, posts)]


@pytest.fixture(scope="session")
def set_out(tmp_path_factory):
    async def play():
        await game.start(["Ann", "Bob", "Cy"])
        game.order("Ann", "set out")
        await game.until(hours=24)

    with pytest.MonkeyPatch.context() as patch:
        install(patch)
        home = Home(tmp_path_factory.mktemp("tale"))
        furnish(home)
        game = Told(home, "tale", rules="tale", deadline=timedelta(hours=10))
        asyncio.run(play())
    home.close()
    return game


@pytest.fixture
def tale(home, set_out, monkeypatch):
    """At hour 24. Ann is on a road, whose rounds last 10 hours; Bob and Cy are at the inn."""
    install(monkeypatch)
    return Told(home, "tale", copy_of=set_out)
