"""A deed's wares, amount and option, as they were worded or as they must be."""

from moderator.engine.orders import Illegal
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar.phrases import Doing, Goods
from moderator.tactics.orders.plan import Deed, Ware
from moderator.tactics.orders.situation import Action, Situation


def unaimed(situation: Situation, action: Action, doing: Doing) -> Deed:
    end = (doing.span[1],) * 2
    wares = [_ware(situation, goods) for goods in doing.wares]
    if action.needs_ware and not wares:
        if not action.wares:
            raise Illegal("no_ware", action=action.key)
        wares = [_ware(situation, Goods([*dict.fromkeys(action.wares)], span=end))]
    if action.needs_option and not doing.option:
        options = _offered(situation, [*action.options])
        raise Question("which_option", end, options, action=action.key, actions=[*action.options])
    amount = (doing.amount or 0) if action.amounts else 0
    if amount and amount not in action.amounts:
        least, most = min(action.amounts), max(action.amounts)
        raise Illegal(f"bad_{action.measure}", action=action.key, least=least, most=most)
    return Deed(
        action.key,
        wares=tuple(dict.fromkeys(wares)),
        amount=amount,
        measure=action.measure if amount else Deed.measure,
        option=doing.option,
    )


def _ware(situation: Situation, goods: Goods) -> Ware:
    if goods.keys[1:]:
        raise Question(
            "which_ware", goods.span, _offered(situation, goods.keys), actions=goods.keys
        )
    return Ware(goods.keys[0], goods.count, goods.nth)


def _offered(situation: Situation, keys: list[str]) -> list[Option]:
    return [Option(f" {next(iter(situation.labels.get(key, ())), key)}", (key,)) for key in keys]
