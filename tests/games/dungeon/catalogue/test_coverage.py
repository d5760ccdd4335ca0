"""Every entry has a scenario. That it fails without the entry is shown among the drills."""

import pytest

from tests.games.dungeon.catalogue.sections import SECTIONS, SHOWN, catalogue, gifts, section


@pytest.mark.parametrize("heading", SECTIONS)
def test_a_section_has_as_many_entries_as_the_rulebook(heading):
    assert len(section(heading)) == SECTIONS[heading][1]


def test_every_entry_has_a_scenario():
    assert len(set(catalogue())) == 105
    assert [key for key in catalogue() if key not in SHOWN] == []


def test_so_do_the_nine_miracles_and_the_nine_rules_of_piety():
    assert len(set(gifts())) == 9 + 9
    assert [key for key in gifts() if key not in SHOWN] == []
