"""A small game to read orders for: part siege, with a bow, a lance and a trail besides."""

from dataclasses import replace

from moderator.engine.orders import Illegal, Said, standing
from moderator.grid.board import Board, Square
from moderator.grid.fog import Fog
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.terrain import Ground, Terrain, Terrains
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import PLAN, Plan
from moderator.tactics.orders.reader import read
from moderator.tactics.orders.situation import Action, Situation
from moderator.tactics.orders.spelling import spell
from moderator.tactics.units import Unit

TERRAINS = Terrains(
    [
        Terrain("road", "."),
        Terrain("forest", "f", cost=2),
        Terrain("swamp", "~", cost=2, damage=2),
        Terrain("counter", "=", stop=False),
        Terrain("open_door", "/"),
        Terrain.solid("wall", "#"),
        Terrain.solid("door", "+", durability=10),
    ]
)
FOUR_WAYS = Geometry(Metric.MANHATTAN, Metric.MANHATTAN, Metric.CHEBYSHEV, Metric.CHEBYSHEV)
EIGHT_WAYS = Geometry(*[Metric.CHEBYSHEV] * 4)

NAMES = {
    "attack": ("Attack", "Атака"),
    "defend": ("Defend", "Защита"),
    "shoot": ("Shoot", "Выстрел"),
    "open": ("Open", "Открыть"),
    "build": ("Build", "Строить"),
    "search": ("Search", "Обыск"),
    "lockpick": ("Lockpick", "Взлом"),
    "fireball": ("Fireball", "Огненный шар"),
    "bang": ("Bang", "Взрыв"),
    "speedup": ("SpeedUp", "Ускорение"),
    "heal": ("Heal", "Лечение"),
    "blaze": ("Blaze", "Пламя"),
    "mending": ("Mending", "Починка"),
    "herb": ("Herb", "Трава"),
    "potion": ("Health Potion", "Зелье здоровья"),
    "bomb": ("Powder Bomb", "Бомба"),
    "slime_heart": ("Slime Heart", "Сердце слизня"),
    "lance": ("Lance", "Копьё"),
    "snake": ("Snake", "Змейка"),
}
THINGS = {
    "slime": ("Slime", "Слизень"),
    "drakee": ("Drakee", "Драки"),
    "skeleton": ("Skeleton", "Скелет"),
    "villager": ("Villager", "Житель"),
    "wolf": ("Wolf", "Волк"),
    "goblin": ("Goblin", "Гоблин"),
    "beetle": ("Beetle", "Жук"),
    "door": ("door", "дверь"),
    "forest": ("forest", "лес"),
    "swamp": ("swamp", "болото"),
}


def action(key, verb="", aim="nothing", **more):
    return Action(key, NAMES[key], verb, aim, **more)


SPELL = {"with_move": False, "range": 8}
SIEGE = [
    action("attack", "attack", "unit", before_move=False),
    action("defend", "defend", before_move=False),
    action("open", "open", "square", terrains=["door"]),
    action("build", "build", "square", before_move=False),
    action("fireball", "cast", "square", shapes="+x", **SPELL),
    action("bang", "cast", "square", **SPELL),
    action("speedup", "cast", "square", at="self", shapes="+x", **SPELL),
    action("heal", "cast", "unit", at="self", **SPELL),
    action("blaze", "cast", "unit", owned=False, **SPELL),
    action("herb", "use", "unit", at="self"),
    action("slime_heart", "use", with_move=False),
]
DUNGEON = [
    action("attack", "attack", "unit"),
    action("shoot", "shoot", "unit", range=6),
    action("search"),
    action("defend", "defend"),
    action("open", "open", "square", terrains=["door"]),
    action("mending", "cast", "unit", at="self", range=4),
    action("potion", "use"),
    action("bomb", "use", "square", range=4),
    action("lance", "cast", "square", at="anyone", range=5),
    action("snake", "cast", "trail", range=4),
]


def title(key, language):
    return (NAMES | THINGS).get(key, (key, key))[language == "ru"]


class Skirmish:
    """Ada's side of it. `say` keeps her orders as a host does."""

    def __init__(self, rows, units, actions, points, geometry=FOUR_WAYS):
        board = Board.parse("\n".join(rows), TERRAINS.symbols)
        self.field = Field(Ground(board, TERRAINS), geometry, units)
        self.roster = {unit.id: unit.id.title() for unit in units if unit.is_player}
        self.actions, self.points, self.mp = actions, points, 10
        self.carried = self.previous = None
        self.orders = []

    def darken(self, radius):
        self.field.fogs["us"] = Fog.over(self.field.ground, radius=radius)
        self.field.look()
        return self

    @property
    def situation(self):
        return Situation(
            self.field,
            self.field.units["ada"],
            self.points,
            self.actions,
            self._check,
            THINGS,
            {"mp": (self.mp, 10)},
            carried=self.carried,
            previous=self.previous,
            foresee_act=_opened,
        )

    def _check(self, field, unit, act):
        declared = next(one for one in self.actions if one.key == act.action)
        if declared.verb == "cast" and self.mp < 4:
            raise Illegal("cannot_afford", action=act.action, cost=4, have=self.mp)
        if act.square is None or act.trail:
            return
        where = {"action": act.action, "square": str(act.square)}
        distance = field.distance(unit, act.square)
        if declared.range == 1 and distance and not field.adjacent(unit, act.square):
            raise Illegal("not_adjacent", **where)
        if 1 < declared.range < distance:
            raise Illegal("out_of_range", **where, distance=distance, range=declared.range)
        barred = declared.terrains and field.ground[act.square].name not in declared.terrains
        if barred or (declared.aim == "unit" and act.unit is None):
            raise Illegal("nobody_there", **where)

    def say(self, text, **more):
        said = Said(text, standing=standing(self.orders), **more)
        heard = read(self.situation, said, self.roster)
        self.orders += heard.orders
        return heard

    def post(self, text, **more):
        return self.say(text, in_thread=True, **more)

    @property
    def plan(self):
        plans = [order.data for order in standing(self.orders) if order.slot == PLAN]
        return Plan.from_json(plans[0]) if plans else None

    def reading(self, language="en"):
        plan = self.plan
        return plan and spell(plan.order("ada"), self.roster, language, title)


def _opened(field, act):
    if act.action == "open":
        field = field.copy()
        field.change(act.square, "open_door")
    return field


def player(name, at, hp=20, side="us"):
    return Unit(id=name, side=side, square=Square.parse(at), hp=hp, max_hp=20)


def monster(kind, number, at, hp=8, side="them"):
    unit = replace(player(f"{kind}{number}", at, hp, side), max_hp=8)
    return replace(unit, kind=kind, number=number)


def town():
    rows = ["...ff.....", "...ff.....", "..........", "..~~......", "##+##.....", "#..=#....."]
    units = [
        player("ada", "B2"),
        player("rolf", "B3"),
        monster("slime", 1, "G2"),
        monster("slime", 2, "G4"),
        monster("drakee", 3, "H3"),
        monster("skeleton", 4, "J6"),
        monster("villager", 5, "B6", side="us"),
    ]
    return Skirmish(rows, units, SIEGE, points=5)


def crypt(geometry=FOUR_WAYS):
    rows = ["#" * 14, *["#........#...#"] * 2, "#........+...#", *["#........#...#"] * 3, "#" * 14]
    units = [
        player("ada", "F4"),
        player("bob", "H3"),
        player("jane", "D5", hp=12),
        monster("goblin", 3, "C3"),
        monster("beetle", 1, "F6", hp=3),
        monster("beetle", 2, "I6"),
    ]
    return Skirmish(rows, units, DUNGEON, points=10, geometry=geometry)


def notes(heard):
    return {note.kind: note.details for note in heard.notes}
