import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encryptedStore } from '@tierline/core';
import { storeConformance } from '@tierline/core/testing';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { afterAll, describe, test } from 'vitest';
import { BOTH, OLD } from './setup.ts';

describe('over the memory store', () => {
  for (const { name, run } of storeConformance({ create: () => encryptedStore(memoryStore(), OLD) }))
    test(name, run);
});

describe('over SQLite, reopened with a new current key', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const cases = storeConformance({
    create: (path = join(folder, crypto.randomUUID())) => ({
      ...encryptedStore(sqliteStore(path), OLD),
      path,
    }),
    reopen: ({ path }) => encryptedStore(sqliteStore(path), BOTH),
    connect: ({ path }) => encryptedStore(sqliteStore(path), OLD),
  });
  // The slowest case has run above, and SQLite's own tests run it too.
  for (const { name, run } of cases) if (!name.startsWith('takes 100,000 records')) test(name, run);
});
