"""Whatever the rules can say, both languages have words for."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from babel import Locale

from moderator import games
from moderator.engine.events import Event
from moderator.press import grammar
from moderator.press.shelf import Shelf
from tests.press import manual
from tests.press.games import RULES, Printer, played

ROOT = Path(__file__).parents[2]
BOOK = RULES.book("en")["entries"]
WORDINGS = {language: Shelf(language, ("mythrill",), None).entries() for language in ("en", "ru")}
CASES = {"gen", "dat", "acc", "ins", "pre"}
both_languages = pytest.mark.parametrize("language", WORDINGS)


def keys_of(*kinds):
    return [key for key, entry in BOOK.items() if entry["kind"] in kinds]


def documented(heading):
    """The names in the first column of a table of the templates' manual, and in the second."""
    page = (ROOT / "docs/templates-mythrill.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", page.split(f"## {heading}")[1].split("## ")[0], re.M)
    names = re.compile(r"`(\w+)`").findall
    return {name: names(second) for first, second in rows for name in names(first)}


def blanks(wording):
    return {name.lower() for name in re.findall(r"\{(\w+)", wording)}


@both_languages
def test_every_entry_has_a_name_and_a_description_whose_figures_are_in_its_data(language):
    path = ROOT / f"moderator/games/mythrill/words/{language}.toml"
    words = tomllib.loads(path.read_text("utf-8"))

    assert {key for key in words if not key.startswith("map.")} == set(BOOK)
    for key, entry in BOOK.items():
        assert words[key]["name"]
        assert "{" not in grammar.described(words[key]["text"], entry["data"], Locale(language)), (
            key
        )


@both_languages
def test_an_attacks_description_gives_its_damage_and_type(language):
    types = {
        "en": {"b": "melee", "s": "ranged", "m": "magic", "a": "absolute"},
        "ru": {"b": "ближн", "s": "стрелков", "m": "магическ", "a": "абсолютн"},
    }[language]
    for key, entry in RULES.book(language)["entries"].items():
        if entry.get("damage"):
            text = grammar.described(entry["text"], entry["data"], Locale(language))
            assert re.search(rf"\b{entry['damage']} (\S+ ){{0,3}}{types[entry['type']]}", text), key


def test_a_house_rules_figure_reaches_the_card():
    effects = [{"do": "hit", "amount": 7}]
    rules = games.load("mythrill", {"house_rules": {"action": {"chief.axe": {"effects": effects}}}})

    assert "<b>Axe</b> (cycle 8). 2 melee damage." in Printer("en").render("reference")
    assert "<b>Axe</b> (cycle 8). 7 melee damage." in Printer("en", rules=rules).render("reference")


def test_every_russian_noun_has_its_gender_and_cases():
    entries = RULES.book("ru")["entries"]
    for key in keys_of("team", "role", "form", "double"):
        assert entries[key]["gender"] in ("m", "f", "plural")
        assert set(entries[key]["forms"]) >= CASES


def test_the_languages_have_the_same_keys_and_as_many_wordings():
    english, russian = (
        {key: len(entry.wordings) for key, entry in WORDINGS[language].items()}
        for language in WORDINGS
    )

    assert russian == english | {f"story.someone.{case}": 1 for case in CASES}


def test_russian_wordings_have_no_latin_and_ask_only_for_forms_that_exist():
    for key, entry in WORDINGS["ru"].items():
        for wording in entry.wordings:
            forms = set(re.findall(r"\{\w+:([^|}]*)\}", wording))
            assert forms <= CASES | {"name"}, key
            assert not re.search("[A-Za-z]", re.sub(r"<.*?>|\{\w+(:[a-z]+)?", "", wording)), key


@both_languages
def test_every_action_event_and_role_has_several_wordings_of_its_own(language):
    keys = [
        *(f"action.{key}" for key in keys_of("action") if key != "everyone.entry"),
        *(f"execution.event.{key}" for key in keys_of("event")),
        *(f"obituary.epitaph.{key}" for key in keys_of("role")),
    ]

    assert [key for key in keys if len(WORDINGS[language][key].wordings) < 2] == []


@both_languages
def test_every_wording_of_an_action_names_its_actor_and_only_public_targets(language):
    for key in set(keys_of("action")) - {"everyone.entry"}:
        public = BOOK[key]["targets"] and BOOK[key]["data"].get("newspaper") != "actor"
        wanted = {"actor", "target"} if public else {"actor"}
        if BOOK[key]["data"].get("aim") == "detour":
            wanted = {"actor", "first", "second"}
        for wording in WORDINGS[language][f"action.{key}"].wordings:
            assert blanks(wording) == wanted, wording


PUBLIC = {
    "execution": [{"seat": "s01", "event": key} for key in keys_of("event")],
    "no_execution": [{}],
    "drawn": [
        {"rule": "neutral.pig_in_a_poke", "result": "evil.hit"},
        {"rule": "neutral.sick_fantasy", "result": "neutral.sick_fantasy.beehive"},
        {"rule": "neutral.polymorph", "result": "pig"},
    ],
    "action": [
        {"actor": "chief", "action": "chief.axe", "targets": targets, "cycle": 8}
        for targets in (["spy"], ["chief"], [])
    ],
    "entry": [{"actor": "catti", "admitted": admitted} for admitted in (True, False)],
    "exposed": [{"actor": "priestess"}],
    "death": [
        {"seat": "s01", "role": "spy", "causes": causes, "event": event}
        for causes, event in (([], None), ([{"actor": "chief", "action": "chief.axe"}], "evil.hit"))
    ],
    "rebirth": [
        {"seat": "s01", "role": "ghost", "rule": rule}
        for rule in (
            *("dwarves.thousands", "wulfgar.reborn", "everyone.second_life"),
            *("good.resurrection", "special.return"),
        )
    ],
    "incident": [{"incident": key} for key in keys_of("incident")],
    "joined": [{"role": "lord", "team": "company"}],
    "host": [{"team": "company", "previous": None}, {"team": None, "previous": "orcs"}],
    "altar": [{"team": "drow"}],
    "unmasked": [{"seat": "s01", "role": "dragon"}],
}
ORDER = {"action": "chief.axe", "targets": ["s01"], "marked": False, "stealth": False}
PRIVATE = {
    "order": [
        ORDER | {"result": result, "stealth": True}
        for result in ("done", "skipped", "stopped", "exposed", "overridden")
    ]
    + [ORDER | {"result": "done", "targets": [], "marked": True}],
    "health": [{"before": 5, "after": 3}, {"before": 3, "after": 5}],
    "drawn": [{"rule": "orcs.looting", "result": "orcs.looting.vote"}],
    "gained": [{"key": key} for key in ("drizzt.amulet", "demon", "pig", "lord.infect")],
    "lost": [{"key": key} for key in ("chief.axe", "demon", "pig")],
    "odds": [{"odds": []}],
    "check": [{"seat": "s01", "role": "spy"}],
    "overheard": [{"seat": "s01", "role": "spy", "turn": 2}],
    "recognized": [{"seat": "s01", "role": role} for role in ("bruenor", "orcs")],
    "mind": [RULES.view(played(0)[0].state, "s01")["you"]],
    "joining": [{"team": "orcs", "accepted": accepted} for accepted in (True, False)],
    "defected": [{"team": "drow"}],
}


@pytest.fixture
def all_wordings_tried(monkeypatch):
    """Whenever one of a key's wordings is said, all the others must be fillable too."""
    siblings = {
        wording: entry.wordings
        for entries in WORDINGS.values()
        for entry in entries.values()
        for wording in entry.wordings
    }

    def fill(wording, values, locale):
        for sibling in siblings[wording]:
            assert blanks(sibling) <= set(values), sibling
        return grammar.fill(wording, values, locale)

    monkeypatch.setattr("moderator.press.wordings.fill", fill)


@both_languages
@pytest.mark.usefixtures("all_wordings_tried")
def test_every_public_event_is_told_in_words_of_its_own(language):
    printer, night = Printer(language), played(0)[1]
    nights = [[]] + [
        [Event(k, "public", data)] for k, all_data in PUBLIC.items() for data in all_data
    ]

    papers = [printer.post(replace(night, events=events)) for events in nights]

    assert set(PUBLIC) == set(documented("Public events"))
    assert len({paper.split("</h>")[2] for paper in papers}) == len(nights)


@both_languages
@pytest.mark.usefixtures("all_wordings_tried")
def test_every_private_event_is_told_in_words_of_its_own(language):
    printer, night = Printer(language), played(0)[1]
    nights = [[]] + [[Event(k, ("s00",), data)] for k, some in PRIVATE.items() for data in some]

    reports = [printer.message(replace(night, events=events), "s00") for events in nights]

    assert set(PRIVATE) == set(documented("Private events"))
    assert len(set(reports)) == len(nights)
    assert not any("<li></li>" in report for report in reports)


DETAILS = {
    **dict.fromkeys(["most", "ready", "cost", "have", "turn", "pairs"], 2),
    **dict.fromkeys(["nearest", "candidates", "actions", "usable"], ("demon.hit", "drauk.web")),
    **dict.fromkeys(["about", "options"], ("ghost", None)),
    "action": "chief.axe",
    "event": "evil.hit",
    "role": "spy",
    "resource": "illithid.psi",
    "text": "<b>",
    "seat": "s01",
    "offer": ["evil.block"],
    "teams": ["orcs"],
}


@both_languages
def test_every_refusal_has_words_of_its_own(language):
    printer, reasons = Printer(language), documented("Refusals")
    raised = {
        reason
        for path in [*ROOT.glob("moderator/games/mythrill/**/*.py"), *ROOT.glob("*/*/names.py")]
        for reason in re.findall(r'(?:Illegal|Unreadable|Ambiguous)\(\s*"(\w+)"', path.read_text())
    }

    said = [
        printer.render("refusal", reason=reason, details={name: DETAILS[name] for name in names})
        for reason, names in reasons.items()
    ]

    assert {f"refusal.{reason}" for reason in raised | set(reasons)} <= set(WORDINGS[language])
    assert len(set(said)) == len(reasons)
    assert not any("<" in text or "\n" in text for text in said)


def test_a_refusal_counts_in_russian():
    said = [
        Printer("ru").render(
            "refusal", reason="too_many_actions", details={"most": most, "actions": ["chief.axe"]}
        )
        for most in (1, 2)
    ]

    assert "1 основное действие" in said[0]
    assert "2 основных действия" in said[1]


@both_languages
def test_the_players_page_is_fresh(language):
    stale = "run: python -m tests.press.manual"

    assert manual.PAGES[language].read_text("utf-8") == manual.fresh(language), stale
