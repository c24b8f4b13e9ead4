"""Long work, written as a generator that often yields its progress from 0 to 1.

The page runs such work in slices, so that it can paint in between. See `ui/shell/jobs.py`.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Work = Generator[float, None, T]

# This many log entries take a few milliseconds.
BATCH = 50


def finish(work: Work[T]) -> T:
    """Runs work to its end without a pause. It must not be work that waits for the database."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Runs work as one part of a larger job, scaling its progress to `start`..`end`."""
    with closing(work):
        try:
            while True:
                yield start + next(work) * (end - start)
        except StopIteration as stop:
            result: T = stop.value
            return result


def each(items: Sequence[T], work_on: Callable[[T], Work[R]]) -> Work[list[R]]:
    """Runs `work_on` for every item, giving each an equal part of the progress."""
    results = []
    for index, item in enumerate(items):
        start, end = index / len(items), (index + 1) / len(items)
        results.append((yield from part(work_on(item), start, end)))
        yield end
    return results


def gather(items: Iterable[T], expected: int = 2_000) -> Work[list[T]]:
    """Collects a lazy iterable. Beyond the `expected` length, its progress slows down."""
    found = []
    for number, item in enumerate(items, 1):
        found.append(item)
        if number % BATCH == 0:
            yield min(number, 0.9 * expected) / expected + 0.1 * number / (number + expected)
    return found
