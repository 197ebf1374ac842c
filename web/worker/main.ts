/** Runs Musterroll's Python away from the page's own thread, so that the page never freezes. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Ask, Reply, Start } from "../src/messages";
import { unpacked } from "../src/unpack";

interface Answer {
  toJs(): [string, Uint8Array<ArrayBuffer>];
  destroy(): void;
}

// Pyodide asks for its two files under this name. Nothing is ever requested from it.
const HOME = "embedded:/";

let files = new Map<number, File>();
let answer: (request: string) => Answer;

function reply(message: Reply): void {
  postMessage(message);
}

function read(id: number): Uint8Array | undefined {
  const file = files.get(id);
  try {
    return file && new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  } catch {
    // The browser refuses a file that has changed since it was given. Python says so.
    return undefined;
  }
}

async function start({ wasm, snapshot, library }: Start): Promise<void> {
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? unpacked(wasm, "application/wasm")
      : unpacked(library, "application/zip");
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule,
    _loadSnapshot: unpacked(snapshot, "application/octet-stream").arrayBuffer(),
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  const report = (label: string, done: number, total: number) =>
    reply({ type: "progress", label, done, total });
  answer = pyodide.pyimport("converter.page.session").start(read, report);
  reply({ type: "ready" });
}

function ask(message: Ask): void {
  files = message.files ?? files;
  const answered = answer(message.request);
  const [json, bytes] = answered.toJs();
  answered.destroy();
  reply({ type: "answer", json, bytes });
}

/** Takes one message from the page. After a crash, the page starts a new worker. */
export async function receive(message: Start | Ask): Promise<void> {
  try {
    if (message.type === "start") await start(message);
    else ask(message);
  } catch (error) {
    reply({ type: "crash", reason: String(error) });
  }
}
