import * as z from 'zod';
import { TierlineError } from '../errors.ts';
import { hash } from '../json/hash.ts';
import { type SessionState, STREAMS } from '../log/state.ts';
import { describeIssue } from '../option-checks.ts';
import { count, name, time } from '../option-schemas.ts';
import { isReserved } from '../session/reserved.ts';
import { key, storedSchemas } from './stored-schemas.ts';

// An export is a JSON array with one entry a line: a header, each session followed by its records, and an end.

export const EXPORT_VERSION = 1;

/** Forks are exported whole, so they need no links, and a retry goes to the store that had the first try. */
export const EXPORTED_STREAMS = STREAMS.filter((stream) => stream !== 'fork' && stream !== 'receipt');

export const hasGaps = (stream: string): boolean => stream === 'checkpoint' || stream === 'journal';

const schemas = {
  header: z.object({
    tierline: z.literal('export'),
    version: count,
    subject: z.enum(['session', 'project']),
  }),
  session: z.object({
    /** `copy`: another store's project, kept only so that packs replay. */
    kind: z.enum(['session', 'project', 'copy']),
    key,
    owner: name,
    agent: name.refine((agent) => !isReserved(agent), 'expected a name that is not reserved'),
    id: name.min(1),
    project: name,
    updatedAt: time,
    state: z.lazy(() => storedSchemas().state as z.ZodType<SessionState>),
  }),
  record: z.object({
    stream: z.enum(EXPORTED_STREAMS),
    seq: z.int().positive(),
    record: z.unknown().nonoptional(),
  }),
  end: z.object({ checksum: z.string() }),
};

export type Entries = { [Kind in keyof typeof schemas]: z.output<(typeof schemas)[Kind]> };

/** Notices accidents, and is no signature. */
export function nextChecksum(checksum: string, entryJson: string): string {
  return hash(checksum + hash(entryJson));
}

export function damagedExport(
  problem: string,
  facts: Record<string, unknown> = {},
  cause?: unknown,
): TierlineError {
  return new TierlineError('export_damaged', `Nothing was imported: ${problem}.`, {
    fix: 'Give the JSON that export wrote, unchanged.',
    facts,
    cause,
  });
}

export function truncatedExport(entries: number): TierlineError {
  return new TierlineError(
    'export_truncated',
    `Nothing was imported: the export is ${entries === 0 ? 'empty, or cut short' : `cut short after entry ${entries}`}.`,
    {
      fix: 'Copy or export it again.',
      facts: { entries },
    },
  );
}

export function refuseNewer(what: string, found: unknown, supported: number): void {
  if (typeof found !== 'number' || found <= supported) return;
  const problem = `Nothing was imported: ${what} is ${found}, and this Tierline reads up to ${supported}.`;
  throw new TierlineError('export_too_new', problem, {
    fix: 'Upgrade Tierline.',
    facts: { found, supported },
  });
}

/** Checks an entry, and gives it as it was. `number` counts from 1. */
export function readEntry<Kind extends keyof Entries>(
  kind: Kind,
  value: unknown,
  number: number,
): Entries[Kind] {
  const issue = schemas[kind].safeParse(value).error?.issues[0];
  if (!issue) return value as Entries[Kind];
  if (kind === 'header') throw damagedExport('this is not a Tierline export');
  const { path, problem } = describeIssue(issue);
  throw damagedExport(`in entry ${number}, ${path} ${problem}`, { entry: number, path });
}
