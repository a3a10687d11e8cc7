"""show_curve in the page: no label is overprinted, clipped or repeated."""

from tests.support.workbench import Bench

CURVES = """\
import numpy as np
x = np.arange(50)
show_curve(x, {"train": 1 / (1 + x), "test": 1 / (1.1 + x), "validation": 1 / (1.2 + x)})
words = "a name that goes on for far longer than a phone is wide"
show_curve(x, {words: x, "n" * 70: x, "y": x}, x_label=words, y_label=words)
show_curve(99_000 + x / 100, -99_000 - x / 100)
show_curve(x * 2000, -x / 4000)
show_curve([3.0])"""

# The box of each run of text, as [text, left, right, top, bottom], after the curve's own.
BOXES = """curve => {
    const boxes = [], walker = document.createTreeWalker(curve, NodeFilter.SHOW_TEXT);
    const add = (text, r) => boxes.push([text, r.left, r.right, r.top, r.bottom]);
    add("", curve.getBoundingClientRect());
    while (walker.nextNode()) {
        const range = new Range();
        range.selectNode(walker.currentNode);
        for (const box of range.getClientRects()) add(walker.currentNode.data, box);
    }
    return boxes.filter(([, left, right]) => left < right);
}"""


def assert_labels_keep_apart_and_inside_at_any_width(page):
    starter = Bench.starter(page, "write-softmax")
    starter.type(CURVES)
    assert starter.press("try") == "done"
    curves = starter.output.locator(".own-curve").all()
    assert len(curves) == CURVES.count("show_curve")
    for width in [1280, 500, 360, 320]:
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function("""() => [...document.querySelectorAll(".own-curve svg")]
            .every(svg => svg.width.baseVal.value === svg.parentElement.clientWidth)""")
        for curve in curves:
            (_, start, end, _, _), *boxes = curve.evaluate(BOXES)
            for i, (text, left, right, top, bottom) in enumerate(boxes):
                assert start - 1 <= left < right <= end + 1, (width, text)
                for other, x0, x1, y0, y1 in boxes[:i]:
                    apart = x1 <= left or right <= x0 or y1 <= top + 1 or bottom <= y0 + 1
                    assert apart, (width, text, other)
            for anchor in ["middle", "end"]:
                ticks = curve.locator(f'.tick[text-anchor="{anchor}"]').all_text_contents()
                assert len(set(ticks)) == len(ticks) >= 2, (width, ticks)
