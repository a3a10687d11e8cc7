/** What passes between the page and Python. book_runtime/jobs.py is the other end. */
import type { Axis } from "../components/LineChart";

export interface Cell {
  name: string;
  code: string;
}

export type Request =
  /** Run the last cell, after whichever of the others it needs. */
  | { action: "run"; cells: Cell[] }
  | { action: "try"; code: string }
  | { action: "check"; code: string; examples: string };

export type Picture =
  | { kind: "image"; values: number[]; title: string; limit: number | null }
  | { kind: "reader"; theta: number[][] }
  | {
      kind: "curve";
      x: number[];
      /** Null where a value cannot be drawn. */
      ys: (number | null)[][];
      x_axis: Axis;
      y_axis: Axis;
      names: string[];
    };

export type Shown =
  | Picture
  | { kind: "text" | "error"; text: string }
  /** `cell` names a cell of this page that the notice is about. */
  | { kind: "notice"; text: string; cell?: string }
  /** One case that a check failed. `advice` is empty unless the slip was recognised. */
  | { kind: "failure"; rows: [label: string, text: string][]; advice: string };

export type Outcome = "done" | "passed" | "failed" | "stopped" | "broken";

export type Report =
  | Shown
  | { kind: "status"; text: string; progress?: number }
  | { kind: "end"; outcome: Outcome; text: string };

export type FromWorker = Report | { kind: "ready" };

/** The files of the manifest that assets/pyodide.py writes, by name. */
export type Files = Record<string, Blob>;
