"""Shares games out among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_BATCH = 4  # games; Ctrl-C waits for the batches in hand
_AHEAD = 3  # batches for each process, so that none stands idle behind a long game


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
    batches = iter(lambda: list(islice(left, _BATCH)), [])
    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _die_with_parent)
    try:
        # Workers start on their first batch. They inherit this, and so Ctrl-C is ours alone.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            waiting: deque[Future[list[T]]] = deque(
                pool.submit(_play_all, play, batch) for batch in islice(batches, jobs * _AHEAD)
            )
        finally:
            signal.signal(signal.SIGINT, handler)
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(pool.submit(_play_all, play, batch) for batch in islice(batches, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _play_all(play: Callable[[int], T], seeds: list[int]) -> list[T]:
    return [play(seed) for seed in seeds]


def _die_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for work for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
