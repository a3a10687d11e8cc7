/** What passes between the page and Python. book_runtime/jobs.py is the other end. */
import type { Layer } from "../components/layers.ts";
import type { Axis } from "../components/LineChart.tsx";

export interface Cell {
  name: string;
  code: string;
}

export type Request =
  /** Run the last cell, after whichever of the others it needs. */
  | { action: "run"; cells: Cell[] }
  | { action: "try"; code: string }
  | { action: "check"; code: string; examples: string; slips?: string }
  /** On a homework sheet, which has no check. It runs among the sheet's `files` alone. */
  | { action: "examples"; code: string; shown: string; files: Record<string, string> }
  | ({ action: "laboratory" } & Order);

/** The student's files, by name. A request that brings them runs in that folder. */
export type Folder = Map<string, File>;
export type Job = Request & { folder?: Folder };

/** A number or a word for each name in laboratory/settings.py. */
export type Settings = Record<string, number | string>;

export type Order =
  | { order: "start"; settings: Settings; digits: string }
  /** One epoch, and more until the time is up. */
  | { order: "advance"; seconds: number }
  | { order: "test" };

/** A run of the laboratory, as it now stands. */
export interface Reading {
  state: "unfinished" | "finished" | "diverged";
  /** `training` and `validation` count mistakes. */
  points: Record<"epoch" | "objective" | "training" | "validation", number>[];
  sizes: Record<"training" | "validation", number>;
  layers: Layer[];
  code: string;
}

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
  | ({ kind: "reading" } & Reading)
  | { kind: "tested"; mistakes: number; size: number }
  /** The code has written this file or, if there is none, deleted it. */
  | { kind: "file"; name: string; file?: File }
  | { kind: "status"; text: string; progress?: number }
  | { kind: "end"; outcome: Outcome; text: string };

export type FromWorker = Report | { kind: "ready" };

/** The files of the manifest that assets/pyodide.py writes, by name. */
export type Files = Record<string, Blob>;
