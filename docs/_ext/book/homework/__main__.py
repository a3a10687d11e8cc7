"""The commands behind ``nox -s homework`` and ``nox -s mark``."""

import argparse
import os
import signal
import sqlite3
import sys
from pathlib import Path
from typing import Any

from . import term
from .identity import continuing, memo_of, published_in, remember, remembered
from .outputs import Places
from .problems import problems_of
from .publishing import PRINTABLE, publish, redrawn, refuse_to_overwrite
from .sandbox import sandbox
from .sheet import Refused, Sheet, read_sheet

PUBLIC_SEED = "change this"
MOST_LINES = 30


def say_if_retitled(sheet: Sheet) -> None:
    if sheet.title != sheet.first_title:
        print(f"This is still the sheet that was published as “{sheet.first_title}”.", end=" ")
        print("If it is meant to be another, change its seed.")


def set_homework(sheet: Sheet, out: Path) -> None:
    refuse_to_overwrite(out, sheet)
    in_place = continuing(sheet, published_in(out), replaces=True)
    sheet = in_place or continuing(sheet, remembered(sheet)) or sheet
    problems = problems_of(sheet)
    if tasks := [problem.code for problem in problems if problem.code]:
        with sandbox() as box:
            for task in tasks:
                task.try_examples(box)
                task.try_solution(box)
    changed = redrawn(sheet, problems, out)
    publish(sheet, problems, out)
    remember(sheet)
    say_if_retitled(sheet)
    for problem in problems:
        count = len(problem.versions)
        numbers = f"{count} sets of numbers" if count > 1 else "the same for everyone"
        print(f"  {problem.label}: {numbers}")
        for place, asked in enumerate(problem.questions):
            if count > 1 and len({each.answers[place] for each in problem.versions}) == 1:
                print(f"    CHECK: {asked['variable']} is the same in them all. Is that meant?")
        if problem.label in changed:
            print(
                "    CHECK: its numbers have changed. Whoever has worked it must do so again."
            )
    print(f"The sheet is {out / 'index.html'}, and its printable copy is {out / PRINTABLE}.")
    kept = f"{sheet.file.name} and {memo_of(sheet).name}"
    print(f"Publish the whole folder. Keep {kept} to yourself: marking needs them.")
    if sheet.seed == PUBLIC_SEED:
        print("Its seed is still the public one. Change that before you publish.")


def mark(sheet: Sheet, hand_ins: Path, table: Path, **options: Any) -> None:
    outcome = term.mark(sheet, hand_ins, places := Places(table), term.Brought(**options))
    say_if_retitled(outcome.sheet)
    waiting = sum(marked.to_read > 0 for marked in outcome.results)
    print(f"Students: {len(outcome.results)}. With work for you to read: {waiting}.")
    typed, edits = len(outcome.news.decisions), len(outcome.news.edits)
    print(f"New decisions: {edits} from the desk, and {typed} from the table.")
    print(f"Marks: {table}\nFeedback: {places.feedback}, and for Moodle {places.zip}")
    if outcome.filled:
        print(f"The gradebook to upload: {places.gradebook}\n  {outcome.filled.summary}")
    print(f"The record, which you should keep: {places.record}")
    print(f"The marking desk, with all that follows: {places.report}")
    for heading, lines in outcome.findings.sections:
        rest = [f"and {len(lines) - MOST_LINES} more, in the report"] * (
            len(lines) > MOST_LINES
        )
        print(f"\n{heading}", *lines[:MOST_LINES], *rest, sep="\n  ")


def interrupted(*_: object) -> None:
    """End at once, as a kill would. The record is safe from that, and the browsers follow."""
    os.write(2, b"\nInterrupted. What was done is kept: give the same command to carry on.\n")
    os._exit(130)


def main(words: list[str]) -> str | None:
    commands = (parser := argparse.ArgumentParser()).add_subparsers(required=True)
    for name, action, places in [
        ("homework", set_homework, ["OUT"]),
        ("mark", mark, ["HAND_INS", "MARKS.csv"]),
    ]:
        command = commands.add_parser(name, prog=f"nox -s {name} --")
        for place in ["SHEET.toml", *places]:
            command.add_argument("paths", metavar=place, action="append", type=Path)
        command.set_defaults(action=action)
    option = commands.choices["mark"].add_argument
    option(
        "--gradebook", type=Path, metavar="DOWNLOAD.csv", help="the course site's, to fill in"
    )
    option("--column", default="", metavar="HEADING", help="its column for these marks")
    option(
        "--decisions",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="saved at the marking desk",
    )
    options = vars(parser.parse_args(words))
    action, (file, *paths) = options.pop("action"), options.pop("paths")
    try:
        action(read_sheet(file), *paths, **options)
    except (Refused, OSError, RuntimeError, sqlite3.Error) as error:
        return f"Stopped: {error}"
    return None


if __name__ == "__main__":
    signal.signal(signal.SIGINT, interrupted)
    sys.exit(main(sys.argv[1:]))
