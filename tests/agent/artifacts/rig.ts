import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { artifactsOf, nodeWorkspace } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { onTestFinished } from 'vitest';

/** A workspace root inside a folder of the test's own, which stands for everything outside it. */
export function folders(files: Record<string, string | Uint8Array> = {}) {
  const outer = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  onTestFinished(() => rmSync(outer, { recursive: true }));
  const root = join(outer, 'root');
  mkdirSync(root);
  const write = (path: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  return { outer, root, write, text: (path: string) => readFileSync(join(root, path), 'utf8') };
}

/** Every name, mode and byte below a folder. */
export function tree(folder: string): Record<string, unknown> {
  const describe = (path: string) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path);
    return stats.isDirectory() ? tree(path) : `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}`;
  };
  return Object.fromEntries(readdirSync(folder).map((name) => [name, describe(join(folder, name))]));
}

export function openProject(store = memoryStore()) {
  const tierline = createTierline({ store });
  onTestFinished(() => tierline.close());
  return { tierline, project: tierline.project('shop') };
}

export function rig(files = {}, gate?) {
  const disk = folders(files);
  const opened = openProject();
  const workspace = nodeWorkspace(disk.root);
  const artifacts = artifactsOf(opened.project, { workspace, gate });
  const propose = (change) =>
    artifacts.propose({
      name: 'change',
      ...(typeof change === 'string' ? { patch: change } : { edits: change }),
    });
  const apply = async (change) => artifacts.apply((await propose(change)).id);
  return { ...disk, ...opened, workspace, artifacts, propose, apply };
}

/** The Workspace port as a browser host might write it. */
export function memoryWorkspace(initial: Record<string, string> = {}) {
  const files = new Map(Object.entries(initial).map(([path, text]) => [path, Buffer.from(text)]));
  let queue: Promise<unknown> = Promise.resolve();
  return {
    texts: () => Object.fromEntries([...files].map(([path, bytes]) => [path, bytes.toString()])),
    read: async (path) => files.get(path) && { content: files.get(path) },
    write: async (path, { content }) => void files.set(path, Buffer.from(content)),
    remove: async (path) => void files.delete(path),
    async list(folder) {
      const prefix = folder && `${folder}/`;
      const below = [...files.keys()].filter((path) => path.startsWith(prefix));
      const entries = below.map((path) => path.slice(prefix.length).split('/'));
      const types = new Map(entries.map(([name, more]) => [name, more ? 'folder' : 'file']));
      return types.size > 0 ? [...types].map(([name, type]) => ({ name, type })) : undefined;
    },
    lock(work) {
      const result = queue.then(work);
      queue = result.catch(() => undefined);
      return result;
    },
  };
}

export const refusal = (call: Promise<unknown>): Promise<any> =>
  call.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => error,
  );

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
