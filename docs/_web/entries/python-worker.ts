/** The page's Python. Its first message is the files from which Pyodide starts. */
import type { Files } from "../python/protocol.ts";
import { serve } from "../worker/serve.ts";
import { install, load } from "../worker/start.ts";

serve(async (files: Files) => {
  const python = await load(files);
  await install(python, files);
  return python;
});
