"""Whose account a file came from, by the path that a course site's zip gives it."""

import re
from dataclasses import dataclass
from itertools import takewhile

ATTEMPT = r"_attempt_(?P<order>\d{4}(?:-\d\d){5})"
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
# Each is matched at the start of a folder's or a file's name.
PATTERNS = {
    "Moodle": r".*?_(?P<id>\d+)_assignsubmission_",
    "Canvas": r"[^_\s]*(?P<late>_LATE)?_(?P<id>[1-9]\d*)_(?P<order>[1-9]\d*)_",
    "Canvas, anonymous": r"(?P<late>LATE_)?anon_(?P<id>[^_]+)_(?:(?P<order>\d+)_)?",
    "Blackboard": rf"(?P<id>.+?_.+?){ATTEMPT}",
    "Brightspace": r"(?P<id>\d+)-\d+ - .*? - (?P<month>\w+) (?P<day>\d+), (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)\D?(?P<minute>\d\d) ?(?P<half>[AP]M)",
}
# What the sites add to a zip by themselves.
RECEIPTS = re.compile(rf"{ATTEMPT}\.txt$|(^|\.zip/)index\.html$|^[^/]*/index\.html$")


@dataclass(frozen=True)
class Account:
    site: str
    id: str  # Blackboard's has the assignment's name in front
    order: tuple[int, ...]  # greater for a later upload, where the site shows that
    is_late: bool = False


def order_of(parts: dict[str, str]) -> tuple[int, ...]:
    if "half" not in parts:
        return (*map(int, re.findall(r"\d+", parts.get("order") or "")),)
    month = MONTHS.index(name) if (name := parts["month"][:3]) in MONTHS else 0
    hour = int(parts["hour"]) % 12 + 12 * (parts["half"] == "PM")
    return int(parts["year"]), month, int(parts["day"]), hour, int(parts["minute"])


def account_in(path: str) -> Account | None:
    """The site's part of a path comes first. What follows it is the student's to choose."""
    for name in path.split("/"):
        found = [(m, site) for site, each in PATTERNS.items() if (m := re.match(each, name))]
        if found:
            match, site = min(found, key=lambda each: each[0].end())
            parts = match.groupdict()
            return Account(site, parts["id"], order_of(parts), bool(parts.get("late")))
    return None


def names_of(accounts: list[Account]) -> list[str]:
    """An assignment's name and a username may both hold underscores, but all share one."""
    words = [each.id.split("_")[:-1] for each in accounts if each.site == "Blackboard"]
    shared = takewhile(lambda column: len({*column}) == 1, zip(*words, strict=False))
    start = sum(len(column[0]) + 1 for column in shared)
    return [each.id[start:] if each.site == "Blackboard" else each.id for each in accounts]
