import { make } from "./dom";
import { FORMAT, toFile } from "./format";
import { readAll } from "./storage";

export function exportWork() {
  const href = URL.createObjectURL(new Blob([toFile(readAll())], { type: "application/json" }));
  make("a", { href, download: `${FORMAT}-work.json` }).click();
}
