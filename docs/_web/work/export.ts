import { make } from "./dom.ts";
import { type Entries, toFile } from "./format.ts";
import { STORAGE_NAME } from "./keys.ts";

export function saveFile(name: string, content: BlobPart, type: string) {
  make("a", { href: URL.createObjectURL(new Blob([content], { type })), download: name }).click();
}

export const download = (entries: Entries) =>
  saveFile(`${STORAGE_NAME}-work.json`, toFile(entries), "application/json");
