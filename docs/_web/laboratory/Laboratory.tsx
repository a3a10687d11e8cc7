import { useEffect, useMemo, useReducer, useState } from "preact/hooks";

import { fixed, largestSize } from "../components/format.ts";
import type { Layer } from "../components/layers.ts";
import { PixelGrid } from "../components/PixelGrid.tsx";
import { oneOf, type Setting, useSettings } from "../components/settings.ts";
import type { PadData } from "../pad/Pad.tsx";
import type { Reading } from "../python/protocol.ts";
import { type Digit, fileOf } from "./digits.ts";
import { Form, LONGEST_TEXT } from "./Form.tsx";
import { asTyped, brief, settingsIn, type Table, type Typed } from "./typed.ts";
import { Hand } from "./Hand.tsx";
import { labelOf, MOST_RUNS, type Run } from "./runs.ts";
import { Runs } from "./Runs.tsx";
import type { Session } from "./session.ts";

export interface Data extends PadData, Table {
  file: string;
  finished: Reading;
}

const MOST_PICTURES = 32;
const ON_DISK = location.protocol === "file:";

function Weights({ layers, label }: { layers: Layer[]; label: string }) {
  const [{ kind, table }, ...rest] = layers;
  const pictures = useMemo(() => table.slice(0, MOST_PICTURES).map((row) => row.slice(1)), [table]);
  const limit = largestSize(pictures.flat());
  const noun = kind === "Convolution" ? "filter" : rest.length ? "unit" : "digit";
  const some = table.length > pictures.length ? `first ${pictures.length} ` : "";
  return (
    <div>
      <div class="axis-name">
        run {label}: weights of the {some}
        {noun}s, up to ±{fixed(limit, 2)}
      </div>
      <div class={`lab-weights ${pictures.length > 10 ? "many" : ""}`}>
        {pictures.map((values, k) => (
          <PixelGrid values={values} limit={limit} name={`The weights of ${noun} ${k}`} />
        ))}
      </div>
    </div>
  );
}

function statusOf({ run: held, runs, news, isLive, isPlaying }: Session, run: Run): string {
  if (news) return news;
  if (run.number === 0) return "Run 0 was made with the book. Press Start for one of your own.";
  const [first, last] = [run.points[0], run.points.at(-1)!];
  const name = `Run ${labelOf(run, runs)}`;
  const tooLarge = `The step size ${brief(run.settings.step)} is too large.`;
  if (run.state === "diverged") {
    return `${name} diverged in epoch ${last.epoch + 1}, which is not drawn. ${tooLarge}`;
  }
  if (run.state === "finished" && last.objective > first.objective) {
    return `${name} has finished with J higher than it began. ${tooLarge}`;
  }
  if (run.state === "finished") {
    const since =
      last.epoch > Number(run.settings.epochs) ? `, and gone on to epoch ${last.epoch}` : "";
    return `${name} has finished${since}.`;
  }
  if (run !== held) return `${name} is unfinished.`;
  return `${name} ${isPlaying ? "is running" : isLive ? "is paused" : "was cut short"}.`;
}

function addressed({ defaults, choices }: Table): Record<string, Setting<string>> {
  const box = (initial: string): Setting<string> => ({
    initial,
    read: (text) => text.slice(0, LONGEST_TEXT),
  });
  return Object.fromEntries(
    Object.entries(asTyped(defaults)).map(([name, initial]) => [
      name,
      name in choices ? oneOf(choices[name], initial) : box(initial),
    ]),
  );
}

interface Props {
  data: Data;
  session: Session;
  digits: Digit[];
}

export function Laboratory({ data, session, digits }: Props) {
  const [typed, set] = useSettings<Typed>(addressed(data));
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => void (session.onChange = () => redraw(0)), []);

  const { settings, faults } = settingsIn(typed, data);
  const { run, runs, tested, openings, isLive, isPlaying, canGoOn, isFull } = session;
  // In colour: the run that was picked from the list, or else the live one, or else the latest.
  const [picked, pick] = useState<number>();
  const shown = runs.find(({ began }) => began === picked) ?? (run.number ? run : runs.at(-1)!);
  const isRefused = Object.keys(faults).length > 0;
  const isLike = (changes: object) =>
    JSON.stringify({ ...data.defaults, ...changes, step: 0 }) ===
    JSON.stringify({ ...settings, step: 0 });
  const question = data.presets.find(({ changes }) => isLike(changes))?.question;
  const ownTaught = run.sizes.training - Number(run.settings.images);
  const lacksDigits = Number(run.settings.mine) * digits.length !== ownTaught;
  const isChanged = JSON.stringify(settings) !== JSON.stringify(run.settings);

  const start = (play: boolean, chosen = settings) => {
    if (ON_DISK || isFull) return;
    pick(undefined);
    session.start(chosen, fileOf(digits), play);
  };
  const goOn = (action: () => void) => {
    pick(undefined);
    action();
  };
  const show = ({ began, settings: its }: Run) => {
    pick(began);
    set(asTyped({ ...data.defaults, ...its }));
  };
  const button = (role: string, words: string, usable: boolean, action: () => void) => (
    <button
      type="button"
      data-role={role}
      aria-disabled={!usable}
      // Only steps are meant to add up. Any other second click would undo or repeat the first.
      onClick={({ detail }) => usable && (detail < 2 || role === "step") && action()}
    >
      {words}
    </button>
  );
  const canStart = !ON_DISK && !isRefused && !isFull;
  const canStep = canGoOn || (isLive && run.state === "finished" && !isChanged && !lacksDigits);
  const presets = [{ name: "The usual", changes: {} }, ...data.presets];
  return (
    <div class="figure-body" translate={false}>
      <div class="buttons" role="group" aria-label="Presets">
        {presets.map(({ name, changes }) =>
          button("preset", name, true, () => {
            const chosen = { ...data.defaults, ...changes };
            set(asTyped(chosen));
            start(true, chosen);
          }),
        )}
      </div>
      <Form
        table={data}
        typed={typed}
        faults={faults}
        onChange={set}
        onEnter={() => canStart && start(true)}
      />
      <div id="lab-faults" role="alert">
        {Object.values(faults).join(" ")}
      </div>
      <div class="buttons lab-controls">
        {button("start", "Start", canStart, () => start(true))}
        {button("pause", canGoOn && !isPlaying ? "Resume" : "Pause", canGoOn, () =>
          goOn(() => session.toggle()),
        )}
        {button("step", "One epoch", canStep || canStart, () =>
          canStep ? goOn(() => session.step()) : start(false),
        )}
      </div>
      <div class="lab-status">
        <span role="status" data-role="status">
          {ON_DISK
            ? "This is a finished run. For a live one, Python needs the book to be served: see below."
            : statusOf(session, shown)}
          {isFull && (
            <b> The limit is {MOST_RUNS} saved runs. Remove one below to start another.</b>
          )}
          {shown === run && canGoOn && isChanged && " Start again to use the new settings."}{" "}
          {shown === run && lacksDigits && " Start again to teach it the digits that you have now."}
          {Number(run.settings.mine) > 0 &&
            !digits.length &&
            " You have kept no digits: draw some below."}{" "}
          <b>{question}</b>
        </span>
        {session.progress !== undefined && (
          <progress aria-label="Share of Python loaded" value={session.progress} />
        )}
      </div>
      <Runs session={session} shown={shown} defaults={data.defaults} onShow={show} />
      <Weights layers={run.layers} label={labelOf(run, runs)} />
      <div class="buttons">
        {button("test", "Open the test set", isLive, () => goOn(() => session.openTest()))}
      </div>
      <div class="lab-test" role="status" data-role="tested">
        {tested &&
          `Run ${tested.run} at epoch ${tested.epoch}: ${fixed(tested.mistakes)} test mistakes in ${fixed(tested.size)}. `}
        {openings === 0 && "You have not opened the test set."}
        {openings === 1 && "You have opened the test set once."}
        {openings > 1 &&
          `You have opened the test set ${openings === 2 ? "twice" : `${openings} times`}, so it is turning into a validation set.`}
      </div>
      <details class="lab-code">
        <summary>Show the code of run {labelOf(shown, runs)}</summary>
        <pre tabIndex={0} data-role="code">
          {shown.code}
        </pre>
      </details>
      <div class="lab-heading">Your own hand, read by run {labelOf(run, runs)}</div>
      <Hand data={data} layers={run.layers} digits={digits} />
    </div>
  );
}
