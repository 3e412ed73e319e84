// The root's npm scripts. Plain JavaScript, because it runs before anything is installed.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findChromium, HOW_TO_GET_CHROMIUM } from './chromium.js';
import { withLock } from './lock.js';
import { skippedPostgresTests } from './postgres.js';
import { binOf, root, runNode } from './process.js';
import { buildAll, buildUmbrella, install } from './setup.js';

/** npm runs a script in the root, and says here where it was typed. */
const typedIn = process.env.INIT_CWD ?? process.cwd();

/**
 * Runs the command in this process, so that its streams, signals and exit status are the user's.
 * @param {string[]} args
 * @returns {Promise<undefined>}
 */
async function startCommand(args) {
  const command = join(root, 'dist', 'bin.js');
  process.chdir(typedIn);
  process.argv = [process.execPath, command, ...(args.length > 0 ? args : ['replay', '--sample'])];
  await import(pathToFileURL(command).href);
}

/**
 * @param {string[]} args
 * @returns {number}
 */
function runTests(args) {
  const status = runNode([binOf('vitest', 'vitest'), 'run', ...args]);
  if (!findChromium()) {
    console.error(`The tests in tests/browser that need Chromium were skipped. ${HOW_TO_GET_CHROMIUM}`);
  }
  if (!process.env.TIERLINE_TEST_INSTALLS) {
    console.error(
      'The tests that install from the registry were skipped. Set TIERLINE_TEST_INSTALLS=1 to run them.',
    );
  }
  for (const note of skippedPostgresTests()) console.error(note);
  return status;
}

/**
 * @typedef {object} Task
 * @property {() => void} [build]
 * @property {(args: string[]) => number | Promise<undefined>} [run] Gives the exit status, or sets it.
 */

/** @type {Record<string, Task>} */
const TASKS = {
  start: { build: () => buildUmbrella({ types: false }), run: startCommand },
  build: { build: buildAll },
  test: { build: buildAll, run: runTests },
  'test:release': {
    build: buildAll,
    run(args) {
      process.env.TIERLINE_TEST_INSTALLS = '1';
      process.env.TIERLINE_TEST_RELEASE = '1';
      return runNode([
        binOf('vitest', 'vitest'),
        'run',
        ...(args.length > 0 ? args : ['tests/packaging', 'tests/release']),
      ]);
    },
  },
  fixtures: { run: (args) => runNode(['--import', 'tsx', 'tests/fixtures/write.ts', ...args]) },
  bench: { run: (args) => runNode(['--import', 'tsx', 'bench/src/main.ts', ...args]) },
  'bench:peers': {
    build: () => buildUmbrella({ types: false }),
    run: (args) => runNode(['--import', 'tsx', 'bench/src/peers/main.ts', ...args]),
  },
  lint: {
    run: (args) => runNode([binOf('@biomejs/biome', 'biome'), 'check', '--error-on-warnings', ...args]),
  },
  typecheck: { run: (args) => runNode([binOf('typescript', 'tsc'), '-p', 'tsconfig.json', ...args]) },
  api: { run: () => runNode(['--import', 'tsx', 'scripts/write-api-report.ts']) },
};

/** @returns {Promise<void>} */
async function main() {
  const [name = '', ...args] = process.argv.slice(2);
  const task = TASKS[name];
  if (!task) throw new Error(`Usage: node scripts/run.js ${Object.keys(TASKS).join('|')} [ARGS]`);
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Tierline needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }
  if (process.env.TIERLINE_DATA) process.env.TIERLINE_DATA = resolve(typedIn, process.env.TIERLINE_DATA);

  await withLock(join(root, '.turbo', 'setup.lock'), () => {
    install();
    task.build?.();
  });
  const status = await task.run?.(args);
  if (status !== undefined) process.exitCode = status;
}

main().catch((/** @type {Error} */ error) => {
  console.error(error.message);
  process.exitCode = 1;
});
