"""Games between improvising players, with every message rendered."""

import json
import re
from datetime import UTC, datetime
from functools import cache

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import private, public
from moderator.engine.orders import Said
from moderator.press.press import Press, languages
from moderator.simulation.playing import dice_for, turns

RULES = games.load("arena")
DEADLINE = datetime(2030, 1, 1, tzinfo=UTC)
NAMES = ["Ann", "Bob", "Cyril", "Deedee", "<Eve>", "Фаина", "Gus"]
ROSTER = {str(number): name for number, name in enumerate(NAMES, 1)}


@cache
def game():
    return list(turns(RULES, len(NAMES), seed=3))


def test_every_round_keeps_the_fields_laws():
    for turn in game():
        field = turn.outcome.state.field
        fighters = list(field.units.values())
        assert len({one.square for one in fighters}) == len(fighters)
        for one in fighters:
            assert field.ground[one.square].enter
            assert 0 < one.hp <= one.max_hp
            assert 0 <= one.armour <= one.max_armour


def test_the_score_is_what_the_log_awarded():
    score = {"red": 0, "blue": 0}
    for event in (event for turn in game() for event in turn.outcome.events):
        for team in {"fell": event.data.get("teams"), "dais": [event.data.get("team")]}.get(
            event.kind, ()
        ):
            score[team] += event.data["points"]
    assert game()[-1].outcome.state.score == score
    assert min(score.values()) > 0


def test_ordering_first_gains_nothing():
    turn = game()[3]
    played = RULES.resolve(turn.before, turn.orders[::-1], dice_for(3, turn.number))
    assert played.events == turn.outcome.events


def test_a_stored_round_replays_the_same():
    for turn in game()[1:]:
        before = RULES.load(json.loads(json.dumps(RULES.dump(turn.before), sort_keys=True)))
        again = RULES.resolve(before, turn.orders, dice_for(3, turn.number))
        assert again == turn.outcome
        assert before == turn.before


def test_an_exported_position_plays_the_same():
    stage = games.load("arena", RULES.settings).stage()  # an export names every setting
    for turn in game()[3:6]:
        tables = json.loads(json.dumps(stage.tables(turn.before, ROSTER)))
        state, roster = stage.position(tables, Dice(b"", "main", 0), "export")
        assert roster == ROSTER
        played = RULES.resolve(state, turn.orders, dice_for(3, turn.number))
        assert played.events == turn.outcome.events


@pytest.mark.parametrize("language", languages())
def test_improvised_orders_read_back_as_themselves(language):
    for turn in game()[2:8]:
        for order in turn.orders:
            text = RULES.spell(order, ROSTER, language)
            heard = RULES.read_orders(turn.before, order.seat, Said(text), ROSTER)
            assert (list(heard.orders), heard.refusal) == ([order], None), text


@pytest.mark.parametrize("language", languages())
def test_every_message_is_whole(language):
    press = Press(RULES, language)

    def render(template, state, seat=None, **more):
        view = RULES.view(state, seat)
        text = press.render_game(template, "g", ROSTER, view=view, deadline=DEADLINE, **more)
        assert not re.search(r"None|<Eve>|\{[a-z]|[a-z]_[a-z]|  |\.\.", text), text
        return text

    deal, *rounds = game()
    render("intro", deal.outcome.state)
    opening = render("opening", deal.outcome.state, map="map.png")
    assert opening.count("•") > 20
    for seat in ROSTER:
        render("role", deal.outcome.state, seat)
    for turn in rounds:
        state, events = turn.outcome.state, turn.outcome.events
        more = {"turn": turn.number, "map": "map.png", "editorial": None}
        paper = render("newspaper", state, events=public(events), **more)
        for event in events:
            if "roll" in event.data:
                assert f"{event.data['roll']}+{event.data['accuracy']} " in paper
        for seat in filter(lambda seat: private(events, seat), ROSTER):
            render("report", state, seat, events=private(events, seat), **more)
    standings = RULES.standings(state)
    render("finale", state, turn=turn.number, victory=RULES.victory(state), standings=standings)
    paragraphs = RULES.explain(events)
    render("explanation", state, turn=1, standings=standings, orders={}, paragraphs=paragraphs)


@pytest.mark.parametrize("players", [2, 3, 12])
def test_a_game_in_which_nobody_orders_ends(players):
    state = RULES.set_up([str(n) for n in range(players)], dice_for(1, 0)).state
    for number in range(1, 13):
        assert RULES.victory(state) is None
        state = RULES.resolve(state, [], dice_for(1, number)).state
    assert RULES.victory(state).side is None
