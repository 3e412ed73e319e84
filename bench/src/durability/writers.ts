import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';
import { timed } from '../scale/timing.ts';
import { bundle, type Child, startChild } from './child.ts';

export const WRITERS = 8;
const SHARINGS = ['one session', 'separate sessions'] as const;
type Sharing = (typeof SHARINGS)[number];

export interface WriterPlan {
  /** Written to one after another, each when the parent says so. */
  readonly targets: readonly (readonly [path: string, sessionId: string])[];
  /** A JSON file with what to append. */
  readonly textsPath: string;
}

export interface WriterReport {
  readonly appendMs: number[];
  readonly errors: string[];
}

export type Discrepancies = Record<'lost' | 'doubled' | 'unknown' | 'writersOutOfOrder', number>;

export interface Contention extends WriterReport {
  readonly sharing: Sharing;
  /** From the start signal until the last writer has closed the file. */
  readonly totalMs: number;
  readonly discrepancies: Discrepancies;
}

function textsOf(writer: number, appends: number): string[] {
  const chat = new SyntheticChat(LENGTHS.medium, { seed: writer });
  return Array.from({ length: appends }, (_, index) => `${writer}.${index} ${chat.text()}`);
}

/** `written` has a list for each writer. */
export function compareLogs(
  written: readonly (readonly string[])[],
  stored: readonly string[],
): Discrepancies {
  const [expected, found] = [new Set(written.flat()), new Set(stored)];
  const isOutOfOrder = (texts: readonly string[]): boolean => {
    const own = new Set(texts);
    const inLogOrder = [...found].filter((text) => own.has(text));
    return texts.filter((text) => found.has(text)).some((text, index) => text !== inLogOrder[index]);
  };
  return {
    lost: [...expected].filter((text) => !found.has(text)).length,
    doubled: stored.length - found.size,
    unknown: [...found].filter((text) => !expected.has(text)).length,
    writersOutOfOrder: written.filter(isOutOfOrder).length,
  };
}

function storedTexts(path: string, sessionIds: Iterable<string>): Promise<string[]> {
  return withTierline(sqliteStore(path), async (tierline) => {
    const texts: string[] = [];
    for (const id of sessionIds)
      for await (const { text } of (await tierline.session(id)).items()) texts.push(text);
    return texts;
  });
}

function nextReports(children: readonly Child<WriterReport>[]): Promise<WriterReport[]> {
  return Promise.all(
    children.map(async ({ reports }) => {
      const { value } = await reports.next();
      if (!value) throw new Error('A writer ended early.');
      return value;
    }),
  );
}

/** Eight processes start together on a file that does not exist yet, and append through the engine without a pause. */
export function measureContention(appends: number): Promise<Contention[]> {
  return withScratchFolder(async (folder) => {
    const writers = Array.from({ length: WRITERS }, (_, writer) => writer);
    const pathOf = (sharing: Sharing): string => join(folder, `${sharing}.db`);
    const sessionOf = (sharing: Sharing, writer: number): string =>
      sharing === 'one session' ? 'shared' : `of ${writer}`;
    const written = writers.map((writer) => textsOf(writer, appends));
    const program = await bundle(new URL('writer-process.ts', import.meta.url), folder);
    const children = writers.map((writer) => {
      const targets = SHARINGS.map((sharing) => [pathOf(sharing), sessionOf(sharing, writer)] as const);
      const plan: WriterPlan = { targets, textsPath: join(folder, `${writer}.json`) };
      writeFileSync(plan.textsPath, JSON.stringify(written[writer]));
      return startChild<WriterReport>(program, plan);
    });
    const measure = async (sharing: Sharing): Promise<Contention> => {
      await nextReports(children);
      for (const child of children) child.process.stdin?.write('go');
      const [totalMs, reports] = await timed(() => nextReports(children));
      const stored = await storedTexts(
        pathOf(sharing),
        new Set(writers.map((writer) => sessionOf(sharing, writer))),
      );
      return {
        sharing,
        totalMs,
        appendMs: reports.flatMap(({ appendMs }) => appendMs),
        errors: reports.flatMap(({ errors }) => errors),
        discrepancies: compareLogs(written, stored),
      };
    };
    try {
      const results: Contention[] = [];
      for (const sharing of SHARINGS) results.push(await measure(sharing));
      return results;
    } finally {
      for (const child of children) child.process.kill('SIGKILL');
    }
  });
}
