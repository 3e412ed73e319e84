import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { graftItems, type Unmatched } from './items.ts';
import type { Link, Mapped } from './link.ts';
import { graftMemories } from './memories.ts';
import { changedSettings, fingerprint, finishMerge, mergeHead, mergePins, mergeSettings } from './merge.ts';
import { unknownOf } from './pages.ts';
import { type Pulled, unsound } from './protocol.ts';
import { SHARED_SETTINGS } from './shared-settings.ts';
import { toArrival } from './wire-item.ts';

export interface Taken {
  readonly added: number;
  /** Nothing more is to be pulled, and the head, pins and settings have been merged. */
  readonly isLast: boolean;
  readonly lostHead?: number | undefined;
}

async function mergePointers(tx: Transaction, link: Link, page: Pulled): Promise<number | undefined> {
  const { state } = link;
  const local = async (seq: number): Promise<number> => {
    const found = await link.toLocal.item.get(seq);
    if (found === undefined) throw unsound('the head or a pin', 'names no item', 'invalid_reply');
    return found;
  };
  const head = await local(page.head);
  const pins: number[] = [];
  for (const seq of page.pins) pins.push(await local(seq));

  // Where the remote is as an unanswered push would have left it, that is this device's own doing.
  const { base, unanswered = base } = state;
  const known = [base, unanswered];
  const lostHead = known.some((pointers) => pointers.head === head)
    ? undefined
    : await mergeHead(tx, { to: head, from: [base.head] }, 'device');
  await mergePins(tx, {
    pin: pins.filter((seq) => !known.some((pointers) => pointers.pins.includes(seq))),
    unpin: base.pins.filter((seq) => unanswered.pins.includes(seq) && !pins.includes(seq)),
  });
  Object.assign(state, { base: { head, pins }, unanswered: undefined });
  return lostHead;
}

/** `pushes` is the link's count when the page was asked for. */
export async function takePulled(
  tx: Transaction,
  link: Link,
  { page, pushes, runtime }: { page: Pulled; pushes: number; runtime: Runtime },
): Promise<Taken> {
  const { state, toLocal, toRemote } = link;
  const before = tx.state.counts.item;
  const unmatched = (stream: Mapped): Unmatched => ({
    after: state.pushed[stream],
    isTaken: (seq) => toRemote[stream].has(seq),
  });
  const intake = { limits: runtime.config.limits, formats: runtime.formats };
  const arrivals = (await unknownOf(page.items, toLocal.item)).map((item, index) =>
    toArrival(item, `items.${index}`, intake),
  );
  await link.pair('item', await graftItems(tx, arrivals, unmatched('item')), 'remote');
  const memories = await unknownOf(page.memories, toLocal.memory);
  await link.pair('memory', await graftMemories(tx, memories, unmatched('memory')), 'remote');

  const isCurrent = state.pushes === pushes && page.version >= (state.version ?? 0);
  const isLast = isCurrent && state.pulled.item >= page.end.item && state.pulled.memory >= page.end.memory;
  const lostHead = isLast ? await mergePointers(tx, link, page) : undefined;
  if (isLast) {
    const bases = state.settings;
    await mergeSettings(tx, runtime, { settings: changedSettings(page.settings, bases), bases }, 'device');
    state.settings = Object.fromEntries(
      SHARED_SETTINGS.map((field) => [field, fingerprint(page.settings[field])]),
    );
  }
  finishMerge(tx, page.createdAt);
  return { added: tx.state.counts.item - before, isLast, lostHead };
}
