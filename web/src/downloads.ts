/** The buttons that save a file, or copy the results. */

import { area, element, fill, h, showField } from "./dom";
import type { Asker, Download, PrintChoices } from "./jobs";
import { forerunners } from "./sources";
import { attempt, clearNotice, tell } from "./status";

const KEEP_ADDRESS_MS = 60_000;

const paper = element("paper", HTMLSelectElement);
const width = element("width", HTMLInputElement);
const since = element("since", HTMLSelectElement);
const game = element("blank-game", HTMLSelectElement);
const size = element("size", HTMLInputElement);

export function offerDownloads(ask: Asker): void {
  const offer = (id: string, make: () => Promise<Download>) => {
    area(id).onclick = () => {
      clearNotice();
      attempt(make().then(save));
    };
  };
  offer("download-pdf", () => {
    const ticked = area("parts").querySelectorAll<HTMLInputElement>(":checked");
    const parts = [...ticked].map((box) => box.value);
    return ask("pdf", {
      paper: paper.value,
      size: size.value,
      width: width.value,
      parts,
      since: since.value,
    });
  });
  offer("download-workbook", () => ask("workbook", {}));
  offer("download-blank", () => ask("blank", { game: game.value || null }));
  offer("download-import", () => ask("imported", {}));
  offer("download-excel", () => ask("excel_modules", {}));
  area("copy").onclick = () => attempt(copy(ask));
}

/** Fills in the PDF's choices. Those that the referee has made stay while they are on offer. */
export function showPrintChoices(choices: PrintChoices): void {
  if (!paper.length) {
    const title = (value: string) => value.replace(/^./, (first) => first.toUpperCase());
    fill(paper, ...choices.papers.map((value) => h("option", { value }, title(value))));
    paper.value = choices.paper;
    size.value = choices.size;
    width.value = choices.width;
  }
  const picked = since.value;
  const whens = choices.whens.map((value) =>
    h("option", { value }, `What has changed since ${value}`),
  );
  fill(since, h("option", { value: "" }, "Everything"), ...whens);
  since.value = choices.whens.includes(picked) ? picked : "";
  showField(since, whens.length > 0);
  const offered = [...area("parts").querySelectorAll("input")].map((box) => box.value);
  if (offered.join() === choices.parts.map(({ value }) => value).join()) return;
  const boxes = choices.parts.map(({ value, title }) =>
    h(
      "label",
      { className: "tick" },
      h("input", { type: "checkbox", value, checked: true }),
      title,
    ),
  );
  fill(area("parts"), ...boxes);
}

export function save({ name, bytes, messages, replaces }: Download): void {
  if (replaces) forerunners.set(name, replaces);
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
  tell(`Downloaded ${name}`, messages);
}

/** Gives the clipboard. A page that is served without HTTPS has none. */
export function clipboard(otherwise: string): Clipboard {
  if (!navigator.clipboard)
    throw new Error(`This browser does not let the page copy. ${otherwise}`);
  return navigator.clipboard;
}

/** Copies the results. The clipboard is given promises, as Safari takes nothing after a wait. */
async function copy(ask: Asker): Promise<void> {
  const target = clipboard("Download the workbook instead.");
  const copied = ask("copy", {});
  const as = (type: string, key: "html" | "text") =>
    copied.then((each) => new Blob([each[key]], { type }));
  const forms = { "text/html": as("text/html", "html"), "text/plain": as("text/plain", "text") };
  const written = target.write([new ClipboardItem(forms)]);
  // Python's reason comes before the clipboard's own.
  await Promise.all([...Object.values(forms), written]);
  tell("Copied the results", ["Paste them into an empty sheet."]);
}
