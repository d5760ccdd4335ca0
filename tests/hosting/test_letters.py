import pytest

from moderator.hosting import unsent
from moderator.hosting.errors import Declined
from moderator.hosting.play import letters
from tests.rehearsal import NAMES


@pytest.fixture
def auto(game):
    with game.desk() as desk:
        desk.game.options = desk.game.options | {"letters": "auto"}
    return game


def received(game, name):
    return [m for m in game.board.inbox_of(name) if "anonymous letter" in m.subject]


def waiting(game):
    with game.desk() as desk:
        return letters.waiting(desk)


async def test_a_letter_waits_for_the_host_and_then_for_the_newspaper(game):
    sender, chief = game.player("Spy"), game.player("Chief")
    game.pm(sender, "letter to chief: Beware the dragon.\nHe knows.")
    await game.close()
    assert received(game, chief) == []
    with game.desk() as desk:
        letters.approve(desk, letters.waiting(desk)[0].id)
    await game.sync()
    assert received(game, chief) == []
    await game.close()
    await game.close()
    (letter,) = received(game, chief)
    assert "Beware the dragon.\nHe knows." in letter.body
    assert sender not in letter.body + letter.subject
    assert letter.author.name == "mod"
    assert [name for name in NAMES if received(game, name)] == [chief]


async def test_a_refused_letter_is_not_used_up(game):
    game.pm("Ann", "letter to Dragon: I am the first on the list")
    await game.sync()
    with game.desk() as desk:
        letters.refuse(desk, 1, "That gives you away.")
    game.pm("Ann", "letter to Dragon: Sleep well")
    await game.sync()
    assert "That gives you away." in game.inbox("Ann")[-2]
    assert [letter.text for letter in waiting(game)] == ["Sleep well"]
    with game.desk() as desk, pytest.raises(Declined, match="refused already"):
        letters.approve(desk, 1)


async def test_one_letter_a_game(auto):
    auto.pm("Ann", "letter to Dragon: one")
    await auto.close()
    auto.pm("Ann", "letter to Dragon: two")
    await auto.close()
    assert len(received(auto, auto.player("Dragon"))) == 1
    assert any("one letter a game" in text for text in auto.inbox("Ann"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("letter to Dragon: it is me, Halcyon", "a player's name"),
        ("letter to Dragon: see https://example.org/me", "a link"),
        ("letter to Dragon: write to me@example.org", "a contact"),
        ("letter to Halcyon: hello", "not accepted"),
        ("letter to Dragon", "in this form"),
    ],
)
async def test_a_bad_letter_is_answered_and_goes_nowhere(auto, text, told):
    auto.pm("Ann", text)
    await auto.close()
    assert told in auto.inbox("Ann")[1]
    assert not any(received(auto, name) for name in NAMES)


async def test_both_dwarves_get_a_dwarfs_letter_with_its_markup_as_text(auto):
    auto.pm("Ann", "letter to Grey dwarf: <b>dig</b> {{ 6*7 }} </quote>")
    await auto.close()
    dwarves = [p["name"] for p in auto.status()["players"] if p["role"] == "Grey dwarf"]
    assert len(dwarves) == 2
    for name in dwarves:
        assert "<b>dig</b> {{ 6*7 }} </quote>" in auto.inbox(name)[-1]


async def test_a_letter_to_the_dead_is_spent_in_silence(auto):
    sender, goblin = auto.player("Spy"), auto.player("Goblin")
    auto.pm(sender, "letter to Goblin: duck")
    auto.pm(auto.player("Wulfgar"), f"Throw hammer {goblin}")
    await auto.close()
    auto.pm(sender, "letter to Chief: again")
    auto.pm(goblin, "letter to Chief: avenge me")
    await auto.sync()
    assert received(auto, goblin) == []
    assert "one letter a game" in auto.inbox(sender)[-1]
    assert "Only the living" in auto.inbox(goblin)[-1]


async def test_a_letter_leaves_orders_alone_and_stays_out_of_the_archive(auto):
    spy = auto.player("Spy")
    auto.pm(spy, "Entry")
    auto.pm(spy, "letter to Chief: marmalade")
    await auto.close()
    assert len(auto.archive()["turns"][1]["orders"]) == 1
    assert "marmalade" not in str(auto.archive())


@pytest.mark.parametrize(("role", "order"), [("Chief", "Wild rage"), ("Mage", "Summon Demon")])
async def test_orders_under_a_letter_do_not_go_out_in_it_legal_or_not(auto, role, order):
    auto.pm(auto.player(role), f"letter to Dragon: we come in peace\n\n{order}")
    await auto.close()
    assert f"“{order}” reads as an order" in auto.inbox(auto.player(role))[1]
    assert received(auto, auto.player("Dragon")) == []


async def test_the_outbox_does_not_name_a_letters_sender(game):
    game.pm("Ann", "letter to Dragon: hello")
    await game.sync()
    with game.desk() as desk:
        letters.approve(desk, 1)
        (receipt,) = unsent.listing(desk.session)
    assert "Ann" not in str(receipt)


async def test_a_letter_that_waits_when_the_game_ends_is_answered(game):
    with game.desk() as desk:
        desk.game.rules_settings = desk.game.rules_settings | {"last_turn": 1}
    game.pm("Ann", "letter to Dragon: hello")
    await game.close()
    assert "not delivered" in game.inbox("Ann")[-1]
    assert waiting(game) == []
