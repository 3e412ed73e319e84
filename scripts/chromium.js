import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome'];

export const HOW_TO_GET_CHROMIUM =
  'Install it (on Debian: apt-get install chromium), or set TIERLINE_CHROMIUM to the path of Chromium or Chrome.';

/**
 * The browser for `tests/browser`. `TIERLINE_CHROMIUM` is not checked, so that a wrong path fails those tests
 * and does not skip them.
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function findChromium(env = process.env) {
  if (env.TIERLINE_CHROMIUM) return env.TIERLINE_CHROMIUM;
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
}
