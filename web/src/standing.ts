/** Everyone in a battle, side by side, with what each has left and whom it will strike next. */

import { bar } from "./bars";
import { fill, grouped, h } from "./dom";
import type { Played } from "./jobs";

type Retarget = (attacker: number, target: number) => void;

export function standing(played: Played, retarget: Retarget): HTMLElement[] {
  const standers = played.sides.map(({ first, count }) =>
    Array.from({ length: count }, (_, place) => first + place).filter(
      (at) => played.members[at]?.left,
    ),
  );
  return played.sides.map(({ name, first, count }, side) => {
    const enemies = standers[1 - side] ?? [];
    const members = played.members.slice(first, first + count).map((member, place) => {
      const { left, whole, target } = member;
      const figure = `${grouped(left)} of ${grouped(whole)}`;
      return h(
        "li",
        { className: left ? "" : "fallen" },
        bar(member.name, figure, left / whole),
        target !== null &&
          enemies.length > 1 &&
          targets(played, first + place, target, enemies, retarget),
      );
    });
    const title =
      count > 1 ? `${name}: ${standers[side]?.length} of ${grouped(count)} standing` : name;
    return h(
      "section",
      { ariaLabel: name },
      h("h4", {}, title, h("small", {}, ` · ${played.measure} left`)),
      h("ul", {}, ...members),
    );
  });
}

function targets(
  played: Played,
  attacker: number,
  target: number,
  enemies: number[],
  retarget: Retarget,
): HTMLElement {
  const option = (at: number) =>
    h("option", { value: String(at), selected: at === target }, `at ${played.members[at]?.name}`);
  const ariaLabel = `Target of ${played.members[attacker]?.name}`;
  const list = h("select", { id: `target-${attacker}`, ariaLabel }, option(target));
  // Filled only when it is needed, as two large sides would make a million options.
  list.onfocus = list.onpointerdown = () => {
    if (list.length === 1) fill(list, ...enemies.map(option));
  };
  list.onchange = () => retarget(attacker, Number(list.value));
  return list;
}
