/** A view that has a section for each kind of result, each shown a page at a time. */

import { button, fill, grouped, h } from "./dom";
import type { Asker, Kind, Part } from "./jobs";
import { attempt } from "./status";

export abstract class Section {
  readonly root: HTMLElement;
  protected readonly body = h("div");
  protected page = 0;
  protected search = "";
  readonly #count = h("span");
  readonly #back = button("Previous", () => this.#turn(-1), "small");
  readonly #on = button("Next", () => this.#turn(1), "small");

  constructor(
    protected readonly kind: Kind,
    protected readonly ask: Asker,
  ) {
    const pager = h("div", { className: "pager" }, this.#count, this.#back, this.#on);
    const header = h("header", {}, h("h3", {}, kind.title), pager);
    this.root = h("section", { ariaLabel: kind.title, hidden: true }, header, this.body);
  }

  /** Asks for the current page, and puts it in the body. */
  protected abstract draw(): Promise<Part>;

  async refresh(search = this.search): Promise<void> {
    if (search !== this.search) this.page = 0;
    this.search = search;
    const { page, first, count, total } = await this.draw();
    const isWhole = count === total;
    this.page = page;
    this.root.hidden = false;
    this.#count.textContent = isWhole
      ? grouped(total)
      : `${grouped(first + 1)} to ${grouped(first + count)} of ${grouped(total)}`;
    this.#back.hidden = this.#on.hidden = isWhole;
    // A button that is truly disabled would lose the keyboard's focus.
    this.#back.ariaDisabled = String(!first);
    this.#on.ariaDisabled = String(first + count === total);
    if (!total) fill(this.body, h("p", { className: "muted" }, "None matches the search."));
  }

  #turn(by: number): void {
    this.page += by;
    attempt(this.refresh());
  }
}

export class Sections {
  #sections = new Map<string, Section>();

  constructor(
    private readonly root: HTMLElement,
    private readonly make: (kind: Kind) => Section,
  ) {}

  /** Shows some kinds. A section that stays keeps its order, its page and the focus. */
  async show(kinds: Kind[], search: string): Promise<void> {
    const before = [...this.#sections.keys()].join();
    this.#sections = new Map(
      kinds.map((each) => [each.kind, this.#sections.get(each.kind) ?? this.make(each)]),
    );
    const sections = [...this.#sections.values()];
    if (before !== [...this.#sections.keys()].join()) {
      fill(this.root, ...sections.map((each) => each.root));
    }
    await Promise.all(sections.map((each) => each.refresh(search)));
  }

  /** Hides the sections until they are next refreshed, as they are out of date. */
  hide(): void {
    for (const { root } of this.#sections.values()) root.hidden = true;
  }

  clear(): void {
    this.#sections.clear();
    fill(this.root);
  }
}
