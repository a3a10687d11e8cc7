/** One student's work on one exercise, with what the marker made of it. */
import type { Exercise, Part } from "./data.ts";
import { StudentText } from "./Typeset.tsx";

const WORDS: Record<string, string> = {
  right: "✓ Right.",
  wrong: "✗ Not right.",
  unreadable: "✗ Not a number.",
  blank: "Left blank.",
};

function Reply({ part: { what, reply, answer } }: { part: Part }) {
  if (answer) {
    return (
      <p>
        {reply && (
          <>
            They gave <code>{reply}</code>.{" "}
          </>
        )}
        The answer is {answer}.
      </p>
    );
  }
  if (!reply.trim()) return null;
  if (what !== "text") return <pre>{reply}</pre>;
  return (
    <>
      <StudentText text={reply} />
      {/[$\\]/.test(reply) && (
        <details>
          <summary>As typed</summary>
          <pre>{reply}</pre>
        </details>
      )}
    </>
  );
}

interface Props {
  exercise: Exercise;
  student: number;
  nameOf: (student: number) => string;
}

export function HandedIn({ exercise: { work, pairs }, student, nameOf }: Props) {
  const { parts, notes, typed } = work[student];
  const alike = pairs.filter(([, ...two]) => two.slice(0, 2).includes(student));
  return (
    <>
      {notes.map((note) => (
        <p class="alert">Changed since it was marked; {note}.</p>
      ))}
      {parts.map((part) => (
        <div class={`part ${part.state}`}>
          {part.state in WORDS && (
            <p>
              {part.name && <code>{part.name}: </code>}
              <b>{WORDS[part.state]}</b> {part.advice}
            </p>
          )}
          <Reply part={part} />
          {part.rows.map(([label, text]) => (
            <>
              <p class="quiet">{label}</p>
              <pre>{text}</pre>
            </>
          ))}
        </div>
      ))}
      {typed && <p class="quiet">Your comment in the table: {typed}</p>}
      {alike.map(([what, one, other]) => {
        const theirs = one === student ? other : one;
        return (
          <details>
            <summary>
              This {what} is unusually like that of <bdi>{nameOf(theirs)}</bdi>, which proves
              nothing
            </summary>
            <pre>{work[theirs].parts.find((part) => part.what === what && part.reply)?.reply}</pre>
          </details>
        );
      })}
    </>
  );
}
