/** Fetch Python's files, saying how far that has got. */
import type { Files } from "./protocol.ts";

const SITE = new URL("../..", (document.currentScript as HTMLScriptElement).src);

async function fetched(path: string): Promise<Response> {
  // Asking whether a cached copy still holds keeps a rebuilt book's files in step.
  const response = await fetch(new URL(path, SITE), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

export async function download(onProgress: (bytes: number, total: number) => void): Promise<Files> {
  const response = await fetched("_static/python/manifest.json");
  const manifest = (await response.json()) as { path: string; size: number; type: string }[];
  const total = manifest.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  onProgress(bytes, total);

  const files = manifest.map(async ({ path, type }) => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onward) {
        onProgress((bytes += chunk.length), total);
        onward.enqueue(chunk);
      },
    });
    const content = await new Response(
      (await fetched(path)).body!.pipeThrough(counter),
    ).arrayBuffer();
    return [path.split("/").at(-1)!, new Blob([content], { type })] as const;
  });
  // Let every file settle, so that no news of progress follows news of a failure.
  await Promise.allSettled(files);
  return Object.fromEntries(await Promise.all(files));
}
