/** The jobs that Python does for the page. `converter/page/session.py` is their other half. */

export interface Paste {
  name: string;
  text: string;
}

/** All that the referee has given and chosen. */
export interface State {
  files: { id: number; path: string; size: number }[];
  pastes: Paste[];
  side: string | null;
  ledBy: string | null;
  allRows: boolean;
  hiddenRows: boolean;
}

export type Switch = "allRows" | "hiddenRows";

export interface Listed<T> {
  total: number;
  items: T[];
}

export interface Problem {
  place: string;
  name: string | null;
  message: string;
}

export interface Remark {
  text: string;
  remedy: { label: string; choice: Switch } | null;
}

export interface Kind {
  kind: string;
  title: string;
}

export interface Armies {
  measure: string;
  sides: { name: string; rating: string; share: number; colour: string | null; about: string }[];
  about: string;
}

export interface Overview {
  stop: Remark | null;
  /** The ids of the files that cannot be read, where they are why there are no results. */
  unreadable: number[];
  printChoices: PrintChoices;
  summary: string;
  errors: Listed<Problem>;
  notes: Listed<Problem>;
  remarks: Listed<Remark>;
  changes: string[];
  sides: string[];
  leaders: string[];
  armies: Armies | null;
  kinds: Kind[];
  contests: Kind[];
}

/** Which of a long list's results are shown. */
export interface Part {
  page: number;
  first: number;
  count: number;
  total: number;
}

export interface Table extends Part {
  columns: { heading: string; isWords: boolean }[];
  rows: { index: number; cells: string[] }[];
  legend: string;
}

export interface Shape {
  tag: "rect" | "line" | "polygon" | "text";
  attributes: Record<string, string | number>;
  text: string;
}

export interface Pieces extends Part {
  size: [number, number];
  pieces: { index: number; name: string; copies: number; shapes: Shape[] }[];
}

export interface Step {
  text: string;
  origin: string;
}

export interface Working {
  name: string;
  place: string;
  figure: { heading: string; value: string | number; steps: Step[] } | null;
  steps: Step[];
  notes: string[];
}

export interface Contenders {
  choices: { index: number; group: string; label: string; side: string | null }[];
  needsSearch: boolean;
}

/** Who meets whom, by their places among the contenders, and on what terms. */
export interface Battle {
  kind: string;
  parties: number[];
  terms: { volleys: number; tactics: number | null }[];
}

/** How a battle has gone: its dice, how many rounds (null for all), and the targets that were set. */
export interface Course {
  seed: number;
  rounds: number | null;
  orders: [round: number, attacker: number, target: number][];
}

export interface Odds {
  endings: { text: string; chance: number; shown: string }[];
  about: string[];
}

export interface Played {
  sides: { name: string; first: number; count: number }[];
  members: { name: string; left: number; whole: number; target: number | null }[];
  measure: string;
  played: number;
  /** The latest rounds. */
  rounds: { title: string; lines: string[] }[];
  /** Empty until it is over. */
  closing: string[];
}

export interface PrintChoices {
  papers: string[];
  paper: string;
  size: string;
  width: string;
  whens: string[];
  parts: { value: string; title: string }[];
}

export interface Download {
  name: string;
  messages: string[];
  /** The name of the input that it is a later copy of. */
  replaces: string | null;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Formula {
  label: string;
  text: string;
}

export interface WorkbookFormulas {
  name: string;
  formulas: Formula[];
  /** Why it can have none. */
  error: string | null;
}

type Nothing = Record<string, never>;
type Search = { kind: string; search: string };

/** Each job's arguments, and what it gives. */
export interface Jobs {
  overview: [{ most: number }, Overview];
  table: [Search & { sort: string | null; descending: boolean; page: number }, Table];
  pieces: [Search & { page: number }, Pieces];
  working: [{ kind: string; index: number; heading: string | null }, Working];
  font: [{ bold: boolean }, Download];
  contenders: [Search, Contenders];
  odds: [{ battle: Battle }, Odds];
  play: [{ battle: Battle; course: Course }, Played];
  record: [{ battle: Battle; course: Course; when: string }, Download];
  workbook: [Nothing, Download];
  pdf: [{ paper: string; size: string; width: string; parts: string[]; since: string }, Download];
  copy: [Nothing, { html: string; text: string }];
  blank: [{ game: string | null }, Download];
  imported: [Nothing, Download];
  excel_modules: [Nothing, Download];
  formulas: [Nothing, { workbooks: WorkbookFormulas[] }];
}

/** Asks for a job. It is dropped if `isWanted` has turned false. */
export type Asker = <J extends keyof Jobs>(
  job: J,
  given: Jobs[J][0],
  isWanted?: () => boolean,
) => Promise<Jobs[J][1]>;
