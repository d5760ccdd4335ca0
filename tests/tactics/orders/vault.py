"""The crypt of `skirmish`, for one who carries things, spends MP and keeps a wolf."""

from dataclasses import replace

from moderator.grid.board import Square
from moderator.tactics.orders.situation import Action
from moderator.tactics.orders.spelling import spell
from tests.tactics.orders import skirmish

WARES = {
    "sword": ("Sword", "Меч"),
    "bow": ("Bow", "Лук"),
    "maul": ("Maul", "Кувалда"),
    "arrows": ("Arrows", "Стрелы"),
    "special_ammo": ("Special Ammo", "Особые снаряды"),
    "meat": ("Dried Meat", "Вяленое мясо"),
    "health": ("Health Potion", "Зелье здоровья"),
    "mana": ("Mana Potion", "Зелье маны"),
    "picks": ("Lockpick", "Отмычка"),
    "crown": ("Death Crown", "Корона смерти"),
    "coin": ("Lucky Coin", "Счастливая монета"),
}
OPTIONS = {
    "heel": ("heel", "к ноге"),
    "hunt": ("attack", "атаковать"),
    "stay": ("stay", "стоять"),
    "chests": ("chest", "сундук"),
    "doors": ("door", "дверь"),
    "body": ("Body", "Тело"),
}
NAMES = skirmish.NAMES | {
    "health": WARES["health"],
    "sweep": ("Sweep", "Размах"),
    "rest": ("Rest", "Отдых"),
    "drop": ("Drop", "Выбросить"),
    "pick_up": ("Pick up", "Подобрать"),
    "equip": ("Equip", "Надеть"),
    "disarm": ("Disarm", "Обезвредить"),
    "leave": ("Return to the Guild", "Вернуться в гильдию"),
    "command": ("Command", "Команда"),
    "fleetfoot": ("Fleetfoot", "Быстроног"),
    "ward": ("Barrier Ward", "Барьер"),
    "teleology": ("Teleology", "Телеология"),
    "possession": ("Possession", "Одержимость"),
    "time_bomb": ("Time Bomb", "Часовая бомба"),
    "poison": ("Basic Poison", "Простой яд"),
    "trap": ("trap", "ловушка"),
}
PACK = ["sword", "bow", "maul", "arrows", "special_ammo", "meat", "health", "mana", "picks"]


def action(key, verb="", aim="nothing", **more):
    return Action(key, NAMES[key], verb, aim, **more)


ACTIONS = [
    action("attack", "attack", "unit", wares=["sword"]),
    action("sweep", "", "heading", range=2),
    action("shoot", "shoot", "unit", range=6, wares=["bow", "arrows", "special_ammo"]),
    action("search", "search"),
    action("rest", "rest", with_move=False, wares=["meat"]),
    action("lockpick", "lockpick", "square", terrains=["door"], wares=["picks"]),
    action("disarm", "disarm", "square", terrains=["trap"]),
    action(
        "drop",
        "drop",
        "square",
        at="anyone",
        free=True,
        needs_aim=False,
        wares=PACK,
        needs_ware=True,
    ),
    action("pick_up", "pick_up", "square", needs_aim=False, wares=["coin"]),
    action("equip", "equip", wares=["maul", "bow"], needs_ware=True),
    action("leave", "leave"),
    action(
        "command",
        "command",
        "unit",
        at="friends",
        range=99,
        free=True,
        needs_aim=False,
        options=["heel", "hunt", "stay"],
        needs_option=True,
    ),
    action("health", "use"),
    action("poison", "use", wares=["sword", "bow"], needs_ware=True),
    action("time_bomb", "use", "square", needs_aim=False, amounts=range(2, 6), measure="rounds"),
    action("fleetfoot", "cast", "unit", at="self", range=4, amounts=range(1, 4)),
    action("ward", "cast", "square", range=4, others=3),
    action("teleology", "cast", options=["chests", "doors"], needs_option=True),
    action("possession", "cast", "unit", range=9, others=2, steers=True),
]


def title(key, language):
    return (WARES | OPTIONS | skirmish.THINGS | NAMES).get(key, (key, key))[language == "ru"]


class Vault(skirmish.Skirmish):
    def __init__(self, **allowed):
        vars(self).update(vars(skirmish.crypt()), actions=ACTIONS, allowed=allowed)
        self.field.add(skirmish.monster("wolf", 4, "B6", side="us"))

    @property
    def situation(self):
        return replace(
            super().situation,
            names=skirmish.THINGS | {"trap": NAMES["trap"]},
            labels=WARES | OPTIONS,
            gauges={"mp": (10, 10), "body": (5, 9)},
            landmarks={"trap": [Square.parse("G5")]},
            queues=True,
            **self.allowed,
        )

    def _check(self, field, unit, act):
        if act.action != "disarm":
            super()._check(field, unit, act)

    def reading(self, language="en"):
        return self.plan and spell(self.plan.order("ada"), self.roster, language, title)
