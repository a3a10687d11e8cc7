/** The desk: one exercise across the class, one student at a time. */
import { DATA, type Exercise, type Work } from "./data.ts";
import { HandedIn } from "./HandedIn.tsx";
import {
  countUnrecorded,
  decide,
  isUnsaved,
  keeping,
  ledger,
  look,
  save,
  view,
} from "./keeping.ts";
import { figures } from "./ledger.ts";
import { Marking, revise } from "./Marking.tsx";
import { BookText } from "./Typeset.tsx";

function isWaiting(work: Work): boolean {
  const { mark, dispute } = ledger.standing(work);
  return mark === null && (work.isOpen || !!dispute);
}

/** Hidden names are in the order of a digest, since the alphabet would give them away. */
const everyone = [...DATA.students.keys()];
const digestOf = (student: number) => DATA.exercises[0].work[student].keys[0];
const shuffled = everyone.toSorted((a, b) => (digestOf(a) < digestOf(b) ? -1 : 1));
const aliases = new Map(shuffled.map((student, at) => [student, `Student ${at + 1}`]));
const nameOf = (student: number) =>
  view.hidesNames ? aliases.get(student)! : DATA.students[student];
const once = (action: () => void) => (event: MouseEvent) => event.detail < 2 && action();

function open(exercise: number) {
  const work = DATA.exercises[exercise]?.work ?? [];
  const order = (view.hidesNames ? shuffled : everyone).map((student) => work[student]);
  look({ exercise, work: work.length ? (order.find(isWaiting) ?? order[0]).keys[0] : "" });
}

function summaryOf(work: Work): string {
  const { mark, dispute } = ledger.standing(work);
  return dispute ? "markers differ" : isWaiting(work) ? "to read" : figures(mark ?? work.automatic);
}

function Question({ exercise }: { exercise: Exercise }) {
  const order = view.hidesNames ? shuffled : everyone;
  const student = order.find((each) => exercise.work[each].keys.includes(view.work)) ?? order[0];
  const [work, at] = [exercise.work[student], order.indexOf(student)];
  const show = (other: number) => look({ work: exercise.work[other].keys[0] });
  const onward = [...order.slice(at + 1), ...order.slice(0, at)];
  const left = exercise.work.filter(isWaiting).length;
  const isDisputed = !!ledger.standing(work).dispute;

  function done() {
    if (document.querySelector("[aria-invalid=true]")) return;
    if (isWaiting(work) && !isDisputed) revise(work, {});
    const waiting = onward.find((other) => isWaiting(exercise.work[other]));
    show(waiting ?? (left ? student : (onward[0] ?? student)));
  }

  return (
    <main class="question-desk">
      <nav aria-label="Students">
        <button data-keys="k ArrowLeft" onClick={() => show(onward.at(-1) ?? student)}>
          Previous <kbd>←</kbd>
        </button>
        <select
          aria-label="Student"
          value={student}
          onChange={({ currentTarget }) => show(Number(currentTarget.value))}
        >
          {order.map((each) => (
            <option value={each}>
              {nameOf(each)}: {summaryOf(exercise.work[each])}
            </option>
          ))}
        </select>
        <button data-keys="j ArrowRight" onClick={() => show(onward[0] ?? student)}>
          Next <kbd>→</kbd>
        </button>
        <span data-role="left">
          {left ? `${left} still to read` : "Nothing is left to read here."}
        </span>
      </nav>
      <section class="asked" aria-label="The exercise" tabIndex={0}>
        <h2>{exercise.title}</h2>
        <BookText html={exercise.statements[work.version]} />
        {exercise.solution && <h3>Model solution</h3>}
        {exercise.solution && Object.keys(exercise.statements).length > 1 && (
          <p class="quiet">It works one set of numbers, which may not be this student’s.</p>
        )}
        <BookText html={exercise.solution} />
      </section>
      <section class="handed-in" aria-label="The work" tabIndex={0} key={work.keys[0]}>
        <h2>
          <bdi data-role="whose">{nameOf(student)}</bdi>
        </h2>
        <HandedIn {...{ exercise, student, nameOf }} />
      </section>
      <section class="marking" aria-label="The mark">
        <Marking key={work.keys[0]} {...{ exercise, work }} />
        <p class="actions">
          <button class="main" data-keys="Enter" onClick={once(done)}>
            Done, and next <kbd>Enter</kbd>
          </button>
          <button
            data-keys="u"
            disabled={!ledger.verdicts(work).length}
            onClick={() => decide(work.keys, null)}
          >
            Take back <kbd>u</kbd>
          </button>
        </p>
      </section>
    </main>
  );
}

function Keeping() {
  const count = countUnrecorded();
  const words = isUnsaved()
    ? keeping.works
      ? "Kept in this browser, but not yet saved to a file."
      : "This browser cannot keep your decisions. Save them before you leave."
    : count
      ? "Now mark again, with --decisions and the saved file. If none arrived, save again."
      : "The record has all that is here.";
  return (
    <p class="keeping">
      <button data-role="save" data-keys="s" onClick={once(save)}>
        Save decisions <kbd>s</kbd>
      </button>
      <span class={keeping.works ? "quiet" : "alert"}>{words}</span>
    </p>
  );
}

export function Desk() {
  const exercise = DATA.exercises[view.exercise] as Exercise | undefined;
  const titleOf = ({ title, work }: Exercise, at: number) => {
    const left = work.filter(isWaiting).length;
    return `${at + 1}. ${title}${left ? ` (${left} to read)` : ""}`;
  };
  return (
    <>
      <header>
        <h1>{document.title}</h1>
        <label>
          <span>
            Show <kbd>q</kbd>
          </span>
          <select
            data-role="exercise"
            data-keys="q"
            value={exercise ? view.exercise : -1}
            onChange={({ currentTarget }) => open(Number(currentTarget.value))}
          >
            <option value={-1}>The overview</option>
            {DATA.exercises.map((each, at) => (
              <option value={at}>{titleOf(each, at)}</option>
            ))}
          </select>
        </label>
        <label>
          <input
            type="checkbox"
            data-keys="h"
            checked={view.hidesNames}
            onChange={() => look({ hidesNames: !view.hidesNames })}
          />
          Hide names <kbd>h</kbd>
        </label>
        <label>
          Marker
          <input
            data-role="marker"
            size={10}
            maxLength={40}
            value={view.marker}
            onInput={({ currentTarget }) => look({ marker: currentTarget.value })}
          />
        </label>
        <Keeping />
      </header>
      {exercise ? (
        <Question key={exercise.label} exercise={exercise} />
      ) : (
        <nav class="overview" aria-label="Exercises">
          {DATA.exercises.map((each, at) => (
            <button class={each.work.some(isWaiting) ? "main" : ""} onClick={() => open(at)}>
              {titleOf(each, at)}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}
