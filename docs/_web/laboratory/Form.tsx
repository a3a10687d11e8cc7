import { Choice } from "../components/Choice.tsx";
import { applies, LABELS, type Table, type Typed } from "./typed.ts";

interface Props {
  table: Table;
  typed: Typed;
  faults: Record<string, string>;
  onChange: (changes: Typed) => void;
  onEnter: () => void;
}

export const LONGEST_TEXT = 24;

export function Form({ table, typed, faults, onChange, onEnter }: Props) {
  const choose = (name: string, value: string) => {
    // The methods need very different steps. One that the student chose is left alone.
    const isUsual = name === "method" && typed.step === String(table.usual_steps[typed.method]);
    onChange({ [name]: value, ...(isUsual && { step: String(table.usual_steps[value]) }) });
  };
  return (
    <div class="lab-form">
      <div>
        {Object.entries(table.choices).map(([name, values]) => (
          <Choice
            label={LABELS[name]}
            values={values}
            value={typed[name]}
            onChange={(value) => choose(name, value)}
          />
        ))}
      </div>
      <div class="lab-numbers">
        {Object.keys(table.limits)
          .filter((name) => applies(name, typed.reader))
          .map((name) => (
            <label key={name}>
              {LABELS[name]}
              <input
                type="text"
                inputMode={name === "step" ? "text" : "decimal"}
                autocomplete="off"
                maxLength={LONGEST_TEXT}
                value={typed[name]}
                aria-invalid={name in faults}
                aria-describedby={name in faults ? "lab-faults" : undefined}
                onInput={({ currentTarget }) => onChange({ [name]: currentTarget.value })}
                onKeyDown={({ key }) => key === "Enter" && onEnter()}
              />
            </label>
          ))}
      </div>
    </div>
  );
}
