/** The comments on an exercise, and the mark that they leave for one student. */
import { useState } from "preact/hooks";
import type { Exercise, Work } from "./data.ts";
import { decide, ledger, newId } from "./keeping.ts";
import { figures, type Remark, signed, type Verdict } from "./ledger.ts";

const verdictOn = (work: Work): Verdict =>
  ledger.verdicts(work)[0]?.value ?? { remarks: [], note: "", mark: null };
export const revise = (work: Work, changes: Partial<Verdict>) =>
  decide(work.keys, { ...verdictOn(work), ...changes });

interface AmountProps {
  role: string;
  name: string;
  value: number | null;
  range: [least: number, most: number];
  onSet: (value: number | null) => void;
}

/** What cannot be read stays in the box, and the value goes back to what it was before. */
function Amount({ role, name, value, range: [least, most], onSet }: AmountProps) {
  const [typing, setTyping] = useState<{ text: string; before: number | null; isBad: boolean }>();
  function take(text: string) {
    const plain = text.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
    const amount = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
    const [isBad, before] = [
      !!plain && !(amount >= least && amount <= most),
      typing ? typing.before : value,
    ];
    setTyping({ text, before, isBad });
    onSet(isBad ? before : plain ? amount : null);
  }
  return (
    <>
      <input
        class="amount"
        inputMode="decimal"
        data-role={role}
        aria-label={name}
        aria-invalid={typing?.isBad}
        value={typing?.text ?? value ?? ""}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => take(currentTarget.value)}
        onBlur={() => typing?.isBad || setTyping(undefined)}
      />
      {typing?.isBad && (
        <span class="alert" role="alert">
          Not taken: give a number from {least} to {most}.
        </span>
      )}
    </>
  );
}

function RemarkRow(props: { id: string; number: number; exercise: Exercise; work: Work }) {
  const { id, number, exercise, work } = props;
  const versions = ledger.versions(id);
  const { value } = versions[0];
  const { remarks } = verdictOn(work);
  const holders = exercise.work.filter((each) => verdictOn(each).remarks.includes(id)).length;
  const change = (changes: Partial<Remark>) => decide([id], { ...value, ...changes });
  const toggled = remarks.includes(id) ? remarks.filter((key) => key !== id) : [...remarks, id];
  const question = `Delete this comment? ${holders} hand-ins will lose it, and its deduction.`;
  return (
    <li class="remark" data-remark={id}>
      <label>
        <input
          type="checkbox"
          data-keys={number < 10 ? number : undefined}
          aria-label={`Give comment ${number}`}
          checked={remarks.includes(id)}
          onChange={() => revise(work, { remarks: toggled.sort() })}
        />
        <kbd>{number}</kbd>
      </label>
      <textarea
        data-role="comment"
        aria-label={`Comment ${number}`}
        placeholder="The comment"
        value={value.text}
        onInput={({ currentTarget }) => change({ text: currentTarget.value })}
      />
      <Amount
        role="deduction"
        name={`Points that comment ${number} takes off`}
        value={value.deduction}
        range={[-work.points, work.points]}
        onSet={(deduction) => change({ deduction: deduction ?? 0 })}
      />
      <small>
        {value.deduction < 0 && <b>This adds points. </b>}given to {holders} ·{" "}
        <button class="link" onClick={() => (!holders || confirm(question)) && decide([id], null)}>
          delete
        </button>
      </small>
      {versions.length > 1 &&
        versions.map(({ marker, value: version }) => (
          <button class="choice" onClick={() => decide([id], version)}>
            Use {marker || "a marker"}’s version: {version.text} {signed(version.deduction)}
          </button>
        ))}
    </li>
  );
}

export function Marking({ exercise, work }: { exercise: Exercise; work: Work }) {
  const [verdicts, verdict] = [ledger.verdicts(work), verdictOn(work)];
  const { mark, dispute } = ledger.standing(work);
  if (verdicts.length > 1) {
    return (
      <>
        <p class="alert">The markers differ. Choose one, which you can then change.</p>
        {verdicts.map(({ marker, value }) => {
          const outcome = ledger.outcome(work, value);
          return (
            <button class="choice" onClick={() => decide(work.keys, value)}>
              <b>
                {marker || "A marker"} gave {outcome.mark}.
              </b>{" "}
              {outcome.comments.join(" ")}
            </button>
          );
        })}
      </>
    );
  }

  function addRemark() {
    const id = `remark/${exercise.label}/${newId()}`;
    decide([id], { text: "", deduction: 0 });
    revise(work, { remarks: [...verdict.remarks, id] });
    document.querySelector<HTMLElement>(`[data-remark="${id}"] textarea`)!.focus();
  }

  const shown = mark ?? (work.isOpen || dispute ? "?" : figures(work.automatic));
  const source = verdicts.length
    ? `decided${verdicts[0].marker && ` by ${verdicts[0].marker}`}`
    : work.isOpen
      ? `not yet read; it starts from ${figures(work.full)}`
      : "automatic";
  return (
    <>
      <p class="mark" role="status" data-role="standing">
        <b>
          {shown} of {work.points}
        </b>{" "}
        <span class={dispute ? "alert" : "quiet"}>{dispute || source}</span>
      </p>
      <p class="remark-heads quiet">
        <span>Comments, to use again</span> <span>deduct</span>
      </p>
      <ol>
        {ledger.remarksOn(exercise.label).map((id, at) => (
          <RemarkRow key={id} {...{ id, exercise, work }} number={at + 1} />
        ))}
      </ol>
      <button data-keys="c" onClick={({ detail }) => detail < 2 && addRemark()}>
        New comment <kbd>c</kbd>
      </button>
      <label class="field">
        <span>
          To this student alone <kbd>n</kbd>
        </span>
        <textarea
          data-role="note"
          data-keys="n"
          value={verdict.note}
          onInput={({ currentTarget }) => revise(work, { note: currentTarget.value })}
        />
      </label>
      <label class="field beside" data-keys="m">
        <span>
          Or set the mark outright <kbd>m</kbd>
        </span>
        <Amount
          role="mark"
          name="Set the mark outright"
          value={verdict.mark}
          range={[0, work.points]}
          onSet={(own) => {
            const isBare = own === null && !verdict.remarks.length && !verdict.note;
            if (isBare) decide(work.keys, null);
            else revise(work, { mark: own });
          }}
        />
      </label>
    </>
  );
}
