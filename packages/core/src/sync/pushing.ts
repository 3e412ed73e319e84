import type { Transaction } from '../session/transaction.ts';
import { endOf, erasuresAfter } from './erasures.ts';
import { itemsAfter } from './items.ts';
import type { Link } from './link.ts';
import type { LinkState, Pointers } from './link-state.ts';
import { memoriesAfter } from './memories.ts';
import { changedSettings, fingerprint, pinsOf, settingsOf } from './merge.ts';
import { knownErasures, unknownOf } from './pages.ts';
import { type Changes, PAGE, type Placed, PROTOCOL, type Pushed, unsound, type Wire } from './protocol.ts';
import { SHARED_SETTINGS } from './shared-settings.ts';

export interface Outgoing {
  readonly request: Wire['pushRequest'];
  /** How far the remote has the erasures once it has taken the request. */
  readonly erasure: number;
  /** On the last page. */
  readonly pointers: Pointers | undefined;
}

/** How the session differs from the remote as last known, in the device's numbers. */
function changesOf(tx: Transaction, { base, unanswered = base, settings: bases }: LinkState): Changes {
  const { head } = tx.state;
  const pins = pinsOf(tx);
  const from = [...new Set([base.head, unanswered.head])];
  return {
    head: from.every((seq) => seq === head) ? undefined : { to: head, from },
    pin: pins.filter((seq) => !base.pins.includes(seq) || !unanswered.pins.includes(seq)),
    unpin: [...new Set([...base.pins, ...unanswered.pins])].filter((seq) => !pins.includes(seq)),
    settings: changedSettings(settingsOf(tx), bases),
    bases,
  };
}

export function hasUnpushed(tx: Transaction, state: LinkState): boolean {
  const { item, memory, erasure } = endOf(tx);
  const { pushed, remoteKey } = state;
  if (remoteKey === undefined || item > pushed.item || memory > pushed.memory || erasure > pushed.erasure)
    return true;
  const { head, pin, unpin, settings } = changesOf(tx, state);
  return head !== undefined || pin.length + unpin.length + Object.keys(settings).length > 0;
}

async function asReferences({ head, pin, unpin, ...rest }: Changes, link: Link): Promise<Changes> {
  const all = async (seqs: readonly number[]): Promise<number[]> => {
    const references: number[] = [];
    for (const seq of seqs) references.push(await link.toRemote.item.reference(seq));
    return references;
  };
  // An unanswered push may have named items whose numbers never came back.
  const known = async (seqs: readonly number[]): Promise<number[]> =>
    (await all(seqs)).filter((seq) => seq >= 0);
  return {
    ...rest,
    head: head && { to: await link.toRemote.item.reference(head.to), from: await known(head.from) },
    pin: await all(pin),
    unpin: await known(unpin),
  };
}

export async function nextPush(tx: Transaction, link: Link): Promise<Outgoing> {
  const { state, toRemote } = link;
  const { pushed } = state;
  const end = endOf(tx);
  const [items, memories] = [await itemsAfter(tx, pushed.item), await memoriesAfter(tx, pushed.memory)];
  const erasures = (await erasuresAfter(tx, pushed.erasure)).slice(0, PAGE.records);
  const { known, leading } = await knownErasures(erasures, toRemote.item);
  const isLast = pushed.item + items.length === end.item && pushed.memory + memories.length === end.memory;
  const request = {
    protocol: PROTOCOL,
    id: tx.handle.sessionId,
    agent: tx.handle.agent,
    key: state.remoteKey,
    createdAt: tx.state.createdAt ?? tx.row.updatedAt,
    after: state.pulled,
    items: await unknownOf(items, toRemote.item),
    memories: await unknownOf(memories, toRemote.memory),
    erasures: known,
    changes: isLast ? await asReferences(changesOf(tx, state), link) : undefined,
  } as const;
  const pointers = isLast ? { head: tx.state.head, pins: pinsOf(tx) } : undefined;
  state.unanswered = pointers ?? state.unanswered;
  return { request, erasure: pushed.erasure + leading, pointers };
}

function placedBy(sent: readonly { seq: number }[], numbers: readonly number[], path: string): Placed {
  if (sent.length !== numbers.length) throw unsound(path, 'does not match what was pushed', 'invalid_reply');
  return new Map(sent.map(({ seq }, index) => [seq, numbers[index] as number]));
}

/** Gives whether the remote has anything that the device lacks. */
export async function takeAnswer(
  link: Link,
  { request, erasure, pointers }: Outgoing,
  answer: Pushed,
): Promise<boolean> {
  const { state } = link;
  await link.pair('item', placedBy(request.items, answer.items, 'items'), 'device');
  await link.pair('memory', placedBy(request.memories, answer.memories, 'memories'), 'device');
  state.pushed = { ...state.pushed, erasure: Math.max(state.pushed.erasure, erasure) };
  state.pushes++;

  const isHeadTaken = pointers && (await link.toRemote.item.get(pointers.head)) === answer.head;
  if (pointers) {
    state.base = { head: isHeadTaken ? pointers.head : state.base.head, pins: pointers.pins };
    state.unanswered = undefined;
  }
  for (const field of SHARED_SETTINGS) {
    const sent = request.changes?.settings[field];
    if (sent && !answer.refused.includes(field))
      state.settings = { ...state.settings, [field]: fingerprint(sent) };
  }
  const { pulled } = state;
  const { end, refused } = answer;
  const hasMore = end.item > pulled.item || end.memory > pulled.memory || end.erasure > pulled.erasure;
  return hasMore || refused.length > 0 || isHeadTaken === false;
}
