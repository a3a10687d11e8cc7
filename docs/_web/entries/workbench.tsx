/** A piece of code once it has been clicked: its editor, its buttons and its output. */
import { render } from "preact";
import { createEditor } from "../python/editor.ts";
import { folder, keepFile, loadFolder, removeFile, watchFolder } from "../python/folder.ts";
import { Help } from "../python/Help.tsx";
import type { Action } from "../python/listings.ts";
import { Output } from "../python/Output.tsx";
import { OwnFiles } from "../python/OwnFiles.tsx";
import type { Report, Request, Shown } from "../python/protocol.ts";
import { stop, submit, warmUp } from "../python/runtime.ts";
import { isSheetFile, packedFiles, sheetFile } from "../python/sheet-files.ts";
import { holdInPlace, make, role, setData, setText } from "../work/dom.ts";

const CHANGED_MEANWHILE = "The code changed during the check, so it is not yet checked.";

const loaded = loadFolder();
const sheetFiles = Object.keys(packedFiles).map((name) => [name, sheetFile(name)] as const);
const allFiles = () => new Map([...folder, ...sheetFiles]);

window.openWorkbench = (listing) => {
  const { controls, holder, code } = listing;
  const { examples } = code;
  const { shown, slips } = controls.closest<HTMLElement>(".starter")?.dataset ?? {};
  const isCell = !!controls.closest(".cell");
  const mainButton = role(isCell ? "run" : (examples ?? shown) ? "check" : "try", controls);
  const stopButton = role<HTMLButtonElement>("stop", controls);
  const status = role("status", controls);
  const meter = make("progress", { hidden: true, ariaLabel: "Progress" });
  const [help, ownFiles] = [make("div", {}), make("div", {})];
  const output = make("div", { className: "own-output", hidden: true });
  output.dataset.role = "output";
  controls.append(meter, help, ownFiles);
  // Outside any fold, where it takes the place of the book's output.
  (controls.closest(".cell > *") ?? controls).after(output);
  render(<Help verb={examples ? "checks" : shown ? "tries" : "runs"} />, help);

  holder.replaceChildren();
  const editor = createEditor({
    parent: holder,
    code: code.text(),
    prompt: controls.parentElement!.querySelector("pre")!.dataset.prompt,
    onEdit: code.save,
    onRun: () => mainButton.click(),
    onLeave: () => mainButton.focus(),
  });
  watchFolder(() => render(<OwnFiles isHomework={!!shown} onInsert={editor.insert} />, ownFiles));
  stopButton.hidden = role("reset", controls).hidden = false;
  if (!isCell) {
    role("edit", controls).hidden = true;
    role("try", controls).hidden = false;
  }
  warmUp();

  let items: Shown[] = [];
  let frame = 0;
  const isBusy = () => controls.dataset.status === "busy";

  function draw() {
    cancelAnimationFrame(frame);
    frame = 0;
    render(<Output items={items} />, output);
  }

  /** With no run to tell of, say how the code stands. */
  function setStatus(state?: string, text = "", progress?: number) {
    setData(controls, "status", state);
    setData(controls, "mark", undefined);
    if (state) setText(status, text);
    else listing.showStanding();
    if (!isBusy() && document.activeElement === stopButton) mainButton.focus();
    stopButton.disabled = !isBusy();
    mainButton.ariaDisabled = String(isBusy());
    meter.hidden = progress === undefined;
    meter.value = progress ?? 0;
  }

  function listen(report: Report) {
    if (report.kind === "status") return setStatus("busy", report.text, report.progress);
    if (report.kind === "file") {
      if (isSheetFile(report.name)) {
        const text = `${report.name} is your teacher’s file, so each run gets it back as it was.`;
        return listen({ kind: "notice", text });
      }
      const refused = ({ message }: Error) => listen({ kind: "notice", text: message });
      return void (report.file ? keepFile(report.file).catch(refused) : removeFile(report.name));
    }
    output.hidden = false;
    if (report.kind === "end") {
      draw();
      return setStatus(report.outcome, report.text);
    }
    const last = items.at(-1);
    if (report.kind === "text" && last?.kind === "text") {
      items[items.length - 1] = { kind: "text", text: last.text + report.text };
    } else if (report.kind !== "reading" && report.kind !== "tested") {
      items.push(report);
    }
    frame ||= requestAnimationFrame(draw);
  }

  function perform(request: Request) {
    if (isBusy()) return;
    items = [];
    setStatus("busy", "Running…");
    const follow = (report: Report) => {
      const isVerdict =
        request.action === "check" &&
        report.kind === "end" &&
        (report.outcome === "passed" || report.outcome === "failed");
      if (!isVerdict) return listen(report);
      if (request.code === code.text()) {
        code.record(report.outcome === "passed" ? "right" : "wrong");
        listen(report);
      } else {
        listen({ kind: "end", outcome: "stopped", text: CHANGED_MEANWHILE });
      }
    };
    void loaded.then(() => submit(request, follow, allFiles));
  }

  /** Put other code in the editor, and drop what the old code was doing or had shown. */
  function replace(change: () => void) {
    holdInPlace(controls, () => {
      if (isBusy()) stop();
      change();
      items = [];
      draw();
      output.hidden = true;
      setStatus();
    });
  }

  // What a run said stands only until its code or its mark changes, here or in another tab.
  code.watch(() => {
    editor.show(code.text());
    if (!isBusy()) setStatus();
  });

  const actions: Record<Action, () => void> = {
    run: () => perform({ action: "run", cells: listing.cells() }),
    try: () => perform({ action: "try", code: code.text() }),
    check: () =>
      perform(
        shown
          ? { action: "examples", code: code.text(), shown, files: packedFiles }
          : { action: "check", code: code.text(), examples: examples!, slips },
      ),
    stop,
    edit: editor.focus,
    reset: () => replace(code.reset),
    undo() {
      replace(code.undo);
      if (!code.canUndo()) mainButton.focus({ preventScroll: true });
    },
  };
  return (action) => actions[action]();
};
