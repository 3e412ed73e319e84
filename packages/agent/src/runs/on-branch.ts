import type { ContextItem, Session } from '@tierline/core';

/** Whether the item is on the branch and not erased, and so is the `later` one, if any. */
export async function isOnBranch(session: Session, item: ContextItem, later = item): Promise<boolean> {
  const missing = new Set([item.id, later.id]);
  for await (const { id, seq, erased } of session.items({ after: item.seq - 1 })) {
    if (!erased) missing.delete(id);
    if (seq >= later.seq) break;
  }
  return missing.size === 0;
}

/** Whether the answer is on the branch and not erased, with no other answer behind it. */
export async function isLastAnswer(session: Session, answer: ContextItem): Promise<boolean> {
  for await (const { id, role, erased } of session.items({ after: answer.seq - 1, newestFirst: true }))
    if (role === 'assistant') return id === answer.id && !erased;
  return false;
}
