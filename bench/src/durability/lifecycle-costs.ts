import type { Session } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { SESSION_ID } from '../scale/file-size.ts';
import { BUDGET, LENGTHS, SyntheticChat } from '../scale/synthetic-chat.ts';
import { median, timed } from '../scale/timing.ts';

export const OPERATIONS = {
  checkpoint: 'A checkpoint',
  fork: 'A fork',
  forkAndTurn: 'A fork and its first turn',
  restoreNear: 'Restoring the last turn',
  restoreFar: 'Restoring item 100, across every compaction',
  undoFar: 'Undoing that',
} as const;

export type Operation = keyof typeof OPERATIONS;
export type LifecycleCosts = Record<Operation, number>;

export interface BuiltLog {
  readonly path: string;
  readonly compactions: number;
  /** Made at item 100, and marked to keep. */
  readonly earlyCheckpointId: string;
}

const ITEMS_PER_REQUEST = 50;
const EARLY = 100;
const ROUNDS = 41;

const chat = new SyntheticChat(LENGTHS.medium, { recall: false });

export function onSession<Result>(
  path: string,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  return withTierline(sqliteStore(path), async (tierline) =>
    work(await tierline.session(SESSION_ID, { budget: BUDGET })),
  );
}

/** Logs `items` items, with a request after every fifty. */
export function buildLog(path: string, items: number): Promise<BuiltLog> {
  return onSession(path, async (session) => {
    let earlyCheckpointId = '';
    for (let logged = ITEMS_PER_REQUEST; logged <= items; logged += ITEMS_PER_REQUEST) {
      await session.append(
        Array.from({ length: ITEMS_PER_REQUEST - 2 }, (_, index) => ({
          role: index % 2 ? 'assistant' : 'user',
          content: chat.text(),
        })),
      );
      await chat.turn(session);
      if (logged === EARLY) earlyCheckpointId = (await session.checkpoint('early', { keep: true })).id;
    }
    // So that a short log has as full a timeline as a long one.
    for (let made = 0; made < 50; made++) await session.checkpoint();
    return { path, earlyCheckpointId, compactions: (await session.compactions()).length };
  });
}

async function sample(session: Session, { earlyCheckpointId }: BuiltLog): Promise<LifecycleCosts> {
  const [checkpoint, { id }] = await timed(() => session.checkpoint());
  const [fork, child] = await timed(() => session.fork());
  const forkAndTurn = fork + (await chat.turn(child)).ms;
  await child.delete();
  await chat.turn(session);
  const [restoreNear] = await timed(() => session.restore(id));
  const [restoreFar, { undo }] = await timed(() => session.restore(earlyCheckpointId));
  const [undoFar] = await timed(() => session.restore(undo.id));
  return { checkpoint, fork, forkAndTurn, restoreNear, restoreFar, undoFar };
}

function mediansOf(samples: readonly LifecycleCosts[]): LifecycleCosts {
  const operations = Object.keys(OPERATIONS) as Operation[];
  const entries = operations.map((name) => [name, median(samples.map((each) => each[name]))]);
  return Object.fromEntries(entries);
}

/** Samples the two logs in turn, so that the machine's load and the compiler's warmth are the same for both. */
export function compareCosts(small: BuiltLog, large: BuiltLog): Promise<[LifecycleCosts, LifecycleCosts]> {
  return onSession(small.path, (smallSession) =>
    onSession(large.path, async (largeSession) => {
      const [ofSmall, ofLarge]: [LifecycleCosts[], LifecycleCosts[]] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        ofSmall.push(await sample(smallSession, small));
        ofLarge.push(await sample(largeSession, large));
      }
      return [mediansOf(ofSmall), mediansOf(ofLarge)];
    }),
  );
}
