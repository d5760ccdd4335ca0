"""Scores the vote reader on real game days, against the results that their hosts gave.

python tests/bench/votes.py [DAYS.jsonl]

The days' posts are cut down to their votes, so each is then read again with what a whole post has
around it: prose, a quoted vote, a pasted count and a signature. No reading should change.
"""

import json
import random
import sys
import time
from collections import Counter
from html import escape
from pathlib import Path

from moderator.reading import voice
from moderator.reading.days import ASK, NO_ELIMINATION, UNVOTE, Day, Post, read_day

DAYS = Path(__file__).parents[3] / "shared/votes/days.jsonl"


def decision(day, reading):
    """The first player, or no elimination, to get enough votes."""
    seats = {
        account: player["name"]
        for player in day["players"]
        for account in (player["name"], *player["aliases"])
    }
    standing = {}
    for post, read in zip(day["posts"], reading["posts"], strict=True):
        for choice in read["reads"]:
            if choice == UNVOTE:
                standing.pop(seats[post["author"]], None)
            elif choice != ASK:
                standing[seats[post["author"]]] = choice
                enough = day["no_elim_majority"] if choice == NO_ELIMINATION else day["majority"]
                if Counter(standing.values())[choice] >= enough:
                    return choice
    return None


def prose_of(days):
    """The lines that players wrote in plain text. Many of them speak of votes."""
    return [
        escape(voice.joined(line))
        for day in days[::4]
        for post in day["posts"]
        for line in voice.lines(Post(**post).markup(), without=voice.NOT_SAID)
        if len(voice.joined(line)) > 15
        and all(span.mark == "plain" and "[" not in span.text for span in line)
    ]


def padded(day, prose, lots):
    names = [escape(player["name"]) for player in day["players"]]

    def paragraph():
        return " ".join(lots.choices(prose, k=lots.randint(1, 8)))

    def count():
        target, *voters = lots.sample(names, 3)
        form = lots.choice(["<b>{} (2):</b> {}", "<b>Voting {} (2):</b> {}", "{} - 2 votes - {}"])
        wagon = form.format(target, ", ".join(voters))
        return f"<b>Vote Count 1.2</b><br>{wagon}<br><b>Not Voting:</b> {lots.choice(names)}"

    def quote():
        return (
            f"<blockquote><cite>Ann wrote:</cite>{lots.choice(day['posts'])['html']}</blockquote>"
        )

    def filling():
        return [lots.choice([paragraph, paragraph, count, quote])() for _ in range(2)]

    def whole(html):
        signature = f'<div class="signature"><b>Vote: {lots.choice(names)}</b></div>'
        return "<br><br>".join([*filling(), f"<div>{html}</div>", *filling()]) + signature

    return day | {"posts": [post | {"html": whole(post["html"])} for post in day["posts"]]}


def main(path):
    if not path.exists():
        sys.exit(f"{path} is not there; give the file of game days to score.")
    days = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    plain = score(days)
    prose, lots = prose_of(days), random.Random(1)
    print("\nPadded:")
    whole = score([padded(day, prose, lots) for day in days])
    print(f"{sum(a != b for a, b in zip(plain, whole, strict=True))} posts are read differently")


def score(days):
    started = time.process_time()
    readings = [read_day(Day.model_validate(day)) for day in days]
    seconds = time.process_time() - started

    verdicts = Counter()
    for day, reading in zip(days, readings, strict=True):
        nobody = day["expected"]["outcome"] == "no-elimination"
        ruled = NO_ELIMINATION if nobody else day["expected"]["eliminated"]
        decided = decision(day, reading)
        verdict = "right" if decided == ruled else "no majority" if decided is None else "wrong"
        verdicts[verdict] += 1
        if verdict != "right":
            print(f"{day['id']}: {verdict}")
    reads = [read for reading in readings for post in reading["posts"] for read in post["reads"]]
    posts = sum(len(day["posts"]) for day in days)
    print(
        f"{verdicts['right']} of {len(days)} days right, {verdicts['wrong']} wrong majorities, "
        f"{verdicts['no majority']} with none found"
    )
    print(f"{posts} posts, {len(reads)} readings, {reads.count(ASK)} questions, {seconds:.1f} s")
    return [post["reads"] for reading in readings for post in reading["posts"]]


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DAYS)
