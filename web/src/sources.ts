/** Getting at the files that are dropped or picked. Nothing here can write to one. */

import { grouped } from "./dom";

export interface Found {
  path: string;
  file: File;
}

/** A file or a folder that the referee gave. */
export interface Source {
  name: string;
  files: Found[];
  /** Looks at it again, where the browser allows that. */
  reread?: () => Promise<Found[]>;
}

const MOST_FILES = 20_000;

/** For each workbook that was downloaded with a battle's outcome, the one that it is a copy of. */
export const forerunners = new Map<string, string>();

export function fromFile(file: File): Source {
  return { name: file.name, files: [{ path: file.name, file }] };
}

/**
 * Adds a source, in place of any of its name. A browser does not say where a file is, so one that
 * has the name of just one of a folder's files is taken to be that file.
 */
export function withSource(sources: Source[], added: Source): Source[] {
  const within = (folder: Source, name: string) =>
    folder.files.filter(({ path }) => path.endsWith(`/${name}`));
  // A browser numbers a download whose name is taken.
  const forerunner = forerunners.get(added.name.replace(/ ?\(\d+\)(?=\.\w+$)/, ""));
  const kept = sources.flatMap((each) => {
    if (each.name === added.name) return [added];
    if (each.name === forerunner) return [];
    if (within(added, each.name).length === 1) return [];
    const same = within(each, added.name);
    return same.length === 1
      ? [{ ...each, files: each.files.filter((f) => f !== same[0]) }]
      : [each];
  });
  return kept.includes(added) ? kept : [...kept, added];
}

export function fromFolderPicker(picked: File[]): Source[] {
  checkCount(picked.length);
  const files = picked.map((file) => ({ path: file.webkitRelativePath, file }));
  return files.slice(0, 1).map(({ path }) => ({ name: path.replace(/\/.*/s, ""), files }));
}

export async function fromHandle(handle: FileSystemFileHandle): Promise<Source> {
  const reread = async () => [{ path: handle.name, file: await handle.getFile() }];
  return { name: handle.name, files: await reread(), reread };
}

/** Reads a drop. All must be asked of its items at once, as they last no longer than the event. */
export function fromDrop(transfer: DataTransfer): Promise<Source[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  return Promise.all(
    items.map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      const handle = await item.getAsFileSystemHandle?.().catch(() => null);
      if (handle?.kind === "file") return fromHandle(handle as FileSystemFileHandle);
      if (handle) return fromFolder(handle.name, (found) => walkHandle(handle, handle.name, found));
      if (entry?.isDirectory) return fromFolder(entry.name, (found) => walkEntry(entry, found));
      if (file) return fromFile(file);
      throw new Error("That could not be read. Save it as a file, and drop the file.");
    }),
  );
}

async function fromFolder(name: string, walk: (found: Found[]) => Promise<void>): Promise<Source> {
  const files: Found[] = [];
  await walk(files);
  return { name, files };
}

async function walkHandle(handle: FileSystemHandle, path: string, found: Found[]): Promise<void> {
  if (handle.kind === "file") {
    checkCount(found.push({ path, file: await (handle as FileSystemFileHandle).getFile() }));
    return;
  }
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    await walkHandle(child, `${path}/${child.name}`, found);
  }
}

async function walkEntry(entry: FileSystemEntry, found: Found[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((ok, no) => (entry as FileSystemFileEntry).file(ok, no));
    checkCount(found.push({ path: entry.fullPath.slice(1), file }));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, no) => reader.readEntries(ok, no));
    if (!batch.length) return;
    for (const child of batch) await walkEntry(child, found);
  }
}

function checkCount(count: number): void {
  if (count > MOST_FILES) {
    throw new Error(`A folder may have ${grouped(MOST_FILES)} files at most.`);
  }
}
