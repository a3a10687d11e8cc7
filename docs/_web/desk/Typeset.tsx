/** Maths, set by KaTeX: in a student's text, and in the book's HTML. */
import katex from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";

const FORMULA = /(\$\$[^$]{1,2000}\$\$|\$[^$\n]{1,1000}\$|\\\(.{1,1000}?\\\)|\\\[[^]{1,2000}?\\\])/;
/** Any of these could hide words from the marker, or pass for a part of the page. */
const DISGUISE =
  /(?<!\\)%|\\(\w*(color|phantom|lap|kern|def|command)\w*|let|raisebox|smash|hspace|rule)\b/;

function Formula({ typed }: { typed: string }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const edge = /^\$[^$]/.test(typed) ? 1 : 2;
    const options = { displayMode: /^(\$\$|\\\[)/.test(typed), maxSize: 4, strict: false };
    try {
      if (DISGUISE.test(typed)) throw new Error("It is shown as it was typed.");
      katex.render(typed.slice(edge, -edge), holder.current!, options);
    } catch {
      holder.current!.textContent = typed;
    }
  }, [typed]);
  return <span ref={holder} />;
}

export const StudentText = ({ text }: { text: string }) => (
  <div class="student-text">
    {text.split(FORMULA).map((piece, at) => (at % 2 ? <Formula typed={piece} /> : piece))}
  </div>
);

/** Only for HTML that the build made. */
export function BookText({ html }: { html: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current!.innerHTML = html;
    for (const formula of holder.current!.querySelectorAll(".katex")) {
      const tex = formula.querySelector("annotation")!.textContent;
      const old = formula.closest(".katex-display") ?? formula;
      old.outerHTML = katex.renderToString(tex, { displayMode: old !== formula });
    }
    for (const wide of holder.current!.querySelectorAll<HTMLElement>("div.math")) wide.tabIndex = 0;
  }, [html]);
  return <div class="book-text" ref={holder} />;
}
