// The page's frame. It runs in the head, so that the wrong theme is never painted first.
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
const KEY = "theme";

/** The reader's choice, kept only while it differs from the system's. */
let chosen: string | null = null;
try {
  chosen = localStorage.getItem(KEY);
} catch {
  // Storage is blocked, so follow the system.
}

function show(dark = (chosen ?? systemTheme()) === "dark") {
  root.dataset.theme = dark ? "dark" : "light";
  document.querySelector(".frame-theme")?.setAttribute("aria-pressed", String(dark));
}

function switchTheme() {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  chosen = other === systemTheme() ? null : other;
  show();
  try {
    if (chosen) localStorage.setItem(KEY, chosen);
    else localStorage.removeItem(KEY);
  } catch {
    // Storage is blocked or full, so the choice lasts for this page only.
  }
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

export {};
