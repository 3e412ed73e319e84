import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { sqliteStore } from './sqlite-store.ts';
import { append, folderOf, payloadsIn, scratchPaths } from './test-support.ts';

const newPath = scratchPaths(afterAll);
const onWindows = process.platform === 'win32';

/** Runs `body` in a process of its own. What it logs comes back line by line. */
function start(body: string, launcher: string[] = []) {
  const script = `
    import { sqliteStore } from '${new URL('sqlite-store.ts', import.meta.url)}';
    import { append, payloadsIn } from '${new URL('test-support.ts', import.meta.url)}';
    ${body}`;
  const [command, ...args] = [
    ...launcher,
    process.execPath,
    '--import=tsx',
    '--input-type=module',
    '-e',
    script,
  ];
  const child = spawn(command!, args, {
    cwd: new URL('../../..', import.meta.url),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, exited: once(child, 'close'), nextLine: async () => (await lines.next()).value };
}

async function stored(path) {
  const store = sqliteStore(path, { mustExist: true });
  return payloadsIn(store).finally(() => store.close());
}

test('8 processes create, migrate and append to one file at once', async () => {
  const names = [...'abcdefgh'];
  const writers = names.map((name) =>
    start(`
      import { createInterface } from 'node:readline';
      console.log('ready');
      for await (const path of createInterface({ input: process.stdin })) {
        const store = sqliteStore(path);
        for (let n = 0; n < 25; n++) await append(store, ['${name}' + n]);
        await store.close();
        console.log('done');
      }`),
  );
  for (const { nextLine } of writers) expect(await nextLine()).toBe('ready');
  // Several files, since the race to create one happens only once.
  for (const path of Array.from({ length: 10 }, newPath)) {
    for (const { child } of writers) child.stdin.write(`${path}\n`);
    for (const { nextLine } of writers) expect(await nextLine()).toBe('done');
    const payloads = await stored(path);
    for (const name of names) {
      expect(payloads.filter((text) => text[0] === name)).toEqual(
        Array.from({ length: 25 }, (_, n) => name + n),
      );
    }
  }
});

test('a killed writer loses no acknowledged commit and leaves no half of one', async () => {
  const path = newPath();
  const { child, exited, nextLine } = start(`
    const store = sqliteStore(${JSON.stringify(path)});
    for (let n = 1; ; n++) {
      await append(store, Array(3).fill(n + ' 会'.repeat(2000)));
      await new Promise((resolve) => process.stdout.write(n + '\\n', resolve));
    }`);
  let acknowledged = 0;
  for (let line = await nextLine(); line; line = await nextLine()) {
    acknowledged = Number(line);
    if (acknowledged === 200) child.kill('SIGKILL');
  }
  await exited;
  const payloads = await stored(path);
  expect(payloads.length).toBeGreaterThanOrEqual(3 * Math.max(200, acknowledged));
  expect(payloads.length % 3).toBe(0);
  expect(payloads.every((text, index) => text === Math.floor(index / 3) + 1 + ' 会'.repeat(2000))).toBe(true);
});

test.skipIf(onWindows)('a write that the disk refuses commits nothing, and the store goes on', async () => {
  const path = newPath();
  const { exited, nextLine } = start(
    `const store = sqliteStore(${JSON.stringify(path)});
    await append(store, ['before']);
    await append(store, ['x'.repeat(8_000_000)]).catch((error) => console.log(error.code, error.message));
    await append(store, ['after']);
    await store.close();`,
    ['sh', '-c', 'ulimit -f 4000 && exec "$@"', 'sh'],
  );
  expect(await nextLine()).toMatch(/^store_full .*chat\.db.*size of a file/);
  expect(await exited).toEqual([0, null]);
  expect(await stored(path)).toEqual(['before', 'after']);
});

test.skipIf(onWindows).each([
  ['file', 0o444, 0o777],
  ['folder', 0o666, 0o555],
])('refuses a read-only %s and changes nothing', async (_, fileMode, folderMode) => {
  const path = newPath();
  const store = sqliteStore(path);
  await append(store, ['a']);
  await store.close();
  chmodSync(path, fileMode);
  chmodSync(dirname(path), folderMode);
  chmodSync(dirname(dirname(path)), 0o755);
  onTestFinished(() => chmodSync(dirname(path), 0o700));
  const before = folderOf(path);
  // Permissions do not bind root, so the child loads the native module and then becomes an ordinary user.
  const { nextLine } = start(`
    await append(sqliteStore(':memory:'), []);
    if (process.getuid() === 0) process.setuid(65534);
    await append(sqliteStore(${JSON.stringify(path)}), ['b']).catch((error) => console.log(error.code, error.message));`);
  expect(await nextLine()).toMatch(/^store_read_only .*chat\.db.*read-only/);
  expect(folderOf(path)).toEqual(before);
});
