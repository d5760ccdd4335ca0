"""A plan in plain words that read back as the same."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from moderator.engine.orders import Order
from moderator.engine.ruleset import Roster
from moderator.grid.board import Square
from moderator.tactics.orders.grammar.lexicon import TOKEN, known_words, plain, spellings
from moderator.tactics.orders.plan import (
    FOREVER,
    PLAN,
    Branch,
    Condition,
    Deed,
    Go,
    Leg,
    Pick,
    Plan,
    Steps,
    Target,
    Ware,
    Who,
)

Title = Callable[[str, str], str]
"""`Ruleset.title`."""

_HANDLING = ("pick_up", "drop", "equip", "unequip")


def spell(order: Order, roster: Roster, language: str, title: Title) -> str:
    if order.slot != PLAN:
        return ""
    plan = Plan() if order.data is None else Plan.from_json(order.data)
    return _Speller(order.seat, roster, language, title).plan(plan)


class _Speller:
    def __init__(self, seat: str, roster: Roster, language: str, title: Title) -> None:
        self._seat, self._roster, self._words = seat, roster, spellings(language)
        self._title: Callable[[str], str] = lambda key: title(key, language)

    def _say(self, key: str, **blanks: object) -> str:
        return self._words[key].format(**blanks)

    def plan(self, plan: Plan) -> str:
        branches = list(plan.branches or [Branch()])
        sentences = []
        shared = branches[-1].move if len(branches) > 1 and not branches[-1].when else ()
        if shared and all(replace(b, when=()) == Branch(shared, b.deed) for b in branches):
            sentences.append(self._move(shared))
            branches = [Branch(deed=b.deed, when=b.when) for b in branches]
            branches = branches if branches[-1].deed else branches[:-1]
        else:
            shared = ()
        parts = [self._branch(branch, bool(shared)) for branch in branches]
        parts[1:] = [self._say("otherwise", branch=part) for part in parts[1:]]
        sentences.append("; ".join(parts))
        if plan.after:
            sentences.append(self._say("after", who=self._target(plan.after)))
        if plan.until:
            sentences.append(
                self._say("forever" if plan.until == FOREVER else "until", round=plan.until)
            )
        return ". ".join(sentence[:1].upper() + sentence[1:] for sentence in sentences)

    def _branch(self, branch: Branch, after_move: bool) -> str:
        parts = [
            self._deed(part) if isinstance(part, Deed) else self._move(part.legs)
            for part in branch.parts
        ]
        text = self._words["then"].join(parts) or self._say("nothing" if after_move else "hold")
        if not branch.when:
            return text
        conditions = self._words["and"].join(map(self._condition, branch.when))
        return self._say("if", conditions=conditions, branch=text)

    def _move(self, move: Sequence[Leg]) -> str:
        return self._say("move", legs=", ".join(map(self._leg, move)))

    def _leg(self, leg: Leg) -> str:
        if isinstance(leg, Steps):
            return self._say("steps", count=leg.count, heading=self._words[leg.heading])
        if isinstance(leg, Go):
            return self._say("go", square=leg.to)
        return self._say("behind" if leg.behind else "approach", target=self._target(leg.beside))

    def _deed(self, deed: Deed) -> str:
        action = f"{self._title(deed.action)} {deed.shape.upper()}".strip()
        wares = " + ".join(map(self._ware, deed.wares))
        if wares and deed.action in _HANDLING:
            action, wares = self._say("handling", action=action, wares=wares), ""
        text = self._aimed(deed, action)
        if deed.others:
            steers = not isinstance(deed.target, Square) and isinstance(deed.others[0], Square)
            text = (" → " if steers else " + ").join([text, *map(self._target, deed.others)])
        option = deed.option and self._title(deed.option)
        amount = self._say(f"amount_{deed.measure}", amount=deed.amount) if deed.amount else ""
        details = "; ".join(filter(None, (option, wares, amount)))
        return f"{text} ({details})" if details else text

    def _ware(self, ware: Ware) -> str:
        count, nth = f"{ware.count} × " * bool(ware.count), f" #{ware.nth}" * bool(ware.nth)
        return f"{count}{self._title(ware.key)}{nth}"

    def _aimed(self, deed: Deed, action: str) -> str:
        if deed.heading:
            return self._say("toward", action=action, heading=self._words[deed.heading])
        if deed.trail:
            return self._say("trail", action=action, squares=" ".join(map(str, deed.trail)))
        if deed.target is None:
            return action
        if isinstance(deed.target, Who) and deed.target.unit == self._seat:
            return self._say("at_self", action=action)
        form = "attack" if deed.action in ("attack", "shoot") else "at_unit"
        form = "at_square" if isinstance(deed.target, Square) else form
        return self._say(form, action=action, target=self._target(deed.target))

    def _target(self, target: Target, form: str = "pick") -> str:
        if isinstance(target, Square):
            return str(target)
        if isinstance(target, Pick):
            form = form if target.by == "nearest" else "pick"
            return self._say(form, by=self._words[target.by], what=self._what(target))
        if name := self._roster.get(target.unit) or target.name:
            return name if _is_harmless(name) else f"@{name}"
        return f"{self._title(target.kind)} {target.number or ''}".strip()

    def _what(self, pick: Pick) -> str:
        return self._title(pick.kind) if pick.kind else self._words[pick.among]

    def _condition(self, condition: Condition) -> str:
        pick = condition.who if isinstance(condition.who, Pick) else None
        if pick and condition.negated and condition.test != "below":
            return self._say(
                f"none_{condition.test}", what=self._what(pick), amount=condition.amount
            )
        who = self._target(condition.who, "any") if condition.who else ""
        gauge = self._words.get(condition.gauge) or self._title(condition.gauge)
        return self._say(
            f"not_{condition.test}" if condition.negated else condition.test,
            who=who,
            gauge=self._say("gauge" if who else "own_gauge", who=who, gauge=gauge),
            amount=f"{condition.amount}{'%' if condition.percent else ''}",
        )


def _is_harmless(name: str) -> bool:
    """A name that could be taken for a square, a number or words of an order needs its @."""
    first = plain(re.findall(TOKEN, name)[0]) if re.search(TOKEN, name) else ""
    is_square = re.fullmatch(r"\w{1,2}\d+", name)
    return len(first) > 1 and first.isalpha() and first not in known_words() and not is_square
