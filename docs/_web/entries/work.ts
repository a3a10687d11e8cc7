/** All that a chapter loads before the first click. */
import { followQuestion } from "../answers/boxes";
import { offerOtherNumbers } from "../answers/practice";
import { followListing } from "../python/listings";
import { all } from "../work/dom";
import { followParts, followTick } from "../work/exercises";
import { answerParent, isAsked } from "../work/frames";
import { warnIfUnsaved } from "../work/warning";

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
