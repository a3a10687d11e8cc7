import io
import json
import os
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from book.homework.hand_ins import HandIn, Unmarked, hand_in_from, read_hand_ins
from book.homework.sheet import Refused
from tests.support.classroom import hand_in, write_sheet


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return write_sheet(tmp_path_factory.mktemp("sheet"), ["two-drops"])


def zipped(files):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("as_zip", [False, True])
def test_every_file_is_read_or_named(tmp_path, sheet, as_zip):
    good = hand_in(sheet, " Zoë\n 1 ", {"code/a": "x"})
    readable = {
        "1_assignsubmission_file_/Week-2.json": good,
        "renamed.txt": good,
        "notepad.json": good.decode().encode("utf-16"),
        "marked.json": b"\xef\xbb\xbf" + good,
        "own.ZIP": zipped({"inner.json": good, "__MACOSX/._inner.json": b"\0"}),
    }
    reasons = {
        "cut.json": (good[:-9], "damaged"),
        "empty.json": (b"", "empty"),
        "deep.json": (b"[" * 100_000, "damaged"),
        "scan.pdf": (b"%PDF\xff\xfe", "not a hand-in"),
        "huge.json": (b" " * 6_000_000 + good, "larger than 5 MB"),
        "book.json": (b'{"format": "teaching-a-reader"}', "export from the book"),
        "week1.json": (
            hand_in(sheet, "2", title="Week 1").replace(sheet.id.encode(), b"0"),
            "Week 1",
        ),
        "later.json": (hand_in(sheet, "3", version=2), "newer edition"),
        "nameless.json": (hand_in(sheet, " "), "needs a name"),
        "number.json": (hand_in(sheet, "4", entries={"code/a": {"text": 1}}), "damaged"),
        "broken.zip": (b"PK", "cannot be read"),
        "hollow.zip": (zipped({}), "empty"),
    }
    files = readable | {name: x[0] for name, x in reasons.items()} | {".DS_Store": b"\0"}
    source = tmp_path / ("all.zip" if as_zip else "all")
    for name, content in ({"": zipped(files)} if as_zip else files).items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(content)
    found = read_hand_ins(source, sheet)
    read = [(each.student, each.texts) for each in found if isinstance(each, HandIn)]
    assert read == [("Zoë 1", {"code/a": "x"})] * len(readable)
    named = {each.file: each.reason for each in found if isinstance(each, Unmarked)}
    assert named.keys() == reasons.keys()
    assert [name for name, (_, words) in reasons.items() if words not in named[name]] == []


def test_a_pipe_is_not_waited_for(tmp_path, sheet):
    os.mkfifo(tmp_path / "pipe")
    assert read_hand_ins(tmp_path, sheet) == [Unmarked("pipe", "not an ordinary file")]


def test_a_zip_that_is_cut_short_is_refused(tmp_path, sheet):
    (tmp_path / "all.zip").write_bytes(zipped({"a.json": hand_in(sheet, "1")})[:-30])
    with pytest.raises(Refused, match="damaged"):
        read_hand_ins(tmp_path / "all.zip", sheet)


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
        read = hand_in_from("a", content, sheet)
        texts = [read.student, *read.texts.values()]
    except Refused as refusal:
        texts = [str(refusal)]
    assert all(isinstance(text, str) for text in texts)
    assert texts[0].encode().strip()
