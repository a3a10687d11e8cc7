/** In the worker: keep Python's working folder the same as the page's folder of files. */
import type { PyodideAPI } from "pyodide";
import type { Folder, FromWorker } from "./protocol.ts";

/** book_runtime/files.py reads a decoded picture from here. */
const PICTURES = "/tmp/pictures";
const LONGEST_SIDE = 512;

/** Its width, then its dots: upright, small, and on white. Python has no Pillow to do it. */
async function decoded(file: File): Promise<Uint8Array> {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const pen = new OffscreenCanvas(width, height).getContext("2d")!;
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  const parts = [Uint32Array.of(width), pen.getImageData(0, 0, width, height).data];
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export function mirrorOf({ FS }: PyodideAPI) {
  const home = FS.cwd();
  const stampOf = (size: number, time: number) => `${size} ${time}`;
  FS.mkdirTree(PICTURES);

  function held() {
    const stamps = new Map<string, string>();
    for (const name of FS.readdir(home)) {
      const { mode, size, mtime } = FS.lstat(`${home}/${name}`);
      if (FS.isFile(mode)) stamps.set(name, stampOf(size, Number(mtime)));
    }
    return stamps;
  }

  function forgetPicture(name: string) {
    if (FS.readdir(PICTURES).includes(name)) FS.unlink(`${PICTURES}/${name}`);
  }

  let before = held();
  return {
    /** Returns whether anything had to change. */
    async bringIn(folder: Folder): Promise<boolean> {
      const stamps = held();
      const gone = [...stamps.keys()].filter((name) => !folder.has(name));
      const fresh = [...folder.values()].filter(
        ({ name, size, lastModified }) => stamps.get(name) !== stampOf(size, lastModified),
      );
      for (const name of gone) {
        FS.unlink(`${home}/${name}`);
        forgetPicture(name);
      }
      for (const file of fresh) {
        const path = `${home}/${file.name}`;
        FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
        FS.utime(path, file.lastModified, file.lastModified);
        forgetPicture(file.name);
        // Most files are no picture, which Python says if it is asked to read one.
        const dots = await decoded(file).catch(() => undefined);
        if (dots) FS.writeFile(`${PICTURES}/${file.name}`, dots);
      }
      before = held();
      return gone.length + fresh.length > 0;
    },

    /** What the code has written or deleted since then. */
    *changes(): Generator<FromWorker> {
      const now = held();
      for (const name of new Set([...before.keys(), ...now.keys()])) {
        if (before.get(name) === now.get(name)) continue;
        const path = `${home}/${name}`;
        const content = now.has(name) && (FS.readFile(path) as Uint8Array<ArrayBuffer>);
        const file = content && new File([content], name, { lastModified: +FS.lstat(path).mtime });
        forgetPicture(name);
        yield { kind: "file", name, file: file || undefined };
      }
    },
  };
}
