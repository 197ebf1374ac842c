/** Two rows against each other: their odds, and a contest played round by round. */

import { bar } from "./bars";
import { area, element, fill, grouped, h, onTyping } from "./dom";
import type { Asker, Contenders, Kind, Odds, Played } from "./jobs";
import { Dropped } from "./python";
import { attempt } from "./status";

/** One side's list of rows to pick from. */
class Picker {
  readonly #list: HTMLSelectElement;
  readonly #search: HTMLInputElement;

  constructor(id: string, picked: () => void, searched: () => void) {
    this.#list = element(id, HTMLSelectElement);
    this.#search = element(`${id}-search`, HTMLInputElement);
    this.#list.onchange = picked;
    onTyping(this.#search, searched);
  }

  get index(): number | null {
    return this.#list.value ? Number(this.#list.value) : null;
  }

  get search(): string {
    return this.#search.hidden ? "" : this.#search.value;
  }

  /** Lists the choices. It keeps to the row that it had, by name, or else takes the usual one. */
  show({ choices, needsSearch }: Contenders, usual: number): void {
    const before = this.#list.selectedOptions[0];
    const options = choices.map(({ index, name, side }) =>
      h("option", { value: String(index) }, side ? `${name} (${side})` : name),
    );
    fill(this.#list, ...options);
    const isSame = (option: HTMLOptionElement) => option.text === before?.text;
    // Of several that have the name, the one in the same place.
    const inPlace = options.findIndex((each) => isSame(each) && each.value === before?.value);
    const kept = inPlace < 0 ? options.findIndex(isSame) : inPlace;
    this.#list.selectedIndex = kept < 0 ? Math.min(usual, options.length - 1) : kept;
    this.#search.hidden = !needsSearch;
  }
}

export class ContestView {
  readonly #game = element("game", HTMLSelectElement);
  readonly #a: Picker;
  readonly #b: Picker;
  #played: Played | null = null;
  #round = 0;
  #army = "";

  constructor(private readonly ask: Asker) {
    const picked = () => attempt(this.#showOdds());
    const searched = () => attempt(this.#showContenders());
    this.#a = new Picker("first", picked, searched);
    this.#b = new Picker("second", picked, searched);
    this.#game.onchange = searched;
    area("next-round").onclick = () => attempt(this.#playTo(this.#round + 1));
    area("all-rounds").onclick = () => attempt(this.#playTo(Number.POSITIVE_INFINITY));
  }

  /** `army` stands for the rows. While it is the same, a contest that is being played goes on. */
  async show(contests: Kind[], army: string): Promise<void> {
    if (army === this.#army && area("odds").hasChildNodes()) return;
    const before = this.#game.value;
    const option = ({ kind, title }: Kind) =>
      h("option", { value: kind, selected: kind === before }, title);
    fill(this.#game, ...contests.map(option));
    await this.#showContenders();
    this.#army = army;
  }

  get #pair(): { kind: string; a: number; b: number } | null {
    const [a, b] = [this.#a.index, this.#b.index];
    return a === null || b === null ? null : { kind: this.#game.value, a, b };
  }

  async #showContenders(): Promise<void> {
    const kind = this.#game.value;
    const list = (picker: Picker) => this.ask("contenders", { kind, search: picker.search });
    const [first, second] = await Promise.all([list(this.#a), list(this.#b)]);
    const enemy = second.choices.findIndex(({ side }) => side !== first.choices[0]?.side);
    this.#a.show(first, 0);
    this.#b.show(second, enemy < 0 ? 1 : enemy);
    attempt(this.#showOdds());
  }

  async #showOdds(): Promise<void> {
    const pair = this.#pair;
    this.#played = null;
    this.#round = 0;
    this.#showRounds();
    fill(area("odds"));
    if (!pair) {
      fill(area("odds"), h("p", { className: "muted" }, "No row matches the search."));
      return;
    }
    const content = await this.ask("odds", pair).then(oddsBars, (error: Error) => {
      if (error instanceof Dropped) throw error;
      return [h("p", { className: "said note" }, error.message)];
    });
    if (this.#isStill(pair)) fill(area("odds"), ...content);
  }

  /** Shows the rounds up to one. After the last, it starts again with new dice. */
  async #playTo(round: number): Promise<void> {
    const pair = this.#pair;
    if (!pair) return;
    let wanted = round;
    if (!this.#played || this.#isOver) {
      const played = await this.ask("play", { ...pair, seed: Math.floor(Math.random() * 1e6) });
      if (!this.#isStill(pair)) return;
      this.#played = played;
      wanted = Number.isFinite(round) ? 1 : round;
    }
    this.#round = Math.min(wanted, this.#played.rounds.length);
    this.#showRounds();
  }

  #isStill(pair: object): boolean {
    return JSON.stringify(pair) === JSON.stringify(this.#pair);
  }

  get #isOver(): boolean {
    return this.#round === this.#played?.rounds.length;
  }

  #showRounds(): void {
    const played = this.#played;
    const label = this.#isOver ? "Play again" : `Play round ${this.#round + 1}`;
    area("next-round").textContent = label;
    if (!played) {
      fill(area("standing"));
      fill(area("rounds"));
      return;
    }
    const rounds = played.rounds.slice(0, this.#round);
    const left = rounds.at(-1)?.left ?? played.start;
    fill(
      area("standing"),
      ...played.names.map((name, side) => {
        const [now = 0, whole = 1] = [left[side], played.start[side]];
        return bar(name, `${grouped(now)} of ${grouped(whole)} ${played.measure}`, now / whole);
      }),
    );
    const [ending = "", ...losses] = played.closing;
    // The latest first, so that it stays beside the buttons.
    fill(
      area("rounds"),
      this.#isOver && entry(ending, losses, "ending"),
      ...rounds.map(({ title, lines }) => entry(title, lines)).reverse(),
      entry("At the start", played.opening),
    );
  }
}

function oddsBars({ endings, about }: Odds): HTMLElement[] {
  const bars = endings.map(({ text, shown, chance }) => bar(text, shown, chance));
  return [...bars, h("p", { className: "legend" }, about)];
}

function entry(title: string, lines: string[], className = ""): HTMLElement {
  return h("li", { className }, h("b", {}, title), ...lines.map((line) => h("p", {}, line)));
}
