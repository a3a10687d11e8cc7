// The page's frame. It runs in the head, so that the wrong theme is never painted first.
import { attempt, getItem, setItem } from "../work/keys";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

/** The reader's choice is kept only while it differs from the system's. */
let chosen = getItem("theme");
if (!chosen) {
  // Earlier editions used a bare key. It may be another site's, so it is read once and left.
  const earlier = attempt((storage) => storage.getItem("theme"));
  choose(earlier === "dark" || earlier === "light" ? earlier : "system");
}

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

show();
systemIsDark.addEventListener("change", () => show());
addEventListener("beforeprint", () => show(false));
addEventListener("afterprint", () => show());
addEventListener("DOMContentLoaded", () => {
  show();
  document.querySelector(".frame-theme")?.addEventListener("click", switchTheme);
  document.querySelector(".frame-contents a.current")?.setAttribute("aria-current", "page");
  for (const box of document.querySelectorAll("pre, .pst-scrollable-table-container")) {
    scrollers.observe(box);
  }
});
