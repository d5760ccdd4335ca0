"""Scores the vote reader on real game days, against the results that their hosts gave.

python tests/bench/votes.py [DAYS.jsonl]
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from moderator.reading.days import ASK, NO_ELIMINATION, UNVOTE, Day, read_day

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


def main(path):
    if not path.exists():
        sys.exit(f"{path} is not there; give the file of game days to score.")
    days = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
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


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DAYS)
