import json
from datetime import datetime
from pathlib import Path

import pytest

PAGES = Path(__file__).parents[3] / "shared/forums/pages/phpbb"
DAY = {
    "id": "ignored",
    "players": [{"name": "Ann", "aliases": ["Annie"]}, {"name": "Боб", "aliases": []}],
    "posts": [
        {"n": 1, "author": "Annie", "html": "<strong>Голос: Боб</strong>"},
        {"n": 3, "author": "Боб", "bbcode": "[b]Unvote, vote annie[/b]"},
        {"n": 4, "author": "Боб", "html": ""},
    ],
}
READ = {
    "posts": [
        {"n": 1, "reads": ["Боб"]},
        {"n": 3, "reads": ["<unvote>", "Ann"]},
        {"n": 4, "reads": []},
    ]
}


def test_a_line_comes_out_for_each_line_in(mod, tmp_path):
    lines = f"{json.dumps(DAY)}\n\n{json.dumps(DAY)}\n"
    file = tmp_path / "days.jsonl"
    file.write_text(lines, encoding="utf-8-sig")
    for output in mod("read", "votes", stdin=lines), mod("read", "votes", file):
        assert [json.loads(line) for line in output.splitlines()] == [READ, READ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "Invalid JSON"),
        (b"\xff\xfe", "Invalid JSON"),
        (b"[]", "Input should be an object"),
        (b'{"posts": []}', "players: Field required"),
        (b'{"players": [{"name": 3}], "posts": []}', "players[0].name: Input should be"),
        (b'{"players": [], "posts": [{"n": 1, "author": "a"}]}', 'posts[0]: a post needs "html"'),
    ],
)
def test_a_bad_line_is_named_with_its_key(mod, tmp_path, line, cause):
    file = tmp_path / "days.jsonl"
    file.write_bytes(json.dumps(DAY).encode() + b"\n" + line)
    assert f"days.jsonl, line 2: {cause}" in mod("read", "votes", file, status=2)


def test_a_missing_file_is_named(mod, tmp_path):
    assert "absent.jsonl" in mod("read", "votes", tmp_path / "absent.jsonl", status=2)


@pytest.mark.skipif(not PAGES.exists(), reason="needs the saved pages in ../shared")
def test_a_saved_page_reads_as_its_database_had_it(mod):
    truth = json.loads((PAGES / "expected.json").read_text(encoding="utf-8"))
    stored = {post["post_id"]: post for post in truth["posts"]}
    expected = [stored[number] for number in truth["thread_pages"]["thread_p1.html"]]
    command = "read", "page", "--forum", "phpbb", PAGES / "thread_p1.html"
    posts = json.loads(mod(*command))
    assert all(list(post) == ["id", "author_id", "author", "time", "text"] for post in posts)
    assert [
        (
            int(p["id"]),
            int(p["author_id"]),
            p["author"],
            datetime.fromisoformat(p["time"]).timestamp(),
        )
        for p in posts
    ] == [(p["post_id"], p["author_id"], p["author_name"], p["timestamp"]) for p in expected]
    bbcode = expected[1]["bbcode"]
    assert posts[1]["text"] == bbcode.replace("[b]", "").replace("[/b]", "")
    assert json.loads(mod(*command, "--markup"))[1]["text"] == bbcode.replace("[", "<").replace(
        "]", ">"
    )


@pytest.mark.parametrize("content", [b"", b"<p>Down for maintenance</p>", b"\x89PNG\x00\xff"])
def test_a_page_with_no_posts_is_an_error(mod, tmp_path, content):
    file = tmp_path / "page.html"
    file.write_bytes(content)
    assert "page.html: " in mod("read", "page", "--forum", "phpbb", file, status=2)
