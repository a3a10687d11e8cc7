/** The script of the exercise list. */
import { offerBackup } from "../work/backup.ts";
import { offerImport } from "../work/importing.ts";
import { showOrphans, showProgress } from "../work/list.ts";
import { warnIfUnsaved } from "../work/warning.ts";

showProgress();
showOrphans();
offerBackup();
offerImport();
warnIfUnsaved();
