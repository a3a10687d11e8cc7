"""One class, with every kind of student in it, marked once."""

import json
import os
import re
import signal
import socket
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from tests.support.classroom import command, hand_in, rows_of, started, write_sheet
from tests.support.code_exercises import CODE_EXERCISES, edited

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("marking")]

FIRST, SECOND = "write-softmax", "write-check"
RIGHT = {f"code/{label}": CODE_EXERCISES[label].solution for label in (FIRST, SECOND)}
WRONG = "def softmax(scores):\n    return scores\n"
# The rule against plain imports is stepped round, so that the walls themselves are tried.
JS = 'js = __import__("js")\n'
MARKER = 'import sys\nmarker = lambda name: sys.modules["book_runtime." + name]\n'
MEDDLERS = {
    "loop": "def softmax(scores):\n    while True: print('x' * 1000)",
    "exit": "import os\nos._exit(0)",
    "giant": "def softmax(scores):\n    return np.zeros(10**7)",
    "flood": JS + "while True: js.postMessage('x' * 10**6)",
    "killer": JS + "js.eval('for (const all = [];;) all.push(Array(2e7).fill(0.5))')",
    "forger": JS + """js.eval('postMessage({kind: "end", outcome: "done"})')\n""" + WRONG,
    "deaf": JS + "js.eval('onmessage = null')\n" + WRONG,
    "patcher": MARKER + "marker('marker.values').TOLERANCE = 1e9\n" + WRONG,
    "spy": "import gc\ndef softmax(scores):\n"
    "    return next(x.expected for x in gc.get_objects() if type(x).__name__ == 'Case')",
}
SLOW = "import time\nend = time.time() + 1.8\nwhile time.time() < end: pass\n"
MARKUP = "<img src=x onerror=alert(1)>"


def reaching(port):
    ways = [
        "const r = new XMLHttpRequest(); r.open('GET', URL, false); r.send()",
        "fetch(URL, {mode: 'no-cors'})",
        "importScripts(URL)",
        "import(URL)",
        "new WebSocket(URL.replace('http', 'ws'))",
        "new EventSource(URL)",
    ]
    address = repr(f"http://127.0.0.1:{port}/")
    tries = "".join(f"try {{ {way.replace('URL', address)} }} catch {{}};" for way in ways)
    return f"{JS}js.eval({tries!r})\n" + RIGHT[f"code/{FIRST}"]


def interrupt(process):
    """Press Ctrl-C once some code is marked. Return how much there is, and what follows."""
    with process:
        shown = next(filter(None, (re.search(r" [1-9]\d*/(\d+) ", x) for x in process.stdout)))
        process.send_signal(signal.SIGINT)
        return int(shown[1]), process.stdout.read()


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    labels = ["two-classes", "convex-regions", FIRST, SECOND, "bigger-reader"]
    sheet = write_sheet(folder, labels, points={FIRST: 3, "two-classes": 2}, seconds=3)
    listener = socket.create_server(("127.0.0.1", 0))
    leaving = "import builtins\nbuiltins.left = 1\nopen('/tmp/left', 'w').close()\n"
    leaving += "open(np.__file__, 'w').write('left')\n"
    finding = "import builtins, os\nassert not hasattr(builtins, 'left')\n"
    finding += "assert not os.path.exists('/tmp/left')\n"
    finding += "assert 'NumPy' in open(np.__file__).read()\n"
    firsts = MEDDLERS | {
        "network": reaching(listener.getsockname()[1]),
        "slow": SLOW + RIGHT[f"code/{FIRST}"],
        # These modules, one of them compiled, are in no Python until they are asked for.
        "importer": "assert np.fft.fft([1, 1])[0] == np.polynomial.Polynomial([2])(0)\n"
        + RIGHT[f"code/{FIRST}"],
        "vandal": "np.ndindex = None\n" + RIGHT[f"code/{FIRST}"],
        "host": f"import os\nassert not os.path.exists({str(sheet.file)!r})\n"
        + RIGHT[f"code/{FIRST}"],
        **{
            f"carrier {n}": f"{finding}{leaving}{n}\n" + RIGHT[f"code/{FIRST}"]
            for n in range(2)
        },
    }
    # The same code is run only once, so each student's second piece has their name in it.
    files = {
        name: hand_in(
            sheet,
            name,
            {f"code/{FIRST}": x, f"code/{SECOND}": f"# {name}\n" + RIGHT[f"code/{SECOND}"]},
        )
        for name, x in firsts.items()
    }
    lead, proof = "answer/two-classes/lead", "proof/convex-regions"
    claims = {
        lead: {"text": "1", "mark": "right"},
        "answer/bigger-reader/dimension": {"text": "20410", "mark": "right", "seal": "0"},
    }
    files |= {
        "good": hand_in(sheet, "Zoë Ørsted", RIGHT | {lead: "4,60", proof: "By convexity."}),
        "slip 1": hand_in(sheet, "slip 1", {lead: "log10(99)"}),
        "slip 2": hand_in(
            sheet, "slip 2", {lead: "2.00", f"code/{SECOND}": edited(SECOND, "(2 * h)", "h")}
        ),
        "liar": hand_in(sheet, "liar", entries=claims, total=99, variant=0),
        "formula": hand_in(sheet, "=1+1"),
        "path": hand_in(sheet, "../../CON"),
        "markup": hand_in(
            sheet,
            MARKUP,
            {
                lead: MARKUP,
                proof: MARKUP + "\ud800",
                f"code/{FIRST}": f"raise Exception({MARKUP!r})",
            },
        ),
        "twice a": hand_in(sheet, "Twin", {lead: "4.6"}, time="2027-01-02"),
        "twice b": hand_in(sheet, " t win", {lead: "1"}, time="2027-01-01"),
        "copy a": hand_in(sheet, "copy"),
        "copy b": hand_in(sheet, "copy"),
        "cut": hand_in(sheet, "cut")[:40],
    }
    with ZipFile(folder / "site.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(f"{name}/work.json", content)
    with listener:
        interrupted = interrupt(started("mark", sheet, "site.zip", "out/marks.csv"))
        printed = command("mark", sheet, "site.zip", "out/marks.csv")
        listener.setblocking(False)
        try:
            was_reached = bool(listener.accept())
        except BlockingIOError:
            was_reached = False
    rows = {row["file"].partition("/")[0]: row for row in rows_of(folder / "out/marks.csv")}
    return SimpleNamespace(
        out=folder / "out",
        rows=rows,
        files=files,
        printed=printed,
        interrupted=interrupted,
        was_reached=was_reached,
    )


def page(marked, name):
    file = f"marks-feedback/{marked.rows[name]['feedback']}" if name else "marks-report.html"
    return BeautifulSoup((marked.out / file).read_bytes(), "html.parser")


def test_points_are_shared_between_parts_and_a_proof_awaits_the_teacher(marked):
    assert json.dumps([*marked.rows["good"].items()][:9]) == json.dumps(
        [
            ["student", "Zoë Ørsted"],
            ["two-classes", "1"],
            ["convex-regions", ""],
            [FIRST, "3"],
            [SECOND, "1"],
            ["bigger-reader", "0"],
            ["total", "5"],
            ["out of", "8"],
            ["to read", "1"],
        ]
    )
    assert (marked.out / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert "By convexity." in page(marked, "").select_one("#data").string


@pytest.mark.parametrize("name", MEDDLERS)
def test_bad_code_costs_that_exercise_and_no_other(marked, name):
    assert (marked.rows[name][FIRST], marked.rows[name][SECOND]) == ("0", "1")


@pytest.mark.parametrize(
    "name", ["slow", "importer", "vandal", "host", "carrier 0", "carrier 1"]
)
def test_code_finds_nothing_of_the_host_or_of_other_code(marked, name):
    assert marked.rows[name]["total"] == "4"


def test_the_network_is_out_of_reach(marked):
    assert marked.rows["network"][FIRST] == "3"  # so the code did run
    assert not marked.was_reached


def test_no_claim_is_believed(marked):
    assert marked.rows["liar"]["total"] == "0"
    assert "no longer has" in marked.rows["liar"]["notes"]


def test_nobody_is_dropped_silently(marked):
    assert marked.files.keys() - marked.rows.keys() == {"cut", "copy b", "twice b"}
    assert marked.rows["twice a"]["total"] == "1"
    for told in marked.printed, page(marked, "").text:
        assert "cut/work.json: NOT MARKED" in told
        assert "also handed in twice b/work.json, as t win: only the later file counts" in told
        assert "loop/work.json (loop): write-softmax: the code was stopped" in told


def test_what_a_student_typed_stays_text(marked):
    assert marked.rows["formula"]["student"] == "'=1+1"
    assert marked.rows["path"]["feedback"] == "feedback-CON.html"
    assert len([*marked.out.rglob("*.html")]) == len(marked.rows) + 1
    for name, times in ("markup", 5), ("", 1):
        # The desk has two scripts of its own.
        assert len(page(marked, name).select("img, script")) == (0 if name else 2)
        assert page(marked, name).text.count(MARKUP) >= times


def test_feedback_names_the_slip_the_answer_and_the_failing_call(marked):
    text = " ".join(page(marked, "slip 2").text.split())
    for words in "base-10", "The answer is 4.60", "exactly twice", "measured_gradient(lambda":
        assert words in text
    assert "did not finish in time" in page(marked, "loop").text


def test_it_shows_progress_and_ends_with_what_was_hardest(marked):
    assert re.search(r"Running code: 100%", marked.printed)
    hardest, slips = marked.printed.split("hardest first\n")[1].split("The commonest slips\n")
    assert hardest.startswith("  bigger-reader (no. 5): 0% right")
    assert "two-classes (no. 1), 2 hand-ins: That is a base-10 logarithm." in slips


def test_ctrl_c_gets_one_line_and_the_next_run_carries_on(marked):
    pieces, rest = marked.interrupted
    (line,) = (x for x in rest.splitlines() if x and not x.startswith("Running code"))
    assert line.startswith("Interrupted")
    assert int(re.search(r" 0/(\d+) ", marked.printed)[1]) < pieces


def test_it_says_if_chromium_has_no_sandbox_of_its_own(marked):
    is_said = "own sandbox could not start" in marked.printed
    assert is_said or os.geteuid() != 0
