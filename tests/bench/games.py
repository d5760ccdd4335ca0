"""Times `mod simulate` on 1,000 games of 19 players in two processes, start-up included.

python tests/bench/games.py
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

GAMES, JOBS, TARGET_SECONDS = 1000, 2, 120


def main():
    mod = Path(sys.executable).with_name("mod")
    command = [mod, "simulate", f"--games={GAMES}", f"--jobs={JOBS}", "--players=19", "--json"]
    started = time.perf_counter()
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    wall, spent = time.perf_counter() - started, os.times()
    cpu = spent.children_user + spent.children_system
    nights = round(report["games"] * report["lengths"]["mean"])
    print(f"{report['games']} games, {nights} nights: {wall:.1f} s, with {cpu:.1f} s of CPU")
    if wall > TARGET_SECONDS:
        sys.exit(f"That is over the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
