import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { manifests } from '../../scripts/manifests.ts';

function link(name: string, from: string, into: string): void {
  const path = join(into, 'node_modules', name);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(realpathSync(join(from, 'node_modules', name)), path, 'junction');
}

/**
 * A project outside the repository with every published package installed, without the network. Each has only
 * its `files`, and reaches only the third-party packages that it lists in these fields, and the app's `own`.
 */
export function createConsumer(fields: readonly string[], own: readonly string[] = []): string {
  const project = mkdtempSync(join(tmpdir(), 'tierline-consumer-'));
  for (const { file, actual } of manifests() as { file: URL; actual: any }[]) {
    const source = dirname(fileURLToPath(file));
    if (!existsSync(join(source, 'dist'))) throw new Error(`${actual.name} is not built. Run npm run build.`);
    const installed = join(project, 'node_modules', actual.name);
    for (const name of ['package.json', ...actual.files]) {
      cpSync(join(source, name), join(installed, name), { recursive: true });
    }
    for (const name of fields.flatMap((field) => Object.keys(actual[field] ?? {}))) {
      if (name.startsWith('@tierline/')) continue;
      link(name, source, installed);
    }
  }
  for (const name of own) link(name, join(import.meta.dirname, '..'), project);
  return project;
}
