/** The contents, which are a popover on a narrow screen. */
export function followMenu() {
  const menu = document.querySelector<HTMLElement>(".frame-contents");
  if (!menu) return;
  const close = () => menu.matches(":popover-open") && menu.hidePopover();
  menu.querySelector(":scope > ul a.current")?.setAttribute("aria-current", "page");
  menu.addEventListener("click", ({ target }) => (target as Element).closest("a") && close());
  addEventListener("pagehide", close);
  matchMedia("(min-width: 960px)").addEventListener("change", close);
}
