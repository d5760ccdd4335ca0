"""All that Mafia's players read."""

import re
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import Event
from moderator.engine.orders import Said
from moderator.games.mafia.events import PRIVATE, PUBLIC
from moderator.games.mafia.vocabulary import MOMENTS, PIERCEABLE, STOPPABLE, VOCABULARY
from moderator.press import wordings
from moderator.press.grammar import blanks
from tests.press.mafia_games import Printer

ROOT = Path(__file__).parents[2]
SOURCE = "".join(f.read_text("utf-8") for f in (ROOT / "moderator/games/mafia").rglob("*.py"))
LANGUAGES = ("en", "ru")
WORDINGS = {
    language: {
        key: entry.wordings
        for file in (ROOT / "templates" / language / "mafia").glob("*.toml")
        for key, entry in wordings.read(file).items()
    }
    for language in LANGUAGES
}
SAMPLES = {
    "seat": "1",
    "target": "1",
    "actor": "2",
    "by": "2",
    "targets": ["2"],
    "visited": ["2"],
    "visitors": ["2"],
    "votes": [],
    "role": "weak+doctor",
    "side": "mafia",
    "action": "track",
    "rule": "track",
    "cause": "night",
    "why": "majority",
    "fact": "role",
    "result": "cop",
    "how": "recruited",
    "circle": "masons",
    "days": 3,
}
CURSE = """
[role.witch]
name = "Witch <b>"
actions = ["curse"]
vetoes = [{ stops = "block" }]
triggers = [{ on = "killed", effects = [{ do = "kill", chance = 50 }] }]

[action.curse]
name = "Curse"
shots = 2
effects = [{ do = "block" }, { do = "track", to = "everyone", pick = 1 }]
"""
WITH_A_WITCH = {"roles": ["Witch", "Goon", "Townie", "Townie"], "rules_files": {"a.toml": CURSE}}

both_languages = pytest.mark.parametrize("language", LANGUAGES)


@cache
def printer(language, setup="village"):
    return Printer(games.load("mafia", {"setup": setup}), language)


def dealt(rules):
    seats = [str(number) for number in range(1, rules.usual_seats + 1)]
    return rules.set_up(seats, Dice(b"key", "main", 0)).state


def seat_of(rules, state, role):
    return next(s for s, one in rules.standings(state).items() if one.secrets["role_key"] == role)


def test_the_languages_have_the_same_keys_and_blanks():
    english, russian = (
        {key: [blanks(text) for text in texts] for key, texts in WORDINGS[language].items()}
        for language in LANGUAGES
    )
    assert russian == english


def test_every_entry_has_russian_words():
    english, russian = (printer(language).rules.book(language)["entries"] for language in LANGUAGES)
    for key, entry in russian.items():
        assert re.search("[а-я]", entry["name"]), key
        assert bool(re.search("[а-я]", entry["text"])) == bool(english[key]["text"]), key


@pytest.mark.parametrize(("language", "setup"), [("en", "congregation"), ("ru", "carnival")])
def test_a_whole_game_is_printed(language, setup):
    for _, text in printer(language, setup).game(seed=2):
        assert not re.search(r"[{}<>]|None|\w_\w|\w\+\w| [.,:]|\.\.|  ", text), text
        if language == "ru":
            assert not re.search(r"\b(?!test)[a-z]{2,}", text), text


@both_languages
def test_every_event_has_words_of_its_own(language):
    printing = printer(language)
    view = printing.rules.view(dealt(printing.rules), "1")
    told = [
        printing.text(
            "bulletin",
            events=[Event(kind, "public", {key: SAMPLES.get(key, kind) for key in keys})],
            view=view,
            seat=seat,
            turn=1,
        )
        for kinds, seat in ((PUBLIC, None), (PRIVATE, "1"))
        for kind, keys in kinds.items()
    ]
    assert all(told)
    assert len(set(told)) == len(PUBLIC) + len(PRIVATE)


@both_languages
def test_every_refusal_and_note_has_words_of_its_own(language):
    raised = set(re.findall(r'(?:Illegal|Unreadable|Ambiguous)\(\s*"(\w+)"', SOURCE))
    reasons = {"dormant", "no_shots", "wrong_phase", "not_now", "used_today"}
    details = {"action": "track", "actions": ["track"], "seat": "1", "text": "x", "phase": "day"}
    refusals = [
        printer(language).text("refusal", reason=reason, details=details)
        for reason in (*raised, *reasons, "unknown_name", "which_name", "a reason with no words")
    ]
    assert len(raised) > 10
    assert refusals.count(WORDINGS[language]["refusal.any"][0]) == 1
    for kind in set(re.findall(r'Note\(\s*"(\w+)"', SOURCE)):
        assert printer(language).text("note", kind=kind, details=details)


def test_every_step_and_word_of_the_data_can_be_told():
    steps = set(re.findall(r'log\.step\(\s*"(\w+)"', SOURCE)) - {"ordered", "count"}
    needed = {
        "explain": steps,
        "explain.word": {*MOMENTS, *PIERCEABLE},
        "does": VOCABULARY.effects,
        "whom": VOCABULARY.selectors,
        "on": MOMENTS,
        "stops": STOPPABLE,
        "pierces": PIERCEABLE,
    }
    known = {key for whole in WORDINGS["en"] for key in (whole, whole.rpartition(".")[0])}
    assert {f"{table}.{word}" for table, words in needed.items() for word in words} <= known


@both_languages
def test_no_result_is_not_the_same_as_nobody(language):
    printing = printer(language)
    state = dealt(printing.rules)
    nobody = Event("tracked", ("1",), {"action": "track", "seat": "2", "visited": []})
    failed = Event("no_result", ("1",), {"action": "track"})
    seen, unseen = (printing.message(2, state, [event], "1") for event in (nobody, failed))
    words = {"en": "no result", "ru": "нет результата"}[language]
    assert ("Bob" in seen, words in seen) == (True, False)
    assert ("Bob" in unseen, words in unseen) == (False, True)


@both_languages
def test_the_opening_states_every_choice_on_which_communities_split(language):
    other = {
        "resolution": "tiers",
        "precedence": "modbot",
        "crossed_swaps": "lot",
        "doctor_stops": "all",
        "bodyguard_stops": "all",
        "first_defence": "bodyguard",
        "doctor_saves_bodyguard": False,
        "blocks_stop_strongman": True,
        "results_name": "final",
        "dead_get_results": False,
    }
    assert set(other) == set(printer(language).rules.book(language)["splits"])
    table = {"voting": "both", "ties": "lot", "no_elimination": False, "flips": "side"}
    table |= {"early_nights": False, "day_talk": False, "multitasking": False}
    state = dealt(printer(language).rules)
    usual = printer(language).post(0, state, []).splitlines()
    rules = games.load("mafia", {"setup": "village"} | other | table)

    lines = Printer(rules, language).post(0, state, []).splitlines()

    how_day_1_ends = 1
    assert len(set(lines) - set(usual)) == len(other) + len(table) + how_day_1_ends


@both_languages
def test_a_closed_setups_posts_are_the_same_whatever_is_in_it(language):
    def posts(settings):
        printing = Printer(games.load("mafia", settings | {"open_setup": False}), language)
        return printing.text("intro"), printing.post(0, dealt(printing.rules), [])

    assert posts(WITH_A_WITCH) == posts({"roles": ["Cop", "Jester", "Mayor", "Serial Killer"]})


def test_a_role_message_names_only_those_whom_its_reader_may_know():
    printing = printer("en")
    rules, roster, state = printing.rules, printing.roster, dealt(printing.rules)

    def named(role):
        text = printing.message(0, state, [], seat_of(rules, state, role))
        return [seat for seat in rules.standings(state) if re.search(rf"\b{roster[seat]}\b", text)]

    assert named("goon") == [seat_of(rules, state, "roleblocker")]
    assert named("cop") == []


@both_languages
def test_the_examples_in_a_role_message_are_understood(language):
    rules = games.load("mafia", {"setup": "carnival", "start": "night"})
    printing, state = Printer(rules, language), dealt(rules)
    first, second = (WORDINGS[language][f"order.{key}"][0] for key in ("name", "other_name"))
    examples = 0
    for seat in rules.standings(state):
        view = rules.view(state, seat)
        ready = [action for action in view["you"]["actions"] if not action["why_not"]]
        if not ready:
            continue
        text = printing.markup("role", view=view, events=[], **printing.about(0, state))
        one, two = [name for other, name in printing.roster.items() if other != seat][:2]
        said = re.search("<code>(.*?)</code>", text, re.DOTALL)[1]
        said = said.replace(second, two).replace(first, one)
        heard = rules.read_orders(state, seat, Said(said), printing.roster)
        assert [order.data["action"] for order in heard.orders] == [a["action"] for a in ready]
        examples += len(ready)
    assert examples > 10


def test_a_hosts_role_with_no_text_is_described_from_its_data():
    rules = games.load("mafia", WITH_A_WITCH)
    state = dealt(rules)

    text = Printer(rules).message(0, state, [], seat_of(rules, state, "witch"))

    assert "Your role: Witch <b>\n" in text
    assert "When a player kills you: Kills that player. The chance is 50%." in text
    assert "You cannot be blocked." in text
    assert "Curse (by night, 2 uses). Blocks your target tonight. Tracks everyone else (1" in text
    assert "Curse: Name" in text


def test_a_hosts_announcement_stays_text_and_names_only_whom_it_has_a_place_for():
    printing = printer("en")
    data = {"rule": "cop", "text": "<b>Crows</b> circle {target}.", "actor": None, "target": "2"}
    event = Event("announced", "public", data | {"seat": "1"})
    view = printing.rules.view(dealt(printing.rules), None)
    text = printing.text("bulletin", events=[event], view=view, seat=None, turn=1)
    assert text == "<b>Crows</b> circle Bob."


def test_a_role_that_seems_another_reads_the_same_as_that_one():
    insane = """
        [role.insane]
        name = "Insane Cop"
        seems = "cop"
        actions = ["mad_check"]
        [action.mad_check]
        name = "Investigate"
        text = "Learn whether a player is hostile to the town."
        effects = [{ do = "inspect", result = "reversed" }]
    """
    roles = ["Insane Cop", "Cop", "Goon", "Townie"]
    rules = games.load("mafia", {"roles": roles, "rules_files": {"a.toml": insane}})
    printing, state = Printer(rules), dealt(rules)
    for turn in (0, 2):
        mad, sane = (
            printing.message(turn, state, [], seat_of(rules, state, role))
            for role in ("insane", "cop")
        )
        assert mad == sane
