/** What the page and its worker post to each other. */

/** The runtime, its started memory and the Python code, each gzipped and in base64. */
export interface Start {
  type: "start";
  wasm: string;
  snapshot: string;
  library: string;
}

/** A request for Python, as JSON. The files come along only when they have changed. */
export interface Ask {
  type: "ask";
  request: string;
  files: Map<number, File> | null;
}

export type Reply =
  | { type: "ready" }
  | { type: "progress"; label: string; done: number; total: number }
  | { type: "answer"; json: string; bytes: Uint8Array<ArrayBuffer> }
  | { type: "crash"; reason: string };
