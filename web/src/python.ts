/** The page's end of the worker: a queue of jobs, any of which can be cancelled. */

import { area } from "./dom";
import type { Jobs, State } from "./jobs";
import type { Ask, Content, Reply, Start } from "./messages";
import { unpacked } from "./unpack";

/** A job that was cancelled, or whose inputs have changed since. It needs no message. */
export class Dropped extends Error {}

export interface Activity {
  label: string;
  /** How much is done, from 0 to 1, where that is known. */
  share: number | null;
  canCancel: boolean;
}

export interface Inputs {
  state: State;
  files: Map<number, File>;
}

interface Pending {
  request: string;
  files: Map<number, File>;
  isWanted: () => boolean;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

// From file://, Chromium starts no module worker from a Blob, and Pyodide runs in no other kind.
// So this one starts from a data: address, and imports the real one from another, as WebKit
// refuses it a Blob.
const LOADER = `onmessage = async ({ data: [code, start] }) => {
  const { receive } = await import("data:text/javascript," + encodeURIComponent(code));
  onmessage = ({ data }) => receive(data);
  receive(start);
};
onunhandledrejection = ({ reason }) => postMessage({ type: "crash", reason: String(reason) });`;

const CANNOT_START =
  "Musterroll could not start in this browser. Use a current Chrome, Edge, Firefox or Safari.";
const CRASHED =
  "Musterroll had to start again, perhaps because that was too much for the browser's memory.";

export class Python {
  #worker: Worker | null = null;
  #isReady = false;
  #queue: Pending[] = [];
  #running: Pending | null = null;

  constructor(private readonly show: (activity: Activity | null) => void) {
    this.#start();
  }

  ask<J extends keyof Jobs>(
    job: J,
    given: Jobs[J][0],
    { state, files }: Inputs,
    isWanted: () => boolean = () => true,
  ): Promise<Jobs[J][1]> {
    return new Promise((resolve, reject) => {
      const request = JSON.stringify({ job, arguments: given, state });
      this.#queue.push({ request, files, isWanted, resolve, reject });
      if (this.#worker) this.#next();
      else this.#start();
    });
  }

  /** Drops every job. Python cannot be interrupted, so a new one takes over. */
  cancel(): void {
    this.#stop(new Dropped());
    this.#start();
  }

  #start(): void {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, {
      type: "module",
    });
    this.#worker = worker;
    this.show({ label: "Starting", share: null, canCancel: false });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    worker.onerror = ({ message }) => this.#receive({ type: "crash", reason: message });
    const start: Start = {
      type: "start",
      wasm: packed("wasm"),
      snapshot: packed("snapshot"),
      library: packed("library"),
    };
    unpacked(packed("worker"), "text/javascript")
      .text()
      .then((code) => worker.postMessage([code, start]))
      .catch((error) => this.#receive({ type: "crash", reason: String(error) }));
  }

  #stop(why: Error): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    for (const pending of [this.#running, ...this.#queue]) pending?.reject(why);
    this.#worker = this.#running = null;
    this.#queue = [];
    this.#isReady = false;
    this.show(null);
  }

  #receive(reply: Reply): void {
    switch (reply.type) {
      case "progress":
        this.show({ label: reply.label, share: reply.done / reply.total, canCancel: true });
        return;
      case "read":
        void this.#send(this.#running?.files.get(reply.file));
        return;
      case "crash":
        console.error(reply.reason);
        this.#stop(new Error(this.#isReady ? CRASHED : CANNOT_START));
        return;
      case "answer":
        if (this.#running) settle(this.#running, reply.json, reply.bytes);
        break;
      case "ready":
        this.#isReady = true;
    }
    this.#running = null;
    this.#next();
  }

  async #send(file: File | undefined): Promise<void> {
    // If the job is cancelled meanwhile, the next worker must not get this file.
    const worker = this.#worker;
    // The browser refuses a file that has changed since it was given. Python says so.
    const bytes = await file?.arrayBuffer().catch(() => undefined);
    worker?.postMessage({ type: "content", bytes } satisfies Content, bytes ? [bytes] : []);
  }

  #next(): void {
    if (!this.#isReady || this.#running) return;
    const pending = this.#queue.shift();
    if (!pending) {
      this.show(null);
    } else if (pending.isWanted()) {
      this.#worker?.postMessage({ type: "ask", request: pending.request } satisfies Ask);
      this.#running = pending;
      this.show({ label: "Working", share: null, canCancel: true });
    } else {
      pending.reject(new Dropped());
      this.#next();
    }
  }
}

function packed(name: string): string {
  return area(`packed-${name}`).textContent;
}

function settle(pending: Pending, json: string, bytes: Uint8Array): void {
  const { value, error } = JSON.parse(json) as { value?: object; error?: string };
  if (!pending.isWanted()) pending.reject(new Dropped());
  else if (error === undefined) pending.resolve({ ...value, bytes } as never);
  else pending.reject(new Error(error));
}
