import { useState } from "preact/hooks";

import type { Settings } from "../python/protocol.ts";
import { Curves, USUALLY_DRAWN } from "./Curves.tsx";
import { epochOf, labelOf, MOST_RUNS, type Run } from "./runs.ts";
import type { Session } from "./session.ts";
import { summary } from "./typed.ts";

interface Props {
  session: Session;
  shown: Run;
  defaults: Settings;
  onShow: (run: Run) => void;
}

function outcomeOf(run: Run): string {
  if (run.state === "diverged") return "diverged";
  const outOf = run.state === "unfinished" ? ` of ${run.settings.epochs}` : "";
  return `${run.points.at(-1)!.validation} validation mistakes at epoch ${epochOf(run)}${outOf}`;
}

/** The charts, and the list that says which runs are on them. */
export function Runs({ session, shown, defaults, onShow }: Props) {
  const { runs } = session;
  const [ticks, setTicks] = useState<Record<number, boolean>>({});
  const [removed, setRemoved] = useState<Run[]>([]);
  const latest = runs.slice(-USUALLY_DRAWN);
  const isTicked = (run: Run) => ticks[run.began] ?? latest.includes(run);

  const row = (run: Run) => {
    const label = labelOf(run, runs);
    const remove = (event: MouseEvent) => {
      if (event.detail > 1) return;
      // The focus would go with the row.
      (event.currentTarget as Element).closest("ul")!.focus({ preventScroll: true });
      session.remove(run);
      setRemoved([...removed, run]);
    };
    return (
      <li key={run.began}>
        <input
          type="checkbox"
          aria-label={`Draw run ${label}`}
          checked={run === shown || isTicked(run)}
          disabled={run === shown}
          onChange={() => setTicks({ ...ticks, [run.began]: !isTicked(run) })}
        />
        <button type="button" aria-pressed={run === shown} onClick={() => onShow(run)}>
          #{label}
        </button>
        <span>
          {summary({ ...defaults, ...run.settings }, defaults)}: {outcomeOf(run)}
        </span>
        {run.number > 0 && (
          <button type="button" aria-label={`Remove run ${label}`} onClick={remove}>
            ×
          </button>
        )}
      </li>
    );
  };
  const putBack = ({ detail }: MouseEvent) => {
    if (detail > 1) return;
    session.keep(removed.at(-1)!);
    setRemoved(removed.slice(0, -1));
  };
  return (
    <>
      <Curves
        run={shown}
        behind={runs.filter((run) => run !== shown && isTicked(run))}
        labelOf={(run) => labelOf(run, runs)}
      />
      <div class="axis-name">
        your runs: {runs.length - 1} of at most {MOST_RUNS}
      </div>
      <ul class="lab-runs" data-work="run/" tabIndex={-1} aria-label="Your runs, the latest first">
        {runs.toReversed().map(row)}
      </ul>
      {removed.length > 0 && (
        <div class="buttons">
          <button type="button" onClick={putBack}>
            Bring back run {removed.at(-1)!.number}
          </button>
        </div>
      )}
    </>
  );
}
