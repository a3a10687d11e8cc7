"""A row of the table, and the stopwatch."""

import os
import time
from dataclasses import dataclass

from threadpoolctl import ThreadpoolController

HEADER = "| what | ours | peer | ratio | floor | goal |\n|---|--:|--:|--:|--:|--:|"
CORES = os.cpu_count() or 1
THREADS = sorted({1, min(2, CORES), min(4, CORES), CORES}, reverse=True)


@dataclass(frozen=True)
class Row:
    """Two costs in one unit.

    The ratio is peer / ours and must reach the floor. With ``at_most`` it is ours / peer
    and must not exceed it. A floor lies clear of the noise, so to miss one is a fault.
    A goal is only reported.
    """

    what: str
    ours: float
    peer: float
    floor: float | None = None
    unit: str = "ms"
    at_most: bool = False
    goal: float | None = None

    @property
    def ratio(self):
        return self.ours / self.peer if self.at_most else self.peer / self.ours

    def misses(self, target):
        return target is not None and (
            self.ratio > target if self.at_most else self.ratio < target
        )

    def verdict(self, target):
        if target is None:
            return ""
        words = f"{'≤' if self.at_most else '≥'} {target:.3g}×"
        return f"**{words}, missed**" if self.misses(target) else words

    def __str__(self):
        costs = [
            f"{cost:{',.0f' if cost >= 100 else '.3g'}} {self.unit}"
            for cost in (self.ours, self.peer)
        ]
        ratio = f"{self.ratio:.2f}× {'as much' if self.at_most else 'better'}"
        cells = [self.what, *costs, ratio, self.verdict(self.floor), self.verdict(self.goal)]
        return f"| {' | '.join(cells)} |"


def timed(call):
    """Return the milliseconds that one call takes, and its result."""
    start = time.perf_counter()
    result = call()
    return 1000 * (time.perf_counter() - start), result


def race(*calls, rounds=5, patience=1500):
    """Return each call's least time in milliseconds, at its best thread count.

    The calls take turns, so that a busy spell on the machine slows them all.
    A call that has used ``patience`` milliseconds sits out the later rounds.
    """
    pools = ThreadpoolController()
    times = [[] for _ in calls]
    for _ in range(rounds):
        runners = [
            (call, log) for call, log in zip(calls, times, strict=True) if sum(log) < patience
        ]
        for threads in THREADS:
            with pools.limit(limits=threads):
                for call, log in runners:
                    # A turn outlasts the spinning of another library's idle threads.
                    end = time.perf_counter() + 0.15
                    while time.perf_counter() < end:
                        log.append(timed(call)[0])
    return [min(log) for log in times]
