/** The dialog that shows how a figure was worked out. */

import { area, element, fill, h } from "./dom";
import type { Asker, Kind, Step } from "./jobs";

const dialog = element("working", HTMLDialogElement);
area("close-working").onclick = () => dialog.close();
dialog.onclick = ({ target }) => {
  // Its content covers it, so only a click beside it lands on the dialog itself.
  if (target === dialog) dialog.close();
};

export async function showWorking(
  ask: Asker,
  { kind }: Kind,
  index: number,
  heading: string | null,
): Promise<void> {
  const { name, place, figure, steps, notes } = await ask("working", { kind, index, heading });
  area("working-title").textContent = figure
    ? `${name}: ${figure.heading}\u00a0${figure.value}`
    : name;
  const asGiven =
    "No rule works this out. It is the row's own, or the usual one for an empty cell.";
  fill(
    area("working-steps"),
    h("p", { className: "muted" }, place),
    figure && (figure.steps.length ? listed(figure.steps) : h("p", {}, asGiven)),
    ...notes.map((note) => h("p", { className: "said note" }, note)),
    figure ? h("details", {}, h("summary", {}, "The whole working"), listed(steps)) : listed(steps),
  );
  dialog.showModal();
}

function listed(steps: Step[]): HTMLElement {
  const items = steps.map(({ text, origin }) =>
    h("li", {}, h("span", {}, text), h("small", {}, origin)),
  );
  return h("ol", { className: "steps" }, ...items);
}
