import { button, make } from "./dom.ts";
import { download } from "./export.ts";
import { canSave, readAll, watch } from "./storage.ts";

/** Show a notice for as long as work cannot be saved, or until it is dismissed. */
export function warnIfUnsaved(exportWork = () => download(readAll())) {
  let dismissed = false;
  const notice = make("div", { className: "cannot-save", role: "alert" });
  notice.append(
    make("span", {
      textContent:
        "This page cannot save your work: the browser’s storage is blocked or full. " +
        "Export this page’s work before you leave.",
    }),
    button("Export", exportWork),
    button("Dismiss", () => {
      dismissed = true;
      notice.remove();
    }),
  );
  watch(() => {
    if (canSave()) notice.remove();
    else if (!dismissed && !notice.isConnected) document.querySelector("main")!.append(notice);
  });
}
