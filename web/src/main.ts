/** The page: it hands Python the inputs and the choices, and shows what comes back. */

import { showArmies } from "./bars";
import { ContestView } from "./contest";
import { area, element, fill, h, onTyping, showField } from "./dom";
import { offerDownloads, showPrintChoices } from "./downloads";
import { offerFormulas } from "./formulas";
import { exampleFile, InputPanel } from "./inputs";
import type { Asker, Overview } from "./jobs";
import { PieceSection } from "./pieces";
import { showHalt, showProblems } from "./problems";
import { Dropped, type Inputs, Python } from "./python";
import { Sections } from "./sections";
import { attempt, clearNotice, showActivity } from "./status";
import { TableSection } from "./tables";
import { Tabs } from "./tabs";

const LINES_AT_FIRST = 50;

const python = new Python(showActivity);
const side = element("side", HTMLSelectElement);
const ledBy = element("led-by", HTMLSelectElement);
const search = element("search", HTMLInputElement);
const switches = {
  allRows: element("all-rows", HTMLInputElement),
  hiddenRows: element("hidden-rows", HTMLInputElement),
};
const panel = new InputPanel((change) => {
  if (change === "fresh") forgetChoices();
  // What was fit to let out of one file may be a secret in the next.
  if (change !== "edit") switches.allRows.checked = switches.hiddenRows.checked = false;
  refresh();
  refreshFormulas();
});

let inputs = currentInputs();
/** What is on show, and the inputs that it came from. */
let shown: { overview: Overview; inputs: Inputs } | null = null;
let mostLines = LINES_AT_FIRST;

/** Asks about the results on show. Once the inputs have changed, the answer is dropped. */
const askOfShown: Asker = (job, given, isWanted = () => true) => {
  const about = shown?.inputs;
  return python.ask(job, given, inputs, () => about === inputs && isWanted());
};

const refreshFormulas = offerFormulas((job, given, isWanted) =>
  python.ask(job, given, inputs, isWanted),
);
const tables = new Sections(area("tables"), (kind) => new TableSection(kind, askOfShown));
const pieces = new Sections(area("pieces"), (kind) => new PieceSection(kind, askOfShown));
const contest = new ContestView(askOfShown);
const tabs = new Tabs(["tables", "pieces", "contest"], redraw);

function currentInputs(): Inputs {
  const state = {
    files: panel.given,
    pastes: panel.pasteBox.pastes,
    side: side.value || null,
    ledBy: ledBy.value || null,
    allRows: switches.allRows.checked,
    hiddenRows: switches.hiddenRows.checked,
  };
  return { state, files: panel.files };
}

function forgetChoices(): void {
  side.value = ledBy.value = search.value = "";
  for (const choice of [side, ledBy, ...Object.values(switches)]) {
    showField(choice, false);
  }
  mostLines = LINES_AT_FIRST;
  tables.clear();
  pieces.clear();
}

function refresh(): void {
  inputs = currentInputs();
  const asked = inputs;
  clearNotice();
  area("output").hidden = panel.isEmpty;
  if (panel.isEmpty) {
    withdrawResults();
    fill(area("problems"));
    return;
  }
  area("output").ariaBusy = "true";
  python
    .ask("overview", { most: mostLines }, asked, () => asked === inputs)
    .then((overview) => show(overview, asked))
    .catch((error: Error) => halt(error, asked))
    .finally(() => {
      if (asked === inputs) area("output").ariaBusy = "false";
    });
}

function redraw(): void {
  const about = shown?.inputs;
  showTab().catch((error: Error) => halt(error, about));
}

/** Takes away results that could not be brought up to date, unless newer ones are on their way. */
function halt(error: Error, about: Inputs | undefined): void {
  if (about !== inputs) return;
  withdrawResults();
  showHalt(error instanceof Dropped ? "Cancelled." : error.message, () => {
    area("output").focus();
    refresh();
  });
}

function withdrawResults(): void {
  shown = null;
  area("results").hidden = area("handouts").hidden = true;
  area("summary").textContent = "";
}

async function show(overview: Overview, from: Inputs): Promise<void> {
  shown = { overview, inputs: from };
  showProblems(overview, {
    turnOn: (choice) => {
      switches[choice].click();
      switches[choice].focus();
    },
    leaveOut: (files) => panel.leaveOut(files),
    showMore: () => {
      mostLines *= 4;
      refresh();
    },
  });
  showNames(side, "Every side", overview.sides);
  showNames(ledBy, "Anyone", overview.leaders);
  showArmies(overview.armies);
  showSwitches(overview);
  showPrintChoices(overview.printChoices);
  tabs.offer("contest", overview.contests.length > 0);
  area("results").hidden = area("handouts").hidden = !overview.kinds.length;
  if (tabs.current !== "tables") tables.hide();
  if (tabs.current !== "pieces") pieces.hide();
  await showTab();
}

/** Lists sides or leaders. One that was picked stays so even if it has gone, or all would be given. */
function showNames(list: HTMLSelectElement, all: string, offered: string[]): void {
  const picked = list.value;
  const names = picked && !offered.includes(picked) ? [...offered, picked] : offered;
  const options = names.map((value) => h("option", { value }, value));
  fill(list, h("option", { value: "" }, all), ...options);
  list.value = picked;
  showField(list, names.length > 0);
}

/** Shows each switch only while it is on, or would let more rows in. */
function showSwitches({ stop, remarks }: Overview): void {
  const offered = [stop, ...remarks.items].map((each) => each?.remedy?.choice);
  for (const [choice, box] of Object.entries(switches)) {
    showField(box, box.checked || offered.some((each) => each === choice));
  }
}

async function showTab(): Promise<void> {
  if (!shown?.overview.kinds.length) return;
  const { kinds, contests } = shown.overview;
  area("finder").hidden = tabs.current === "contest";
  if (tabs.current === "contest")
    await contest.show(
      contests,
      JSON.stringify({ ...shown.inputs.state, side: null, ledBy: null }),
    );
  else await (tabs.current === "tables" ? tables : pieces).show(kinds, search.value);
}

/** Converts the example unseen, unless there is real work. A browser is slow at code's first run. */
async function warmUp(): Promise<void> {
  const file = exampleFile();
  const state = { ...inputs.state, files: [{ id: 0, path: file.name, size: file.size }] };
  const example = { state, files: new Map([[0, file]]) };
  await python.ask("overview", { most: 0 }, example, () => panel.isEmpty);
}

for (const choice of [ledBy, ...Object.values(switches)]) choice.onchange = refresh;
side.onchange = () => {
  ledBy.value = "";
  refresh();
};
onTyping(search, redraw);
area("cancel").onclick = () => python.cancel();
offerDownloads((job, given) => python.ask(job, given, inputs));
attempt(warmUp());
