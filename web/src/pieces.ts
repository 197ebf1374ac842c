/** One kind of result as the cards or counters that would be printed. */

import { fill, grouped, h } from "./dom";
import type { Asker, Part, Pieces, Shape } from "./jobs";
import { Section } from "./sections";
import { attempt } from "./status";
import { showWorking } from "./working";

const SVG = "http://www.w3.org/2000/svg";

let hasFonts = false;

export class PieceSection extends Section {
  protected async draw(): Promise<Part> {
    const { kind, search, page } = this;
    const found = await this.ask("pieces", { kind: kind.kind, search, page });
    await loadFonts(this.ask);
    const [width, height] = found.size;
    const className = width === height ? "pieces square" : "pieces";
    const items = found.pieces.map((piece) => this.#piece(piece, `0 0 ${width} ${height}`));
    fill(this.body, h("ul", { className }, ...items));
    return found;
  }

  #piece({ index, name, copies, shapes }: Pieces["pieces"][number], viewBox: string): HTMLElement {
    const picture = drawn("svg", { viewBox, "aria-hidden": "true" });
    picture.append(...shapes.map(shape));
    const onclick = () => attempt(showWorking(this.ask, this.kind, index, null));
    const ariaLabel = `${name}: show the working`;
    const count = copies ? `${grouped(copies)} copies` : "Not printed";
    return h(
      "li",
      {},
      h("button", { type: "button", ariaLabel, onclick }, picture),
      copies !== 1 && h("small", {}, count),
    );
  }
}

function shape({ tag, attributes, text }: Shape): SVGElement {
  const made = drawn(tag, attributes);
  made.textContent = text;
  return made;
}

function drawn(tag: string, attributes: Shape["attributes"]): SVGElement {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** Loads the typeface that Python measured the text in, and that the PDF has. */
async function loadFonts(ask: Asker): Promise<void> {
  if (hasFonts) return;
  const fonts = await Promise.all([false, true].map((bold) => ask("font", { bold })));
  if (hasFonts) return;
  hasFonts = true;
  for (const { name, bytes } of fonts) document.fonts.add(new FontFace(name, bytes));
}
