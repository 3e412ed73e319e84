import { sameJson } from '../json/equal.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { type Entry, type Item, parentOf, placeItem } from '../log/item.ts';
import { textPart } from '../packing/slot.ts';
import type { ResultPart } from '../ports/message.ts';
import { toEntry } from '../session/append.ts';
import { logEntries } from '../session/head.ts';
import { itemSeq } from '../session/pins.ts';
import type { Transaction } from '../session/transaction.ts';
import type { AskInput, ToolResult } from './ask-types.ts';

function resultsEntry(results: readonly ToolResult[], limits: JsonLimits): Entry {
  const parts = results.map(
    ({ id, content, isError }): ResultPart => ({
      type: 'result',
      id,
      content: [textPart(content)],
      ...(isError && { isError }),
    }),
  );
  const raw = snapshot({ role: 'tool', results }, 'results', limits, 'invalid_message');
  return { format: '', raw, message: { role: 'tool', parts } };
}

/** The messages that an `ask` adds. */
export function questionOf({ prompt, results = [] }: AskInput, limits: JsonLimits): Entry[] {
  return [
    ...(results.length > 0 ? [resultsEntry(results, limits)] : []),
    ...(prompt === undefined ? [] : [toEntry({ role: 'user', content: prompt }, 'prompt', limits)]),
  ];
}

/** The item that ends this question, when the branch ends with it unanswered or with an answer that broke off. */
async function alreadyAsked(
  { state, items }: Transaction,
  question: readonly Entry[],
): Promise<number | undefined> {
  const head = await items.get(state.head);
  const end = head?.reply?.partial && question.length > 0 ? parentOf(head) : state.head;
  const last = await items.branchItems(end, 0, question.length);
  return question.every(({ raw }, index) => sameJson(raw, last[index]?.raw)) ? end : undefined;
}

export async function logQuestion(tx: Transaction, question: readonly Entry[]): Promise<void> {
  const end = await alreadyAsked(tx, question);
  tx.announceItems(
    await (end === undefined ? logEntries(tx, question, tx.state.head) : logEntries(tx, [], end)),
  );
}

/** The results of an answer that has left the branch go behind it, where `choose` finds them. */
export async function logResults(
  tx: Transaction,
  results: readonly Entry[],
  answerId: string | undefined,
): Promise<void> {
  const { state, items } = tx;
  const answer = answerId === undefined ? state.head : itemSeq(tx, answerId);
  if (answer === state.head || (await items.isOnBranch(answer, state.head))) return logQuestion(tx, results);
  if (await items.findChild(answer, ({ raw }) => sameJson(raw, results[0]?.raw))) return;
  tx.announceItems(await items.add(results, answer, tx.now));
}

/** The items that logging these entries would add. */
export async function draftsOf(tx: Transaction, entries: readonly Entry[]): Promise<Item[]> {
  const { state, now, config } = tx;
  const head = await tx.items.get(state.head);
  const drafts: Item[] = [];
  for (const entry of entries) {
    const place = { seq: state.counts.item + drafts.length + 1, parent: drafts.at(-1) ?? head, now };
    drafts.push(placeItem(entry, place, config.tokenizer));
  }
  return drafts;
}

export async function unaskedDrafts(tx: Transaction, question: readonly Entry[]): Promise<Item[]> {
  return (await alreadyAsked(tx, question)) === undefined ? draftsOf(tx, question) : [];
}
