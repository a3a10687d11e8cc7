/** The older way, which needs no https. The box stands by the button, since a dialog may be open. */
function copyBySelecting(text: string, button: HTMLElement): boolean {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0";
  button.after(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  button.focus();
  return copied;
}

export async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text, button);
  }
}

export async function copyLink(link: string, button: HTMLElement) {
  if (!(await copy(link, button))) return void prompt("Copy this link:", link);
  button.style.minWidth = `${button.offsetWidth}px`; // so that its neighbours stay still
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), 2000);
}
