import { afterAll, expect, test } from 'vitest';
import { start } from './test-processes.ts';
import { scratchPaths, stored } from './test-support.ts';

const newPath = scratchPaths(afterAll);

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
