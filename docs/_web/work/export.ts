import { make } from "./dom";
import { type Entries, toFile } from "./format";
import { STORAGE_NAME } from "./keys";

export function download(entries: Entries) {
  const href = URL.createObjectURL(new Blob([toFile(entries)], { type: "application/json" }));
  make("a", { href, download: `${STORAGE_NAME}-work.json` }).click();
}
