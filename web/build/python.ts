/** Gathers all the Python that the page runs, and prepares it in Pyodide itself. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide, type PyodideAPI } from "pyodide";

/** Unpacks the pinned wheels into a folder, unless an earlier build has, and returns it. */
export function installWheels(): string {
  const pins = createHash("sha256").update(readFileSync("requirements.txt")).digest("hex");
  const folder = resolve(".cache", `wheels-${pins.slice(0, 12)}`);
  if (!existsSync(folder)) {
    const draft = `${folder}.draft`;
    rmSync(draft, { recursive: true, force: true });
    const pure = ["--no-deps", "--no-compile", "--only-binary=:all:", "--platform=any"];
    const install = ["install", "--quiet", "--require-hashes", "-r", "requirements.txt"];
    const python = process.platform === "win32" ? "py" : "python3";
    execFileSync(python, ["-m", "pip", ...install, ...pure, "--target", draft], {
      stdio: "inherit",
    });
    renameSync(draft, folder);
  }
  return folder;
}

export interface PythonParts {
  /** The memory of a Python that has started, and has imported what it needs first. */
  snapshot: Uint8Array;
  /** A zip of the rest: the standard library, the wheels and Musterroll, as bytecode. */
  library: Uint8Array;
}

/** The parts of Pyodide's Emscripten module that `forgetTrampoline` needs. */
interface Runtime {
  HEAP32: Int32Array;
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
}

/**
 * Makes Python call C functions in the way that every browser can. From Node 22 on, its memory
 * points to a trampoline that needs wasm-GC, which Safari lacks before 18.2.
 */
function forgetTrampoline(pyodide: PyodideAPI): void {
  const runtime = (pyodide as unknown as { _module: Runtime })._module;
  const offset = runtime.HEAP32[runtime.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const slot = (runtime.__PyRuntime + Number(offset)) / 4;
  if (!(slot in runtime.HEAP32)) throw new Error("This Pyodide keeps its trampoline elsewhere.");
  runtime.HEAP32[slot] = 0;
}

/** Snapshots are not yet a documented part of Pyodide, which is one reason why it is pinned. */
export async function pythonParts(wheels: string): Promise<PythonParts> {
  // Tracebacks lose their column marks, and the bytecode is a good deal smaller.
  const compiler = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  compiler.mountNodeFS("/wheels", wheels);
  compiler.mountNodeFS("/project/converter", resolve("../converter"));
  compiler.runPython(readFileSync("build/archive.py", "utf8"));
  const archive = (leftOut: string[]): Uint8Array =>
    compiler.runPython(`archive(set(${JSON.stringify(leftOut)}))`).toJs();

  const whole = resolve(".cache/library.zip");
  writeFileSync(whole, archive([]));
  const started = await loadPyodide({
    stdLibURL: whole,
    _makeSnapshot: true,
    _sysExecutable: "python",
  });
  started.runPython(readFileSync("build/warm_up.py", "utf8"));
  forgetTrampoline(started);
  const snapshot = started.makeMemorySnapshot();
  return { snapshot, library: archive(started.runPython("loaded()").toJs()) };
}
