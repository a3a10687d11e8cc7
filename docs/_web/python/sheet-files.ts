/** The teacher's files, which a homework sheet holds in its page. A page of the book has none. */
const listed = document.querySelector('[data-role="sheet-files"]')?.textContent ?? "{}";

/** Each file's content in base 64, by its name. */
export const packedFiles = JSON.parse(listed) as Record<string, string>;

export const isSheetFile = (name: string) => Object.hasOwn(packedFiles, name);

export function sheetFile(name: string): File {
  const bytes = Uint8Array.from(atob(packedFiles[name]), (letter) => letter.charCodeAt(0));
  // No code writes a file at this time, so the mirror sees any change, and undoes it.
  return new File([bytes], name, { lastModified: 1000 });
}
