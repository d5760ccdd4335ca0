"""Newspapers of nights made to order."""

import re
from dataclasses import replace

import pytest

from moderator.engine.events import Event
from tests.press.games import RULES, Printer, played

BOOK = RULES.book("en")["entries"]


def event(kind, **data):
    return Event(kind, "public", data)


def act(action, *targets, actor=None):
    actor = actor or action.partition(".")[0]
    cycle = BOOK[action]["cycle"]
    return event("action", actor=actor, action=action, targets=list(targets), cycle=cycle)


def death(role, seat="s01", causes=()):
    causes = [{"actor": actor, "action": f"{actor}.hit"} for actor in causes]
    return event("death", seat=seat, role=role, causes=causes, event=None)


def paper(*events, language="en", turn=1, **changes):
    return Printer(language).post(replace(played(0)[1], turn=turn, events=events), **changes)


def headline(*events, **options):
    return re.findall("<h>(.*)</h>", paper(*events, **options))[1]


def story(*events, **options):
    text = paper(*events, **options).partition("<img")[0].split("</h>\n")[2]
    return re.sub("<.*?>", "", text).strip()


# Each with words of which its headline must have one, from the biggest news to the smallest.
NEWS = [
    ([event("host", team="orcs", previous="dwarves")], "Orcs"),
    ([death("spy", "s02"), death("mage", "s03")], "3"),
    ([death("goblin")], "Goblin"),
    ([event("rebirth", seat="s04", role="regis", rule="good.resurrection")], "Regis|Eve|retract"),
    ([event("incident", incident="catti.cave_in")], "Catti-brie"),
    ([event("unmasked", seat="s05", role="dragon")], "Fay"),
    ([event("altar", team="drow")], "altar"),
    ([event("joined", role="illithid", team="orcs")], "Illithid"),
    ([act(f"{actor}.hit", "shaman") for actor in ("brute", "drizzt", "lord")], "Shaman"),
    ([event("exposed", actor="armorer")], "Armorer"),
    ([event("execution", seat="s06", event="evil.block")], "Gus"),
]


@pytest.mark.parametrize("biggest", range(len(NEWS)))
def test_the_headline_is_of_the_biggest_news(biggest):
    events = [one for events, _ in reversed(NEWS[biggest:]) for one in events]

    for turn in (1, 2, 3):
        assert re.search(NEWS[biggest][1], headline(*events, turn=turn))


def test_a_russian_headline_counts_the_dead_in_the_right_form():
    roles = ["spy", "mage", "chief", "brute", "goblin"]
    three, five = (
        {headline(*map(death, roles[:count]), language="ru", turn=turn) for turn in range(1, 5)}
        for count in (3, 5)
    )

    assert "3 смерти за одну ночь" in three
    assert "5 смертей за одну ночь" in five


def test_russian_agrees_with_the_dead():
    hers, his = (
        {headline(death(role), language="ru", turn=turn) for turn in range(1, 7)}
        for role in ("priestess", "spy")
    )

    assert {"Верховная жрица найдена мёртвой", "Гора забрала Верховную жрицу"} <= hers
    assert {"Шпион найден мёртвым", "Путь Шпиона окончен"} <= his


def test_the_night_is_told_in_cycle_order():
    told = story(
        event("entry", actor="goblin", admitted=True),
        act("shaman.herb", "regis"),
        act("chief.axe", "regis"),
        act("spy.net", "regis"),
        act("armorer.vortex"),
    )

    assert re.findall("Goblin|Shaman|Chief|Spy|Armorer", told) == [
        *("Armorer", "Spy", "Chief", "Shaman", "Goblin")
    ]


def test_attacks_on_one_victim_share_a_paragraph_and_so_does_a_duel():
    told = story(
        act("dragon.paw_strike", "regis"),
        act("chief.axe", "spy"),
        act("spy.dagger", "chief"),
        act("lord.hit", "goblin"),
        act("illithid.mental_hit", "regis"),
    )

    casts = [set(re.findall("Dragon|Chief|Spy|Lord|Illithid", part)) for part in told.split("\n\n")]
    assert casts == [{"Dragon", "Illithid"}, {"Chief", "Spy"}, {"Lord"}]


def test_two_dwarves_doing_the_same_are_both_told_and_differently():
    told = story(act("dwarf.hit", "chief"), act("dwarf.hit", "chief"))

    assert len(set(re.findall(r"A Grey dwarf [^.]*", told))) == 2


def test_two_dwarves_as_targets_are_a_pair():
    whip = act("priestess.whip_strike", "dwarf", "dwarf")

    assert "both Grey dwarves" in story(whip)
    assert re.search("обои(х|м) Серы(х|м) дварф(ов|ам)", story(whip, language="ru"))


def test_an_obituary_names_the_open_attackers_but_not_the_victim():
    obituary = story(death("brute", causes=["brute", "lord"])).partition("†")[2]

    assert "Bob" in obituary
    assert "Lord of Slowpokes" in obituary
    assert obituary.count("Brute") == 1


def test_the_editorial_is_printed_as_text():
    assert "Mind &lt;you&gt;</quote>" in paper(editorial="Mind <you>")
    assert "<quote>" not in paper()


def test_the_last_newspaper_has_no_ballot():
    assert "Vote:" in paper()
    assert "Vote:" not in paper(deadline=None)
