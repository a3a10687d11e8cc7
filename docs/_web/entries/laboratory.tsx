/** The script of the laboratory. */
import "../styles/laboratory.css";

import { render } from "preact";

import { FigureName, followAddress } from "../components/settings";
import { fileOf, ownDigits } from "../laboratory/digits";
import { type Data, Laboratory } from "../laboratory/Laboratory";
import { Session } from "../laboratory/session";
import { make } from "../work/dom";
import { answerParent, isAsked } from "../work/frames";
import { watch } from "../work/storage";
import { warnIfUnsaved } from "../work/warning";

function mount(script: Element) {
  const data = JSON.parse(script.textContent) as Data;
  const session = new Session({ ...data.finished, settings: data.defaults, number: 0 });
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
    const now = ownDigits();
    if (fileOf(now) !== fileOf(digits)) digits = now;
    draw();
  });
  warnIfUnsaved();
}

if (isAsked()) answerParent();
else mount(document.querySelector("[data-laboratory]")!);
