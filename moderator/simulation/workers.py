"""Shares games out among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_AHEAD = 8  # games for each process, so that none stands idle behind a long one


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results(play: Callable[[int], T], seeds: Iterable[int], jobs: int) -> Generator[T, None, None]:
    """In the order of the seeds, however many jobs there are. Closing it stops them."""
    if jobs == 1:
        yield from map(play, seeds)
        return
    left = iter(seeds)
    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _die_with_parent)
    try:
        # Workers start on their first game. They inherit this, and so Ctrl-C is ours alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            waiting = deque(pool.submit(play, seed) for seed in islice(left, jobs * _AHEAD))
        finally:
            signal.signal(signal.SIGINT, handler)
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(play, seed) for seed in islice(left, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _die_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for work for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
