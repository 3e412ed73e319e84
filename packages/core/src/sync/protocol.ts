import * as z from 'zod';
import { type ErrorCode, TierlineError } from '../errors.ts';
import { listOf } from '../list-of.ts';
import { describeIssue } from '../option-checks.ts';
import { count, displayName, MEMORY_CHARS, name, settings, time } from '../option-schemas.ts';
import { isReserved } from '../session/reserved.ts';

// Each side has its own numbers for items and memories, and only the device knows how they correspond. A pull is
// answered in the remote's numbers. In a push a positive reference is the remote's number, and a negative one is
// the device's number of something in the same page.

export const PROTOCOL = 1;
export const PAGE = { records: 200, chars: 512 * 1024, sessions: 200 };

const seq = z.int().positive();
const tokens = z.number().min(0).max(Number.MAX_SAFE_INTEGER);
const key = z.string().max(128);
const protocol = z.literal(PROTOCOL, `expected sync protocol ${PROTOCOL}; upgrade the older side`);
const session = {
  id: name.min(1),
  agent: name.refine((agent) => !isReserved(agent), 'expected no reserved name'),
};

const item = z.object({
  seq,
  parent: z.int(),
  createdAt: time,
  format: name,
  raw: z.unknown().nonoptional(),
  /** The neutral form, as a template over `raw`. */
  message: z.unknown().nonoptional(),
  model: z.string().max(4096).optional(),
  signer: name.optional(),
  reply: z
    .object({
      usage: z
        .object({
          inputTokens: tokens,
          outputTokens: tokens,
          cacheReadTokens: tokens,
          cacheWriteTokens: tokens,
        })
        .optional(),
      partial: z.boolean().optional(),
      truncated: z.boolean().optional(),
    })
    .optional(),
  erased: listOf(z.string().max(16)).optional(),
});

/** One version of a memory. Its parent is the version before. */
const memory = z.object({ seq, parent: z.int(), text: z.string().max(MEMORY_CHARS), at: time });
const page = { items: listOf(item, PAGE.records), memories: listOf(memory, PAGE.records) };

/** `seq` is 0 for a relative's item. `remains` is a fingerprint of what is left of one that lost only a part. */
const erasure = z.object({ seq: count, remains: z.string().max(16).optional() });
const position = z.object({ item: count, memory: count, erasure: count });

/** Each is a value, and when it was set. */
const stamped = z.object({
  name: z.tuple([displayName.nullable(), time]),
  goal: z.tuple([settings.goal.nullable(), time]),
  model: z.tuple([name.nullable(), time]),
  project: z.tuple([name.nullable(), time]),
  archived: z.tuple([z.literal(true).nullable(), time]),
});
const mark = z.string().max(16);
const fingerprints = z
  .object({ name: mark, goal: mark, model: mark, project: mark, archived: mark })
  .partial();

const schemas = {
  listRequest: z.object({ protocol, after: z.object({ updatedAt: z.number(), key: name }).optional() }),
  listAnswer: z.object({
    sessions: z.array(z.object({ ...session, key, version: count })),
    next: z.object({ updatedAt: z.number(), key }).optional(),
  }),
  pullRequest: z.object({
    protocol,
    ...session,
    /** Without it, the answer has no records. */
    after: position.optional(),
    /** An item whose time is wanted, to tell that the log is still the one that the device knows. */
    anchor: count,
  }),
  pullAnswer: z.object({
    session: z
      .object({
        key,
        version: count,
        createdAt: time,
        end: position,
        anchorTime: time.optional(),
        ...page,
        erasures: z.array(erasure),
        head: count,
        pins: z.array(seq),
        settings: stamped,
      })
      .optional(),
  }),
  pushRequest: z.object({
    protocol,
    ...session,
    /** Without it, the session is created if there is none. */
    key: key.optional(),
    createdAt: time,
    /** The device has all of the remote's records up to here, so none of those is one that it pushes. */
    after: position,
    ...page,
    erasures: listOf(erasure, PAGE.records),
    /** On the last page: how the device differs from what it last knew of the remote. */
    changes: z
      .object({
        head: z.object({ to: z.int(), from: listOf(count, 2) }).optional(),
        pin: listOf(z.int()),
        unpin: listOf(seq),
        settings: stamped.partial(),
        bases: fingerprints,
      })
      .optional(),
  }),
  pushAnswer: z.object({
    session: z
      .object({
        key,
        end: position,
        /** The remote's numbers for what was pushed, in order. 0 is a memory's removal that came too late. */
        items: z.array(seq),
        memories: z.array(count),
        head: count,
        /** When the heads had diverged, the one that gave way. */
        otherHead: seq.optional(),
        refused: z.array(stamped.keyof()),
      })
      .optional(),
  }),
};

export type Wire = { [Kind in keyof typeof schemas]: z.output<(typeof schemas)[Kind]> };
export type Pulled = NonNullable<Wire['pullAnswer']['session']>;
export type Pushed = NonNullable<Wire['pushAnswer']['session']>;
export type Changes = NonNullable<Wire['pushRequest']['changes']>;
export type WireItem = z.output<typeof item>;
export type WireMemory = z.output<typeof memory>;
export type WireErasure = z.output<typeof erasure>;
export type Position = z.output<typeof position>;
export type Stamped = z.output<typeof stamped>;
export type Fingerprints = z.output<typeof fingerprints>;

export function unsound(path: string, problem: string, code: ErrorCode = 'invalid_request'): TierlineError {
  return new TierlineError(code, `In the sync data, ${path} ${problem}.`, {
    fix: 'Pass on what Tierline wrote, unchanged.',
    facts: { path },
  });
}

export function readWire<Kind extends keyof Wire>(kind: Kind, value: unknown): Wire[Kind] {
  const { data, error } = schemas[kind].safeParse(value);
  if (!error) return data as Wire[Kind];
  const { path, problem } = describeIssue(error.issues[0] as z.core.$ZodIssue);
  throw unsound(path || 'the whole', problem, kind.endsWith('Answer') ? 'invalid_reply' : 'invalid_request');
}

/** The receiver's number for each of the sender's, in the order of the page. */
export type Placed = Map<number, number>;

/** What a reference names in a stream of this length. */
export function resolve(reference: number, placed: Placed, length: number, path: string): number {
  const found = reference < 0 ? placed.get(-reference) : reference;
  if (found === undefined || found > length) throw unsound(path, 'names nothing in this session');
  return found;
}

/** Refuses a push that names what is neither among a session's `counts` nor earlier in its own page. */
export function checkReferences(
  { items, memories, erasures, changes }: Wire['pushRequest'],
  counts: Pick<Position, 'item' | 'memory'>,
): void {
  const follow = (page: readonly (WireItem | WireMemory)[], length: number, field: string): Placed => {
    const placed: Placed = new Map();
    for (const [index, { seq, parent }] of page.entries()) {
      resolve(parent, placed, length, `${field}.${index}.parent`);
      placed.set(seq, 0);
    }
    return placed;
  };
  const placed = follow(items, counts.item, 'items');
  follow(memories, counts.memory, 'memories');
  for (const [index, { seq }] of erasures.entries())
    resolve(seq, placed, counts.item, `erasures.${index}.seq`);
  if (changes?.head) resolve(changes.head.to, placed, counts.item, 'changes.head.to');
  for (const seq of changes?.pin ?? []) resolve(seq, placed, counts.item, 'changes.pin');
}
