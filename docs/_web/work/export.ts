import { make } from "./dom";
import { type Entries, toFile } from "./format";
import { STORAGE_NAME } from "./keys";

export function saveFile(name: string, text: string, type: string) {
  make("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

export const download = (entries: Entries) =>
  saveFile(`${STORAGE_NAME}-work.json`, toFile(entries), "application/json");
