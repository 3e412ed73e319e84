import { createDecipheriv, createHmac, hkdfSync } from 'node:crypto';
import { encryptedStore } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, test, vi } from 'vitest';
import { isEncrypted } from '../../packages/core/src/encryption/envelope.ts';
import { intercept } from '../support/stores.ts';
import { EVERYTHING, header, indexKey, item, keyOf, OLD, seed } from './setup.ts';

/** An encrypted store, the store under it, and the records that this was given. */
function layers() {
  const written = [];
  const inner = intercept(memoryStore(), (method, args, proceed) => {
    if (method === 'commit') written.push(...args[1].records);
    return proceed();
  });
  return { inner, written, store: encryptedStore(inner, OLD) };
}

test("follows the documented format, as Node's own cryptography reads it", async () => {
  const { store, written } = layers();
  const payload = '\ufeffGrüße 😀';
  const ref = await seed(store, 'a', [item(7, { payload, tag: 'mark', passages: [['word']] })]);
  const derive = (key, label, length = 32) =>
    Buffer.from(hkdfSync('sha256', key, '', `tierline 1 ${label}`, length));
  const [keyPrint, indexPrint] = [keyOf(1), indexKey].map((key) =>
    derive(key, 'fingerprint', 18).toString('base64'),
  );
  const start = `tle1.k1.${keyPrint.slice(0, 4)}${indexPrint.slice(0, 4)}.`;
  expect(written[0].payload.slice(0, start.length)).toBe(start);

  const bytes = Buffer.from(written[0].payload.slice(start.length), 'base64');
  const decipher = createDecipheriv('aes-256-gcm', derive(keyOf(1), 'cipher'), bytes.subarray(0, 12));
  decipher.setAAD(Buffer.from(JSON.stringify([start, indexPrint, 'ann', 'a', 'item', 7])));
  decipher.setAuthTag(bytes.subarray(-16));
  expect(Buffer.concat([decipher.update(bytes.subarray(12, -16)), decipher.final()]).toString()).toBe(
    payload,
  );
  expect(await store.read(ref, 'item', EVERYTHING)).toEqual([{ seq: 7, payload }]);

  const hash = (message, length) =>
    [...createHmac('sha256', derive(indexKey, 'index')).update(message).digest().subarray(0, length)]
      .map((byte) => 'abcdefghijklmnopqrstuvwxyz234567'[byte % 32])
      .join('');
  expect(written[0].tag).toBe(hash('["tag","ann","a"]mark', 24));
  expect(written[0].passages).toEqual([[hash('["term","ann","a"]word', 12)]]);
});

test('never uses an IV twice, even for the same text in the same place', async () => {
  const { store, written } = layers();
  for (let round = 0; round < 2; round++) await store.deleteSession(await seed(store, 'a', [item(1)]));
  const [first, second] = written.map(({ payload }) => payload.split('.')[3].slice(0, 16));
  expect(first).not.toBe(second);
  expect([written[0].payload, header.state, '"tle1."', ''].map(isEncrypted)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("keeps a passage's terms distinct when their hashes collide", async ({ onTestFinished }) => {
  const sign = vi.spyOn(crypto.subtle, 'sign').mockResolvedValue(new ArrayBuffer(32));
  onTestFinished(() => sign.mockRestore());
  const { store, written } = layers();
  const ref = await seed(store, 'a', [item(1, { passages: [['one', 'two']] })]);
  expect(written[0].passages[0]).toHaveLength(1);
  expect(await store.postings(ref, 'item', [['one', 'two']], 5)).toEqual([[1024]]);
});

test('lets calls take effect in the order made, however long each takes to encrypt, and closes last', async () => {
  const { store } = layers();
  const ref = { owner: 'ann', agent: '', name: 'a', key: 'a', ...header };
  const terms = Array.from({ length: 2000 }, (_, at) => `term${at}`);
  const results = await Promise.allSettled([
    store.openSession(ref),
    store.commit(ref, { ...header, expectedVersion: 0, records: [item(1, { passages: [terms] })] }),
    store.commit(ref, { ...header, expectedVersion: 1, records: [item(1)] }),
    store.commit(ref, { ...header, expectedVersion: 1, records: [item(2)] }),
    store.read(ref, 'item', EVERYTHING).then(({ length }) => length),
    store.deleteSession(ref),
    store.getSession(ref),
    store.close(),
    store.getSession(ref),
  ]);
  expect(results.slice(1).map((result: any) => result.value ?? result.reason?.code)).toEqual([
    ...[true, 'store_failed', true, 2],
    ...[undefined, undefined, undefined, 'closed'],
  ]);
});

describe('tampering', () => {
  /** What reading gives once this payload lies at that place. */
  async function plant(
    { inner, store },
    payload,
    { owner = 'ann', key = 'a', stream = 'item', seq = 1 } = {},
  ) {
    const ref = { owner, key };
    await inner.deleteSession({ owner: 'ann', key });
    await seed(inner, key, [{ stream, seq, payload }], { owner });
    return store.read(ref, stream, EVERYTHING).then(
      ([record]) => record.payload,
      (error) => error.code,
    );
  }

  async function sealed() {
    const all = layers();
    const ref = await seed(all.store, 'a', [item(1, { payload: 'hello' })]);
    return { ...all, ref, payload: all.written[0].payload };
  }

  test.each([{ seq: 2 }, { stream: 'piece' }, { key: 'b' }, { owner: 'bob' }])(
    'a record moved to %o',
    async (place) => {
      const world = await sealed();
      expect(await plant(world, world.payload)).toBe('hello');
      expect(await plant(world, world.payload, place)).toBe('store_damaged');
    },
  );

  test('any changed character after the key id, and any cut', async () => {
    const world = await sealed();
    const { payload } = world;
    expect(payload).not.toContain('=');
    for (let at = 'tle1.k1.'.length; at < payload.length; at++) {
      const [before, after] = [payload.slice(0, at), payload.slice(at + 1)];
      for (const changed of [
        before + (payload[at] === 'A' ? 'B' : 'A') + after,
        `${before}é${after}`,
        before,
      ])
        expect(await plant(world, changed), changed).toBe('store_damaged');
    }
  });

  test('a plain record in an encrypted session, and a newer format', async () => {
    const world = await sealed();
    expect(await plant(world, '"hello"')).toBe('wrong_key');
    expect(await plant(world, 'tle2.anything')).toBe('store_too_new');
  });

  test("a state that is another session's, or a record's", async () => {
    const { store, inner, ref, payload } = await sealed();
    const other = await inner.getSession(await seed(store, 'b'));
    for (const [at, state] of [other.state, payload].entries()) {
      await inner.commit(ref, { ...header, state, expectedVersion: at + 1, records: [] });
      await expect(store.getSession(ref)).rejects.toMatchObject({
        code: 'store_damaged',
        facts: { sessionKey: 'a', record: 'state' },
      });
    }
  });
});
