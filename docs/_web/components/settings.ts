// A figure's settings live in the page's address, as ?figure.setting=value.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

import { settingsOf } from "../lecture/address.ts";

export interface Setting<T> {
  initial: T;
  /** Undefined for text that is no value of this setting. */
  read: (text: string) => T | undefined;
}

export const oneOf = <T extends string | number>(values: T[], initial: T): Setting<T> => ({
  initial,
  read: (text) => values.find((value) => String(value) === text),
});

export const whole = (count: number, initial: number): Setting<number> => ({
  initial,
  read: (text) => (/^\d+$/.test(text) && Number(text) < count ? Number(text) : undefined),
});

export const FigureName = createContext("");

let query = new URLSearchParams(location.search);
/** The figures whose latest settings have yet to reach the address, oldest change first. */
const unpublished = new Set<string>();
let pending: number | undefined;

function flush() {
  const latest = [...unpublished].at(-1);
  if (!latest) return;
  const address = new URL(location.href);
  for (const figure of unpublished) {
    for (const [key] of settingsOf(figure, address.searchParams)) address.searchParams.delete(key);
    for (const [key, value] of settingsOf(figure, query)) address.searchParams.set(key, value);
  }
  unpublished.clear();
  address.hash = `fig-${latest}`;
  history.replaceState(history.state, "", address);
}

/** Browsers limit how often the address may change, so wait for a pause. */
function publish(figure: string) {
  unpublished.delete(figure);
  unpublished.add(figure);
  clearTimeout(pending);
  pending = window.setTimeout(flush, 120);
}

export function forget(figure: string) {
  for (const [key] of settingsOf(figure, query)) query.delete(key);
  publish(figure);
}

const restarts = new Map<string, () => void>();

/** Says how to draw a figure afresh when Back or Forward brings other settings for it. */
export function followAddress(figure: string, restart: () => void) {
  restarts.set(figure, restart);
}

addEventListener("popstate", () => {
  const before = query;
  query = new URLSearchParams(location.search);
  unpublished.clear();
  for (const [figure, restart] of restarts) {
    if (String(settingsOf(figure, before)) !== String(settingsOf(figure, query))) restart();
  }
});
// Whatever leaves the address, or reads it, cannot wait for the pause.
addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.closest("a, .figure-tools") && flush(),
  { capture: true },
);

export function useSettings<T extends Record<string, string | number>>(settings: {
  [Name in keyof T]: Setting<T[Name]>;
}): [T, (changes: Partial<T>) => void] {
  const figure = useContext(FigureName);
  const [values, setValues] = useState(() => {
    const linked = Object.entries<Setting<unknown>>(settings).map(([name, setting]) => {
      const text = query.get(`${figure}.${name}`);
      return [name, (text === null ? undefined : setting.read(text)) ?? setting.initial];
    });
    return Object.fromEntries(linked) as T;
  });
  const change = (changes: Partial<T>) => {
    for (const [name, value] of Object.entries(changes)) {
      if (value === settings[name].initial) query.delete(`${figure}.${name}`);
      else query.set(`${figure}.${name}`, String(value));
    }
    publish(figure);
    setValues((old) => ({ ...old, ...changes }));
  };
  return [values, change];
}
