"""A table between fights, at which tests speak as players and as the host."""

from moderator.engine.dice import Dice
from moderator.engine.orders import HOST, Heard, OrderError, Said
from moderator.engine.sitting import Sitting
from tests.games.d100.trials import RULES


class Loaded(Dice):
    """A purpose that is not given rolls 1."""

    def __init__(self, faces):
        super().__init__(b"key", "main", 1)
        self.faces = faces

    def _face(self, sides, purpose, actor, target):
        return self.faces.get(purpose, 1)


class Table:
    def __init__(self, faces=None, rules=RULES, game=None, **players):
        tables = {"map": "....", "resting": True, "encounter": "toll_bridge", "coming": ["barrow"]}
        seated = {
            name: {"at": f"{c}1"} | one
            for c, (name, one) in zip("ABCD", players.items(), strict=False)
        }
        self.rules, self.dice, self.events, self.serial = rules, Loaded(faces or {}), [], 0
        tables |= {"players": seated} | (game or {})
        self.opened, self.roster = rules.stage().position(tables, self.dice, "test")
        self.sitting = Sitting(rules, self.opened, self.dice)

    @property
    def state(self):
        return self.sitting.state

    def hear(self, who, text, **manner):
        self.serial += 1
        standing = [order for order in self.sitting.standing if order.seat == who]
        said = Said(text, standing=standing, serial=self.serial, **manner)
        try:
            if who == HOST:
                return self.rules.read_host_orders(self.state, said, self.roster)
            return self.rules.read_orders(self.state, who, said, self.roster)
        except OrderError as error:
            return Heard(refusal=error)

    def say(self, who, *texts):
        for text in texts:
            heard = self.hear(who, text)
            assert heard.refusal is None
            self.events += self.sitting.take(heard.orders)
        return self

    def close(self):
        outcome = self.rules.resolve(self.opened, self.sitting.standing, self.dice)
        self.opened, self.events = outcome.state, list(outcome.events)
        self.sitting = Sitting(self.rules, self.opened, self.dice)
        return self

    def facts(self, name, *keys):
        found = self.rules.stage().units(self.state)[name]
        return tuple(found[key] for key in keys) if len(keys) > 1 else found[keys[0]]

    def sheet(self, name):
        return self.state.field.units[name].sheet

    def told(self, kind):
        return [event.data for event in self.events if event.kind == kind]
