/** All that a chapter loads before the first click. */
import { followQuestion } from "../answers/boxes.ts";
import { offerOtherNumbers } from "../answers/practice.ts";
import { followListing } from "../python/listings.ts";
import { all } from "../work/dom.ts";
import { followParts, followTick } from "../work/exercises.ts";
import { answerParent, isAsked } from "../work/frames.ts";
import { warnIfUnsaved } from "../work/warning.ts";

if (isAsked()) {
  answerParent();
} else {
  all(".question").forEach(followQuestion);
  all(".code-controls").forEach(followListing);
  all<HTMLInputElement>('[data-role="done"]').forEach(followTick);
  all(".exercise").forEach(followParts);
  all(".other-numbers").forEach(offerOtherNumbers);
  warnIfUnsaved();
}
