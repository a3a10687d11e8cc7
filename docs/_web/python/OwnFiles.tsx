/** Beneath an editor: the student's files, and a way to add more. */
import { useState } from "preact/hooks";
import { saveFile } from "../work/export.ts";
import { addFile, folder, MOST_MB, removeFile, unsaved } from "./folder.ts";
import { packedFiles, sheetFile } from "./sheet-files.ts";

const sized = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

interface Props {
  isHomework: boolean;
  onInsert: (code: string) => void;
}

export function OwnFiles({ isHomework, onInsert }: Props) {
  const [news, setNews] = useState("");
  const [doomed, setDoomed] = useState<string>();

  async function take(input: HTMLInputElement) {
    const [chosen, said] = [[...input.files!], []] as [File[], string[]];
    for (const file of chosen) {
      const verb = folder.has(file.name.normalize()) ? "Replaced" : "Added";
      said.push(
        await addFile(file).then(
          () => `${verb} ${file.name}.`,
          (error: Error) => error.message,
        ),
      );
    }
    input.value = ""; // so that the same file can be chosen again
    setNews(said.join(" "));
  }

  function remove(name: string, button: HTMLElement) {
    if (doomed !== name) return setDoomed(name);
    button.closest("details")!.querySelector("input")!.focus();
    setDoomed(undefined);
    setNews(`Removed ${name}.`);
    void removeFile(name);
  }

  const button = (words: string, name: string, action: (pressed: HTMLElement) => void) => (
    <button
      type="button"
      aria-label={`${words}: ${name}`}
      onClick={({ detail, currentTarget }) => detail < 2 && action(currentTarget)}
      onBlur={() => setDoomed(undefined)}
    >
      {words}
    </button>
  );
  const files = [...folder.values()].sort((a, b) => a.name.localeCompare(b.name));
  const given = Object.keys(packedFiles);
  const count = files.length + given.length;
  return (
    <details class="editor-help own-files">
      <summary>Your files{count > 0 && ` (${count})`}</summary>
      <p>
        Python opens these by name, and what it writes appears here. They stay in this browser, up
        to {MOST_MB} MB in all.{isHomework && <b> They are not handed in.</b>}
      </p>
      <input
        type="file"
        multiple
        data-role="files"
        aria-label="Add files"
        onChange={({ currentTarget }) => void take(currentTarget)}
      />
      <p role="status">{news}</p>
      <ul>
        {given.map((name) => (
          <li key={`given ${name}`}>
            <span>
              <b translate={false}>{name}</b> from your teacher; the marker has it too
            </span>
            {button("Insert name", name, () => onInsert(JSON.stringify(name)))}
            {button("Download", name, () =>
              saveFile(name, sheetFile(name), "application/octet-stream"),
            )}
          </li>
        ))}
        {files.map((file) => (
          <li key={file.name}>
            <span translate={false}>
              <b>{file.name}</b> {sized(file.size)}
              {unsaved.has(file.name) && ", kept only until you leave the page"}
            </span>
            {button("Insert name", file.name, () => onInsert(JSON.stringify(file.name)))}
            {button("Download", file.name, () => saveFile(file.name, file, file.type))}
            {button(doomed === file.name ? "Sure?" : "Remove", file.name, (pressed) =>
              remove(file.name, pressed),
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
