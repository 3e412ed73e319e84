// Throwaway PostgreSQL clusters for tests and benchmarks. Plain JavaScript, because it runs before anything is installed.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
const NOBODY = 65534;

const HOW_TO_GET_POSTGRES =
  'Install PostgreSQL with pgvector and run `eval "$(node scripts/cluster.js start)"`, or set TIERLINE_TEST_POSTGRES ' +
  'to the URL of a superuser on a server for tests.';

/** PostgreSQL and PgBouncer refuse to run as root. */
export const serverUser = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;

/**
 * The folder with `initdb` and `pg_ctl`. `TIERLINE_POSTGRES_BIN` is not checked, so that a wrong path fails tests
 * and does not skip them.
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function findPostgres(env = process.env) {
  if (env.TIERLINE_POSTGRES_BIN) return env.TIERLINE_POSTGRES_BIN;
  const versions = fs.existsSync(DEBIAN_FOLDER) ? fs.readdirSync(DEBIAN_FOLDER) : [];
  const debian = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((name) => join(DEBIAN_FOLDER, name, 'bin'));
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...debian];
  const initdb = folders.map((folder) => join(folder, 'initdb')).find(fs.existsSync);
  return initdb && dirname(fs.realpathSync(initdb));
}

/**
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined}
 */
export function findPgBouncer(env = process.env) {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), '/usr/sbin'];
  return folders.map((folder) => join(folder, 'pgbouncer')).find(fs.existsSync);
}

/**
 * What the tests cannot run here, and how to change that.
 * @returns {string[]}
 */
export function skippedPostgresTests() {
  if (!process.env.TIERLINE_TEST_POSTGRES) {
    return [
      `The tests in tests/postgres and tests/server that need PostgreSQL were skipped. ${HOW_TO_GET_POSTGRES}`,
    ];
  }
  return [
    !findPostgres() &&
      'The tests that restart PostgreSQL were skipped. Set TIERLINE_POSTGRES_BIN to the folder of its initdb.',
    !findPgBouncer() &&
      'tests/postgres/pooler.test.ts was skipped. Install PgBouncer (on Debian: apt-get install pgbouncer).',
  ].filter((note) => typeof note === 'string');
}

/** @returns {Promise<number>} */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * A new temporary folder with these files, all of which only `serverUser` can read.
 * @param {Record<string, string>} files
 * @returns {string}
 */
export function serverFolder(files) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'tierline-postgres-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(folder, name), text);
  if (serverUser)
    for (const name of ['', ...Object.keys(files)]) fs.chownSync(join(folder, name), NOBODY, NOBODY);
  return folder;
}

/**
 * @param {string} folder
 * @param {string} command
 * @param {string[]} args
 * @returns {Promise<void>}
 */
async function runIn(folder, command, args) {
  const bin = findPostgres();
  if (!bin)
    throw new Error('PostgreSQL is not installed. Install it, or set TIERLINE_POSTGRES_BIN to its programs.');
  await promisify(execFile)(join(bin, command), ['-D', join(folder, 'data'), ...args], {
    cwd: folder,
    ...serverUser,
  });
}

/**
 * @typedef {'fast' | 'immediate'} StopMode `immediate` is a crash: the next start recovers from the write-ahead log.
 * @typedef {object} Cluster
 * @property {string} folder
 * @property {() => Promise<void>} start On the same port as before.
 * @property {(mode?: StopMode) => Promise<void>} stop
 * @property {(mode?: StopMode) => Promise<void>} restart
 * @property {() => Promise<void>} remove Stops it if it runs, and deletes its data.
 */

/**
 * Controls a cluster that `startCluster` made.
 * @param {string} folder
 * @returns {Cluster}
 */
export function clusterIn(folder) {
  if (!fs.existsSync(join(folder, 'password')) || !fs.existsSync(join(folder, 'data', 'PG_VERSION'))) {
    throw new Error(`${JSON.stringify(folder)} is not the folder of a throwaway cluster.`);
  }
  const start = () => runIn(folder, 'pg_ctl', ['-w', '-l', join(folder, 'log'), 'start']);
  const stop = (mode = 'fast') => runIn(folder, 'pg_ctl', ['-w', '-m', mode, 'stop']);
  return {
    folder,
    start,
    stop,
    restart: (mode) => stop(mode).then(start),
    async remove() {
      // A server that was killed leaves its pid file behind.
      const isRunning = await runIn(folder, 'pg_ctl', ['status']).then(
        () => true,
        () => false,
      );
      if (isRunning) await stop('immediate');
      fs.rmSync(folder, { recursive: true });
    },
  };
}

/**
 * Starts a cluster on a free loopback port. `url` is its superuser's.
 * @param {Record<string, string | number>} [settings] Lines for postgresql.conf.
 * @returns {Promise<Cluster & { url: string }>}
 */
export async function startCluster(settings = {}) {
  const password = randomBytes(16).toString('hex');
  const folder = serverFolder({ password });
  const init = [
    '-U',
    'postgres',
    '-A',
    'scram-sha-256',
    '--pwfile=password',
    '-E',
    'UTF8',
    '--no-locale',
    '-N',
  ];
  await runIn(folder, 'initdb', init);
  const port = await freePort();
  const all = {
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    max_connections: 300,
    ...settings,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name} = '${value}'\n`);
  fs.appendFileSync(join(folder, 'data', 'postgresql.conf'), lines.join(''));
  const cluster = clusterIn(folder);
  await cluster.start();
  return { ...cluster, url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres` };
}
