import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sqliteStore } from '@tierline/store-sqlite';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { examineFile, inspect, requestProblems } from '../../bench/src/durability/kills/inspect.ts';
import type { Death } from '../../bench/src/durability/kills/kill.ts';
import { BUDGET, digestOf, MAIN } from '../../bench/src/durability/kills/ledger.ts';
import { claude } from '../../bench/src/durability/vendors.ts';
import { compareLogs } from '../../bench/src/durability/writers.ts';
import { withTierline } from '../../packages/cli/src/playback/engine.ts';

// The checks that follow a kill, each shown to fail on the fault that it looks for.

const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
const original = join(folder, 'original.db');
const texts = ['apples', 'pears', 'plums'];
let copies = 0;

beforeAll(() =>
  withTierline(sqliteStore(original), async (tierline) => {
    const session = await tierline.session(MAIN, { budget: BUDGET });
    await session.append(texts.map((content) => ({ role: 'user', content })));
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

function copyWith(sql = ''): string {
  const path = join(folder, `${copies++}.db`);
  copyFileSync(original, path);
  new Sqlite(path).unsafeMode().exec(sql).close();
  return path;
}

async function failedChecks(said: string[], rest: Partial<Death> = {}): Promise<string[]> {
  const acknowledged = { branches: { [MAIN]: said.map(digestOf) }, checkpoints: [] };
  const { problems } = await inspect(copyWith(), { acknowledged, wasWriter: false, ...rest } as Death);
  return Object.keys(problems).filter((check) => problems[check].length > 0);
}

const adding = (...added: string[]): Partial<Death> => ({
  pending: { kind: 'add', session: MAIN, digests: added.map(digestOf) },
});

test('a sound file passes, with a pending call done or not done', async () => {
  expect(await failedChecks(texts, adding('figs'))).toEqual([]);
  expect(await failedChecks(['apples'], adding('pears', 'plums'))).toEqual([]);
});

test.each([
  ['a lost item', [...texts, 'figs'], {}],
  ['an altered item', ['apples', 'pears and figs', 'plums'], {}],
  ['an item too many', ['apples', 'pears'], {}],
  ['a call that is half done', ['apples', 'pears'], adding('plums', 'figs')],
])('%s is noticed', async (_, said, rest) => {
  expect(await failedChecks(said, rest)).toEqual(['contents']);
});

test.each([{ wasWriter: true }, { wasSummarizing: true }])(
  'a recovery report that misses %o is noticed',
  async (rest) => {
    expect(await failedChecks(texts, rest)).toEqual(['recovery']);
  },
);

test.each([
  [
    'integrity_check',
    `pragma writable_schema = on;
     update sqlite_schema set sql = replace(sql, '"updated_at"', '"name"') where name = 'tierline_sessions_recent'`,
  ],
  ['foreign_key_check', `pragma foreign_keys = off; update tierline_records set owner = 'another'`],
  ['fts5', 'delete from tierline_terms_data where id > 10'],
])('damage is noticed by %s', async (check, sql) => {
  expect((await examineFile(copyWith(sql))).problems).toContainEqual(expect.stringContaining(check));
});

test('a request that is invalid, or over budget by either count, is noticed', () => {
  const asking = (text: string) => claude.request([{ kind: 'request', text }]);
  expect(requestProblems(asking('Hello.'), BUDGET)).toEqual([]);
  expect(requestProblems(asking('Hello.'), BUDGET + 1)).toHaveLength(1);
  expect(requestProblems(asking('word '.repeat(BUDGET)), 1)).toHaveLength(1);
  expect(requestProblems(claude.request([{ kind: 'result', id: 'uncalled', text: 'x' }]), 1)).not.toEqual([]);
});

test("a lost, doubled, changed or overtaken append is noticed among several writers'", () => {
  const written = [
    ['a1', 'a2', 'a3'],
    ['b1', 'b2'],
  ];
  expect(compareLogs(written, ['a1', 'b2', 'a3', 'b1', 'a3', 'a2?'])).toEqual({
    lost: 1,
    doubled: 1,
    unknown: 1,
    writersOutOfOrder: 1,
  });
});
