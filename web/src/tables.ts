/** One kind of result as a table, whose headings sort it and whose figures show their working. */

import { button, fill, h } from "./dom";
import type { Part, Table } from "./jobs";
import { Section } from "./sections";
import { attempt } from "./status";
import { showWorking } from "./working";

const ARROWS: Record<string, [rows: number, columns: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class TableSection extends Section {
  #sort: string | null = null;
  #descending = false;
  /** The row and column of the one cell that the Tab key stops at. */
  #stop: [number, number] = [0, 0];

  protected async draw(): Promise<Part> {
    const found = await this.ask("table", {
      kind: this.kind.kind,
      search: this.search,
      sort: this.#sort,
      descending: this.#descending,
      page: this.page,
    });
    const table = h(
      "table",
      { ariaLabel: this.kind.title },
      h("thead", {}, h("tr", {}, ...found.columns.map((column) => this.#heading(column)))),
      h("tbody", {}, ...found.rows.map((row) => this.#row(row, found))),
    );
    const hadFocus = this.body.contains(document.activeElement);
    const scrollLeft = this.body.firstElementChild?.scrollLeft ?? 0;
    const frame = h("div", { className: "scrolls" }, table);
    fill(this.body, frame, !!found.legend && h("p", { className: "legend" }, found.legend));
    frame.scrollLeft = scrollLeft;
    this.#takeKeys(table, hadFocus);
    return found;
  }

  #heading({ heading, isWords }: Table["columns"][number]): HTMLElement {
    const isSorted = heading === this.#sort;
    const sort = () => {
      // Up, then down, and then back to the workbook's order.
      this.#sort = isSorted && this.#descending ? null : heading;
      this.#descending = isSorted && !this.#descending;
      this.page = 0;
      attempt(this.refresh());
    };
    const ariaSort = isSorted ? (this.#descending ? "descending" : "ascending") : null;
    const className = isWords ? "words" : "";
    return h("th", { scope: "col", className, ariaSort }, button(heading, sort));
  }

  #row({ index, cells }: Table["rows"][number], { columns }: Table): HTMLElement {
    const made = columns.map(({ heading, isWords }, place) => {
      const text = cells[place];
      const explain = () => attempt(showWorking(this.ask, this.kind, index, heading));
      const content = text ? button(text, explain) : null;
      const className = isWords ? "words" : "";
      return place
        ? h("td", { className }, content)
        : h("th", { className, scope: "row" }, content);
    });
    return h("tr", {}, ...made);
  }

  /** Makes the table one stop for the Tab key, within which the arrow keys move. */
  #takeKeys(table: HTMLTableElement, hadFocus: boolean): void {
    const at = (row: number, column: number) =>
      table.rows[row]?.cells[column]?.querySelector("button");
    for (const each of table.querySelectorAll("button")) each.tabIndex = -1;
    let current = at(...this.#stop) ?? at(0, 0);
    if (current) current.tabIndex = 0;
    if (hadFocus) current?.focus({ preventScroll: true });
    table.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (current) current.tabIndex = -1;
      current = target;
      target.tabIndex = 0;
      const cell = target.closest<HTMLTableCellElement>("th, td");
      this.#stop = [target.closest("tr")?.rowIndex ?? 0, cell?.cellIndex ?? 0];
    });
    table.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      let [row, column] = this.#stop;
      // An empty cell has no button, and is passed over.
      do [row, column] = [row + arrow[0], column + arrow[1]];
      while (at(row, column) === null);
      at(row, column)?.focus();
    };
  }
}
