/** Gathers all the Python that the page runs, and compiles it in Pyodide itself. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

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

/** Makes one zip of the standard library, the wheels and Musterroll, as bytecode. */
export async function pythonArchive(wheels: string): Promise<Uint8Array> {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/wheels", wheels);
  pyodide.mountNodeFS("/project/converter", resolve("../converter"));
  pyodide.runPython(readFileSync("build/archive.py", "utf8"));
  return pyodide.FS.readFile("/archive.zip");
}
