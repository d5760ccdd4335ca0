"""Times `mod --help` beside a bare import of click, turn about, in one run.

python -m tests.bench.start_up
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS, TARGET = 40, 3
COMMANDS = {
    "python -c 'import click'": [sys.executable, "-c", "import click"],
    "mod --help": [Path(sys.executable).with_name("mod"), "--help"],
}


def seconds(command):
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    runs = [[seconds(command) for command in COMMANDS.values()] for _ in range(RUNS)]
    bare, ours = medians = [median(column) for column in zip(*runs, strict=True)]
    for name, taken in zip(COMMANDS, medians, strict=True):
        print(f"{name:26}{taken * 1000:6.1f} ms")
    print(f"mod --help takes {ours / bare:.2f} times as long.")
    if ours > TARGET * bare:
        sys.exit(f"That is over the target of {TARGET} times.")


if __name__ == "__main__":
    main()
