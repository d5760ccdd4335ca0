import asyncio
import copy
import json

import pytest

from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.record import seals, verifying
from moderator.hosting.record.verifying import Shown
from tests.rehearsal import NAMES, Rehearsal

pytestmark = pytest.mark.xdist_group("verifying")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    async def play():
        game = await Rehearsal(Home(tmp_path_factory.mktemp("home"))).start(NAMES[:10])
        await game.play_out()
        return game

    game = asyncio.run(play())
    yield game.archive(), [Shown(p.key, p.author.id, p.body) for p in game.board.posts("1")]
    game.home.close()


@pytest.fixture
def archive(played):
    return copy.deepcopy(played[0])


@pytest.fixture
def thread(played):
    return list(played[1])


def check(archive, thread=None):
    try:
        parsed = verifying.parse(json.dumps(archive).encode(), "archive.json")
    except Declined as error:
        return str(error)
    found = verifying.replay(parsed) if thread is None else verifying.against_thread(parsed, thread)
    return "\n".join(found)


def reseal(archive):
    """What a cheating host, who holds the key, can do."""
    previous = archive["game"]
    for turn in archive["turns"]:
        del turn["seal"]
        turn["seal"] = previous = seals.seal(archive["dice_key"], previous, turn)


def test_an_honest_game_checks_out(archive, thread):
    assert check(archive) == check(archive, thread) == ""


def test_the_key_is_shown_only_at_the_end(thread):
    assert ["test key" in post.text for post in thread] == [False] * (len(thread) - 1) + [True]


ALTERATIONS = {
    "key": lambda archive: archive.update(dice_key="another key"),
    "roster": lambda archive: archive["game"]["players"][0].update(account="Zed"),
    "seats": lambda archive: archive["game"]["players"].reverse(),
    "rules": lambda archive: archive["game"].update(rules="chess"),
    "scene": lambda archive: archive["turns"][-1].update(scene="main "),
    "order": lambda archive: archive["turns"][1]["orders"].clear(),
    "garbled order": lambda archive: archive["turns"][1]["orders"][0].update(data={"x": 1}),
    "event": lambda archive: archive["turns"][2]["events"].pop(),
    "roll": lambda archive: archive["turns"][0]["rolls"].pop(),
    "state": lambda archive: archive["turns"][2].update(state=archive["turns"][1]["state"]),
    "a night left out": lambda archive: archive["turns"].pop(1),
    "the end left out": lambda archive: archive["turns"].pop(),
}


@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_an_alteration_fails_even_when_sealed_anew(archive, thread, alter):
    alter(archive)
    assert check(archive)
    reseal(archive)
    assert check(archive)
    assert check(archive, thread)


def test_only_the_thread_betrays_a_journal_rewritten_by_the_keys_holder(archive, thread):
    archive["turns"][1]["journal"][0]["text"] = "something else"
    assert "turn 1: the seal" in check(archive)
    reseal(archive)
    assert check(archive) == ""
    assert "turn 1: the thread shows another seal" in check(archive, thread)


def test_a_second_seal_for_one_night_fails(archive, thread):
    thread.append(Shown("", "Ann", f"seal-1-{'0' * 32}"))
    assert check(archive, thread) == ""
    thread.append(Shown("", "mod", f"seal-1-{'0' * 32}"))
    assert check(archive, thread) == "turn 1: the thread shows another seal"


def test_other_games_in_the_thread_do_not_matter(archive, thread):
    other = [Shown("", "mod", text) for text in (seals.commitment("other"), f"seal-1-{'0' * 32}")]
    assert check(archive, other + thread + other) == ""


def test_a_sign_up_that_the_thread_does_not_show_is_pointed_out(archive, thread):
    archive["game"]["players"][1]["signup"] = "99@1.000000"
    parsed = verifying.parse(json.dumps(archive).encode(), "archive.json")
    assert verifying.unconfirmed_signups(parsed, thread) == ["Bob"]


def test_a_key_announced_after_all_the_sign_ups_fails(archive, thread):
    thread[0] = Shown("1@9999999999.000000", "mod", thread[0].text)
    assert "could have been picked" in check(archive, thread)
