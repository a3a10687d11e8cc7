/** The search page. Its results follow the box as it is typed in. */
import { marked } from "../frame/marks.ts";
import { excerptOf } from "../search/excerpt.ts";
import { finderOf, type Found, type Passage } from "../search/finder.ts";
import { WORDS } from "../search/spelling.ts";
import { MOST_SHOWN, summaryOf } from "../search/summary.ts";
import { make } from "../work/dom.ts";

declare const PASSAGES: Passage[];

const find = finderOf(PASSAGES);
const box = document.querySelector<HTMLInputElement>(".search-again input")!;

function itemFor(found: Found): HTMLElement {
  const excerpt = excerptOf(found);
  const words = new Set((excerpt.match(WORDS) ?? []).filter(found.matches));
  const [page, place] = found.address.split("#");
  const query = new URLSearchParams({ mark: [...words].join(" ") });
  const link = make("a", { href: `${page}?${query}#${place}` });
  link.append(...marked(found.title, found.matches));
  const text = make("p", {});
  text.append(...marked(excerpt, found.matches));
  const item = make("li", {});
  item.append(make("small", { textContent: found.where }), link, text);
  return item;
}

function show() {
  const answer = find(box.value);
  const summary = document.querySelector("#search-summary")!;
  summary.textContent = box.value.trim() && summaryOf(answer);
  summary.classList.toggle("amended", answer.missing.length + answer.instead.length > 0);
  document
    .querySelector("#search-results")!
    .replaceChildren(...answer.found.slice(0, MOST_SHOWN).map(itemFor));
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.oninput = show;
// Browsers limit how often the address may change, and Back needs it only once the box is left.
box.onblur = () => history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
show();
