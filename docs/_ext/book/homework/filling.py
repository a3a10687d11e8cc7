"""Put each person's mark in their row of the gradebook, and say who is left over."""

from collections import defaultdict
from dataclasses import dataclass, field
from unicodedata import normalize

from .accounts import Account, account_in
from .decisions import TYPED_TOTAL
from .gradebook import Column, Enrolled, Gradebook
from .record import Row
from .sheet import Refused
from .table import figures
from .typed_table import number_in
from .unpacking import printable

MOST_WORDS = 20
EXCUSED = "EX"  # as Canvas writes it


@dataclass
class Filled:
    summary: str = ""
    content: bytes = b""
    participants: dict[int, str] = field(default_factory=dict)  # Moodle's, by the table's rows
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def plain(number: str) -> str:
    """Brightspace puts # in front, and a spreadsheet drops leading zeros."""
    text = "".join(normalize("NFKC", number).casefold().split()).removeprefix("#")
    return text.lstrip("0") if text.isdigit() else text


class Roll:
    def __init__(self, book: Gradebook, senders: list[Account | None]) -> None:
        self.site = book.site
        self.accounts = {x.account.casefold(): x for x in book.students if x.account}
        self.numbers: dict[str, set[Enrolled]] = defaultdict(set)
        for student in book.students:
            for number in student.numbers:
                self.numbers[plain(number)].add(student)
        # Blackboard puts the assignment's name before the username. Take off as many words as
        # leaves most of the class in the gradebook.
        ids = [x.id.casefold() for x in senders if x and self.knows(x)]
        self.words_before = max(
            range(MOST_WORDS),
            key=lambda n: sum("_".join(x.split("_")[n:]) in self.accounts for x in ids),
        )

    def knows(self, account: Account | None) -> bool:
        """Brightspace's gradebook lacks the number that its zip has."""
        return bool(account and account.site == self.site != "Brightspace")

    def by_account(self, account: Account | None) -> Enrolled | None:
        if not (account and self.knows(account)):
            return None
        return self.accounts.get(
            "_".join(account.id.casefold().split("_")[self.words_before :])
        )

    def by_number(self, typed: str) -> Enrolled | None:
        found = self.numbers.get(plain(typed), set())
        return next(iter(found)) if len(found) == 1 else None


def described(row: Row) -> str:
    return f"{row.cells['student']} ({row.cells.get('file') or 'a row of your own'})"


def matched(
    roll: Roll, rows: list[Row], accounts: list[Account | None], filled: Filled
) -> dict[Enrolled, int]:
    found = {x: at for at, each in enumerate(accounts) if (x := roll.by_account(each))}
    if not found and any(map(roll.knows, accounts)):
        raise Refused(
            f"no account in the hand-ins is in this {roll.site} gradebook. "
            "Is it that of another assignment, or another course?"
        )
    claims = defaultdict(list)
    for at in sorted({*range(len(rows))} - {*found.values()}):
        claims[roll.by_number(rows[at].cells["student"])].append(at)
    for student, places in claims.items():
        if student and student not in found and len(places) == 1:
            found[student] = places[0]
        else:
            why = f": another hand-in is also for {student.called}" if student else ""
            lines = [described(rows[at]) + why for at in places]
            filled.lists["Matched nobody in the gradebook"] += lines
    return found


def written(mark: float, column: Column, delimiter: str) -> str:
    has_comma = "," in column.most or (delimiter == ";" and "." not in column.most)
    return figures(round(mark, 2)).replace(".", "," if has_comma else ".")


def fill(
    book: Gradebook, column: Column, rows: list[Row], points: float, unmarked: list[str]
) -> Filled:
    """``unmarked`` are the paths of the files that could not be marked."""
    accounts = [account_in(row.cells.get("file", "")) for row in rows]
    roll, filled, texts = Roll(book, accounts), Filled(), {}
    found, lists = matched(roll, rows, accounts, filled), filled.lists
    senders = {roll.by_account(account_in(file)) for file in unmarked}
    most = number_in(column.most) or points
    for student in book.students:
        cell, called = student.cells[column.place], printable(student.called)
        kept = f", whose {printable(cell.text)} stays" * bool(cell.text)
        if student not in found:
            lack = "Sent only what could not be marked" if student in senders else None
            lists[lack or "No hand-in was found for"].append(called + kept)
            continue
        cells = rows[found[student]].cells
        if book.site == "Moodle":
            filled.participants[found[student]] = student.account
        if student.lateness or getattr(accounts[found[student]], "is_late", False):
            lists["Late"].append(f"{called}: {printable(student.lateness) or 'late'}")
        total = number_in(cells.get(TYPED_TOTAL) or cells["total"])
        if number_in(cells.get("to read", "")):
            lists["Not sent, as there is work still to read"].append(called + kept)
        elif total is None or total > points:
            lists["Not sent, as your typed total is no mark"].append(called + kept)
        elif cell.text == EXCUSED:
            lists["Not sent, as they are excused"].append(called)
        else:
            texts[cell] = written(total * most / (points or 1), column, book.table.delimiter)
            if cells.get(TYPED_TOTAL):
                lists["Sent with the total that you typed"].append(f"{called}: {total:g}")
            if number_in(cell.text) not in (None, number_in(texts[cell])):
                change = f"{called}: {cell.text} becomes {texts[cell]}"
                lists["Had another mark in the gradebook"].append(change)
    filled.content = book.table.changed(texts)
    filled.summary = (
        f"{len(texts)} marks for {len(book.students)} students, "
        f"in {book.site}’s column “{column.heading}”."
    ) + f" They are SCALED from {points:g} points to its {most:g}." * (most != points)
    return filled
