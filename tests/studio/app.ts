import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { root } from '../../scripts/process.js';
import { buildStudioApp } from '../../scripts/studio-app.ts';

const CACHE = join(root, 'node_modules/.cache/tierline/studio-app');
const SOURCES = ['studio', 'react', 'client', 'core', 'agent', 'files'].map((name) =>
  join(root, 'packages', name, 'src'),
);
const STALE_MS = 60 * 60 * 1000;

function fingerprint(): string {
  const hash = createHash('sha256');
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  for (const path of [...sources.sort(), join(root, 'pnpm-lock.yaml'), join(root, 'scripts/studio-app.ts')])
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  return hash.digest('hex').slice(0, 16);
}

/** Test files may build at the same moment. Each does so apart, and the first to finish names the result. */
async function build(): Promise<string> {
  const folder = join(CACHE, fingerprint());
  if (existsSync(folder)) return folder;
  const draft = `${folder}-${crypto.randomUUID()}`;
  try {
    await buildStudioApp(draft);
    await rename(draft, folder).catch((error) => existsSync(folder) || Promise.reject(error));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  for (const old of readdirSync(CACHE).map((name) => join(CACHE, name))) {
    const builtAt = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - builtAt > STALE_MS) rmSync(old, { recursive: true, force: true });
  }
  return folder;
}

let built: Promise<string> | undefined;

/** The folder of the app, built from the sources as they are. */
export function builtApp(): Promise<string> {
  built ??= build();
  return built;
}
