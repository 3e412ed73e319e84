import type { ContextItem, Session } from '@tierline/core';
import type { Claim } from './claim.ts';
import type { Round } from './round.ts';
import type { Step } from './step.ts';

/** The tip, its results and one answer are all that a run can have logged since it last saved. */
const MOST_OWN_ITEMS = 3;

export type Standing =
  /** Somebody else has added to the conversation, gone back in it, or erased the tip. */
  | { readonly kind: 'left' }
  | { readonly kind: 'round'; readonly round: Round }
  | { readonly kind: 'answered'; readonly step: Step }
  | { readonly kind: 'unanswered' };

async function branchFrom(session: Session, { seq }: ContextItem): Promise<ContextItem[]> {
  const items: ContextItem[] = [];
  for await (const item of session.items({ after: seq - 1 })) if (items.push(item) > MOST_OWN_ITEMS) break;
  return items;
}

async function loggedStep(session: Session, item: ContextItem): Promise<Step> {
  let cost: number | undefined;
  for await (const charge of session.charges({ newestFirst: true })) {
    if (charge.packId !== item.packId) continue;
    cost = charge.cost;
    break;
  }
  return { item, calls: await session.toolCalls(item.id), cost, truncated: false };
}

/** Logs the user message that the record holds, once. */
export async function logSaid({ session, record }: Claim): Promise<void> {
  if (!record.say) return;
  const { content, key } = record.say;
  const [item] = await session.append({ role: 'user', content }, { key });
  record.say = undefined;
  record.tipId = item?.id;
  record.promptId ??= item?.id;
}

/** Reads from the log how far the run has really come, since a process can end between a message and its save. */
export async function catchUp({ session, record }: Claim, { keepPartial = false } = {}): Promise<Standing> {
  const tip = await session.item(record.tipId as string);
  const [first, ...since] = await branchFrom(session, tip);
  if (first?.id !== tip.id || tip.erased) return { kind: 'left' };
  const results = tip.role === 'assistant' && since[0]?.role === 'tool' ? since.shift() : undefined;
  if (results) record.round = undefined;
  const [answer, ...others] = since;
  if (answer && (record.round || answer.packId === undefined || others.length > 0)) return { kind: 'left' };
  if (record.round) return { kind: 'round', round: { item: tip, calls: await session.toolCalls(tip.id) } };
  if (answer && !answer.partial) return { kind: 'answered', step: await loggedStep(session, answer) };
  if (answer && !keepPartial) await session.choose((results ?? tip).id);
  return { kind: 'unanswered' };
}
