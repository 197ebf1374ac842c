/** What there is to say about an army, which stands above its results. */

import { area, button, type Child, counted, fill, h } from "./dom";
import type { Listed, Overview, Problem, Remark, Switch } from "./jobs";

const MOST_OPEN = 5;

export interface ProblemActions {
  turnOn: (choice: Switch) => void;
  leaveOut: (files: number[]) => void;
  showMore: () => void;
}

/** Whether the referee has opened or closed each list, so that a refresh leaves it so. */
const opened = new Map<string, boolean>();

export function showProblems(overview: Overview, actions: ProblemActions): void {
  const { stop, unreadable, errors, notes, remarks, changes } = overview;
  const remark = ({ text, remedy }: Remark) => [
    h("span", {}, text),
    remedy && button(remedy.label, () => actions.turnOn(remedy.choice), "small"),
  ];
  // Leaving a file out keeps secrets, where going on with every row might not.
  const mend = ({ text }: Remark) => [
    h("span", {}, text),
    button("Leave it out", () => actions.leaveOut(unreadable), "small"),
  ];
  const list = <T>(
    tone: string,
    noun: string,
    { total, items }: Listed<T>,
    line: (item: T) => Child[],
  ) => {
    if (!total) return null;
    const open = opened.get(tone) ?? (tone === "error" || total <= MOST_OPEN);
    const title = h("summary", {}, counted(total, noun));
    const details = h(
      "details",
      { className: `said ${tone}`, open },
      title,
      h("ul", {}, ...items.map((item) => h("li", {}, ...line(item)))),
      total > items.length && button("Show more", actions.showMore, "small"),
    );
    title.onclick = () => opened.set(tone, !details.open);
    return details;
  };
  fill(
    area("problems"),
    stop && h("p", { className: "said error stop" }, ...(unreadable.length ? mend : remark)(stop)),
    list("error", "error", errors, problem),
    list("note", "note", notes, problem),
    list("remark", "remark", remarks, remark),
  );
  const rules = changes.length ? ` House rules: ${changes.join("; ")}.` : "";
  area("summary").textContent = stop ? "" : overview.summary + rules;
}

export function showHalt(why: string, retry: () => void): void {
  const again = button("Try again", retry, "small");
  fill(area("problems"), h("p", { className: "said error stop" }, h("span", {}, why), again));
  again.focus();
  area("summary").textContent = "";
}

function problem({ place, name, message }: Problem): Child[] {
  return [h("b", {}, name ? `${place} (${name})` : place), h("span", {}, message)];
}
