/**
 * An image of a Python that has done its imports, from which others start much sooner.
 *
 * Pyodide's snapshot holds only the memory. The packages' files and NumPy's compiled libraries
 * lie outside it, so the image has those too.
 */
import type { PyodideAPI } from "pyodide";
import type { Files } from "../python/protocol.ts";
import { install, load, type Options } from "./start.ts";

/** What every piece of code would otherwise have to wait for. */
const WARM_UP = `
from book_runtime.jobs import attempt
attempt("")
del attempt
`;

const PAGE = 4096;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

interface Library {
  name: string;
  exports: object;
}

/** The parts of Emscripten's module that are used here. */
interface Runtime {
  LDSO: { loadedLibsByHandle: Record<string, Library> };
  preloadedWasm: Record<string, object>;
  wasmTable: WebAssembly.Table;
  freeTableIndexes: number[];
  HEAPU8: Uint8Array;
  loadWebAssemblyModule(
    code: WebAssembly.Module,
    flags: object,
    name: string,
    scope: object,
  ): object;
  newDSO(name: string, handle: number, exports: object): void;
  growMemory(size: number): void;
  _sbrk(increment: number): number;
}

interface Parts {
  files: Files;
  /** The packages' files, end to end. A blob cannot change, so it is shared and not copied. */
  contents: Blob;
  packages: [path: string, start: number, end: number][];
  interpreter: WebAssembly.Module;
  libraries: [path: string, code: WebAssembly.Module][];
}

interface Snapshot {
  /** Pyodide's own, without the memory. */
  header: Uint8Array;
  size: number;
  /** Copying is most of a start's cost, so only the pages that Python has changed are kept. */
  addresses: number[];
  pages: Uint8Array<ArrayBuffer>;
}

export interface Image extends Parts, Snapshot {
  /** How the memory refers to each library. */
  handles: [handle: number, name: string][];
  /** Where the libraries end, in the memory and in the table of functions. */
  layout: string;
}

const runtimeOf = (python: PyodideAPI) => (python as unknown as { _module: Runtime })._module;

function handlesIn(python: PyodideAPI): Image["handles"] {
  const all = Object.entries(runtimeOf(python).LDSO.loadedLibsByHandle);
  return all.filter(([, { name }]) => name.endsWith(".so")).map(([at, { name }]) => [+at, name]);
}

function* filesIn(python: PyodideAPI, folder: string): Generator<string> {
  for (const name of python.FS.readdir(folder)) {
    const path = `${folder}/${name}`;
    if (python.FS.isFile(python.FS.lstat(path).mode)) yield path;
    else if (name !== "." && name !== "..") yield* filesIn(python, path);
  }
}

/** Start a Python in the ordinary way, to see what it unpacks and which libraries it loads. */
async function partsOf(files: Files): Promise<Parts> {
  const python = await load(files);
  const paths = [...filesIn(python, await install(python, files))];
  const read = (path: string) => python.FS.readFile(path) as Uint8Array<ArrayBuffer>;
  const pieces = paths.map(read);
  let end = 0;
  python.runPython(WARM_UP);
  return {
    files: { ...files, "pyodide.asm.wasm": new Blob() },
    contents: new Blob(pieces),
    packages: paths.map((path, at) => [path, end, (end += pieces[at].length)]),
    interpreter: new WebAssembly.Module(await files["pyodide.asm.wasm"].arrayBuffer()),
    libraries: handlesIn(python).map(([, path]) => [path, new WebAssembly.Module(read(path))]),
  };
}

/** Few of the files are ever opened again, so each is read only then. */
function addPackages({ FS }: PyodideAPI, { contents, packages }: Parts) {
  const { create } = FS as unknown as { create: (path: string) => object };
  const folders = new Set(packages.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, start, end] of packages) {
    const read = () => new FileReaderSync().readAsArrayBuffer(contents.slice(start, end));
    let bytes: Uint8Array | undefined;
    Object.defineProperties(create(path), {
      usedBytes: { value: end - start },
      contents: {
        get: () => (bytes ??= new Uint8Array(read())),
        set(written: Uint8Array) {
          bytes = written;
        },
      },
    });
  }
}

/** The libraries are linked before Python begins, so that they have the same addresses each time. */
async function assembled(parts: Parts, options: Options, linked: (runtime: Runtime) => void) {
  let top = 0;
  const { interpreter: module, libraries } = parts;
  WebAssembly.instantiateStreaming = (_, imports) =>
    Promise.resolve({ module, instance: new WebAssembly.Instance(module, imports) });
  const python = await load(parts.files, options, {
    onRuntimeInitialized(this: Runtime) {
      for (const [at, [path, code]] of libraries.entries()) {
        const flags = { allowUndefined: at < libraries.length - 1 }; // one search does for all
        this.preloadedWasm[path] = this.loadWebAssemblyModule(code, flags, path, {});
      }
      top = this._sbrk(0);
      linked(this);
    },
  });
  addPackages(python, parts);
  const { wasmTable, freeTableIndexes } = runtimeOf(python);
  return { python, layout: () => `${top} ${wasmTable.length - freeTableIndexes.length}` };
}

function snapshotOf(python: PyodideAPI, before: Uint8Array): Snapshot {
  const whole = python.makeMemorySnapshot();
  const size = runtimeOf(python).HEAPU8.length;
  const memory = whole.subarray(-size);
  const addresses: number[] = [];
  for (let at = 0; at < size; at++) {
    if (memory[at] === (at < before.length ? before[at] : 0)) continue;
    addresses.push(at - (at % PAGE));
    at |= PAGE - 1;
  }
  const pages = new Uint8Array(PAGE * addresses.length);
  addresses.forEach((at, place) => pages.set(memory.subarray(at, at + PAGE), PAGE * place));
  return { header: whole.slice(0, -size), size, addresses, pages };
}

export async function imageOf(files: Files): Promise<Image> {
  const parts = await partsOf(files);
  let before = new Uint8Array();
  const { python, layout } = await assembled(parts, { _makeSnapshot: true }, (runtime) => {
    before = runtime.HEAPU8.slice();
  });
  python.runPython(WARM_UP);
  return { ...parts, ...snapshotOf(python, before), handles: handlesIn(python), layout: layout() };
}

export async function restored(image: Image) {
  const { header, size, addresses, pages } = image;
  const { python, layout } = await assembled(image, { _loadSnapshot: header }, (runtime) => {
    runtime.growMemory(size);
    addresses.forEach((at, place) =>
      runtime.HEAPU8.set(pages.subarray(PAGE * place, PAGE * (place + 1)), at),
    );
  });
  if (layout() !== image.layout) throw new Error("its libraries have moved");
  const runtime = runtimeOf(python);
  for (const [at, name] of image.handles) runtime.newDSO(name, at, runtime.preloadedWasm[name]);
  return python;
}
