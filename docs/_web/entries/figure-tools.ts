// The row of tools that every figure has, in its chapter and on its own page.
import { withSettings } from "../lecture/address.ts";
import { copyLink } from "../lecture/clipboard.ts";
import { fit, present, presentPage } from "../lecture/stage.ts";
import { all, role } from "../work/dom.ts";

for (const tools of all(".figure-tools")) {
  const name = tools.dataset.name!;
  const [show, copy] = [role("present", tools), role("copy-link", tools)];
  const ownPage = tools.closest<HTMLElement>(".stage");

  copy.onclick = () => void copyLink(withSettings(name, `#fig-${name}`), copy);
  if (ownPage) {
    fit(ownPage);
    presentPage(ownPage, show);
  } else {
    show.onclick = () => {
      const dialog = tools.closest("dialog");
      if (dialog) dialog.close();
      else present(document.getElementById(`fig-${name}`)!, tools, show);
    };
  }

  const link = (ownPage ?? tools).querySelector<HTMLAnchorElement>("[data-keeps-state]")!;
  // A link can also be dragged, or opened or copied from its menu.
  for (const use of ["click", "pointerdown", "contextmenu"]) {
    link.addEventListener(use, () => (link.href = withSettings(name, link.href)));
  }
  // A chapter has no room in a frame that was made for one figure.
  if (ownPage && parent !== window) link.target = "_blank";
}
