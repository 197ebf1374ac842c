/** A row of tabs, which the arrow keys move along. */

import { area } from "./dom";

export class Tabs<Name extends string> {
  current: Name;

  constructor(
    private readonly names: readonly [Name, ...Name[]],
    private readonly changed: () => void,
  ) {
    this.current = names[0];
    for (const name of names) {
      const tab = area(`${name}-tab`);
      tab.onclick = () => this.#pick(name);
      tab.onkeydown = ({ key }) => {
        const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const offered = names.filter((each) => !area(`${each}-tab`).hidden);
        const next = by && offered.at((offered.indexOf(name) + by) % offered.length);
        if (next) this.#pick(next);
      };
    }
    this.#show();
  }

  offer(name: Name, isOffered: boolean): void {
    area(`${name}-tab`).hidden = !isOffered;
    if (name === this.current && !isOffered) this.current = this.names[0];
    this.#show();
  }

  #pick(name: Name): void {
    this.current = name;
    this.#show();
    area(`${name}-tab`).focus();
    this.changed();
  }

  #show(): void {
    for (const name of this.names) {
      const isCurrent = name === this.current;
      area(name).hidden = !isCurrent;
      area(`${name}-tab`).ariaSelected = String(isCurrent);
      area(`${name}-tab`).tabIndex = isCurrent ? 0 : -1;
    }
  }
}
