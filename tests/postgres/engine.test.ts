import { createTierline, encryptedStore } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, test } from 'vitest';
import { OLD } from '../encryption/setup.ts';
import { exportSample, fillSample, readSample } from '../sessions/sample.ts';
import { hasPostgres, runSql } from '../support/postgres.ts';
import { closing, newSchema, open, sharedDatabase } from './support.ts';

describe.skipIf(!hasPostgres)('the engine on PostgreSQL', () => {
  const database = sharedDatabase();
  const engine = (store) => closing(createTierline({ store, now: () => Date.UTC(2026, 0, 1) }));
  const postgres = (schema = newSchema()) => open(database.url, { schema });

  async function dump(schema) {
    const tables = await runSql(
      database.adminUrl,
      `select tablename from pg_tables where schemaname = '${schema}'`,
    );
    const rows = tables
      .map(({ tablename }) => `select t::text from ${schema}.${tablename} t`)
      .join(' union all ');
    return JSON.stringify(await runSql(database.adminUrl, rows));
  }

  test.each([
    ['memory', memoryStore],
    ['SQLite', () => sqliteStore(':memory:')],
  ])('moves the sample to and from %s unchanged', async (_, other) => {
    for (const stores of [
      [postgres(), other()],
      [other(), postgres()],
    ]) {
      const [source, target] = stores.map(engine);
      await fillSample(source);
      const text = await exportSample(source);
      await target.import(text);
      expect(await exportSample(target)).toBe(text);
      expect(await readSample(target)).toEqual(await readSample(source));
    }
  });

  test('gives back NUL and lone surrogates unchanged', async () => {
    const [schema, text] = [newSchema(), 'a\0b \ud83d c\udc00 \\u0000 walrus'];
    await (await engine(postgres(schema)).session('chat', { goal: text })).append({
      role: 'user',
      content: text,
    });
    const session = await engine(postgres(schema)).session('chat');
    expect(await session.search('walrus')).toMatchObject([{ item: { text } }]);
  });

  test('leaves an erased message in no row', async () => {
    const schema = newSchema();
    const session = await engine(postgres(schema)).session('chat');
    const [item] = await session.append([
      { role: 'user', content: 'It is walrus.' },
      { role: 'assistant', content: 'A kestrel.' },
    ]);
    expect(await dump(schema)).toContain('walru');
    await session.erase(item.id);
    expect(await dump(schema)).not.toContain('walru');
    expect(await session.search('kestrel')).toHaveLength(1);
  });

  test('holds the sample encrypted, and reads it as a plain store does', async () => {
    const schema = newSchema();
    const [encrypted, plain] = [engine(encryptedStore(postgres(schema), OLD)), engine(memoryStore())];
    await fillSample(encrypted);
    await plain.import(await exportSample(encrypted));
    expect(await readSample(encrypted)).toEqual(await readSample(plain));
    expect(await dump(schema)).not.toMatch(/cocoa|padlock|marlinspike/);
  });
});
