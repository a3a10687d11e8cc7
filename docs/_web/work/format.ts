/** The form in which a student's work is kept. docs/reference/saved-work.md describes it. */
const FORMAT = "teaching-a-reader";
export const VERSION = 1;

const MARKS = ["right", "wrong", "unreadable"] as const;
export type Mark = (typeof MARKS)[number];

/** What was typed in one place, and how its latest check went. */
export interface Entry {
  text: string;
  mark?: Mark;
  /** Ties a mark on code to the text and the check that earned it. */
  seal?: string;
}
export type Entries = Map<string, Entry>;
/** Entries to keep or, where undefined, to forget. */
export type Changes = Map<string, Entry | undefined>;

/** Before a name: the code that Reset took from there. */
export const RESET = "reset/";
/** Before a name: a second version of that work, found in another page's storage. */
export const COPY = "copy/";

/** Before a digest: a digit that the student has drawn and labelled. */
export const DIGIT = "digit/";
/** Before a digest: a run of the laboratory. */
export const RUN = "run/";
/** Before a digest, a slash and a name: the work that stood there until a file replaced it. */
export const DISPLACED = "displaced/";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isEntry = (value: unknown): value is Entry =>
  isObject(value) &&
  typeof value.text === "string" &&
  (value.mark === undefined || MARKS.includes(value.mark as Mark));

export function parsed(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}

/** The heading of a hand-in gives another format, and says whose it is. */
export const toFile = (entries: Entries, heading = {}): string =>
  JSON.stringify(
    { format: FORMAT, version: VERSION, ...heading, entries: Object.fromEntries(entries) },
    null,
    1,
  );

export const LARGEST_FILE_MB = 5;

/** Read a file whole, or throw an error that says what is wrong with it. */
export async function fromFile(file: Blob, format = FORMAT, made = "exported from this book") {
  if (file.size > LARGEST_FILE_MB * 1e6) {
    throw new Error(`That file is larger than ${LARGEST_FILE_MB} MB.`);
  }
  const content = parsed(await file.text());
  if (!isObject(content) || content.format !== format) {
    throw new Error(`That file is damaged, or was not ${made}.`);
  }
  if (typeof content.version === "number" && content.version > VERSION) {
    throw new Error("That file comes from a newer edition of the book.");
  }
  const { version, entries, ...heading } = content;
  if (version !== VERSION || !isObject(entries) || !Object.values(entries).every(isEntry)) {
    throw new Error("That file is damaged.");
  }
  return { entries: new Map(Object.entries(entries as Record<string, Entry>)), heading };
}
