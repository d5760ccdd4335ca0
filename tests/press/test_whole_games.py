"""All that is printed of whole games, for every reader, in both languages."""

import os
import re
from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from moderator import games
from moderator.engine.events import private
from moderator.engine.orders import Said
from moderator.reading.messages import letter
from moderator.reading.votes import casts
from scrapers.markup import TAGS, Element, parse, plain_text
from tests.press.games import RULES, Printer, played, roster

SEEDS = range(4 * int(os.environ.get("MOD_TEST_DEPTH", "1")))
both_languages = pytest.mark.parametrize("language", ["en", "ru"])


@cache
def posts(language):
    printer = Printer(language)
    printed = [printer.render("intro")]
    for nights in map(played, SEEDS):
        printed += [printer.post(night) for night in nights]
        printed += [printer.count(nights[0], nights[1]), printer.finale(nights[-1])]
    return printed


@cache
def messages(language):
    """Every message of one game, and from the others those that tell of something rare."""
    printer, printed = Printer(language), []
    for seed in SEEDS:
        for night in played(seed):
            for seat in printer.roster:
                kinds = {event.kind for event in private(night.events, seat)}
                rare = kinds - {"order", "health", "recognized", "gained", "joining", "drawn"}
                if seed == 0 or rare or any(q.seat == seat for q in night.state.questions):
                    printed.append((night, seat, printer.message(night, seat)))
    return printed


def everything(language):
    return posts(language) + [text for _, _, text in messages(language)]


def code_in(text):
    blocks = (node for node in parse(text) if isinstance(node, Element) and node.tag == "code")
    return [plain_text(block.children) for block in blocks]


@both_languages
def test_all_is_well_formed_and_fits_a_post(language):
    for text in everything(language):
        tags = re.findall(r"<(/?)(\w+)", text)
        assert {tag for _, tag in tags} <= TAGS
        for tag in {tag for _, tag in tags} - {"hr", "img"}:
            assert tags.count(("", tag)) == tags.count(("/", tag)), text
        assert not re.search(r"[{}]|  | [,.;]|&amp;|None|<(\w+)></\1>|(?<!\d)\.\.", text), text
        assert len(text) < 8000


def test_no_latin_is_left_in_russian():
    for text in everything("ru"):
        assert not re.findall("[A-Za-z]+", plain_text(parse(text)).replace("UTC", "")), text


@both_languages
def test_every_example_order_is_accepted(language):
    tried = set()
    for night, seat, text in messages(language):
        for example in code_in(text):
            if written := letter(example):
                assert RULES.read_address(night.state, written.address) in ("dragon", "dwarf")
                tried.add("letter")
            else:
                orders = RULES.read_orders(
                    night.state, seat, Said(example), roster(language)
                ).orders
                tried |= {order.slot.partition(":")[0] for order in orders}
    assert tried == {"night", "letter", "join", "answer"}


@both_languages
def test_the_example_vote_is_counted_once_it_names_a_player(language):
    night, names = played(0)[1], roster(language)
    voter = RULES.view(night.state, None)["living"][0]
    paper = re.sub("Player|Игрок(?= /)", names[voter], Printer(language).post(night))

    [cast] = casts(paper)

    assert RULES.read_vote(night.state, voter, cast.text, names).data["target"] == voter


def test_a_newspaper_names_no_living_player_beside_a_role():
    for night in played(0)[1:]:
        news = Printer("en").post(night).partition("<img")[0]
        named = {seat for seat, name in roster("en").items() if re.search(rf"\b{name}\b", news)}

        assert named == {e.data.get("seat") for e in night.events if e.audience == "public"} - {
            None
        }


@both_languages
def test_a_long_game_seldom_repeats_a_sentence_from_one_night_to_the_next(language):
    printer, nights = Printer(language), max(map(played, range(8)), key=len)[1:]
    stories = [printer.post(night).partition("<hr>")[2].partition("<img")[0] for night in nights]
    told = [set(re.split(r"(?<=[.!?]) |\n+", story.strip())) for story in stories]

    repeated = sum(len(told[n] & told[n + 1]) for n in range(len(told) - 1))

    assert len(nights) >= 15
    assert repeated / sum(map(len, told)) < 0.05


def test_names_full_of_markup_stay_text():
    names = {seat: f"<b>{{role}}</li>&amp;[b]{{{{ {seat} }}}}" for seat in roster("en")}
    plain, hostile, nights = Printer("en"), Printer("en", names), played(0)

    def printed(printer):
        return [
            *(printer.post(night) for night in nights),
            *(printer.message(night, seat) for night in nights[:3] for seat in names),
            printer.count(nights[0], nights[1]),
            printer.finale(nights[-1]),
        ]

    for usual, text in zip(printed(plain), printed(hostile), strict=True):
        assert re.findall("<.*?>", text) == re.findall("<.*?>", usual)
        words = plain_text(parse(text))
        for seat, name in names.items():
            words = words.replace(name, plain.roster[seat])
        assert words == plain_text(parse(usual))


@both_languages
def test_a_game_with_other_settings_and_house_rules_is_printed(language):
    slap = {"name": "Slap {x}", "cycle": 8, "targets": 1, "effects": [{"do": "hit", "amount": 1}]}
    settings = {
        "last_turn": 4,
        "stalemate": "draw",
        "first_execution": 3,
        "ties": "no_execution",
        "failed_actions_spend": False,
        "blocks_stop_own_cycle": True,
        "deaths": "every_cycle",
        "newspaper_targets": False,
        "incidents": False,
        "without": ["chief.axe"],
        "house_rules": {"action": {"chief.slap": slap}},
    }
    rules = games.load("mythrill", settings)
    printer, nights = Printer(language, rules=rules), played(0, rules)

    printed = [printer.post(night) for night in nights]
    chief = next(s for s, one in rules.standings(nights[0].state).items() if "Chief" in str(one))

    assert "Slap {x}" in printed[0]
    assert "Slap {x}" in printer.message(nights[0], chief)
    assert re.search("someone|кого-то|кому-то", printed[1])
    assert not casts(printed[1])
    assert casts(printed[2])
    assert re.match("<h>(Nobody wins|Победителей нет)", printer.finale(nights[-1]))


def test_a_role_message_explains_common_rules_and_aims_its_example_at_no_known_friend():
    deal = played(1)[0]
    dragon = next(seat for seat, unit in deal.state.units.items() if unit.role == "dragon")
    dwarves = [seat for seat, unit in deal.state.units.items() if unit.role == "dwarf"]
    names = {
        seat: "Stranger" + seat if seat not in dwarves else "Friend" + seat for seat in roster("en")
    }
    dealt = replace(deal, state=copy(deal.state))
    dealt.state.units = {seat: deal.state.units[seat] for seat in [*dwarves, *deal.state.units]}

    text = Printer("en", names).message(dealt, dragon)

    assert "<code>Wall of fire Stranger" in text
    assert all(f"<b>{rule}</b>" in text for rule in ("Poison", "Fright"))
