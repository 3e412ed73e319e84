import { chmodSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { canLaunch, start } from './test-processes.ts';
import { createWith, folderOf, scratchPaths, stored } from './test-support.ts';

const newPath = scratchPaths(afterAll);
const onWindows = process.platform === 'win32';

/** Gives the child, and it alone, a disk of 2 MB in the folder of `path`. */
const smallDiskAt = (path) => [
  'unshare',
  '-rm',
  'sh',
  '-c',
  'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"',
  dirname(path),
];
const hasSmallDisks = canLaunch(smallDiskAt(newPath()));

test.skipIf(onWindows)('a write or a backup past the limit on file size leaves nothing', async () => {
  const [path, copy] = [newPath(), newPath()];
  const large = await createWith(newPath(), ['x'.repeat(30_000_000)]);
  const { exited, nextLine } = start(
    `const store = sqliteStore(${JSON.stringify(path)});
    await append(store, ['before']);
    await append(store, ['x'.repeat(30_000_000)]).catch(report);
    await append(store, ['after']);
    await store.close();
    await backupSqlite(${JSON.stringify(large)}, ${JSON.stringify(copy)}).catch(report);`,
    // 10 or 20 MB, by the shell: more than the size at which the log is emptied.
    ['sh', '-c', 'ulimit -f 20000 && exec "$@"', 'sh'],
  );
  expect(await nextLine()).toMatch(/^store_full .*chat\.db.*size of a file/);
  expect(await nextLine()).toContain(`store_full Cannot use the database "${copy}"`);
  expect(await exited).toEqual([0, null]);
  expect(readdirSync(dirname(path))).toEqual(['chat.db']);
  expect(readdirSync(dirname(copy))).toEqual([]);
  expect(await stored(path)).toEqual(['before', 'after']);
});

test.skipIf(!hasSmallDisks)('names a full disk, and works again once there is room', async () => {
  const path = newPath();
  const { nextLine } = start(
    `import { readdirSync, rmSync, writeFileSync } from 'node:fs';
    const path = ${JSON.stringify(path)};
    const store = sqliteStore(path);
    const steps = [
      () => append(store, ['first']),
      () => append(store, ['x'.repeat(100_000)]),
      () => store.purge(),
      () => backupSqlite(path, path + '.copy'),
    ];
    for (const step of steps) {
      try { writeFileSync(path + '.filler', Buffer.alloc(3e6)); } catch {}
      await step().then(() => console.log('no error'), report);
      rmSync(path + '.filler');
      await step();
    }
    await store.close();
    console.log(readdirSync(${JSON.stringify(dirname(path))}).sort().join());
    console.log((await payloadsIn(sqliteStore(path + '.copy'))).map((text) => text.length).join());`,
    smallDiskAt(path),
  );
  for (let step = 0; step < 4; step++)
    expect(await nextLine()).toMatch(/^store_full .*chat\.db.*disk is full/);
  expect(await nextLine()).toBe('chat.db,chat.db.copy');
  expect(await nextLine()).toBe('5,100000');
});

test.skipIf(onWindows).each([
  ['file', 0o444, 0o777],
  ['folder', 0o666, 0o555],
])(
  'refuses a read-only %s and changes nothing, and works once it is writable',
  async (part, fileMode, folderMode) => {
    const isFolder = part === 'folder';
    const path = await createWith(newPath(), ['a']);
    const setModes = (file, folder) => {
      chmodSync(path, file);
      chmodSync(dirname(path), folder);
    };
    setModes(fileMode, folderMode);
    chmodSync(dirname(dirname(path)), 0o755);
    onTestFinished(() => chmodSync(dirname(path), 0o700));
    const before = folderOf(path);
    // Permissions do not bind root, so the child loads the native module and then becomes an ordinary user.
    const { child, exited, nextLine } = start(`
    await append(sqliteStore(':memory:'), []);
    if (process.getuid() === 0) process.setuid(65534);
    const store = sqliteStore(${JSON.stringify(path)});
    await append(store, ['b']).catch(report);
    if (${isFolder}) await sqliteStore(${JSON.stringify(`${path}.new`)}).owners().catch(report);
    for await (const _ of process.stdin);
    await append(store, ['c']);
    await store.close();`);
    expect(await nextLine()).toMatch(/^store_read_only .*chat\.db.*read-only/);
    if (isFolder) expect(await nextLine()).toMatch(/^store_read_only .*chat\.db\.new.*read-only/);
    expect(folderOf(path)).toEqual(before);
    setModes(0o666, 0o777);
    child.stdin.end();
    await exited;
    expect(await stored(path)).toEqual(['a', 'c']);
  },
);
