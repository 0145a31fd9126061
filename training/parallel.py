"""Long loops, on both cores."""

import multiprocessing
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.progress import track

WORKERS = 2

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
    with multiprocessing.get_context("spawn").Pool(WORKERS) as pool:
        return list(track(pool.imap(work, items, chunksize=1), label, total=len(items)))
