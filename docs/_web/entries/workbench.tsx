/** A cell or a starter once it has been clicked: its editor, its buttons and its output. */
import { render } from "preact";
import { createEditor } from "../python/editor";
import { Help } from "../python/Help";
import type { Action } from "../python/listings";
import { Output } from "../python/Output";
import type { Report, Request, Shown } from "../python/protocol";
import { stop, submit } from "../python/runtime";
import { make, role, setData, setText } from "../work/dom";

window.openWorkbench = (listing) => {
  const { controls, holder } = listing;
  const examples = controls.closest<HTMLElement>(".starter")?.dataset.examples;
  const [mainButton, stopButton, resetButton, status] = [
    examples ? "check" : "run",
    "stop",
    "reset",
    "status",
  ].map((name) => role(name, controls));
  const meter = make("progress", { hidden: true, ariaLabel: "Share of Python loaded" });
  const help = make("div", {});
  const output = make("div", { className: "own-output", hidden: true });
  output.dataset.role = "output";
  controls.append(meter, help);
  (controls.closest(".cell_input") ?? controls).after(output);
  render(<Help verb={examples ? "checks" : "runs"} />, help);

  holder.replaceChildren();
  const editor = createEditor({
    parent: holder,
    code: listing.code(),
    onEdit(code) {
      listing.save(code);
      if (!isBusy()) setStatus(undefined, "");
    },
    onRun: () => mainButton.click(),
    onLeave: () => mainButton.focus(),
  });
  listing.watch(() => editor.show(listing.code()));
  resetButton.hidden = false;
  if (examples) {
    role("edit", controls).hidden = true;
    role("try", controls).hidden = false;
  }

  let items: Shown[] = [];
  let frame = 0;
  const isBusy = () => controls.dataset.status === "busy";

  function draw() {
    cancelAnimationFrame(frame);
    frame = 0;
    render(<Output items={items} />, output);
  }

  function setStatus(state: string | undefined, text: string, progress?: number) {
    setData(controls, "status", state);
    setText(status, text);
    if (!isBusy() && document.activeElement === stopButton) mainButton.focus();
    stopButton.hidden = !isBusy();
    mainButton.ariaDisabled = String(isBusy());
    meter.hidden = progress === undefined;
    meter.value = progress ?? 0;
  }

  function listen(report: Report) {
    if (report.kind === "status") return setStatus("busy", report.text, report.progress);
    output.hidden = false;
    if (report.kind === "end") {
      draw();
      return setStatus(report.outcome, report.text);
    }
    const last = items.at(-1);
    if (report.kind === "text" && last?.kind === "text") {
      items[items.length - 1] = { kind: "text", text: last.text + report.text };
    } else {
      items.push(report);
    }
    frame ||= requestAnimationFrame(draw);
  }

  function perform(request: Request) {
    if (isBusy()) return;
    items = [];
    setStatus("busy", "Running…");
    submit(request, (report) => {
      listen(report);
      // A verdict is on the code that was sent, which may have been edited since.
      if (report.kind === "end" && request.action === "check" && request.code === listing.code()) {
        if (report.outcome === "passed") listing.mark("right");
        if (report.outcome === "failed") listing.mark("wrong");
      }
    });
  }

  const actions: Record<Action, () => void> = {
    run: () => perform({ action: "run", cells: listing.cells() }),
    try: () => perform({ action: "try", code: listing.code() }),
    check: () => perform({ action: "check", code: listing.code(), examples: examples! }),
    stop,
    edit() {
      setStatus(undefined, "");
      editor.focus();
    },
    reset() {
      if (isBusy()) stop();
      const edited = listing.code() !== listing.original;
      listing.reset();
      items = [];
      draw();
      output.hidden = true;
      setStatus(
        undefined,
        edited ? "The book’s code is back. Undo in the editor returns yours." : "",
      );
    },
  };
  return (action) => actions[action]();
};
