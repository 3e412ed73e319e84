import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll } from 'vitest';
import { root } from '../../scripts/process.js';

const { packageManager, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

export const PNPM: readonly string[] = ['npx', '--yes', '--prefer-offline', packageManager];

/** Packs every published package before the file's tests. Gives the path of a package's tarball. */
export function useTarballs(): (name: string) => string {
  let folder: string;
  beforeAll(async () => {
    if (!existsSync(join(root, 'dist'))) throw new Error('Nothing is built. Run npm run build.');
    folder = mkdtempSync(join(tmpdir(), 'tierline-tarballs-'));
    // `prepack` would build again, under the feet of other tests.
    const [command, ...args] = [...PNPM, '-r', '--config.ignore-scripts=true', 'pack'];
    await promisify(execFile)(command, [...args, '--pack-destination', folder], { cwd: root });
    return () => rmSync(folder, { recursive: true });
  });
  return (name) => join(folder, `${name.replace('@', '').replace('/', '-')}-${version}.tgz`);
}
