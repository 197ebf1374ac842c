/** Making elements. Text only ever goes in as text nodes, so no name can be taken for markup. */

export type Child = Node | string | null | false;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

/** Finds an element of page.html by its id, and checks its type. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

export function area(id: string): HTMLElement {
  return element(id, HTMLElement);
}

/** Shows or hides a field, with the label that it stands in. */
export function showField(field: HTMLElement, isShown: boolean): void {
  if (field.parentElement) field.parentElement.hidden = !isShown;
}

/** Calls an action once the typing in a field has paused. */
export function onTyping(field: HTMLElement, action: () => void): void {
  let timer: number | undefined;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(action, 150);
  });
}

export function grouped(number: number): string {
  return number.toLocaleString("en");
}

export function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}
