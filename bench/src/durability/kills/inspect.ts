import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Session, Summarizer, Tierline } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import Sqlite, { type Database } from 'better-sqlite3';
import type { RequestBody } from '../../../../packages/cli/src/input/transcript.ts';
import { withTierline } from '../../../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../../../packages/cli/src/playback/scratch-folder.ts';
import { validateRequest } from '../../../../tests/support/validate.ts';
import { referenceCount } from '../reference-count.ts';
import { claude, prepareNew } from '../vendors.ts';
import type { Death } from './kill.ts';
import { applyEffect, BUDGET, differences, type Ledger, MAIN, readLedger } from './ledger.ts';

export const CHECKS = {
  contents: 'An acknowledged change lost, doubled or altered, or a call half done',
  integrity: 'A failed integrity, foreign key or FTS5 check',
  recovery: 'A wrong recovery report, or a lease that outlived its holder',
  request: 'A next request that is invalid or over budget',
} as const;

export type Problems = Record<keyof typeof CHECKS, string[]>;

export interface Inspection {
  readonly problems: Problems;
  /** The file's schema version as the kill left it. */
  readonly version: number;
  /** What the file holds once the inspection has gone on with the session. */
  readonly ledger: Ledger;
}

const summarizer: Summarizer = { summarize: async () => ({ text: 'The work so far, in short.' }) };

function integrityProblems(db: Database): string[] {
  const hasIndex = db.prepare(`select 1 from sqlite_schema where name = 'tierline_terms'`).get();
  const checks = {
    integrity_check: () => db.pragma('integrity_check', { simple: true }) === 'ok',
    foreign_key_check: () => (db.pragma('foreign_key_check') as unknown[]).length === 0,
    fts5: () =>
      !hasIndex || db.exec(`insert into tierline_terms (tierline_terms) values ('integrity-check')`),
  };
  return Object.entries(checks).flatMap(([name, passes]) => {
    try {
      return passes() ? [] : [name];
    } catch (error) {
      return [`${name}: ${error}`];
    }
  });
}

/** On a copy, so that it is the store that first opens what the kill left. */
export function examineFile(path: string): Promise<{ version: number; problems: string[] }> {
  return withScratchFolder(async (folder) => {
    const copy = join(folder, 'copy.db');
    for (const side of ['', '-wal', '-journal'])
      if (existsSync(path + side)) copyFileSync(path + side, copy + side);
    const db = new Sqlite(copy);
    try {
      return {
        version: db.pragma('user_version', { simple: true }) as number,
        problems: integrityProblems(db),
      };
    } finally {
      db.close();
    }
  });
}

function contentProblems({ acknowledged, pending }: Death, found: Ledger): string[] {
  const isDone = pending && differences(applyEffect(acknowledged, pending), found).length === 0;
  return isDone ? [] : differences(acknowledged, found);
}

async function recoveryProblems(session: Session, { wasWriter, wasSummarizing }: Death): Promise<string[]> {
  const { status, inFlight } = await session.recovery();
  const allowed = wasWriter === undefined ? ['interrupted', 'clean'] : [wasWriter ? 'interrupted' : 'clean'];
  const problems = allowed.includes(status) ? [] : [`the status is ${status}`];
  if (!wasSummarizing) return problems;
  if (!inFlight.some(({ kind }) => kind === 'compaction')) problems.push('no compaction is in flight');
  // Before `resume`, which would clear the lease.
  const result = await session.compact({ force: true });
  if (result.outcome !== 'compacted' || result.compaction.method !== 'model')
    problems.push('the lease is still held');
  return problems;
}

export function requestProblems(request: RequestBody, packTokens: number): string[] {
  const tokens = Math.max(packTokens, referenceCount(request));
  return [...validateRequest(claude.format.name, request), ...(tokens > BUDGET ? [`${tokens} tokens`] : [])];
}

async function goOn(tierline: Tierline, death: Death): Promise<Omit<Problems, 'integrity'>> {
  const contents = contentProblems(death, await readLedger(tierline));
  const session = await tierline.session(MAIN, { budget: BUDGET });
  const recovery = await recoveryProblems(session, death);
  await session.resume();
  const { request, pack } = await prepareNew(session, claude, [{ kind: 'request', text: 'Where were we?' }]);
  await session.record(claude.format, claude.reply({ kind: 'reply', text: 'At the importer.' }, pack.tokens));
  return { contents, recovery, request: requestProblems(request, pack.tokens) };
}

/** Checks the file against what the child had said, and carries on with the session as a restarted host would. */
export async function inspect(path: string, death: Death): Promise<Inspection> {
  const { version, problems: before } = await examineFile(path);
  const { ledger, ...problems } = await withTierline(
    sqliteStore(path),
    async (tierline) => ({ ...(await goOn(tierline, death)), ledger: await readLedger(tierline) }),
    { summarizer: death.wasSummarizing ? summarizer : undefined },
  );
  const integrity = [...before, ...(await examineFile(path)).problems];
  return { problems: { ...problems, integrity }, version, ledger };
}
