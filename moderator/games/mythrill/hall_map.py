"""The map of the Hall: who hosts, and which roles are known to be inside, outside or dead.

Each zone is as deep as its tokens need, so any of them can hold every seat.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from moderator.engine.events import Json
from moderator.grid.board import Board, Square
from moderator.grid.picture import Label, Picture, Scenery, Side, Token

_TERRAINS = {
    "#": "wall",
    "=": "masonry",
    ".": "flagstones",
    ":": "carpet",
    "^": "rock",
    ",": "cave",
    "~": "water",
    '"': "moss",
}
_THRONE_END = (
    "##########################",
    "#========================#",
    "#========================#",
    "#========================#",
    "#........................#",
    "#........................#",
    "#...........::...........#",
    "#...........::...........#",
)
_HALL = "#...........::...........#"
_GATE_END = (
    "##########################",
    "==========================",
    "==========================",
    "^^,,,,,,,,,,,,,,,,,,,,,,^^",
)
_CAVERNS = "^,,,,,,,,,,,,,,,,,,,,,,,,^"
_RIVER = (
    "~~~~~~~~~~~~~~~~~~~~~~~~~~",
    '^"""""""""""""""""""""~~~~',
)
_GRAVEYARD = '^""""""""""""""""""""""""^'

_WIDTH = len(_HALL)
_TOKEN = 2  # squares across
_PITCH = 4  # from one token to the next, which leaves room for a name on two lines

_LIVERIES = {  # colour, badge, and the emblem on its banners
    "dwarves": ("#3f6a9c", "hexagon", "dragon"),
    "orcs": ("#4c7d2c", "square", "skull"),
    "drow": ("#7d43ad", "diamond", "spider"),
    "company": ("#b8442c", "shield", "mug"),
    "neutrals": ("#1f827f", "circle", "star"),
}
_EMBLEMS = {
    "dragon": "dragon",
    "dwarf": "pickaxe",
    "chief": "axe",
    "shaman": "skull",
    "berserker": "claws",
    "brute": "club",
    "goblin": "imp",
    "priestess": "spider",
    "armorer": "swords",
    "spy": "mask",
    "mage": "hat",
    "bruenor": "mug",
    "drizzt": "cat",
    "wulfgar": "hammer",
    "catti": "bow",
    "regis": "gem",
    "lord": "snail",
    "illithid": "squid",
    "ghost": "ghost",
    "troll": "club",
    "assassin": "mask",
}


@dataclass
class _Plan:
    """The map, built from the top down."""

    rows: list[str] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    scenery: list[Scenery] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def put(self, drawing: str, row: int, *columns: int, **livery: str) -> None:
        """`row` counts from the first row that is not yet built."""
        top = len(self.rows) + row
        self.scenery += [Scenery(Square(column, top), drawing, **livery) for column in columns]

    def label(self, row: int, text: str) -> None:
        self.labels.append(Label(Square(0, len(self.rows) + row), _WIDTH, text))

    def rank(self, ground: str, tokens: Sequence[Token]) -> None:
        """Build one row of tokens, centred; without any, a shallower strip of ground."""
        left = (_WIDTH - _PITCH * len(tokens) + _PITCH - _TOKEN) // 2
        for number, token in enumerate(tokens):
            square = Square(left + _PITCH * number, len(self.rows))
            self.tokens.append(replace(token, square=square))
        self.rows += [ground] * (_PITCH if tokens else _PITCH - 1)


def draw(view: Json, title: Callable[[str], str]) -> Picture:
    teams = dict.fromkeys([*_LIVERIES, *(known["team"] for known in view["roles"])])
    sides = {team: Side(title(team), *_livery(team)[:2]) for team in teams}
    zones: dict[str, list[Token]] = {"inside": [], "unknown": [], "outside": [], "dead": []}
    for known in view["roles"]:
        role, where, side = known["role"], known["where"], sides[known["team"]]
        emblem = _EMBLEMS.get(role, "star")  # a house rule's role has none of its own
        zones[where].append(Token(Square(0, 0), title(role), side, emblem, _TOKEN, where == "dead"))

    host, night = view["host"], view["turn"] - 1
    plan = _Plan()
    _hall(plan, zones["inside"], host, title("map.inside"))
    if zones["unknown"]:
        _caverns(plan, zones["unknown"], title("map.unknown"))
    _caverns(plan, zones["outside"], title("map.outside"))
    _graveyard(plan, zones["dead"], title("map.dead"))

    present = {token.side for token in plan.tokens}
    date = title("map.night").format(turn=night) if night else title("map.start")
    rulers = title("map.hosts").format(team=title(host)) if host else title("map.vacant")
    return Picture(
        title("map.title"),
        f"{date}  ·  {rulers}",
        Board.parse("\n".join(plan.rows), _TERRAINS),
        tuple(plan.tokens),
        tuple(plan.scenery),
        tuple(plan.labels),
        tuple(side for side in sides.values() if side in present),
    )


def _livery(team: str) -> tuple[str, str, str]:
    return _LIVERIES.get(team, ("#9c7a1f", "circle", "star"))  # a house rule's team


def _hall(plan: _Plan, tokens: list[Token], host: str | None, name: str) -> None:
    if host:
        colour, _, standard = _livery(host)
        plan.put("banner", 1, 2, 5, 19, 22, colour=colour, emblem=standard)
        plan.put("throne", 1, 9, colour=colour)
    else:
        plan.put("bare-pole", 1, 2, 5, 19, 22)
        plan.put("throne", 1, 9)
    plan.put("brazier", 4, 7, 17)
    plan.put("hoard", 5, 2)
    plan.put("anvil", 5, 21)
    plan.label(6, name)
    plan.rows += _THRONE_END
    for rank in _ranks(tokens, 5):
        plan.put("pillar", 0 if rank else -1, 1, 23)
        plan.rank(_HALL, rank)
    plan.put("gate", 0, 9)
    plan.put("brazier", 2, 6, 18)
    plan.rows += _GATE_END


def _caverns(plan: _Plan, tokens: list[Token], name: str) -> None:
    plan.label(0, name)
    plan.rows += [_CAVERNS] * 2
    growths = ("crystals", "mushrooms", "stalagmites")
    for number, rank in enumerate(_ranks(tokens, 6)):
        if len(rank) < 6:
            plan.put(growths[number % 3], 1, 1)
            plan.put(growths[(number + 1) % 3], 0, 23)
        plan.rank(_CAVERNS, rank)


def _graveyard(plan: _Plan, tokens: list[Token], name: str) -> None:
    plan.label(0, name)
    plan.rows += _RIVER
    for number, rank in enumerate(_ranks(tokens, 6)):
        if len(rank) < 6:
            plan.put("bare-tree", 0, 23 if number % 2 else 1)
            plan.put("candles", 1, 1 if number % 2 else 23)
        plan.rank(_GRAVEYARD, rank)


def _ranks(tokens: list[Token], most: int) -> list[list[Token]]:
    """As few rows as will do, as even as can be, and one at least."""
    count = max(1, ceil(len(tokens) / most))
    cuts = [ceil(len(tokens) * number / count) for number in range(count + 1)]
    return [tokens[cuts[number] : cuts[number + 1]] for number in range(count)]
