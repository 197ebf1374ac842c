/** Two sides against each other: their odds, and a battle played round by round. */

import { bar } from "./bars";
import { area, element, fill, h } from "./dom";
import { save } from "./downloads";
import type { Asker, Battle, Course, Kind, Odds, Played } from "./jobs";
import { Picker } from "./picker";
import { Dropped } from "./python";
import { standing } from "./standing";
import { attempt } from "./status";

export class ContestView {
  readonly #game = element("game", HTMLSelectElement);
  readonly #when = element("when", HTMLInputElement);
  readonly #pickers: [Picker, Picker];
  /** Python plays it from the start each time, so this is all that there is to remember. */
  #course = newCourse();
  #isOver = false;
  #army = "";

  constructor(private readonly ask: Asker) {
    const picked = () => attempt(this.#begin());
    const searched = () => attempt(this.#showContenders());
    this.#pickers = [new Picker("first", picked, searched), new Picker("second", picked, searched)];
    this.#game.onchange = searched;
    area("next-round").onclick = () =>
      attempt(this.#isOver ? this.#play(newCourse()) : this.#playOn(1));
    area("all-rounds").onclick = () => attempt(this.#playOn(null));
    area("record").onclick = () => attempt(this.#record());
  }

  /** `army` stands for the rows. While it is the same, a battle that is being played goes on. */
  async show(contests: Kind[], army: string): Promise<void> {
    if (army === this.#army && area("odds").hasChildNodes()) return;
    const before = this.#game.value;
    const option = ({ kind, title }: Kind) =>
      h("option", { value: kind, selected: kind === before }, title);
    fill(this.#game, ...contests.map(option));
    await this.#showContenders();
    this.#army = army;
  }

  get #battle(): Battle | null {
    const [a, b] = this.#pickers;
    if (a.index === null || b.index === null) return null;
    return { kind: this.#game.value, parties: [a.index, b.index], terms: [a.terms, b.terms] };
  }

  async #showContenders(): Promise<void> {
    const kind = this.#game.value;
    const [a, b] = this.#pickers;
    const list = (picker: Picker) => this.ask("contenders", { kind, search: picker.search });
    const [first, second] = await Promise.all([list(a), list(b)]);
    const enemy = second.choices.findIndex(({ side }) => side !== first.choices[0]?.side);
    a.show(first, 0, kind === "counters");
    b.show(second, enemy < 0 ? 1 : enemy, kind === "counters");
    attempt(this.#begin());
  }

  /** Shows the two sides before any blow, and then their odds, which may take a while. */
  async #begin(): Promise<void> {
    const battle = this.#battle;
    area("playing").hidden = true;
    fill(
      area("odds"),
      h("p", { className: "muted" }, battle ? "Working them out…" : "No row matches the search."),
    );
    if (!battle) return;
    const isWanted = () => this.#isStill(battle);
    const content = await this.#play(newCourse())
      .then(() => this.ask("odds", { battle }, isWanted))
      .then(oddsBars, (error: Error) => {
        const said = error instanceof Dropped ? "They were not worked out." : error.message;
        return said.split("\n").map((line) => h("p", { className: "said note" }, line));
      });
    if (isWanted()) fill(area("odds"), ...content);
  }

  /** Plays some more rounds, or with null all that are left. */
  #playOn(more: number | null): Promise<void> {
    const { rounds } = this.#course;
    return this.#play({
      ...this.#course,
      rounds: more === null || rounds === null ? null : rounds + more,
    });
  }

  #retarget(attacker: number, target: number): Promise<void> {
    const { rounds, orders } = this.#course;
    return this.#play({
      ...this.#course,
      orders: [...orders, [(rounds ?? 0) + 1, attacker, target]],
    });
  }

  async #play(course: Course): Promise<void> {
    const battle = this.#battle;
    if (!battle) return;
    this.#course = course;
    const played = await this.ask("play", { battle, course });
    if (course === this.#course && this.#isStill(battle)) this.#showPlayed(played);
  }

  async #record(): Promise<void> {
    const battle = this.#battle;
    if (battle)
      save(await this.ask("record", { battle, course: this.#course, when: this.#when.value }));
  }

  #isStill(battle: Battle): boolean {
    return JSON.stringify(battle) === JSON.stringify(this.#battle);
  }

  #showPlayed(played: Played): void {
    const [ending, ...losses] = played.closing;
    const focused = document.activeElement?.id;
    this.#isOver = ending !== undefined;
    area("playing").hidden = false;
    area("next-round").textContent = this.#isOver
      ? "Play again"
      : `Play round ${played.played + 1}`;
    area("all-rounds").hidden = this.#isOver;
    area("recording").hidden = !played.played;
    fill(area("standing"), ...standing(played, (...pair) => attempt(this.#retarget(...pair))));
    // The latest first, so that it stays beside the buttons.
    fill(
      area("rounds"),
      ending !== undefined && entry(ending, losses, "ending"),
      ...played.rounds.map(({ title, lines }) => entry(title, lines)).reverse(),
    );
    if (focused === "all-rounds" && this.#isOver) area("next-round").focus();
    else if (focused?.startsWith("target-")) document.getElementById(focused)?.focus();
  }
}

function newCourse(): Course {
  return { seed: Math.floor(Math.random() * 1e6), rounds: 0, orders: [] };
}

function oddsBars({ endings, about }: Odds): HTMLElement[] {
  const bars = endings.map(({ text, shown, chance }) => bar(text, shown, chance));
  return [...bars, ...about.map((line) => h("p", { className: "legend" }, line))];
}

function entry(title: string, lines: string[], className = ""): HTMLElement {
  return h("li", { className }, h("b", {}, title), ...lines.map((line) => h("p", {}, line)));
}
