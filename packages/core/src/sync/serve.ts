import { callStore } from '../log/records.ts';
import { NO_RECORDS, parseState } from '../log/state.ts';
import type { StoredSession } from '../ports/store.ts';
import type { Engine } from '../session/engine.ts';
import { type Handle, handleOf } from '../session/handle.ts';
import { isReserved } from '../session/reserved.ts';
import type { Transaction } from '../session/transaction.ts';
import { applyErasures, endOf, erasuresAfter } from './erasures.ts';
import { graftItems, itemsAfter } from './items.ts';
import { graftMemories, memoriesAfter } from './memories.ts';
import { finishMerge, mergeHead, mergePins, mergeSettings, pinsOf, settingsOf } from './merge.ts';
import { checkReferences, PAGE, type Pulled, type Pushed, readWire, resolve, type Wire } from './protocol.ts';
import type { AsRemoteOptions, Remote } from './sync-types.ts';
import { type Arrival, toArrival } from './wire-item.ts';

async function readPage(tx: Transaction, { after, anchor }: Wire['pullRequest']): Promise<Pulled> {
  const { state, row } = tx;
  return {
    key: row.key,
    version: row.version,
    createdAt: state.createdAt ?? row.updatedAt,
    end: endOf(tx),
    anchorTime: anchor <= state.counts.item ? (await tx.items.get(anchor))?.createdAt : undefined,
    items: after ? await itemsAfter(tx, after.item) : [],
    memories: after ? await memoriesAfter(tx, after.memory) : [],
    erasures: after ? await erasuresAfter(tx, after.erasure) : [],
    head: state.head,
    pins: pinsOf(tx),
    settings: settingsOf(tx),
  };
}

async function takePage(
  tx: Transaction,
  { runtime }: Engine,
  { after, changes, createdAt, ...page }: Wire['pushRequest'],
  arrivals: readonly Arrival[],
): Promise<Pushed> {
  const items = await graftItems(tx, arrivals, { after: after.item });
  const memories = await graftMemories(tx, page.memories, { after: after.memory });
  const itemAt = (reference: number, path: string): number =>
    resolve(reference, items, tx.state.counts.item, path);
  const otherHead =
    changes?.head &&
    (await mergeHead(tx, { ...changes.head, to: itemAt(changes.head.to, 'changes.head.to') }, 'remote'));
  if (changes) await mergePins(tx, { ...changes, pin: changes.pin.map((seq) => itemAt(seq, 'changes.pin')) });
  const refused = changes ? await mergeSettings(tx, runtime, changes, 'remote') : [];
  finishMerge(tx, createdAt);
  return {
    ...{ key: tx.ref.key, end: endOf(tx), head: tx.state.head, otherHead, refused },
    items: [...items.values()],
    memories: [...memories.values()],
  };
}

/** One owner's sessions as devices see them. It remembers nothing about any device. */
export function serveSync(
  engine: Engine,
  { owner = '', id = 'remote', formats = [] }: AsRemoteOptions,
): Remote {
  const { runtime, outages } = engine;
  const { store, config } = runtime;
  const find = ({ agent, id: name }: { agent: string; id: string }): Promise<StoredSession | undefined> =>
    callStore(() => store.findSession({ owner, agent, name }));

  const list = async ({ after }: Wire['listRequest']): Promise<Wire['listAnswer']> => {
    const rows = await callStore(() => store.listSessions({ owner, after, limit: PAGE.sessions }));
    const last = rows[PAGE.sessions - 1];
    return {
      sessions: rows
        .filter(({ agent }) => !isReserved(agent))
        .map(({ name, agent, key, version }) => ({ id: name, agent, key, version })),
      next: last && { updatedAt: last.updatedAt, key: last.key },
    };
  };

  const pull = async (request: Wire['pullRequest']): Promise<Wire['pullAnswer']> => {
    const row = await find(request);
    if (!row) return {};
    const reading = readPage(runtime.inspect(row), request);
    return { session: await reading.catch((error: unknown) => runtime.unlessDeleted(row, error)) };
  };

  const push = async (request: Wire['pushRequest']): Promise<Wire['pushAnswer']> => {
    const known = new Map([...runtime.formats, ...formats.map((format) => [format.name, format] as const)]);
    const intake = { limits: config.limits, formats: known };
    const arrivals = request.items.map((item, index) => toArrival(item, `items.${index}`, intake));
    const row = await find(request);
    if (request.key !== undefined && request.key !== row?.key) return {};
    // What follows creates the session and erases, which a later refusal would not undo.
    checkReferences(request, row ? parseState(row.state).counts : NO_RECORDS);
    const handle: Handle = row ? handleOf(row) : { owner, agent: request.agent, sessionId: request.id };
    await applyErasures(engine, handle, request.erasures);
    return { session: await outages.run(handle, (tx) => takePage(tx, engine, request, arrivals)) };
  };

  return {
    id,
    list: (request) => runtime.untilClosed(() => list(readWire('listRequest', request))),
    pull: (request) => runtime.untilClosed(() => pull(readWire('pullRequest', request))),
    push: (request) => runtime.untilClosed(() => push(readWire('pushRequest', request))),
  };
}
