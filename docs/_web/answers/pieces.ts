import { all } from "../work/dom.ts";

/** Put a variant's numbers into a statement. The pieces are the build's own HTML. */
export const showNumbers = (exercise: HTMLElement, pieces: string[]) =>
  all(".drawn", exercise).forEach((piece, place) => (piece.outerHTML = pieces[place]));
