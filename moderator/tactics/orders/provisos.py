"""Finds on the field whom a condition is about."""

from collections.abc import Iterator
from dataclasses import replace

from moderator.engine.orders import Illegal, Note
from moderator.grid.board import Square
from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.finding import Among, Finder
from moderator.tactics.orders.grammar.branching import Limb, Outline
from moderator.tactics.orders.grammar.phrases import Mention
from moderator.tactics.orders.plan import Condition, Who
from moderator.tactics.orders.situation import Situation


def cautions(text: str, outline: Outline) -> Iterator[Note]:
    """Of conditions that look to how the turn goes, which no plan can."""
    for link in outline.implied:
        if link.on_success:
            yield Note("either_way", {"text": text[slice(*link.span)]})
    blows = outline.common.deeds
    for limb in outline.limbs:
        when = limb.when
        if when and when.asks_if_dead and blows and blows[0].span < when.span and not limb.deeds:
            yield Note("tested_first", {"text": text[slice(*when.span)]})


def bound(
    situation: Situation, finder: Finder, limb: Limb, condition: Condition, mention: Mention | None
) -> Condition:
    aimed = next((one.mention for one in limb.deeds if one.mention), None)
    helps = any(one.at in ("self", "friends") for deed in limb.deeds for one in deed.actions)
    if mention and mention.implied:  # "heal Rolf if under 10 HP"
        others = aimed and aimed.names_units and aimed.units != [situation.unit.id]
        mention = aimed if (helps or mention.pronoun) and others else None
    if mention is None:
        return condition
    if mention.pronoun and finder.last is None:  # "if it's alive, attack slime 2"
        mention = aimed or mention
    # Whether "the slime" is adjacent may be asked of any slime; whether it lives, of only one.
    measures = condition.test == "below"
    several = condition.test in ("adjacent", "within") or not (mention.kinds or measures)
    anyone = mention.by == "nearest" or (mention.among and not mention.by)
    if measures and anyone and (mention.someone or not condition.negated):
        mention = replace(mention, by="weakest")  # "if anyone is under 10 HP, heal them"
    anybody = mention.someone and condition.negated  # "if nobody is hurt, attack"
    side: Among = "friends" if measures and (helps or anybody) else "foes"
    who = finder.find(mention, situation.unit.square, side, any_will_do=several)
    if condition.test == "possible":
        return condition
    if isinstance(who, Square):
        raise Question("judgement", mention.span, text=mention.text)
    if condition.gauge != "hp":
        raise Illegal("others_gauge")
    is_own = measures and who == Who.of(situation.unit)
    return condition if is_own else replace(condition, who=who)
