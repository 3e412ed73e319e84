import { inspect } from 'node:util';
import { encryptedStore } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, test, vi } from 'vitest';
import { BOTH, dump, EVERYTHING, header, indexKey, item, keyOf, NEW, newFile, OLD, seed } from './setup.ts';

const spell = (key, encoding) => Buffer.from(key).toString(encoding);
const records = [item(1, { tag: 'tag', passages: [['word']] })];

function expectNoKeyIn(value) {
  const shown = inspect(value, { depth: 9, showHidden: true }).replace(/\s/g, '');
  for (const key of [1, 2, 3, 9].map(keyOf)) {
    for (const text of [spell(key, 'hex'), spell(key, 'base64'), spell(key, 'base64url'), key.join()])
      expect(shown).not.toContain(text.slice(0, 16));
  }
}

describe.each([
  ['different_key', OLD, { keys: { k1: keyOf(3) }, indexKey }, 'a different key than keys.k1'],
  ['unknown_key_id', OLD, NEW, 'the key id "k1", which is not in keys'],
  ['different_index_key', OLD, { ...OLD, indexKey: keyOf(3) }, 'a different indexKey'],
  ['not_encrypted', undefined, OLD, 'is not encrypted'],
])('%s', (reason, written, given, words) => {
  const refusal = { code: 'wrong_key', facts: { reason }, message: expect.stringContaining(words) };

  test('fails each call, even as the first, and writes nothing', async () => {
    const file = newFile();
    const ref = await seed(file.open(written), 'a', records);
    const before = await dump(file.open());
    const fresh = { ...ref, key: 'b', name: 'b' };
    const commit = { ...header, expectedVersion: 1, records: [item(2)] };
    for (const [method, ...args] of [
      ['openSession', ref],
      ['openSession', fresh],
      ['openSession', { ...fresh, owner: 'bob' }],
      ['getSession', ref],
      ['findSession', ref],
      ['listSessions', { owner: 'ann', limit: 5 }],
      ['commit', ref, commit],
      ['batch', 'ann', [{ kind: 'create', session: fresh }]],
      ['batch', 'ann', [{ kind: 'commit', key: 'a', commit }]],
      ['batch', 'ann', [{ kind: 'delete', key: 'a', expectedVersion: 1 }]],
      ['read', ref, 'item', EVERYTHING],
      ['find', ref, 'item', ['tag']],
      ['postings', ref, 'item', [['word']], 5],
      ['deleteSession', ref],
      ['touchWriter', 'writer', 1],
      ['reencrypt'],
    ] as any) {
      const error = await file
        .open(given)
        [method](...args)
        .catch((thrown) => thrown);
      expect(error, method).toMatchObject(refusal);
      expectNoKeyIn(error);
    }
    expect(await dump(file.open())).toEqual(before);
  });

  test('reaches the host, for an old session or a new one, and is no outage', async () => {
    const file = newFile();
    await (await file.start(written).session('a')).append({ role: 'user', content: 'Hello' });
    const tierline = file.start(given, { onStoreError: 'fit' });
    for (const id of ['a', 'b']) await expect(tierline.session(id)).rejects.toMatchObject(refusal);
  });
});

test('refuses a wrong current key although the older key is right', async () => {
  const file = newFile();
  await seed(file.open(BOTH), 'a');
  const ref = await seed(file.open({ ...BOTH, currentKey: 'k1' }), 'b');
  const store = file.open({ ...BOTH, keys: { k1: keyOf(1), k2: keyOf(3) } });
  await expect(store.commit(ref, { ...header, expectedVersion: 1, records })).rejects.toMatchObject({
    facts: { reason: 'different_key', keyId: 'k2' },
  });
});

test('is not locked by one session that was written without keys, and can delete it', async () => {
  const file = newFile();
  await seed(file.open(OLD), 'a');
  const stray = await seed(file.open(), 'stray', records, { updatedAt: 2 });
  const store = file.open(OLD);
  await seed(store, 'b');
  await expect(store.commit(stray, { ...header, expectedVersion: 1, records: [] })).rejects.toMatchObject({
    facts: { reason: 'not_encrypted', sessionKey: 'stray' },
  });
  await store.deleteSession(stray);
  expect((await dump(store)).map(({ key }) => key)).toEqual(['b', 'a']);
});

describe('options', () => {
  test('takes a key as bytes, hex, base64 or base64url, and copies it', async () => {
    const file = newFile();
    const key = keyOf(1);
    const first = file.open({ keys: { k1: key }, indexKey });
    key.fill(0);
    const ref = await seed(first, 'a');
    const spellings = ['hex', 'base64', 'base64url'].map((encoding) => spell(keyOf(1), encoding));
    expect(spellings[2]).toMatch(/[-_]/);
    for (const k1 of [Buffer.from(keyOf(1)), ...spellings, spellings[0].toUpperCase(), `${spellings[1]}\n`]) {
      const store = file.open({ keys: { k1 }, indexKey: spell(indexKey, 'hex') });
      expect(await store.getSession(ref)).toMatchObject(ref);
      expectNoKeyIn(store);
    }
  });

  const text = spell(keyOf(1), 'base64url');
  test.each([
    ['argument', undefined],
    ['argument', text],
    ['keys', { indexKey }],
    ['keys', { keys: {}, indexKey }],
    ['keys', { keys: keyOf(1), indexKey }],
    ['keys', { keys: [text], indexKey }],
    ['keys', { keys: { [text]: 'k1' }, indexKey }],
    ['keys', { keys: { 'a.b': text }, indexKey }],
    ['keys.k1', { keys: { k1: undefined }, indexKey }],
    ['keys.k1', { keys: { k1: text.slice(0, 32) }, indexKey }],
    ['keys.k1', { keys: { k1: keyOf(1).slice(1) }, indexKey }],
    ['currentKey', { ...BOTH, currentKey: undefined }],
    ['currentKey', { ...OLD, currentKey: text }],
    ['currentKey', { ...OLD, currentKey: 'constructor' }],
    ['indexKey', { keys: OLD.keys }],
    ['indexKey', { ...OLD, indexKey: text }],
    ['key', { ...OLD, key: text }],
    ['with the long name', { ...OLD, [text]: 1 }],
  ])('refuses a bad %s at once, without quoting a key (%#)', (path, options: any) => {
    let error;
    try {
      encryptedStore(memoryStore(), options);
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toMatchObject({ code: 'invalid_option', facts: { path } });
    expectNoKeyIn(error);
  });

  test('refuses what is not a store, and a page without Web Crypto', ({ onTestFinished }) => {
    expect(() => encryptedStore(OLD as any, OLD)).toThrow('is not a store');
    const store = memoryStore();
    onTestFinished(() => void vi.unstubAllGlobals());
    vi.stubGlobal('crypto', {});
    expect(() => encryptedStore(store, OLD)).toThrow('HTTPS');
  });
});
