/** One side of a battle: who it is, and the terms on which it fights. */

import { element, fill, h, onTyping, showField } from "./dom";
import type { Battle, Contenders } from "./jobs";

export class Picker {
  readonly #list: HTMLSelectElement;
  readonly #search: HTMLInputElement;
  readonly #volleys: HTMLInputElement;
  readonly #tactics: HTMLInputElement;

  constructor(id: string, picked: () => void, searched: () => void) {
    this.#list = element(id, HTMLSelectElement);
    this.#search = element(`${id}-search`, HTMLInputElement);
    this.#volleys = element(`${id}-volleys`, HTMLInputElement);
    this.#tactics = element(`${id}-tactics`, HTMLInputElement);
    this.#list.onchange = picked;
    onTyping(this.#volleys, picked);
    onTyping(this.#tactics, picked);
    onTyping(this.#search, searched);
  }

  get index(): number | null {
    return this.#list.value ? Number(this.#list.value) : null;
  }

  get search(): string {
    return this.#search.hidden ? "" : this.#search.value;
  }

  get terms(): Battle["terms"][number] {
    return { volleys: whole(this.#volleys) ?? 0, tactics: whole(this.#tactics) };
  }

  /** Lists the choices. It keeps to the one that it had, by name, or else takes the usual one. */
  show({ choices, needsSearch }: Contenders, usual: number, hasTactics: boolean): void {
    const before = this.#list.selectedOptions[0];
    const groups = new Map<string, HTMLOptGroupElement>();
    const options = choices.map(({ index, group, label }) => {
      const within = groups.get(group) ?? h("optgroup", { label: group });
      groups.set(group, within);
      return within.appendChild(h("option", { value: String(index) }, label));
    });
    fill(this.#list, ...groups.values());
    const isSame = (option: HTMLOptionElement) => option.text === before?.text;
    // Of several that have the name, the one in the same place.
    const inPlace = options.findIndex((each) => isSame(each) && each.value === before?.value);
    const kept = inPlace < 0 ? options.findIndex(isSame) : inPlace;
    this.#list.selectedIndex = kept < 0 ? Math.min(usual, options.length - 1) : kept;
    this.#search.hidden = !needsSearch;
    showField(this.#tactics, hasTactics);
  }
}

/** Reads a number field, and puts a figure that is out of its range back within it. */
function whole(field: HTMLInputElement): number | null {
  if (Number.isNaN(field.valueAsNumber)) return null;
  const figure = Math.max(0, Math.min(Number(field.max), Math.round(field.valueAsNumber)));
  if (figure !== field.valueAsNumber) field.valueAsNumber = figure;
  return figure;
}
