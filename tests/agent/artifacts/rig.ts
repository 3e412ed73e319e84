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

export { memoryWorkspace } from './memory-workspace.ts';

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
