/** The script of a homework sheet. */
import "../styles/sheet.css";
import { followListing } from "../python/listings.ts";
import { sheetFile } from "../python/sheet-files.ts";
import { handIn, offerHandIn } from "../sheet/hand-in.ts";
import { followName } from "../sheet/name.ts";
import { followSittings } from "../sheet/sittings.ts";
import { followAnswer, followNumbers, followProof } from "../sheet/places.ts";
import { all, onPress } from "../work/dom.ts";
import { saveFile } from "../work/export.ts";
import { warnIfUnsaved } from "../work/warning.ts";

followName();
followSittings();
all(".exercise").forEach(followNumbers);
all(".question").forEach(followAnswer);
all(".code-controls").forEach(followListing);
all<HTMLTextAreaElement>('[data-role="proof"]').forEach(followProof);
for (const button of all("[data-file]")) {
  const name = button.dataset.file!;
  onPress(button, () => saveFile(name, sheetFile(name), "application/octet-stream"));
}
offerHandIn();
warnIfUnsaved(handIn);
addEventListener("beforeprint", () => {
  for (const hint of all<HTMLDetailsElement>("details.fold")) hint.open = true;
});
