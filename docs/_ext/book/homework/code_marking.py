"""Run a class's code, so that a verdict depends on nothing but the code."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, RLock

from tqdm import tqdm

from book_runtime.marker import Verdict

from ..paths import SITE
from .code_task import CodeTask
from .record import Record, digest_of
from .sandbox import NO_OWN_SANDBOX, Sandbox, python_digest, sandbox

MOST_BROWSERS = 4
SLOWER = 3  # than the solution, besides the sheet's own seconds
SHARED_SECONDS = 2  # in place of the sheet's, in a Python where no failure counts

tqdm.set_lock(RLock())  # its own lock is a semaphore, of which Ctrl-C would leave a warning


@dataclass(frozen=True)
class Job:
    task: CodeTask
    code: str


@cache
def machinery() -> str:
    """A digest of the marker, on both sides of the browser's wall."""
    names = "code_marking", "code_task", "packing", "sandbox"
    files = [SITE / "_static/book/marking.js", *map(Path(__file__).with_stem, names)]
    return digest_of(python_digest(), *(file.read_text() for file in files))


class Runner:
    def __init__(self, digests: dict[Job, str], seconds: float, record: Record) -> None:
        self.digests, self.seconds, self.record = digests, seconds, record
        self.allowances: dict[CodeTask, float] = {}
        self.put_off: list[Job] = []
        self.solutions_tried, self.stopped = Event(), Event()

    def verdict_on(self, job: Job, box: Sandbox, is_alone: bool = False) -> Verdict | None:
        """One student's exercises share a Python, but a failure counts only in a fresh one."""
        request, allowance = job.task.request(job.code), self.allowances[job.task]
        if not box.is_spent:
            run = box.run(request, min(self.seconds, SHARED_SECONDS) + allowance)
            if (verdict := job.task.judged(run)).passed:
                return verdict
            box.is_spent = True
        run = box.run(request, seconds := self.seconds + allowance)
        # Other code may have taken the memory, or kept this from the processor.
        is_doubtful = run.ending == "crashed" or (
            run.ending == "too slow" and run.seconds < seconds
        )
        return None if is_doubtful and not is_alone else job.task.judged(run)

    def work(self, waiting: SimpleQueue[list[Job]], box: Sandbox) -> None:
        try:
            while not self.stopped.is_set():
                box.is_spent = True  # nothing passes from one student to the next
                for job in waiting.get_nowait():
                    if verdict := self.verdict_on(job, box):
                        self.keep(job, verdict)
                    else:
                        self.put_off.append(job)
        except Empty:
            return
        finally:
            self.stopped.set()

    def work_apart(self, waiting: SimpleQueue[list[Job]]) -> None:
        with sandbox() as box:  # a browser belongs to the thread that started it
            box.prepare()
            self.solutions_tried.wait()
            self.work(waiting, box)

    def keep(self, job: Job, verdict: Verdict) -> None:
        self.record.add_verdict(self.digests[job], verdict)
        self.progress.update()

    def run(self, students: list[list[Job]]) -> None:
        waiting: SimpleQueue[list[Job]] = SimpleQueue()
        for jobs in students:
            waiting.put(jobs)
        browsers = min(os.process_cpu_count() or 1, MOST_BROWSERS, 1 + len(students) // 5)
        with sandbox() as box, ThreadPoolExecutor() as threads:
            if not box.has_own_sandbox:
                print(NO_OWN_SANDBOX, file=sys.stderr)
            others = [threads.submit(self.work_apart, waiting) for _ in range(browsers - 1)]
            try:
                for task in dict.fromkeys(job.task for jobs in students for job in jobs):
                    self.allowances[task] = SLOWER * task.try_solution(box)
                total = sum(map(len, students))
                self.progress = tqdm(total=total, desc="Running code", unit=" pieces")
            except BaseException:
                self.stopped.set()
                raise
            finally:
                self.solutions_tried.set()
            with self.progress:
                self.work(waiting, box)
                for other in others:
                    other.result()
                for job in self.put_off:
                    box.is_spent = True
                    if verdict := self.verdict_on(job, box, is_alone=True):
                        self.keep(job, verdict)


def verdicts_on(
    students: list[list[Job]], seconds: float, record: Record
) -> dict[Job, Verdict]:
    """Only code that the record has no verdict for is run, and only once."""
    digests: dict[Job, str] = {}
    new: list[list[Job]] = []
    for jobs in students:
        unseen = [job for job in jobs if job not in digests]
        for job in unseen:
            digests[job] = digest_of(machinery(), job.task.digest, seconds, job.code)
        new.append([job for job in unseen if not record.verdict(digests[job])])
    if new := [*filter(None, new)]:
        Runner(digests, seconds, record).run(new)
    return {job: found for job, x in digests.items() if (found := record.verdict(x))}
