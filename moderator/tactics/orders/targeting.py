"""From an action as it was worded to a `Deed`: which action, at what, and in what shape."""

from dataclasses import replace

from moderator.engine.orders import Illegal, Unreadable
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.tactics.orders.aiming import found, obstacle, standing_on
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.choosing import unaimed
from moderator.tactics.orders.finding import Among, Finder
from moderator.tactics.orders.grammar.lexicon import chores
from moderator.tactics.orders.grammar.phrases import Doing, Mention
from moderator.tactics.orders.grammar.places import UNCOUNTED
from moderator.tactics.orders.grammar.trails import LONGEST_TRAIL
from moderator.tactics.orders.plan import Deed, Pick, Target, Who
from moderator.tactics.orders.routing import ray
from moderator.tactics.orders.situation import Action, Situation

_AMONG: dict[str, Among] = {"foes": "foes", "friends": "friends", "self": "friends", "anyone": ""}


def action_of(doing: Doing) -> Action:
    if doing.doubt and not doing.actions:
        raise doing.doubt
    first, *others = doing.actions
    if not first.owned:
        raise Illegal("not_owned", action=first.key)
    # Of two weapons, the game lists the usual one first.
    if others and first.verb in ("cast", "use", ""):
        end = doing.mention.span[0] if doing.mention else doing.span[1]
        options = [Option(f"{one.names[0]} ", (one.key,)) for one in doing.actions]
        keys = [one.key for one in doing.actions]
        raise Question("which_action", (doing.span[0], end), options, actions=keys)
    return first


def among(action: Action) -> Among:
    return _AMONG[action.at]


class Targeting:
    def __init__(
        self, situation: Situation, finder: Finder, doing: Doing, origin: Square, lasting: bool
    ) -> None:
        self._situation, self._finder, self._doing = situation, finder, doing
        self._origin, self._lasting = origin, lasting
        self._action = action_of(doing)
        self._end = (doing.span[1],) * 2
        if doing.doubt:
            raise doing.doubt
        self._unaimed = unaimed(situation, self._action, doing)

    def deed(self) -> Deed:
        deed, side = self._aimed(), "foes" if self._action.steers else among(self._action)
        others = [self._finder.find(one, self._origin, side) for one in self._doing.others]
        return replace(deed, others=tuple(others))

    def _aimed(self) -> Deed:
        doing, action, deed = self._doing, self._action, self._unaimed
        if action.aim == "nothing":
            if doing.mention and action.verb == "defend":
                self._ask_how_to_guard(doing.mention)
            return deed
        if doing.trail:
            return replace(deed, trail=self._trail())
        if doing.mention is None and not action.needs_aim:
            return deed
        way = doing.mention
        if action.aim == "heading" and way and way.heading and way.is_place:
            return replace(deed, heading=way.heading)
        target = self._target(doing.mention) if doing.mention else self._unsaid()
        if action.shapes and doing.shape not in [*action.shapes]:
            if len(action.shapes) == 1 and not doing.shape:
                return replace(deed, target=target, shape=action.shapes[0])
            # Its shape matters little if it cannot be cast there at all.
            trial = replace(deed, target=target, shape=action.shapes[0])
            if refusal := None if self._lasting else obstacle(self._situation, trial, self._origin):
                raise refusal
            options = [Option(f" {shape}", (shape,)) for shape in action.shapes]
            raise Question("which_shape", self._end, options, action=action.key)
        return replace(deed, target=target, shape=doing.shape if action.shapes else "")

    def _suits(self, target: Target) -> bool:
        shape = self._doing.shape or next(iter(self._action.shapes), "")
        trial = replace(self._unaimed, target=target, shape=shape)
        return obstacle(self._situation, trial, self._origin) is None

    def _target(self, mention: Mention) -> Target:
        action, finder = self._action, self._finder
        if mention.beside:
            return self._beside(mention, mention.beside)
        sweeps = action.aim in ("square", "trail") or bool(action.shapes)
        sweeps = sweeps and not (mention.terrains and action.terrains)
        if mention.plural and sweeps and mention.square:
            return finder.square(mention, self._origin)
        if mention.between or (mention.plural and sweeps and self._several(mention)):
            raise self._ask_for_centre(mention.span)
        if mention.terrains and action.terrains and not (mention.units or mention.kinds):
            if action.verb == "build" and (mention.heading or mention.square or mention.offset):
                return finder.square(mention, self._origin)
            # To close "the door" is to close an open one, and a barricade is built on the road.
            terrains = [one for one in mention.terrains if one in action.terrains]
            terrains = terrains or [*mention.terrains, *action.terrains]
            return finder.ground(mention, terrains, self._origin, self._suits)
        if mention.terrains and action.verb == "build":
            if mention.heading or mention.square or mention.offset:
                return finder.square(mention, self._origin)
            raise self._ask_for_centre(self._end)
        if mention.heading and not (mention.names_units or mention.terrains):
            return self._toward(mention)
        if mention.pronoun and finder.last is None:
            return self._unsaid(mention.span)
        any_will_do = self._lasting and not mention.units
        return finder.find(mention, self._origin, among(action), self._suits, any_will_do)

    def _beside(self, mention: Mention, anchor: Mention) -> Square:
        known, origin = self._situation.known, self._origin
        centre = self._finder.place(self._finder.find(anchor, origin), origin, anchor)
        free = [at for at in known.beside(centre) if known.ground[at].bears()]
        free = [at for at in free if not known.unit_at(at) and at != origin]
        if not free:
            raise self._ask_for_centre(mention.span)
        free.sort(key=lambda at: known.geometry.range.distance(origin, at))
        return next(filter(self._suits, free), free[0])

    def _several(self, mention: Mention) -> bool:
        kinds = [unit.kind for unit in self._situation.known.living()]
        return not mention.kinds or sum(map(kinds.count, mention.kinds)) > 1

    def _toward(self, mention: Mention) -> Target:
        """As far as it goes; or, for what needs a unit, the first that it finds."""
        line = ray(self._origin, mention.heading, self._action.range)
        line = [square for square in line if square in self._situation.known.ground]
        if not line:
            raise Illegal("off_map", text=mention.text)
        if self._action.aim == "unit":
            return next(filter(self._suits, line), line[0])
        return next(filter(self._suits, reversed(line)), line[-1])

    def _unsaid(self, span: tuple[int, int] | None = None) -> Target:
        action, finder, situation = self._action, self._finder, self._situation
        if action.at == "self":
            if span:  # "heal him"
                raise self._ask_for_centre(span)
            return Who.of(situation.unit)
        if finder.last is not None and self._suits(finder.last):
            return finder.last
        span = span or self._end
        if action.verb in chores():  # no use asking where, of one who has no tool
            refusal = obstacle(situation, replace(self._unaimed, target=self._origin), self._origin)
            if refusal and not refusal.details:
                raise refusal
        if action.terrains and action.verb != "build":
            try:
                return finder.ground(Mention(span), action.terrains, self._origin, self._suits)
            except Unreadable:
                raise self._ask_for_centre(span) from None
        if action.aim in ("unit", "heading") and not action.shapes:
            pick = Pick("nearest", among(action) or "foes")
            if self._lasting:
                return pick
            actor = standing_on(situation.unit, self._origin)
            if any(self._suits(Who.of(unit)) for unit in found(situation, pick, actor)):
                anyone = Mention(span, among=pick.among)
                return finder.find(anyone, self._origin, pick.among, self._suits)
            if finder.last is not None:
                return finder.last
        raise self._ask_for_centre(span)

    def _ask_for_centre(self, span: tuple[int, int]) -> Question:
        action = self._action
        reason = "needs_target" if action.aim == "unit" else "needs_square"
        if action.aim == "heading":
            return Question("needs_heading", span, lead=" ", action=action.key)
        if action.aim == "trail":
            return Question("needs_trail", span, lead=" ", action=action.key)
        if action.shapes and not self._doing.shape:
            reason = "needs_centre"
        return Question(reason, span, lead=" on ", action=action.key)

    def _trail(self) -> tuple[Square, ...]:
        """Squares stay as they were listed, gaps and all, for the game to judge."""
        squares, ground = [self._origin], self._situation.known.ground
        for part in self._doing.trail:
            if isinstance(part, Square):
                squares.append(part)
            elif part.count == UNCOUNTED:
                squares += filter(
                    ground.__contains__, ray(squares[-1], part.heading, self._action.range)
                )
            else:
                squares += ray(squares[-1], part.heading, part.count)
        if len(squares) == 1 or not all(square in ground for square in squares):
            raise Illegal("trail_off_map", action=self._action.key)
        return tuple(squares[1 : LONGEST_TRAIL + 1])

    def _ask_how_to_guard(self, mention: Mention) -> None:
        """To guard a door may be to stand before it, to wall it up, or only to Defend."""
        situation = self._situation
        if mention.units == [situation.unit.id] or mention.heading or mention.among == "foes":
            return
        ward = self._finder.find(replace(mention, by="nearest"), self._origin, "friends")
        actor = standing_on(situation.unit, self._origin)
        units = [] if isinstance(ward, Square) else found(situation, ward, actor)
        if (units and units[0].side != actor.side) or not (units or isinstance(ward, Square)):
            return
        square = ward if isinstance(ward, Square) else units[0].square
        walker, defend = situation.walker, self._action.names[0]
        posts = [square] if walker.can_stop(square) else Metric.MANHATTAN.neighbours(square)
        route = walker.route(self._origin, filter(walker.can_stop, posts), careful=False)
        if route is None:
            raise Illegal("no_way_beside", square=str(square))
        if route.end == self._origin:
            return
        options = [Option(f"move to {route.end}, {defend}", ("move", str(route.end)))]
        builds = situation.owned("build")
        if builds and not units:
            post = f"move next to {route.end}, {builds[0].names[0]} on {route.end}"
            options.append(Option(post, ("build", builds[0].key)))
        options.append(Option(defend, ("defend", "stay")))
        reason = "guard_or_build" if len(options) > 2 else "guard_where"
        raise Question(reason, self._doing.span, options, square=str(route.end))
