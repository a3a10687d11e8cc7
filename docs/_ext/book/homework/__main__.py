"""The commands behind ``nox -s homework`` and ``nox -s mark``."""

import argparse
import sys
from pathlib import Path

from .hand_ins import HandIn, Unmarked, read_hand_ins
from .marking import mark_all
from .problems import problems_of
from .publishing import PRINTABLE, publish, redrawn, refuse_to_overwrite
from .reports import Findings, findings_in, write_feedback, write_report
from .sandbox import sandbox
from .sheet import Refused, Sheet, read_sheet
from .table import table_of, write_table

PUBLIC_SEED = "change this"


def set_homework(sheet: Sheet, out: Path) -> None:
    refuse_to_overwrite(out, sheet)
    problems = problems_of(sheet)
    if tasks := [problem.code for problem in problems if problem.code]:
        with sandbox() as box:
            for task in tasks:
                task.try_solution(box)
    changed = redrawn(sheet, problems, out)
    publish(sheet, problems, out)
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
    print(f"Publish the whole folder. Keep {sheet.file.name} to yourself: marking needs it.")
    if sheet.seed == PUBLIC_SEED:
        print("Its seed is still the public one. Change that before you publish.")


def show(findings: Findings) -> None:
    for heading, lines in findings.sections:
        print(f"\n{heading}", *lines, sep="\n  ")


def mark(sheet: Sheet, hand_ins: Path, table: Path) -> None:
    if table.suffix.lower() != ".csv":
        raise Refused(f"the table's name must end in .csv, and {table} does not.")
    files = read_hand_ins(hand_ins, sheet)
    unmarked = [each for each in files if isinstance(each, Unmarked)]
    if len(unmarked) == len(files):
        show(findings_in([], unmarked))
        raise Refused(f"{hand_ins} holds no hand-in for “{sheet.title}” with this seed.")
    problems = problems_of(sheet)
    table.parent.mkdir(parents=True, exist_ok=True)
    results = mark_all(sheet, problems, [each for each in files if isinstance(each, HandIn)])

    folder, report = (
        table.with_name(table.stem + end) for end in ("-feedback", "-report.html")
    )
    findings = findings_in(results, unmarked)
    pages = write_feedback(folder, sheet, results)
    write_report(report, sheet, results, findings)
    kept = write_table(table, table_of(problems, [*zip(results, pages, strict=True)]))
    print(f"Hand-ins marked: {len(results)}. Files not marked: {len(unmarked)}.")
    print(f"Marks: {table}" + f" (the earlier table is now {kept})" * bool(kept))
    print(f"Feedback: {folder}\nProofs to read, and all that follows: {report}")
    show(findings)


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
    chosen = parser.parse_args(words)
    try:
        chosen.action(read_sheet(chosen.paths[0]), *chosen.paths[1:])
    except (Refused, OSError, RuntimeError) as error:
        return f"Stopped: {error}"
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
