// Works a figure through its range, and returns what is wrong with its layout, kind by kind.
async (figure, { mostStates, tallest }) => {
  const body = figure.querySelector(".figure-body");
  const all = (selector) => [...body.querySelectorAll(selector)];
  const clicking = (parts) => ({ count: parts.length, set: (n) => parts[n].click() });
  const controls = [
    ...all("[role=radiogroup]").map((group) => clicking(group.querySelectorAll("input"))),
    ...all("[role=grid]").map((grid) => clicking(grid.querySelectorAll("td"))),
    ...all(".pixels[role=slider]")
      .slice(0, 1)
      .map((grid) => ({
        count: 64,
        set(n) {
          const { x, y, width } = grid.getBoundingClientRect();
          const [across, down] = [n % 8, n >> 3].map((cell) => ((cell + 0.5) * width) / 8);
          grid.dispatchEvent(new MouseEvent("click", { clientX: x + across, clientY: y + down }));
        },
      })),
    ...all("[type=range]").map((slider) => ({
      count: Number(slider.max) + 1,
      set(n) {
        slider.value = n;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      },
    })),
  ];

  // Every state if they are few enough; else every combination of ends, and an even scatter.
  const product = (lists) =>
    lists.reduce((made, list) => made.flatMap((state) => list.map((n) => [...state, n])), [[]]);
  const upTo = (count) => [...Array(count).keys()];
  const scattered = (n) =>
    controls.map(({ count }, i) => Math.floor(count * ((n * Math.sqrt([2, 3, 5, 7, 11, 13][i])) % 1)));
  const states =
    controls.reduce((total, { count }) => total * count, 1) <= mostStates
      ? product(controls.map(({ count }) => upTo(count)))
      : [...product(controls.map(({ count }) => [0, count - 1])), ...upTo(mostStates).map(scattered)];

  function* runsOfText() {
    const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (walker.nextNode()) {
      const { data: text, parentElement: parent } = walker.currentNode;
      if (!text.trim() || parent.closest(".visually-hidden")) continue;
      range.selectNode(walker.currentNode);
      const size = parseFloat(getComputedStyle(parent).fontSize);
      for (const { left, right, y, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const [top, bottom] = [-0.45, 0.45].map((share) => y + height / 2 + share * size);
        yield { text, parent, size, left, right, top, bottom };
      }
    }
  }
  const inside = (a, b, slack = 1) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= slack;
  const meet = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;
  const frameOf = (element) =>
    element === body || element.matches("svg") || getComputedStyle(element).contain === "strict"
      ? element
      : frameOf(element.parentElement);

  const faults = {};
  for (const state of states) {
    for (const [i, control] of controls.entries()) {
      control.set(state[i]);
      await null;
    }
    const note = (fault) => (faults[fault] ??= state);
    const runs = [...runsOfText()];
    for (const [i, run] of runs.entries()) {
      if (run.size < 11) note(`small: ${run.text}`);
      if (!inside(run, frameOf(run.parent).getBoundingClientRect())) note(`cut: ${run.text}`);
      for (const other of runs.slice(0, i)) {
        if (meet(run, other)) note(`overlap: ${other.text} and ${run.text}`);
      }
    }
    for (const dot of all(".dot")) {
      const box = dot.getBoundingClientRect();
      if (!inside(box, dot.closest("svg").getBoundingClientRect())) note("a dot is off its chart");
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const under = runs.find((run) => inside({ left: x, right: x, top: y, bottom: y }, run));
      if (under) note(`under a dot: ${under.text}`);
    }
    if (body.offsetHeight > tallest) note(`${body.offsetHeight} px tall`);
  }
  return faults;
}
