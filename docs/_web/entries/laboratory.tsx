/** The script of the laboratory. */
import "../styles/laboratory.css";

import { render } from "preact";

import { FigureName, followAddress } from "../components/settings.ts";
import { fileOf, ownDigits } from "../laboratory/digits.ts";
import { type Data, Laboratory } from "../laboratory/Laboratory.tsx";
import { Session } from "../laboratory/session.ts";
import { make } from "../work/dom.ts";
import { answerParent, isAsked } from "../work/frames.ts";
import { watch } from "../work/storage.ts";
import { warnIfUnsaved } from "../work/warning.ts";

function mount(script: Element) {
  const data = JSON.parse(script.textContent) as Data;
  const session = new Session({ ...data.finished, settings: data.defaults, number: 0, began: 0 });
  const live = make("div", { className: "figure-live" });
  script.parentElement!.replaceChildren(live);

  let [digits, starts] = [ownDigits(), 0];
  const draw = () =>
    render(
      <FigureName.Provider value="lab">
        <Laboratory key={starts} data={data} session={session} digits={digits} />
      </FigureName.Provider>,
      live,
    );
  followAddress("lab", () => {
    starts++;
    draw();
  });
  watch(() => {
    session.follow();
    const now = ownDigits();
    if (fileOf(now) !== fileOf(digits)) digits = now;
    draw();
  });
  document.addEventListener("visibilitychange", () => session.save());
  addEventListener("pagehide", () => session.save());
  warnIfUnsaved();
}

if (isAsked()) answerParent();
else mount(document.querySelector("[data-laboratory]")!);
