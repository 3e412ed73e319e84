import type { ContextItem, Session } from '@tierline/core';
import type { Claim } from './claim.ts';
import type { Round } from './round.ts';
import type { Step } from './step.ts';

/** The tip, its results and one answer are all that a run can have logged since it last saved. */
const MOST_OWN_ITEMS = 3;

export type Standing =
  /** Somebody else has added to the conversation, gone back in it, or erased the tip. */
  | { readonly kind: 'left'; readonly round?: Round | undefined }
  | { readonly kind: 'round'; readonly round: Round }
  | { readonly kind: 'answered'; readonly step: Step }
  | { readonly kind: 'unanswered'; readonly tip: ContextItem };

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
  return { item, calls: await session.toolCalls(item.id), cost };
}

/** Other tool messages, such as the digest of a bulk job, hold no results. */
function holdsResults({ role, message, erased }: ContextItem): boolean {
  return role === 'tool' && (erased === true || 'results' in (message as object));
}

/** Logs the user message that the record holds, once. */
export async function logSaid({ session, record }: Claim): Promise<void> {
  if (!record.say) return;
  const { content, key } = record.say;
  const [{ id }] = (await session.append({ role: 'user', content }, { key })) as [ContextItem];
  record.say = undefined;
  record.tipId = id;
  record.promptId ??= id;
  if (record.phase === 'planning') record.planningIds = [...(record.planningIds ?? []), id];
}

/** Whether the plan that the record's message decides is still the last word, apart from that message. */
async function mayStillSay({ session, record: { say, tipId } }: Claim): Promise<boolean> {
  if (!say || tipId === undefined) return true;
  const [first, said] = await branchFrom(session, await session.item(tipId));
  if (first?.id !== tipId || first.erased) return false;
  return (
    !said || JSON.stringify((said.message as { content?: unknown }).content) === JSON.stringify(say.content)
  );
}

/** Reads from the log how far the run has really come, since a process can end between a message and its save. */
export async function catchUp(claim: Claim, { keepPartial = false } = {}): Promise<Standing> {
  const { session, record } = claim;
  if (!(await mayStillSay(claim))) return { kind: 'left' };
  await logSaid(claim);
  const tip = await session.item(record.tipId as string);
  const [first, ...since] = await branchFrom(session, tip);
  const round = record.round && { item: tip, calls: await session.toolCalls(tip.id) };
  if (first?.id !== tip.id || tip.erased) return { kind: 'left', round };
  const results = tip.role === 'assistant' && since[0] && holdsResults(since[0]) ? since.shift() : undefined;
  if (results) record.round = undefined;
  const [answer, ...others] = since;
  if (round && !results) return { kind: answer ? 'left' : 'round', round };
  if (answer && (answer.packId === undefined || others.length > 0)) return { kind: 'left' };
  if (answer && !answer.partial) return { kind: 'answered', step: await loggedStep(session, answer) };
  if (answer && !keepPartial) await session.choose((results ?? tip).id);
  return { kind: 'unanswered', tip };
}
