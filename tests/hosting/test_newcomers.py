from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from moderator.engine.ruleset import BadSetting
from moderator.grid.icons import Icon
from moderator.hosting.command import Document
from moderator.hosting.errors import Declined
from moderator.hosting.record.archive_format import Archive
from moderator.hosting.record.disclosures import disclosures
from moderator.hosting.seats import dealing
from tests.tale import Told, furnish, install


def living(tale):
    return [player["name"] for player in tale.status()["players"] if player["alive"]]


async def test_a_member_joins_with_a_character_and_leaves_and_comes_back(tale):
    tale.order("Dee", "toast too soon")
    tale.post("Dee", "[b]/in[/b]\n[b]name Deirdre[/b]")
    tale.pm("Dee", "toast hello")
    tale.post("Eve", "/in")
    await tale.sync()
    assert living(tale) == ["Ann", "Bob", "Cy", "Dee"]
    assert tale.guest("4")["name"] == "Deirdre"
    assert tale.said("Dee has joined")
    assert "You are at Inn" in tale.inbox("Dee")[0]
    assert "Every seat is taken" in tale.inbox("Eve")[0]
    assert tale.standing(votes=False)["Dee"] == "toast hello"
    tale.post("Dee", "/out")
    tale.post("Ann", "/out")
    await tale.until(hours=34)
    assert living(tale) == ["Ann", "Bob", "Cy"]
    assert tale.standing(votes=False) == {}
    assert "You cannot leave tale now. Refused: on_the_road" in tale.inbox("Ann")[-1]
    tale.pm("Dee", "/in")
    await tale.sync()
    assert living(tale)[-1] == "Dee"
    assert tale.guest("4")["name"] == "Deirdre"


async def test_a_stranger_joins_by_message_or_by_the_host(tale):
    tale.pm("Dee", "toast hello")
    tale.pm("Dee", "/in\nname Deirdre")
    tale.pm("Bob", "/out")
    await tale.sync()
    assert "To join, post /in" in "".join(tale.inbox("Dee"))
    assert "Eve" in await tale.command("seat add", names=["Eve"])
    await tale.command("game abort")
    assert living(tale) == ["Ann", "Cy", "Dee", "Eve"]
    assert tale.guest("4")["name"] == "Deirdre"


async def test_what_is_written_during_sign_ups_is_read_at_the_start(home, monkeypatch):
    install(monkeypatch)
    furnish(home)
    game = Told(home, "tale", rules="tale", deadline=timedelta(hours=10))
    await game.sync()
    game.post("Ann", "/in\n[b]name Anselm[/b]")
    game.post("Bob", "/in [b]gladly[/b]")
    game.pm("Bob", "name Robin\nicon\nrr")
    await game.sync()
    assert "I have kept your message" in game.inbox("Bob")[0]
    with game.desk() as desk:
        dealing.start(desk)
    await game.sync()
    await game.close()
    assert [game.guest(seat)["name"] for seat in "12"] == ["Anselm", "Robin"]
    assert game.guest("2")["icon"]["rows"] == ["rr"]
    assert not any("Refused" in message for message in game.inbox("Bob"))
    await game.command("game end")
    assert game.mismatches() == []
    assert any("name Robin" in line["text"] for line in game.archive()["turns"][1]["journal"])


async def test_the_host_ends_the_game_and_may_take_that_back(tale):
    tale.order("Ann", "walk")
    await tale.command("night editorial", text="Farewell.")
    await tale.command("game end")
    assert tale.status()["stage"] == "over"
    assert "Farewell." in tale.said("The story ends here")[0]
    assert "test key" in tale.said("The tale is told")[0]
    assert tale.mismatches() == []
    archive = Archive.model_validate(tale.archive())
    assert list(disclosures(archive)) == ["The host ended the game in turn 2."]
    await tale.command("night undo")
    await tale.close()
    assert (tale.status()["stage"], tale.guest("1")["steps"]) == ("playing", 1)


async def test_a_game_with_an_end_of_its_own_cannot_be_ended_so(town):
    with pytest.raises(Declined, match="ends by its rules"):
        await town.command("game end")


def pixels(tale, seat):
    return sorted(Icon.from_json(tale.guest(seat)["icon"]).pixels())


def png(size, **painted):
    image, file = Image.new("RGBA", size), BytesIO()
    for colour, place in painted.items():
        image.paste(colour, (*place, place[0] + 1, place[1] + 1))
    image.save(file, "PNG")
    return Document("me.png", file.getvalue())


async def test_an_icon_is_drawn_in_letters_or_given_as_a_file(tale):
    tale.pm("Ann", "icon\n[code].w\na\na=#102030[/code]\n\nwalk")
    tale.post("Bob", "Icon:\nk.k")
    await tale.command("seat icon", player="Cy", file=png((16, 25), red=(0, 0), blue=(15, 24)))
    assert pixels(tale, "1") == [(0, 1, "#102030"), (1, 0, "#ffffff")]
    assert pixels(tale, "2") == [(0, 0, "#1a1a1a"), (2, 0, "#1a1a1a")]
    assert pixels(tale, "3") == [(0, 0, "#ff0000"), (15, 24, "#0000ff")]
    assert tale.standing(votes=False) == {"Ann": "walk"}
    tale.pm("Ann", "icon off")
    tale.pm("Bob", "icon\n" + "k" * 17)
    await tale.until(hours=34)
    assert tale.guest("1")["icon"] is None
    assert "17 by 1 pixels, and the most is 16 by 25" in tale.inbox("Bob")[-1]
    assert len(pixels(tale, "2")) == 2
    whole = png((4, 4), red=(0, 0))
    for bad, cause in [
        (png((16, 26), red=(0, 0)), "16 by 26"),
        (png((4, 4)), "Every pixel"),
        (Document("me.png", whole.content[:45]), "neither a PNG"),
        (Document("me.png", b"\xff\xd8 a photo"), "neither a PNG"),
        (Document("me.png", b"kzk"), "“z” has no colour"),
        (Document("me.png", b"a\na=red"), "is no colour"),
    ]:
        with pytest.raises(BadSetting, match=f"me.png: .*{cause}"):
            await tale.command("seat icon", player="Cy", file=bad)
