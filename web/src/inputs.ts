/** The files and the pasted text: taking them in, listing them, and following their saves. */

import { area, button, counted, element, fill, h, onTyping } from "./dom";
import type { State } from "./jobs";
import { PasteBox } from "./paste";
import {
  type Found,
  fromDrop,
  fromFile,
  fromFolderPicker,
  fromHandle,
  type Source,
  withSource,
} from "./sources";
import { attempt } from "./status";
import { fromBase64 } from "./unpack";

const LOOK_EVERY_MS = 1000;
const MISSES_FOR_LOST = 3;

/** How the inputs have changed: all are new, some have come or gone, or the same are edited. */
export type Change = "fresh" | "files" | "edit";

export class InputPanel {
  #sources: Source[] = [];
  #example: Source | null = null;
  #ids = new WeakMap<File, number>();
  #lastId = 0;
  #names = "";
  #misses = new WeakMap<Source, number>();
  readonly pasteBox = new PasteBox(element("paste", HTMLTextAreaElement));
  given: State["files"] = [];
  files = new Map<number, File>();

  constructor(private readonly changed: (change: Change) => void) {
    this.#listenToPickers();
    this.#listenToDrops();
    area("example").onclick = () => this.#showExample();
    area("clear").onclick = () => {
      this.pasteBox.clear();
      this.#set([], true);
      area("choose-files").focus();
    };
    onTyping(area("paste"), () => this.#add([]));
    this.#followLater();
  }

  get isEmpty(): boolean {
    return !this.#sources.length && !this.pasteBox.pastes.length;
  }

  /** Removes the files that have some ids. */
  leaveOut(ids: number[]): void {
    const isKept = ({ files }: Source) => !files.some(({ file }) => ids.includes(this.#id(file)));
    this.#set(this.#sources.filter(isKept), false);
    area("output").focus();
  }

  #listenToPickers(): void {
    const files = element("files", HTMLInputElement);
    const folder = element("folder", HTMLInputElement);
    const take = (input: HTMLInputElement, read: (picked: File[]) => Source[]) => {
      input.onchange = () => {
        const picked = [...(input.files ?? [])];
        // Or picking the same file again would not count as a change.
        input.value = "";
        attempt(Promise.resolve(picked).then((all) => this.#add(read(all))));
      };
    };
    take(files, (picked) => picked.map(fromFile));
    take(folder, fromFolderPicker);
    area("choose-folder").onclick = () => folder.click();
    area("choose-files").onclick = () => attempt(this.#choose(files));
  }

  /** Opens the picker that gives handles to follow, or where that is not allowed the plain one. */
  async #choose(plain: HTMLInputElement): Promise<void> {
    const handles = await window
      .showOpenFilePicker?.({ multiple: true })
      .catch((error: Error) => (error.name === "AbortError" ? [] : undefined));
    if (!handles) plain.click();
    else if (handles.length) this.#add(await Promise.all(handles.map(fromHandle)));
  }

  #listenToDrops(): void {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
    const mark = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
    addEventListener("dragover", (event) => {
      if (mark(hasFiles(event))) event.preventDefault();
    });
    addEventListener("dragleave", () => mark(false));
    addEventListener("drop", (event) => {
      mark(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      attempt(fromDrop(event.dataTransfer).then((sources) => this.#add(sources)));
    });
  }

  #showExample(): void {
    this.#example = fromFile(exampleFile());
    this.#set([this.#example], true);
    area("output").focus();
  }

  /** Adds sources. One that has the name of an earlier one replaces it, and any the example. */
  #add(added: Source[]): void {
    const own = this.#sources.filter((each) => each !== this.#example);
    this.#set(added.reduce(withSource, own), own.length < this.#sources.length);
  }

  #set(sources: Source[], isFresh: boolean): void {
    const all = [...sources, ...this.pasteBox.pastes];
    const names = JSON.stringify(all.map(({ name }) => name).sort());
    const change = names === this.#names ? "edit" : "files";
    this.#names = names;
    this.#sources = sources;
    const found = sources.flatMap((source) => source.files);
    this.given = found.map(({ path, file }) => ({ id: this.#id(file), path, size: file.size }));
    this.files = new Map(found.map(({ file }) => [this.#id(file), file]));
    this.#list();
    document.body.classList.toggle("has-inputs", !this.isEmpty);
    this.changed(isFresh || this.isEmpty ? "fresh" : change);
  }

  #id(file: File): number {
    const id = this.#ids.get(file) ?? ++this.#lastId;
    this.#ids.set(file, id);
    return id;
  }

  #list(): void {
    fill(area("sources"), ...this.#sources.map((source) => this.#listed(source)));
  }

  #listed(source: Source): HTMLElement {
    const remove = button("×", () => {
      this.#set(
        this.#sources.filter((each) => each !== source),
        false,
      );
      area("choose-files").focus();
    });
    Object.assign(remove, { className: "quiet", ariaLabel: `Remove ${source.name}` });
    const about =
      (this.#misses.get(source) ?? 0) >= MISSES_FOR_LOST
        ? h("small", { className: "lost" }, "Moved or renamed, so not followed. Drop it again")
        : h("small", {}, source === this.#example ? "An example" : describe(source));
    return h("li", {}, h("div", {}, h("b", {}, source.name), about), remove);
  }

  #followLater(): void {
    setTimeout(() => attempt(this.#follow().finally(() => this.#followLater())), LOOK_EVERY_MS);
  }

  async #follow(): Promise<void> {
    for (const source of this.#sources) {
      if (!source.reread) continue;
      // A spreadsheet saves by renaming, so for a moment there is no file.
      const now = await source.reread().catch(() => undefined);
      const misses = this.#misses.get(source) ?? 0;
      this.#misses.set(source, now ? 0 : misses + 1);
      if (now ? misses >= MISSES_FOR_LOST : misses + 1 === MISSES_FOR_LOST) this.#list();
      if (now && stamp(now) !== stamp(source.files)) {
        source.files = now;
        this.#set(this.#sources, false);
      }
    }
  }
}

export function exampleFile(): File {
  const packed = area("packed-example");
  return new File([fromBase64(packed.textContent)], packed.dataset.name ?? "");
}

function stamp(files: Found[]): string {
  return files.map(({ file }) => `${file.lastModified} ${file.size}`).join();
}

function describe({ name, files, reread }: Source): string {
  const [first] = files;
  if (!first || first.path !== name) return `A folder of ${counted(files.length, "file")}`;
  if (!reread) return "Drop it again after each save";
  const time = new Date(first.file.lastModified).toLocaleTimeString([], { timeStyle: "short" });
  return `Following each save. Last saved at ${time}`;
}
