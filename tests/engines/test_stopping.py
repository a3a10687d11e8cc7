"""Stop must end the loop itself, which the page cannot see but the processor can."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.engines.page import Bench

IDLE = 0.03  # of one core; a loop gets more than this even on a busy machine
# Other threads paint and compile for as long as they like.
WORKER_THREADS = {"DOM Worker\n", "WebCore: Worker\n"}


def seconds_used(driver):
    used = {}
    for process in psutil.Process(driver.service.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(OSError):  # it has just ended
                    if Path(f"/proc/{thread.id}/comm").read_text() in WORKER_THREADS:
                        used[thread.id] = thread.user_time + thread.system_time
    return used


def is_idle(driver):
    before = seconds_used(driver)
    time.sleep(1)
    return sum(now - before.get(id_, 0) for id_, now in seconds_used(driver).items()) < IDLE


def test_stop_ends_an_endless_loop(visit, driver):
    page = visit("chapters/04-loss")
    starter = Bench.starter(page, "write-softmax")
    starter.click("edit")
    starter.type("print('looping'); exec('while True: pass')")
    starter.click("try")
    page.until(lambda: "looping" in starter.text("output"), "the loop to begin")
    assert not is_idle(driver)

    assert starter.press("stop") == "stopped"
    starter.type("6 * 7")
    assert (starter.press("try"), starter.text("output").strip()) == ("done", "42")
    assert any(is_idle(driver) for _ in range(15)), "the loop is still running"
