/** The script of the exercise list. */
import { showProgress } from "../work/list";
import { offerTransfer } from "../work/transfer";
import { warnIfUnsaved } from "../work/warning";

showProgress();
offerTransfer();
warnIfUnsaved();
