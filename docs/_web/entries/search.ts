/** The search page. Its results follow the box as it is typed in. */
import { marked } from "../frame/marks.ts";
import { excerptOf } from "../search/excerpt.ts";
import { finderOf, type Found, type Passage, WORDS } from "../search/finder.ts";
import { make } from "../work/dom.ts";

declare const PASSAGES: Passage[];

const MOST_SHOWN = 30;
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
  const [query, found] = [box.value.trim(), find(box.value)];
  const count = `${found.length} passage${found.length === 1 ? "" : "s"}`;
  const summary = found.length
    ? `${count} found${found.length > MOST_SHOWN ? `, and the best ${MOST_SHOWN} shown` : ""}.`
    : "Nothing found. Try fewer words, or look in the glossary.";
  document.querySelector("#search-summary")!.textContent = query && summary;
  document
    .querySelector("#search-results")!
    .replaceChildren(...found.slice(0, MOST_SHOWN).map(itemFor));
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.oninput = show;
// Browsers limit how often the address may change, and Back needs it only once the box is left.
box.onblur = () => history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
show();
