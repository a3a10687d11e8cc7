import json
import os
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from book.homework.accounts import account_in, names_of
from book.homework.hand_ins import hand_in_from, read_hand_ins
from book.homework.sheet import Refused
from book.homework.unpacking import Unmarked, unpack
from tests.support.classroom import hand_in, put, write_sheet, zipped


def read(source):
    return read_hand_ins(unpack(source, lambda path: False))


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return write_sheet(tmp_path_factory.mktemp("sheet"), ["two-drops"])


@pytest.mark.parametrize("as_zip", [False, True])
def test_every_file_is_read_or_named(tmp_path, sheet, as_zip):
    good = hand_in(sheet, " Zoë\n 1 ", {"code/a": "x"})
    readable = {
        "1_assignsubmission_file_/Week-2.json": good,
        "renamed.txt": good,
        "notepad.json": good.decode().encode("utf-16"),
        "marked.json": b"\xef\xbb\xbf" + good,
        "own.ZIP": zipped({"inner.zip": zipped({"a": good}), "__MACOSX/._inner.json": b"\0"}),
    }
    reasons = {
        "cut.json": (good[:-9], "damaged"),
        "empty.json": (b"", "empty"),
        "deep.json": (b"[" * 100_000, "damaged"),
        "scan.pdf": (b"%PDF\xff\xfe", "a PDF"),
        "work.tar.gz": (b"\x1f\x8b", "not a zip"),
        "huge.json": (b" " * 6_000_000 + good, "larger than 5 MB"),
        "book.json": (b'{"format": "teaching-a-reader"}', "export from the book"),
        "later.json": (hand_in(sheet, "3", version=2), "newer edition"),
        "nameless.json": (hand_in(sheet, " "), "needs a name"),
        "number.json": (hand_in(sheet, "4", entries={"code/a": {"text": 1}}), "damaged"),
        "broken.zip": (b"PK", "cannot be read"),
        "hollow.zip": (zipped({}), "empty"),
    }
    silent = [".DS_Store", "index.html", "Week 2_jo_attempt_2027-01-15-11-58-03.txt"]
    files = readable | {name: x[0] for name, x in reasons.items()} | dict.fromkeys(silent, b"x")
    source = (
        put(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
        if as_zip
        else put(tmp_path, files)
    )
    hand_ins, unmarked = read(source)
    assert [(x.student, x.texts) for x in hand_ins] == [("Zoë 1", {"code/a": "x"})] * len(
        readable
    )
    named = {each.file: each.reason for each in unmarked}
    assert named.keys() == reasons.keys()
    assert [name for name, (_, words) in reasons.items() if words not in named[name]] == []


def test_a_large_zip_of_the_class_may_lie_in_the_folder(tmp_path, sheet):
    files = {f"{n}.zip": zipped({"a.json": hand_in(sheet, str(n))}) for n in range(300)}
    files["scan.pdf"] = os.urandom(6 * 10**6)
    hand_ins, unmarked = read(put(tmp_path, {"in/site.zip": zipped(files)}))
    assert (len(hand_ins), len(unmarked)) == (300, 1)


@pytest.mark.parametrize("kind", ["gigabytes", "files"])
def test_a_zip_that_unpacks_to_too_much_is_named_and_costs_nobody_else(tmp_path, sheet, kind):
    if kind == "files":
        inner, copies = zipped(dict.fromkeys(map(str, range(20)), b"{}")), 600
    else:
        inner, copies = zipped(dict.fromkeys("ab", b"{" + b" " * 4_900_000)), 300
    bomb = zipped({"more.zip": zipped({f"{n}.zip": inner for n in range(copies)})})
    assert len(bomb) < 30_000
    put(tmp_path, {"all.zip": zipped({"bomb.zip": bomb, "work.json": hand_in(sheet, "1")})})
    tracemalloc.start()
    hand_ins, (named,) = read(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(hand_ins), "far too much" in named.reason, peak < 50e6) == (1, True, True)


def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert read(tmp_path) == ([], [Unmarked("pipe", "not an ordinary file")])


def test_a_zip_that_is_cut_short_is_refused(tmp_path, sheet):
    (tmp_path / "all.zip").write_bytes(zipped({"a.json": hand_in(sheet, "1")})[:-30])
    with pytest.raises(Refused, match="damaged"):
        read(tmp_path / "all.zip")


@pytest.mark.parametrize(
    ("path", "account"),
    [
        ("Ann O_Neil_72_assignsubmission_file/W_1.json", "72"),
        ("site.zip/Ann Lee_72_assignsubmission_file_/own.zip/bo_1_2_x.json", "72"),
        ("Ann Lee_72_assignsubmission_file_bo_1_2_x.json", "72"),
        ("leeann_881_5001_Week-2_Ann.json", "881"),
        ("leeann_LATE_881_5001_Bo_72_assignsubmission_file_x-1.json", "881"),
        ("LATE_anon_x7Kq2_5001_W.json", "x7Kq2"),
        ("Week_2_alee_attempt_2027-01-15-11-58-03_W_1.json", "alee"),
        ("4410-220 - Ann Lee - Jan 15, 2027 905 PM/W.json", "4410"),
        ("late/Week-2_20270142.json", None),
        ("hw_2_001_ann.json", None),
    ],
)
def test_the_account_is_the_sites_and_never_the_students_choice(path, account):
    found = account_in(path)
    assert (found and names_of([found])[0]) == account


def test_usernames_may_hold_underscores_and_uploads_are_in_order():
    paths = [f"Week_2_{x}_attempt_2027-01-15-11-58-03_w.json" for x in ("a_lee", "b_lee")]
    assert names_of([*map(account_in, paths)]) == ["a_lee", "b_lee"]
    times = [
        "Jan 9, 2027 1205 AM",
        "Jan 9, 2027 905 AM",
        "Jan 9, 2027 12:05 PM",
        "Feb 1, 2027 100 AM",
    ]
    orders = [account_in(f"1-2 - Ann - {time}/w.json").order for time in times]
    assert orders == sorted({*orders})


JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "a"]), inner)
    ),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["format", "version", "sheet", "title", "student", "entries"]), JSON)
def test_any_change_gives_plain_texts_or_a_refusal(sheet, field, value):
    content = json.dumps(json.loads(hand_in(sheet, "1")) | {field: value}).encode()
    try:
        found = hand_in_from("a", content)
        texts = [found.student, *found.texts.values()]
    except Refused as refusal:
        texts = [str(refusal)]
    assert all(isinstance(text, str) for text in texts)
    assert texts[0].encode().strip()
