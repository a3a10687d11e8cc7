import type { FunctionComponent } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { loadData } from "../frame/loading.ts";
import { FigureName, followAddress, forget } from "./settings.ts";

export interface Figure<Data, Large = never> {
  /** One line that says what to try. */
  hint: string;
  /** Must take the same room with and without `large`, which arrives later. */
  View: FunctionComponent<{ data: Data; large?: Large }>;
}

/** Loads the figure's large data once it is near the screen. */
function useLarge<Large>(host: HTMLElement): { large?: Large; failed?: boolean } {
  const [loaded, setLoaded] = useState({});
  useEffect(() => {
    const path = host.dataset.large;
    if (!path) return;
    const load = (entries: IntersectionObserverEntry[]) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      void loadData<Large>(path).then((large) =>
        setLoaded({ large, failed: large ? undefined : true }),
      );
    };
    const observer = new IntersectionObserver(load, { rootMargin: "500px" });
    observer.observe(host);
  }, []);
  return loaded;
}

interface Props<Data, Large> {
  host: HTMLElement;
  figure: Figure<Data, Large>;
  data: Data;
}

/** What every figure has: its hint, its reset, and its data. */
export function Frame<Data, Large>({ host, figure, data }: Props<Data, Large>) {
  const name = host.dataset.figure!;
  const [starts, setStarts] = useState(0);
  const restart = () => setStarts((count) => count + 1);
  useLayoutEffect(() => followAddress(name, restart), []);
  const { large, failed } = useLarge<Large>(host);
  const reset = () => {
    forget(name);
    restart();
  };
  // A browser's translator replaces the text nodes that Preact goes on updating. So it is kept
  // out of the view, and the hint is replaced whole when it changes.
  return (
    <FigureName.Provider value={name}>
      <div class="figure-head">
        <p key={failed}>
          {failed ? "This figure’s pictures did not load. Reload the page." : figure.hint}
        </p>
        <button type="button" data-role="reset" onClick={reset}>
          Reset
        </button>
      </div>
      <div
        class="figure-body"
        translate={false}
        aria-busy={Boolean(host.dataset.large) && !large && !failed}
      >
        <figure.View key={starts} data={data} large={large} />
      </div>
    </FigureName.Provider>
  );
}
