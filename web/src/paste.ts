/** The box for pasted text. A line parts each paste from the one before, so each is read alone. */

import type { Paste } from "./jobs";

const DIVIDER = /^-+ Pasted text (\d+) -+$\n?/m;
// Chromium inserts text that can be undone a line at a time, ever more slowly.
const MOST_LINES_TO_UNDO = 100;

export class PasteBox {
  #wasPaste = false;
  #isAppending = false;

  constructor(private readonly box: HTMLTextAreaElement) {
    box.addEventListener("beforeinput", (event) => this.#intercept(event));
  }

  get pastes(): Paste[] {
    // Splitting gives the first text, and then each divider's number and the text under it.
    const parts = this.box.value.split(DIVIDER);
    return parts.flatMap((text, index) => {
      const name = index ? `Pasted text ${parts[index - 1]}` : "Pasted text";
      return index % 2 || !text.trim() ? [] : [{ name, text }];
    });
  }

  clear(): void {
    this.box.value = "";
  }

  /** Sends a paste to the end, wherever the caret is, unless it is meant to mend what is there. */
  #intercept(event: InputEvent): void {
    if (this.#isAppending) return;
    const text = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    const { value, selectionStart, selectionEnd } = this.box;
    const followsPaste = this.#wasPaste && selectionStart === value.length;
    const isDragged = event.inputType === "insertFromDrop";
    // A phone's keyboard types what it has on its clipboard all at once.
    const isKeyed = event.inputType === "insertText" && !isPhrase(text);
    this.#wasPaste = event.inputType === "insertFromPaste" || isDragged || isKeyed;
    const replaces = selectionStart < selectionEnd && !isDragged;
    if (!this.#wasPaste || replaces || (isPhrase(text) && !followsPaste)) return;
    event.preventDefault();
    this.#append(this.#gap() + text.replace(/\r\n?/g, "\n"));
  }

  #append(text: string): void {
    const end = this.box.value.length;
    this.box.focus();
    this.box.setSelectionRange(end, end);
    this.#isAppending = true;
    // Nothing newer than execCommand lets an edit be undone.
    const isShort = text.split("\n").length <= MOST_LINES_TO_UNDO;
    if (!(isShort && document.execCommand("insertText", false, text))) {
      this.box.setRangeText(text, end, end, "end");
      this.box.dispatchEvent(new Event("input"));
    }
    this.#isAppending = false;
    this.box.scrollTop = this.box.scrollHeight;
  }

  /** Gives what must stand between the box's text and a new paste. */
  #gap(): string {
    const { value } = this.box;
    const parts = value.split(DIVIDER);
    const newLine = value && !value.endsWith("\n") ? "\n" : "";
    // A few words alone are the name of what follows.
    if (isPhrase(parts.at(-1) ?? "")) return newLine;
    const number = Math.max(1, ...parts.filter((_, index) => index % 2).map(Number)) + 1;
    return `${newLine}--- Pasted text ${number} ---\n`;
  }
}

/** Whether a text is at most a name or a figure, as "3d+1 cut" is, and not a row or a stat block. */
function isPhrase(text: string): boolean {
  return !/[\n\t,;|]\s*\S/.test(text.trim()) && (text.match(/\d+/g) ?? []).length <= 3;
}
