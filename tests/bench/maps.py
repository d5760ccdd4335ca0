"""Draws crowded battle maps of growing size: their bytes, their pixels and the time taken.

python -m tests.bench.maps
"""

import statistics
import sys
import time
from io import BytesIO

from PIL import Image

from moderator.press import maps
from tests.press.battles import battle, noise, town

RUNS = 5
CASES = [(21, 20, town), (40, 100, town), (40, 1500, noise), (60, 100, town), (190, 1000, town)]


def timed(picture):
    started = time.process_time()
    png = maps.render(picture)
    return time.process_time() - started, png


def main():
    print("12 players on  monsters  first, s  median, s  largest, kB  narrowest, px")
    largest = 0
    for side, monsters, land in CASES:
        runs = [timed(battle(side, 12, monsters, land, seed=seed)) for seed in range(RUNS)]
        seconds, pngs = zip(*runs, strict=True)
        size = max(map(len, pngs))
        width = min(Image.open(BytesIO(png)).width for png in pngs)
        print(
            f"{f'{side}×{side} {land.__name__}':13} {monsters:9} {seconds[0]:9.2f} "
            f"{statistics.median(seconds):10.2f} {size / 1000:12.1f} {width:14}"
        )
        largest = max(largest, size)
    return largest > maps.MAX_BYTES


if __name__ == "__main__":
    sys.exit(main())
