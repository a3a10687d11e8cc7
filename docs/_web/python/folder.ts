/** The student's own files, which are Python's working folder. IndexedDB keeps them. */
import { clear, createStore, del, entries, set } from "idb-keyval";
import { STORAGE_NAME } from "../work/keys.ts";
import { isSheetFile } from "./sheet-files.ts";

export const MOST_MB = 50;
export const MOST_FILES = 100;

/** As bytes, since Safari will not store a File in a private window. */
interface Stored {
  bytes: ArrayBuffer;
  type: string;
  lastModified: number;
}

export const folder = new Map<string, File>();
/** The names of those that the storage refused. They last until the page is left. */
export const unsaved = new Set<string>();
const store = createStore(`${STORAGE_NAME}:files`, "files");
const otherTabs = new BroadcastChannel(`${STORAGE_NAME}:files`);
const watchers: (() => void)[] = [];
const changed = () => watchers.forEach((watcher) => watcher());

/** Blocked storage throws at once, and full storage later. */
const attempt = async <Result>(action: () => Promise<Result>) => await action();

export async function loadFolder() {
  const stored = await attempt(() => entries<string, Stored>(store)).catch(() => []);
  for (const name of folder.keys()) if (!unsaved.has(name)) folder.delete(name);
  for (const [name, { bytes, ...facts }] of stored) {
    if (!unsaved.has(name)) folder.set(name, new File([bytes], name, facts));
  }
  changed();
}

/** Put a file in the folder, in place of any of its name. Throws if there is no room. */
export async function keepFile(file: File) {
  const { name, type, lastModified } = file;
  const others = [...folder.values()].filter((each) => each.name !== name);
  const size = others.reduce((sum, each) => sum + each.size, file.size);
  if (size > MOST_MB * 1e6 || others.length >= MOST_FILES) {
    const room = `${MOST_FILES} files, and ${MOST_MB} MB in all`;
    throw new Error(`${name} was not kept: there is room for ${room}.`);
  }
  folder.set(name, file);
  unsaved.add(name);
  try {
    await set(name, { bytes: await file.arrayBuffer(), type, lastModified }, store);
    unsaved.delete(name);
    otherTabs.postMessage(name);
  } catch {
    // The list says so.
  }
  changed();
}

/** A chosen file is copied, since the browser cannot read one that has since changed on disk. */
export async function addFile(chosen: File) {
  if (isSheetFile(chosen.name.normalize())) {
    throw new Error(`${chosen.name} was not added: the sheet has a file of that name.`);
  }
  const content = await chosen.slice(0, MOST_MB * 1e6 + 1).arrayBuffer();
  await keepFile(new File([content], chosen.name.normalize(), { type: chosen.type }));
}

async function erase(action: () => Promise<void>) {
  await attempt(action).catch(() => "Storage is blocked, so it holds nothing to erase.");
  otherTabs.postMessage("");
  changed();
}

export function removeFile(name: string) {
  folder.delete(name);
  unsaved.delete(name);
  return erase(() => del(name, store));
}

export const removeAllFiles = () => erase(() => clear(store));

export function watchFolder(watcher: () => void) {
  watchers.push(watcher);
  otherTabs.onmessage = loadFolder;
  watcher();
}
