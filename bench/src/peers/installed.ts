import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { whenChanged } from '../../../scripts/stamp.js';

/** Every process of this benchmark starts in the repository's root. */
export const PEERS_FOLDER: string = resolve('bench/peers');

export function installPeers(): void {
  const stamp = join(PEERS_FOLDER, 'node_modules/.installed');
  whenChanged({ stamp, inputs: [join(PEERS_FOLDER, 'package.json')], outputs: [] }, () => {
    console.error('Installing the peers. Where better-sqlite3 has to be compiled, this takes a few minutes.');
    const command = 'npm install --no-audit --no-fund --loglevel=error';
    const { status } = spawnSync(command, { cwd: PEERS_FOLDER, shell: true, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new Error('Installing the peers failed; see above.');
  });
}

/** The peers are not there when the workspace is type-checked, so each caller types what it uses. */
export async function loadPeer<Module>(name: string): Promise<Module> {
  const { load } = await import(pathToFileURL(join(PEERS_FOLDER, 'load.js')).href);
  return load(name);
}
