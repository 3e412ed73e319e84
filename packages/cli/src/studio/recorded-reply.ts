import { type ContextItem, type Pack, type Session, TierlineError } from '@tierline/core';
import type { RecordedReply } from '@tierline/studio';

/** How many items after a request's last one are looked at. */
const REACH = 32;

async function branchFrom(session: Session, seq: number): Promise<ContextItem[]> {
  const items: ContextItem[] = [];
  for await (const item of session.items({ after: seq - 1 })) if (items.push(item) > REACH) break;
  return items;
}

/** Whatever branch they are on. An item's id ends with its place in its session. */
async function* loggedAfter(session: Session, packId: string, seq: number): AsyncGenerator<ContextItem> {
  const key = packId.slice(0, packId.lastIndexOf('.'));
  try {
    for (let next = seq + 1; next <= seq + REACH; next++) yield await session.item(`${key}.${next}`);
  } catch (error) {
    if (!TierlineError.is(error, 'not_found')) throw error;
  }
}

async function repliesTo(session: Session, { id, items }: Pack): Promise<ContextItem[]> {
  const head = items.reduce(
    (last, { seq = 0, form }) => (form === 'recalled' ? last : Math.max(last, seq)),
    0,
  );
  for await (const item of loggedAfter(session, id, head)) if (item.packId === id) return [item];
  const [first, ...later] = await branchFrom(session, head);
  if (first?.seq !== head || !later[0]) return [];
  // An old message that was answered again, long after.
  const again = (await session.siblings(later[0].id)).find(({ packId }) => packId === id);
  if (again) return [again];
  // In a transcript, or for a host that does not record, it came with the next request's history.
  const end = later.findIndex(({ role, packId }) => role !== 'assistant' || packId !== undefined);
  return end < 0 ? later : later.slice(0, end);
}

/** Nothing leads from a pack to its reply, so it is looked for among what followed. */
export async function recordedReply(session: Session, pack: Pack): Promise<RecordedReply> {
  const items = await repliesTo(session, pack);
  return {
    items: items.map(({ id, text, spans, partial, truncated }) => ({ id, text, spans, partial, truncated })),
  };
}
