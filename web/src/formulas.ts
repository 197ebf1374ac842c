/** The formulas to paste into Excel, for the workbooks at hand. */

import { area, button, element, fill, h } from "./dom";
import { clipboard } from "./downloads";
import type { Asker, Formula, WorkbookFormulas } from "./jobs";
import { attempt, tell } from "./status";

const section = element("excel", HTMLDetailsElement);

/** Lists the formulas whenever their section is opened. Returns what to call when inputs change. */
export function offerFormulas(ask: Asker): () => void {
  let latest = 0;
  const refresh = () => {
    const asked = ++latest;
    // No formula of an earlier workbook may stay to be copied.
    fill(area("formulas"));
    if (!section.open) return;
    attempt(
      ask("formulas", {}, () => asked === latest).then(({ workbooks }) =>
        fill(area("formulas"), ...workbooks.map(listed)),
      ),
    );
  };
  section.ontoggle = refresh;
  return refresh;
}

function listed({ name, formulas, error }: WorkbookFormulas): HTMLElement {
  const title = `Formulas for ${name}`;
  return h(
    "section",
    { ariaLabel: title },
    h("h3", {}, title),
    error === null
      ? h("ul", {}, ...formulas.map(line))
      : h("p", { className: "said error" }, error),
  );
}

function line({ label, text }: Formula): HTMLElement {
  const copy = button("Copy", () => attempt(copyFormula(label, text)), "small");
  copy.ariaLabel = `Copy the formula for ${label}`;
  return h("li", {}, h("div", {}, h("b", {}, label), h("code", {}, text)), copy);
}

async function copyFormula(label: string, text: string): Promise<void> {
  await clipboard("Select the formula, and copy it yourself.").writeText(text);
  tell(`Copied the formula for ${label}`, [
    "On a new sheet, type Computed by Musterroll in A1, and paste the formula in A2.",
  ]);
}
