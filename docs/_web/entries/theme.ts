// The page's frame. It runs in the head, so that the wrong theme is never painted first.
import { followFolds } from "../frame/folds.ts";
import { markPassage } from "../frame/marks.ts";
import { followMenu } from "../frame/menu.ts";
import { offerPreviews } from "../frame/previews.ts";
import { getItem, setItem } from "../work/keys.ts";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

/** The reader's choice is kept only while it differs from the system's. */
let chosen = getItem("theme") ?? "system";

function choose(theme: string) {
  chosen = theme;
  setItem("theme", theme);
}

function show(dark = (chosen === "system" ? systemTheme() : chosen) === "dark") {
  root.dataset.theme = dark ? "dark" : "light";
  document.querySelector(".frame-theme")?.setAttribute("aria-pressed", String(dark));
}

function switchTheme() {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  choose(other === systemTheme() ? "system" : other);
  show();
}

/** What scrolls must be within the keyboard's reach; what does not should cost no tab stop. */
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

// The words that a search found are marked once, and are no part of the address to pass on.
const address = new URL(location.href);
const sought = address.searchParams.get("mark");
address.searchParams.delete("mark");
if (sought !== null) history.replaceState(history.state, "", address);

show();
systemIsDark.addEventListener("change", () => show());
// The choice may have been made on another page, or in another tab.
for (const event of ["pageshow", "storage"]) {
  addEventListener(event, () => {
    chosen = getItem("theme") ?? chosen;
    show();
  });
}
addEventListener("beforeprint", () => show(false));
addEventListener("afterprint", () => show());
addEventListener("DOMContentLoaded", () => {
  show();
  document.querySelector(".frame-theme")?.addEventListener("click", switchTheme);
  followMenu();
  followFolds();
  offerPreviews();
  const target = document.getElementById(address.hash.slice(1));
  if (target && sought) markPassage(target, sought.split(" "));
  for (const box of document.querySelectorAll("pre, .pst-scrollable-table-container")) {
    scrollers.observe(box);
  }
});
