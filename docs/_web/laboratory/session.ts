/** The runs so far, and the orders that take the latest forward. Python does all the teaching. */
import type { Order, Reading, Report, Settings } from "../python/protocol.ts";
import { submit } from "../python/runtime.ts";
import { getItem, setItem } from "../work/keys.ts";
import { readAll, write } from "../work/storage.ts";
import { entryOf, epochOf, furthest, MOST_RUNS, type Run, runsIn } from "./runs.ts";

/** Long enough to be worth the message, and short enough to feel live. */
const SECONDS_A_TURN = 0.1;
/** Every open tab of the book wakes at each saving. */
const MS_BETWEEN_SAVES = 2000;
const OPENINGS = "test-openings";

export class Session {
  /** The run whose weights the page has: the one last started here, or else the book's. */
  run: Run & Reading;
  /** Whether Python holds that run. */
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

  private readonly first: Run & Reading;
  private saved = new Map<string, Run>();
  /** When the run was last saved, if it has been. */
  private savedAt?: number;
  /** The latest order to start. */
  private ordered = "";

  /** The first run was made with the book, and is never saved. */
  constructor(first: Run & Reading) {
    this.run = this.first = first;
  }

  /** Oldest first. */
  get runs(): Run[] {
    return furthest([this.first, ...this.saved.values(), this.run]);
  }

  get isFull(): boolean {
    return furthest([...this.saved.values()]).length >= MOST_RUNS;
  }

  get canGoOn(): boolean {
    return this.isLive && this.run.state === "unfinished";
  }

  private namesOf({ began }: Run): string[] {
    return [...this.saved].filter(([, run]) => run.began === began).map(([name]) => name);
  }

  /** Take in what is saved, which any tab may have changed. */
  follow() {
    this.saved = runsIn(readAll());
    if (this.savedAt && !this.namesOf(this.run).length) this.letGo();
  }

  private letGo() {
    [this.run, this.savedAt, this.tested] = [this.first, undefined, undefined];
    this.isLive = false;
    this.isPlaying &&= this.isStarting;
  }

  /** Save a run in place of its earlier stages. */
  keep(run: Run) {
    const [name, text] = entryOf(run);
    const earlier = this.namesOf(run);
    if (earlier.includes(name)) return;
    write(name, { text });
    for (const each of earlier) write(each, undefined);
  }

  save() {
    const { run } = this;
    // A run that never took a step is nothing to compare with.
    if (run === this.first || (epochOf(run) === 0 && run.state === "unfinished")) return;
    this.keep(run);
    this.savedAt = Date.now();
  }

  remove(run: Run) {
    if (run.began === this.run.began) this.letGo();
    for (const name of this.namesOf(run)) write(name, undefined);
    this.onChange();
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
    if (!this.isPlaying || Date.now() - (this.savedAt ?? 0) > MS_BETWEEN_SAVES) this.save();
    if (this.isPlaying) this.advance(SECONDS_A_TURN);
  }

  private advance(seconds: number) {
    this.send({ order: "advance", seconds }, (report) => {
      if (report.kind === "reading" && this.isLive) Object.assign(this.run, report);
    });
  }

  start(settings: Settings, digits: string, play: boolean) {
    const order = JSON.stringify([settings, digits]);
    // To start the very run that is going would only leave half of it behind.
    if (this.isPlaying && order === this.ordered) return;
    [this.isPlaying, this.isTesting] = [play, false]; // a start replaces any order that waits
    [this.isStarting, this.ordered] = [this.isBusy, order];
    this.send({ order: "start", settings, digits }, (report) => {
      if (report.kind !== "reading") return;
      this.save();
      const number = 1 + Math.max(0, ...[...this.saved.values()].map((run) => run.number));
      this.run = { ...report, settings, number, began: Date.now() };
      [this.isLive, this.tested, this.savedAt] = [true, undefined, undefined];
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
    const isShown = tested?.run === run.number && tested.epoch === epochOf(run);
    // A start that waits must not be replaced, and this run is about to give way to it.
    if (this.isTesting || isShown || this.isStarting) return;
    this.isTesting = true;
    this.send({ order: "test" }, (report) => {
      if (report.kind !== "tested") return;
      this.isTesting = false;
      if (this.isLive) this.tested = { ...report, run: this.run.number, epoch: epochOf(this.run) };
      // Another tab may have opened it too.
      this.openings = Math.max(this.openings, Number(getItem(OPENINGS)) || 0) + 1;
      setItem(OPENINGS, String(this.openings));
    });
  }
}
