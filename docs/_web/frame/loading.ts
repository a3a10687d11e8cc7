/** Data that the page loads late. assets/data_scripts.py is the other end. */
import { make } from "../work/dom.ts";

/** By a script, because a page opened from disk may not fetch. Undefined if it does not come. */
export function loadData<Data>(path: string): Promise<Data | undefined> {
  const src = document.documentElement.dataset.content_root + path;
  const script: HTMLScriptElement & { data?: Data } = make("script", { src });
  document.head.append(script);
  return new Promise((done) => (script.onload = script.onerror = () => done(script.data)));
}
