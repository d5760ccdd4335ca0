import json

import httpx
import pytest
import respx

from moderator.engine.ruleset import BadSetting
from moderator.hosting.voting.tallying import Count, Wishes
from moderator.hosting.voting.watching import Watched
from moderator.reading.lineup import Lineup
from scrapers.bbcode import from_bbcode
from scrapers.forum import Account, Post
from tests.rehearsal import START
from tests.scrapers import saved_pages
from tests.scrapers.saved_pages import FOLDER, URL

FIVE = ["Ann", "Bob", "Cyril", "Marla", "Marlo"]
THREAD = f"{URL}viewtopic.php?t=5"


def count(*lines, players=FIVE, dead=(), **wishes):
    """Each line is "author: BBCode", and the first is post 1."""
    posts = []
    for number, line in enumerate(lines, start=1):
        name, text = line.split(": ", 1)
        posts.append(Post(str(number), Account(name, name), START, from_bbcode(text)))
    lineup = Lineup()
    lineup.read([*players, "Dead:", *dead], "players.txt")
    return Count(Watched(posts, lambda post: f"/p/{post.id}"), Wishes(lineup, **wishes)).make()


def wagons(counted):
    return {w["target"]: [vote["voter"] for vote in w["votes"]] for w in counted["wagons"]}


def doubts(counted):
    return [(vote["post"], vote["doubt"]) for vote in counted["not_counted"]]


def test_the_first_majority_decides_and_what_cannot_count_is_listed():
    counted = count(
        "Host: Vote like so: [b]Vote: Ann[/b]",
        "Ann: [v]Bob[/v]",
        "Bob: [v]Marl[/v]",
        "Zed: [v]Bob[/v]",
        "Dee: [v]Bob[/v]",
        "Cyril: [v]Dee[/v] [v]Bob[/v]",
        "Marla: [v]Bob[/v]",
        "Ann: [b]Unvote[/b]",
        dead=["Dee"],
    )
    assert wagons(counted) == {"Bob": ["Ann", "Cyril", "Marla"]}
    assert (counted["majority"], counted["deciding"]["url"]) == (3, "/p/7")
    assert counted["not_voting"] == ["Bob", "Marlo"]
    expected = {"3": "toss_up", "4": "outsider", "5": "dead_voter", "6": "dead", "8": "late"}
    assert doubts(counted) == list(expected.items())


def test_a_guess_decides_nothing_until_the_host_confirms_it():
    posts = "Ann: [v]Cyr[/v]", "Bob: [v]Cyril[/v]", "Marla: [v]Cyril[/v]", "Bob: [v]Ann[/v]"
    counted = count(*posts)
    assert (counted["deciding"], counted["deciding_if_guessed_right"]["post"]) == (None, "3")
    assert wagons(counted) == {"Cyril": ["Ann", "Marla"], "Ann": ["Bob"]}
    assert count(*posts, trusts_guesses=True)["deciding"]["post"] == "3"
    assert count(*posts, players=[*FIVE, "Cyril = Cyr"])["deciding"]["post"] == "3"
    assert count(*posts, trusts_guesses=True, plurality=True)["deciding"] is None


DAYS = [
    "Host: Links:\nDay 1\nDay 2",
    "Host: Day 1 begins.",
    "Ann: [v]Bob[/v] And call me Teapot.",
    "Host: Day 2 starts on Friday.",
    "Host: It is now Day Two. With 3 alive, it takes 2 to eliminate.",
    "Bob: Day 3 begins, if only. [v]teapot[/v]",
    "Host: [b]Vote count, day 2[/b]",
]


def test_the_count_starts_where_the_host_began_the_last_day():
    counted = count(*(line.replace("And call", "Please call") for line in DAYS), players=())
    assert (counted["day"], counted["first_post"]["post"], counted["majority"]) == (2, "5", 2)
    assert wagons(counted) == {"Ann": ["Bob"]}


def test_or_within_the_posts_given():
    assert wagons(count(*DAYS, last="4")) == {"Bob": ["Ann"]}
    assert wagons(count(*DAYS, first="start", last="x.php?p=3#p3")) == {"Bob": ["Ann"]}
    with pytest.raises(BadSetting, match="--from: the thread has no post '9'; its posts run"):
        count(*DAYS, first="9")
    with pytest.raises(BadSetting, match="after the one given with --to"):
        count(*DAYS, first="5", last="4")


@pytest.mark.parametrize(
    "link",
    [
        "viewtopic.php?p=3#p3",
        "post/3",
        "index.php?msg=3",
        "index.php?topic=7.msg3#msg3",
        "index.php?topic=7.msg3;topicseen",
        "index.php/topic,7.msg3.html",
        "showthread.php?tid=7&pid=3#pid3",
        "thread-7-post-3.html",
        "p/3",
        "posts/3/",
        "index.php?posts/3/",
        "threads/a-post-5.7/post-3",
        "threads/village.7/page-2#post-3",
    ],
)
def test_a_post_is_known_by_any_engines_link(link):
    assert count(*DAYS, first=f"https://example.org/{link}")["first_post"]["post"] == "3"


@pytest.mark.parametrize(
    ("sign", "players"), [(f"seal-0-{'0a' * 16}", ()), ("It takes 3 to eliminate.", FIVE)]
)
def test_a_bot_or_a_second_host_is_no_player(sign, players):
    opening = f"modbot: Day 1\nVote like so: [b]Vote: Ann[/b]\n{sign}"
    counted = count(
        "Host: Sign up.", "Bob: [v]Bob[/v]", opening, "Ann: [v]Bob[/v]", players=players
    )
    assert (counted["day"], wagons(counted), doubts(counted)) == (1, {"Bob": ["Ann"]}, [])


def test_a_vote_that_its_own_post_takes_back_decides_nothing():
    counted = count("Ann: [v]Bob[/v]", "Cyril: [v]Bob[/v]", "Marla: [v]Bob[/v] [v]Ann[/v]")
    assert (counted["deciding"], wagons(counted)["Ann"]) == (None, ["Marla"])


def test_posters_alone_give_no_majority():
    counted = count("Host: Go.", "Ann: [v]Bob[/v]", "Bob: [v]Bob[/v]", players=())
    assert (counted["players"], counted["deciding"]) == (["Ann", "Bob"], None)


@pytest.mark.parametrize("players", [(), ["Ann", "Bob"], ["Ann", "Zed"]])
def test_a_replacement_takes_over_the_seat_and_its_votes(players):
    posts = "Host: Go.", "Bob: [v]Ann[/v]", "Host: Zed replaces Bob.", "Zed: Hi", "Ann: [v]Bob[/v]"
    assert wagons(count(*posts, players=players)) == {"Ann": ["Zed"], "Zed": ["Ann"]}


def test_a_list_of_players_may_be_pasted_from_a_post():
    lineup = Lineup()
    lines = ["Alive (2):", "1. Ann", "2) -Grey- = Gray, G", "", "Dead:", "[*]Cy", "- Dee\xa0D"]
    lineup.read(lines, "players.txt")
    assert lineup == Lineup({"Ann": [], "-Grey-": ["Gray", "G"]}, {"Cy": [], "Dee D": []})
    with pytest.raises(
        BadSetting, match=r"more\.txt, line 2: 'gray' cannot mean both Bob and -Grey-"
    ):
        lineup.read(["Eve", "Bob = gray"], "more.txt")


@pytest.fixture
def board():
    def page(request):
        later = int(request.url.params.get("start", 0))
        return saved_pages.answer("thread_p2" if later else "thread_logged_out")

    with respx.mock(base_url=URL, assert_all_called=False) as router:
        router.get("viewtopic.php", name="thread").mock(side_effect=page)
        yield router


@pytest.mark.parametrize("address", [THREAD, f"{URL}viewtopic.php?p=46#p46"])
def test_a_guest_reads_every_page_and_sends_nothing(mod, board, address):
    counted = mod("tally", address, "--to", "51", "--json")
    assert wagons(counted) == {
        "Дракон": ["Bob the Builder", "alice"],
        "Bob the Builder": ["Дракон"],
    }
    assert counted["wagons"][0]["votes"][1]["url"] == f"{URL}viewtopic.php?p=51#p51"
    assert {call.request.method for call in board.calls} == {"GET"}


@pytest.mark.parametrize(
    ("page", "cause"), [("login", "only to members"), ("topic_missing", "does not exist")]
)
def test_a_thread_that_a_guest_cannot_see(mod, board, page, cause):
    board["thread"].mock(return_value=saved_pages.answer(page))
    assert cause in mod("tally", THREAD, status=1)


def test_an_unknown_layout_is_an_error_and_not_an_empty_count(mod, board):
    board["thread"].mock(return_value=httpx.Response(200, html="<html><p>Vote: Bob</p></html>"))
    assert "no sign of being phpBB's" in mod("tally", THREAD, status=1)
    assert "not the address of a thread" in mod("tally", f"{URL}about.html", status=2)


def test_saved_pages_give_the_same_count_in_any_order(mod, board):
    live = mod("tally", THREAD, "--json")
    pages = [FOLDER / "phpbb" / f"thread_{name}.html" for name in ("p2", "p1", "logged_out")]
    assert mod("tally", *pages, "--json") == live
    assert "later pages" in json.dumps(mod("tally", pages[1], "--json")["notes"])


def test_a_gap_between_saved_pages_is_refused(mod, tmp_path):
    third = tmp_path / "third.html"
    text = saved_pages.saved("thread_p2.html").replace("start=10", "start=20")
    third.write_text(text.replace('?t=5" rel="prev"', '?t=5&amp;start=10" rel="prev"'))
    assert "is missing between" in mod(
        "tally", FOLDER / "phpbb" / "thread_p1.html", third, status=2
    )


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ([], "Дракон cast the deciding vote in post 41: alice."),
        (["--language", "ru"], "Решающий голос: Дракон → alice, сообщение 41."),
        (["--bbcode"], f"[*][b]alice[/b] (1): [url={URL}viewtopic.php?p=41#p41]Дракон[/url]"),
    ],
)
def test_the_count_in_words(mod, flags, line):
    saved_pages.saved("thread_p1.html")
    page = FOLDER / "phpbb" / "thread_p1.html"
    assert line in mod("tally", page, "--from", "40", "--majority", "1", *flags).splitlines()
