/**
 * What the markers have decided. An edit notes which others its author had seen, so files merge in
 * any order, and two edits that did not know of each other both stand until someone chooses.
 */
export interface Remark {
  text: string;
  deduction: number;
}

export interface Verdict {
  remarks: string[];
  /** For this student alone. */
  note: string;
  /** In place of what the remarks leave. */
  mark: number | null;
}

export interface Edit<Value = Remark | Verdict> {
  /** `remark/LABEL/ID` or `work/FILE/LABEL/TEXT`. */
  key: string;
  author: string;
  marker: string;
  /** Grows with each edit by that author. */
  count: number;
  seen: Record<string, number>;
  /** Null takes it back. */
  value: Value | null;
}

/** One person's one text for one exercise. */
export interface Place {
  /** The first is that of their latest file. */
  keys: string[];
  points: number;
  /** Its mark before any deduction. */
  full: number;
}

export interface Standing {
  mark: number | null;
  comments: string[];
  dispute: string;
}

export const figures = (amount: number) => String(Math.round(100 * amount) / 100);
export const signed = (deduction: number) =>
  deduction ? `${deduction > 0 ? "−" : "+"}${figures(Math.abs(deduction))}` : "";
const distinct = <Each>(all: Each[], gist: (each: Each) => unknown) => [
  ...new Map(all.map((each) => [JSON.stringify(gist(each)), each])).values(),
];

export class Ledger {
  private readonly byKey = new Map<string, Map<string, Edit>>();

  constructor(edits: Edit[]) {
    for (const edit of edits) this.add(edit);
  }

  /** Returns whether it was news. */
  add(edit: Edit): boolean {
    const byAuthor = this.byKey.get(edit.key) ?? new Map<string, Edit>();
    if ((byAuthor.get(edit.author)?.count ?? -1) >= edit.count) return false;
    this.byKey.set(edit.key, byAuthor.set(edit.author, edit));
    return true;
  }

  at(keys: string[]): Edit[] {
    return keys.flatMap((key) => [...(this.byKey.get(key)?.values() ?? [])]);
  }

  /** An edit that takes the place of all that are under these keys. */
  next(keys: string[], author: string, marker: string, value: Edit["value"]): Edit {
    const seen: Record<string, number> = {};
    for (const edit of this.at(keys)) {
      for (const [each, count] of [
        ...Object.entries(edit.seen),
        [edit.author, edit.count] as const,
      ])
        seen[each] = Math.max(seen[each] ?? 0, count);
    }
    const count = Math.max(Date.now(), (seen[author] ?? 0) + 1);
    return { key: keys[0], author, marker, count, seen, value };
  }

  /** The edits that nobody has since replaced. To take one's own back disputes nothing. */
  private live<Value>(keys: string[]) {
    const all = this.at(keys).sort((a, b) => a.count - b.count || (a.author < b.author ? -1 : 1));
    return all.filter(
      ({ author, count, value }) => value && !all.some(({ seen }) => seen[author] >= count),
    ) as (Edit & { value: Value })[];
  }

  /** The versions of a remark: one, unless it is in dispute or has been deleted. */
  versions(key: string) {
    return distinct(this.live<Remark>([key]), ({ value }) => [value.text, value.deduction]);
  }

  /** In the order in which they were made, with which their ids begin. */
  remarksOn(label: string): string[] {
    const keys = [...this.byKey.keys()].filter((key) => key.startsWith(`remark/${label}/`));
    return keys.filter((key) => this.versions(key).length).sort();
  }

  outcome({ points, full }: Place, { remarks, note, mark }: Verdict) {
    const used = remarks.flatMap((key) => this.versions(key).slice(0, 1)).map(({ value }) => value);
    const left = used.reduce((sum, { deduction }) => sum - deduction, full);
    const comments = used.map(({ text, deduction }) =>
      (mark === null && deduction ? `${text} (${signed(deduction)})` : text).trim(),
    );
    return {
      mark: mark ?? Number(figures(Math.max(0, Math.min(left, points)))),
      comments: [...comments, note.trim()].filter(Boolean),
    };
  }

  /** More than one if the markers differ. */
  verdicts(place: Place) {
    return distinct(this.live<Verdict>(place.keys), ({ value }) => this.outcome(place, value));
  }

  standing(place: Place): Standing {
    const verdicts = this.verdicts(place);
    const open = { mark: null, comments: [], dispute: "" };
    if (!verdicts.length) return open;
    if (verdicts.length > 1) {
      const said = verdicts.map(
        ({ marker, value }) => `${marker || "a marker"} gave ${this.outcome(place, value).mark}`,
      );
      return { ...open, dispute: `the markers differ: ${said.join(", and ")}` };
    }
    if (verdicts[0].value.remarks.some((key) => this.versions(key).length > 1)) {
      return { ...open, dispute: "the markers differ on one of its comments" };
    }
    return { ...this.outcome(place, verdicts[0].value), dispute: "" };
  }
}
