/** The script of the exercise list. */
import { offerBackup } from "../work/backup";
import { offerImport } from "../work/importing";
import { showOrphans, showProgress } from "../work/list";
import { warnIfUnsaved } from "../work/warning";

showProgress();
showOrphans();
offerBackup();
offerImport();
warnIfUnsaved();
