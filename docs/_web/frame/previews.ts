/** Show the equation, figure or term that a link leads to. content/previews.py writes them. */
import { all, make } from "../work/dom.ts";
import { loadData } from "./loading.ts";

const PREVIEWED = ["#equation-", "#fig-", "#term-"].map((id) => `a.reference[href*="${id}"]`);
const DELAY = 200; // so that a pointer may cross a link, or the gap to its preview
const GAP = 8;

const loaded = new Map<string, Promise<string>>();

async function load(id: string): Promise<string> {
  const edition = document.querySelector<HTMLMetaElement>('meta[name="book-edition"]')!.content;
  const html = await loadData<string>(`_static/previews/${id}.js?v=${edition}`);
  if (!html) loaded.delete(id);
  return html ?? "";
}

function place(box: HTMLElement, link: HTMLElement) {
  const at = link.getBoundingClientRect();
  const [over, under] = [at.top - GAP, innerHeight - at.bottom - GAP];
  box.style.setProperty("--room", `${Math.max(over, under)}px`);
  const { offsetWidth: width, offsetHeight: height } = box;
  const left = Math.min(at.left - width / 2, document.documentElement.clientWidth - width - GAP);
  const above = height > under && over > under;
  box.style.left = `${Math.max(GAP, left)}px`;
  box.style.top = `${scrollY + (above ? at.top - height - GAP : at.bottom + GAP)}px`;
}

export function offerPreviews() {
  const box = make("div", {
    id: "preview",
    className: "bd-article",
    role: "tooltip",
    hidden: true,
  });
  let wanted: HTMLElement | undefined;
  let timer = 0;
  const soon = (action: () => void) => {
    clearTimeout(timer);
    timer = window.setTimeout(action, DELAY);
  };
  const hide = () => {
    clearTimeout(timer);
    wanted?.removeAttribute("aria-describedby");
    wanted = undefined;
    box.hidden = true;
  };
  async function show(link: HTMLAnchorElement) {
    hide();
    wanted = link;
    const id = link.hash.slice(1);
    if (!loaded.has(id)) loaded.set(id, load(id));
    const html = await loaded.get(id)!;
    if (wanted !== link || !html) return;
    Object.assign(box, { innerHTML: html, hidden: false });
    document.querySelector("main")!.append(box);
    link.setAttribute("aria-describedby", box.id);
    place(box, link);
  }

  for (const link of all<HTMLAnchorElement>(`article :is(${PREVIEWED.join()})`)) {
    link.onpointerenter = (event) => event.pointerType !== "touch" && soon(() => void show(link));
    link.onfocus = () => link.matches(":focus-visible") && void show(link);
    link.onpointerleave = () => soon(hide);
    link.onblur = link.onclick = hide;
  }
  box.onpointerenter = () => clearTimeout(timer);
  box.onpointerleave = () => soon(hide);
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}
