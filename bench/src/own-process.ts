import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Processes start in the root, whose tsconfig maps the packages to their sources. */
export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a script to its end, and gives the JSON that it prints. */
export async function inOwnProcess<Result>(script: URL, args: readonly string[]): Promise<Result> {
  const all = ['--expose-gc', '--import', 'tsx', fileURLToPath(script), ...args];
  const { stdout } = await promisify(execFile)(process.execPath, all, { cwd: ROOT });
  return JSON.parse(stdout);
}
