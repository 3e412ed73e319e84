import { expect, test } from 'vitest';
import { SandboxPool } from './sandbox-pool.ts';

const settled = () => new Promise((resolve) => setImmediate(resolve));

/** Each run lasts until `finish` is given its code. */
function setUp(most: number) {
  const made: { ran: string[]; isClosed: boolean }[] = [];
  const ends = new Map<string, () => void>();
  const pool = new SandboxPool(() => {
    expect(made.filter(({ isClosed }) => !isClosed).length).toBeLessThan(most);
    const own = { ran: [] as string[], isClosed: false };
    made.push(own);
    return {
      async run(code) {
        own.ran.push(code);
        await new Promise<void>((resolve) => ends.set(code, resolve));
        return { ok: true, stdout: code, stderr: '' };
      },
      async close() {
        await settled();
        own.isClosed = true;
      },
    };
  }, most);
  const finish = async (code: string) => {
    await expect.poll(() => ends.has(code), { interval: 1, timeout: 30_000 }).toBe(true);
    ends.get(code)!();
    await settled();
  };
  return { pool, made, finish };
}

test('a sandbox has one tenant, and a busy tenant does not keep another waiting', async () => {
  const { pool, made, finish } = setUp(1);
  const codes = ['ann 1', 'ann 2', 'bob 1', 'ann 3'];
  const runs = codes.map((code) => pool.of(code.slice(0, 3)).run(code));
  for (const code of codes) await finish(code);
  expect((await Promise.all(runs)).map(({ stdout }) => stdout)).toEqual(codes);
  expect(made.map(({ ran }) => ran)).toEqual([['ann 1', 'ann 2'], ['bob 1'], ['ann 3']]);
  await pool.close();
  expect(made.map(({ isClosed }) => isClosed)).toEqual([true, true, true]);
});

test('the one that was used longest ago makes room', async () => {
  const { pool, made, finish } = setUp(2);
  for (const code of ['ann 1', 'bob 1', 'ann 2', 'cat 1'])
    await Promise.all([pool.of(code.slice(0, 3)).run(code), finish(code)]);
  expect(made.map(({ isClosed }) => isClosed)).toEqual([false, true, false]);
});

test('a wait ends at its signal, or when the pool closes', async () => {
  const { pool, made } = setUp(1);
  void pool.of('ann').run('ann');
  const stop = new AbortController();
  const waits = Promise.allSettled([pool.of('bob').run('bob', stop), pool.of('cat').run('cat')]);
  stop.abort();
  await pool.close();
  expect(await waits).toMatchObject([{ reason: { code: 'aborted' } }, { reason: { code: 'closed' } }]);
  expect(made).toHaveLength(1);
});

test('a sandbox that could not be made is tried again', async () => {
  let tries = 0;
  const pool = new SandboxPool(() => {
    if (tries++ === 0) throw new Error('No container.');
    return { run: async () => ({ ok: true, stdout: '', stderr: '' }), close: async () => undefined };
  });
  await expect(pool.of('ann').run('')).rejects.toThrow('No container.');
  expect((await pool.of('ann').run('')).ok).toBe(true);
});
