// A figure's settings live in the page's address, as ?figure.setting=value.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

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

const query = new URLSearchParams(location.search);
let pending: number | undefined;

/** Browsers limit how often the address may change, so wait for a pause. */
function publish(figure: string) {
  clearTimeout(pending);
  pending = window.setTimeout(() => {
    const address = new URL(location.href);
    address.search = query.toString();
    address.hash = `fig-${figure}`;
    history.replaceState(history.state, "", address);
  }, 120);
}

export function forget(figure: string) {
  for (const key of [...query.keys()]) if (key.startsWith(`${figure}.`)) query.delete(key);
  publish(figure);
}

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
