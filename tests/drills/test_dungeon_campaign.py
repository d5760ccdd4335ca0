"""A short campaign on the practice board."""

from moderator import games
from moderator.hosting.record import verifying
from moderator.hosting.rules import rule_changes
from tests.games.dungeon.campaign.guildhall import with_small_maps
from tests.rehearsal import Rehearsal, text_of

WISP = """
[monster.wisp]
name = "Marsh Wisp"
hp = 3

[item.honey]
name = "Honey"
price = 4
stocked = true
"""


async def test_guild_raid_and_return_with_a_newcomer_and_new_rules(home):
    settings = with_small_maps(maps=1).settings
    game = Rehearsal(home, rules="dungeon", settings=settings, maps="text")
    await game.start(["Ann"])
    game.post("Ann", "[b]Create Brann, ATK. Buy a sword. Join the cupboard[/b]")
    await game.reach_deadline()
    with game.desk() as desk:
        files = settings["rules_files"] | {"wisp.toml": WISP}
        new = games.load("dungeon", settings | {"rules_files": files})
        rule_changes.make(desk, rule_changes.plan(desk, new))
    game.post("Bob", "/in")
    await game.command("order host", text="spawn marsh wisp on F3")
    await game.reach_deadline()
    game.pm("Bob", "buy honey")
    game.post("Ann", "[b]Leave[/b]")
    while game.status()["stage"] == "playing":
        await game.reach_deadline()

    thread = "\n".join(map(text_of, game.bot_posts()))
    for words in (
        "Ann buys Sword for $18.",
        "Ann as Brann, level 1, on B2.",
        "By the host's hand, Marsh Wisp 1 appears on F3.",
        "Bob buys Honey for $4.",
        "Nobody is left in Cupboard, and it closes.",
        "The portal goes dark",
    ):
        assert words in thread
    assert list(verifying.replay(verifying.Archive.model_validate(game.archive()))) == []


async def test_a_runners_errand_and_a_wish_to_quit_on_a_map(home):
    settings = with_small_maps().settings
    files = settings["rules_files"] | {"rich.toml": "[charter.guild]\nstarting_gold = 200"}
    game = Rehearsal(home, rules="dungeon", settings=settings | {"rules_files": files}, maps="text")
    await game.start(["Ann", "Bob", "Cyd"])
    game.post("Ann", "[b]Buy a sword. Join the attic[/b]")
    game.post("Bob", "[b]Join the attic[/b]")
    game.post("Cyd", "[b]Hire a runner, promote the runner, buy a health potion for the runner[/b]")
    await game.reach_deadline()
    game.post("Ann", "[b]Move to E3, drop the sword[/b]")
    game.post("Bob", "/out")
    await game.reach_deadline()
    game.post("Bob", "[b]Runner, bring a pickaxe and fetch E3 to sell[/b]")
    for _ in range(4):
        await game.reach_deadline()
    await game.command("game end")

    thread = "\n".join(map(text_of, game.bot_posts()))
    for words in (
        "Runner 1, level 2: 20 HP, Armor 5, Move 7, 4 slots. Has for the road: Health Potion",
        "Bob pays $8, and sends Runner 1 for Pickaxe.",
        "Runner 1 reaches Bob.",
        "Its load sells for $9, which is $4 each.",
    ):
        assert words in thread
    assert any("Your character is on a map." in one for one in game.inbox("Bob"))
    assert list(verifying.replay(verifying.Archive.model_validate(game.archive()))) == []
