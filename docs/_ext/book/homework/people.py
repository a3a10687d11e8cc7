"""Gather the hand-ins by person: the course site's account, or else the typed name."""

from collections import defaultdict
from dataclasses import dataclass, field

from . import page_scripts
from .accounts import account_in, names_of
from .hand_ins import HandIn

MOST_NAMED = 5


@dataclass
class Person:
    account: str = ""
    files: list[int] = field(default_factory=list)  # the one that counts is last
    notes: list[str] = field(default_factory=list)


def note_on_earlier(earlier: HandIn, latest: HandIn, has_account: bool) -> str:
    name = f", as {earlier.student}" * (earlier.student != latest.student)
    file = "an earlier file of that name" if earlier.file == latest.file else earlier.file
    doubt = "" if has_account else ", even if that was a namesake"
    return f"also handed in {file}{name}: only the later file counts{doubt}"


def people_of(hand_ins: dict[int, HandIn]) -> list[Person]:
    """In the order of their names."""
    accounts = {n: found for n, each in hand_ins.items() if (found := account_in(each.file))}
    shown = dict(zip(accounts, names_of([*accounts.values()]), strict=True))
    texts = [*{*(each.student for each in hand_ins.values()), *shown.values()}]
    identity = dict(zip(texts, page_scripts.ask("identity", [*zip(texts)]), strict=True))

    # A file that came by email too, or was renamed, is still its account's.
    owners: dict[bytes, set[tuple[str, str]]] = defaultdict(set)
    for n, account in accounts.items():
        owners[hand_ins[n].content].add((account.site, account.id))
    people: dict[tuple[str, str], Person] = defaultdict(Person)
    for n, each in hand_ins.items():
        if n in accounts:
            (person := people[accounts[n].site, accounts[n].id]).account = shown[n]
        elif len(owners[each.content]) == 1:
            person = people[min(owners[each.content])]
        else:
            person = people["", identity[each.student]]
        person.files.append(n)

    bearers: dict[str, list[Person]] = defaultdict(list)
    for person in people.values():
        # One work has one time, that of its first arrival, however many copies follow.
        first = {hand_ins[n].content: n for n in reversed(person.files)}
        person.files.sort(
            key=lambda n: (
                accounts[n].order if n in accounts else (),
                hand_ins[n].time,
                first[hand_ins[n].content],
                n in accounts,
                -n,
            )
        )
        *earlier, latest = (hand_ins[n] for n in person.files)
        others = [x for x in earlier if (x.student, x.texts) != (latest.student, latest.texts)]
        notes = [note_on_earlier(x, latest, bool(person.account)) for x in others[-MOST_NAMED:]]
        person.notes += dict.fromkeys(notes)
        if person.files[-1] in accounts and accounts[person.files[-1]].is_late:
            person.notes.append("late, as the course site says")
        for name in {identity[x] for x in (latest.student, person.account) if x}:
            bearers[name].append(person)

    def described(person: Person) -> str:
        return (
            f"account {person.account}" if person.account else hand_ins[person.files[-1]].file
        )

    for _, sharing in sorted(bearers.items()):
        for person in sharing if len(sharing) > 1 else []:
            names = sorted(described(other) for other in sharing if other is not person)
            person.notes.append(f"shares a name or number with {', '.join(names[:MOST_NAMED])}")
    return sorted(
        people.values(), key=lambda x: (identity[hand_ins[x.files[-1]].student], x.account)
    )
