"""Understand a course site's gradebook: whose each row is, and which column takes the marks."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from .sheet import Refused
from .site_table import Cell, SiteTable
from .typed_table import number_in

LARGEST_MB = 20


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    name: str  # of the assignment
    most: str  # as the site writes it, if it does


@dataclass(frozen=True, eq=False)
class Enrolled:
    called: str
    account: str  # as in the site's zip
    numbers: list[str]  # by which a student may have signed
    cells: list[Cell]
    lateness: str = ""


@dataclass(frozen=True)
class Gradebook:
    site: str
    table: SiteTable
    students: list[Enrolled]
    columns: list[Column]


def texts_under(table: SiteTable, row: list[Cell], *headings: str) -> list[str]:
    wanted = {x.casefold() for x in headings}
    pairs = zip(table.headings, row, strict=True)
    return [cell.text for x, cell in pairs if x.casefold() in wanted and cell.text]


def columns_like(pattern: str, table: SiteTable) -> list[Column]:
    found = [re.match(pattern, heading) for heading in table.headings]
    return [Column(at, x.string, x["name"], x["most"] or "") for at, x in enumerate(found) if x]


def moodle(table: SiteTable) -> Gradebook | None:
    """Its headings are in the teacher's language, so it is known by its form."""
    ids = [re.fullmatch(r"\D+(\d+)", row[0].text) for row in table.rows]
    columns = [
        Column(at - 1, table.headings[at - 1], "", table.rows[0][at].text)
        for at in range(2, len(table.headings))
        # The marks come just before their maximum, which is the same in every row.
        if len({row[at].text for row in table.rows}) == 1
        and number_in(table.rows[0][at].text)
        and all(re.fullmatch(r"[\d.,]*", row[at - 1].text) for row in table.rows)
    ]
    if not (all(ids) and columns):
        return None
    students = []
    for row, id in zip(table.rows, filter(None, ids), strict=True):
        about = [cell.text for cell in row[1 : columns[0].place]]
        statuses = [x for x in texts_under(table, row, "Status") if re.search(r"\blate\b", x)]
        numbers = [x for x in about if re.search(r"[\d@]", x)]
        called = ", ".join([*about[:1], id.string])
        students.append(Enrolled(called, id[1], numbers, row, "".join(statuses)))
    return Gradebook("Moodle", table, students, columns)


def canvas(table: SiteTable) -> Gradebook | None:
    if "ID" not in table.headings[:3] or "Section" not in table.headings:
        return None
    at, numbered = table.headings.index("ID"), ("SIS User ID", "SIS Login ID", "Integration ID")
    students = [
        Enrolled(
            f"{' '.join(cell.text for cell in row[:at])}, ID {row[at].text}",
            row[at].text,
            texts_under(table, row, *numbered),
            row,
        )
        for row in table.rows
        if row[at].text
    ]
    # The last of the rows that lie between the headings and the students.
    possible = [row for row in table.rows if row[0].text and not row[at].text][-1:]
    columns = [
        Column(x.place, x.heading, x.name, "".join(row[x.place].text for row in possible))
        for x in columns_like(r"(?P<name>.*) \(\d+\)(?P<most>)$", table)
    ]
    return Gradebook("Canvas", table, students, columns)


def by_usernames(site: str, table: SiteTable, pattern: str) -> Gradebook:
    students = []
    for row in table.rows:
        numbers = texts_under(table, row, "Username", "Student ID", "OrgDefinedId", "Email")
        called = " ".join(texts_under(table, row, "First Name", "Last Name") + numbers[:1])
        username = "".join(texts_under(table, row, "Username"))
        students.append(Enrolled(called, username, numbers, row))
    return Gradebook(site, table, students, columns_like(pattern, table))


def brightspace(table: SiteTable) -> Gradebook | None:
    pattern = r"(?P<name>.*) Points Grade(?:.*MaxPoints:(?P<most>[\d.,]+))?"
    is_it = table.headings[-1] == "End-of-Line Indicator"
    return by_usernames("Brightspace", table, pattern) if is_it else None


def blackboard(table: SiteTable) -> Gradebook | None:
    # A calculated column says "up to" before its points, and takes no marks.
    pattern = r"(?P<name>.*?) ?\[Total Pts: (?P<most>[\d.,]+)[^]]*\] ?\|\d+$"
    is_it = "Username" in table.headings and any("|" in x for x in table.headings)
    return by_usernames("Blackboard", table, pattern) if is_it else None


def gradebook_from(content: bytes) -> Gradebook:
    if len(content) > LARGEST_MB * 10**6:
        raise Refused(f"the gradebook is larger than {LARGEST_MB} MB.")
    if content.startswith(b"PK\3\4"):
        raise Refused("the gradebook is a workbook or a zip. Download it as a CSV file.")
    table = SiteTable(content)
    for number, row in enumerate(table.rows, 2):
        if len(row) != len(table.headings):
            counts = f"{len(row)} cells under {len(table.headings)} headings"
            raise Refused(f"row {number} of the gradebook has {counts}. Download it again.")
    for form in [canvas, brightspace, blackboard, moodle] if table.rows else []:
        if found := form(table):
            return found
    raise Refused(
        "the gradebook is not in a form that is known. Give Moodle's grading worksheet for "
        "an assignment in points, or the export from Canvas, Blackboard or Brightspace."
    )


def words_of(title: str) -> list[str]:
    words = re.findall(r"\d+|[^\W\d]+", normalize("NFKC", title).casefold())
    return [word.lstrip("0") for word in words]


def is_titled(column: Column, title: str) -> bool:
    """“Week 2” is “Week 2: the loss”, but is not “Week 21”."""
    shorter, longer = sorted(map(words_of, [column.name, title]), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def may_be(column: Column, title: str) -> bool:
    ours, theirs = ({*filter(str.isdigit, words_of(x))} for x in (title, column.name))
    return not (ours and theirs) or bool(ours & theirs)


def column_for(book: Gradebook, title: str, asked: str) -> Column:
    if asked:
        found = [x for x in book.columns if words_of(asked) == words_of(x.heading)] or [
            x
            for x in book.columns
            if words_of(asked) in (words_of(x.name), words_of(x.heading)[-1:])
        ]
    elif len(book.columns) == 1:
        found = [x for x in book.columns if may_be(x, title)]
    else:
        found = [x for x in book.columns if is_titled(x, title)]
    if len(found) == 1:
        return found[0]
    if not book.columns:
        raise Refused(f"the gradebook has no column for marks. Make one in {book.site} first.")
    listed = "".join(f'\n  --column "{x.heading}"' for x in found or book.columns)
    raise Refused(
        f"it is not clear which column of the gradebook is for “{asked or title}”. "
        f"Give the same command again, with one of these:{listed}"
    )
