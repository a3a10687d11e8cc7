/** The runs so far, and the orders that take the latest forward. Python does all the teaching. */
import type { Order, Reading, Report, Settings } from "../python/protocol.ts";
import { submit } from "../python/runtime.ts";
import { getItem, setItem } from "../work/keys.ts";

export interface Run extends Reading {
  number: number;
  settings: Settings;
}

const MOST_RUNS = 7;
/** Long enough to be worth the message, and short enough to feel live. */
const SECONDS_A_TURN = 0.1;
const OPENINGS = "test-openings";

export class Session {
  /** Oldest first. The first of all was made with the book. */
  runs: Run[];
  /** Whether Python holds the last run. */
  isLive = false;
  isPlaying = false;
  isBusy = false;
  news = "";
  progress?: number;
  tested?: { mistakes: number; size: number; run: number; epoch: number };
  openings = Number(getItem(OPENINGS)) || 0;
  onChange = () => {};
  private isTesting = false;
  private isStarting = false;
  /** What to do once Python has answered the order that it has now. */
  private waiting?: () => void;

  constructor(first: Run) {
    this.runs = [first];
  }

  get run(): Run {
    return this.runs.at(-1)!;
  }

  get canGoOn(): boolean {
    return this.isLive && this.run.state === "unfinished";
  }

  private send(order: Order, take: (report: Report) => void) {
    if (this.isBusy) {
      this.waiting = () => this.send(order, take);
      return this.onChange();
    }
    this.isBusy = true;
    let error = "";
    submit({ action: "laboratory", ...order }, (report) => {
      if (report.kind === "status") {
        if (this.isLive) return;
        [this.news, this.progress] = [report.text, report.progress];
      } else if (report.kind === "error") {
        error = report.text.trim().split("\n").at(-1)!;
      } else if (report.kind === "end") {
        const failed = report.outcome !== "done";
        if (failed) this.isLive = this.isPlaying = false;
        [this.news, this.progress] = [failed ? error || report.text : "", undefined];
        this.carryOn();
      } else {
        return take(report);
      }
      this.onChange();
    });
    this.onChange();
  }

  private carryOn() {
    const next = this.waiting;
    [this.isBusy, this.waiting, this.isStarting] = [false, undefined, false];
    if (next) return next();
    this.isPlaying &&= this.canGoOn;
    if (this.isPlaying) this.advance(SECONDS_A_TURN);
  }

  private advance(seconds: number) {
    this.send({ order: "advance", seconds }, (report) => {
      if (report.kind === "reading") Object.assign(this.run, report);
    });
  }

  start(settings: Settings, digits: string, play: boolean) {
    [this.isPlaying, this.isTesting] = [play, false]; // a start replaces any order that waits
    this.isStarting = this.isBusy;
    this.send({ order: "start", settings, digits }, (report) => {
      if (report.kind !== "reading") return;
      // A run that never took a step is nothing to compare with.
      const isBare = this.run.points.length === 1 && this.run.state === "unfinished";
      const number = this.run.number + Number(!isBare);
      const kept = this.runs.slice(0, isBare ? -1 : undefined);
      this.runs = [...kept, { ...report, settings, number }].slice(-MOST_RUNS);
      [this.isLive, this.tested] = [true, undefined];
    });
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isBusy) this.onChange();
    else this.advance(SECONDS_A_TURN);
  }

  step() {
    const wasPlaying = this.isPlaying;
    this.isPlaying = false;
    if (wasPlaying) this.onChange();
    else if (!this.waiting) this.advance(0);
  }

  openTest() {
    const { tested, run } = this;
    const isShown = tested?.run === run.number && tested.epoch === run.points.length - 1;
    // A start that waits must not be replaced, and this run is about to give way to it.
    if (this.isTesting || isShown || this.isStarting) return;
    this.isTesting = true;
    this.send({ order: "test" }, (report) => {
      if (report.kind !== "tested") return;
      this.isTesting = false;
      this.tested = { ...report, run: this.run.number, epoch: this.run.points.length - 1 };
      // Another tab may have opened it too.
      this.openings = Math.max(this.openings, Number(getItem(OPENINGS)) || 0) + 1;
      setItem(OPENINGS, String(this.openings));
    });
  }

  forgetEarlier() {
    this.runs = [this.run];
    this.onChange();
  }
}
