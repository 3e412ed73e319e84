import { type Session, TierlineError } from '@tierline/core';

// The host may change the conversation while a model answers, and no fallback may undo that.

/** The ids from the question to the head. Empty when the question has left the branch. */
async function idsFrom(session: Session, questionId: string): Promise<string[]> {
  const { seq } = await session.item(questionId);
  const ids: string[] = [];
  for await (const { id } of session.items({ after: seq - 1 })) ids.push(id);
  return ids[0] === questionId ? ids : [];
}

/** Takes a partial answer off the end of the branch, and gives the item before it. Throws `conflict`. */
export async function setAside(
  session: Session,
  questionId: string,
  partialId: string | undefined,
): Promise<string | undefined> {
  const ids = await idsFrom(session, questionId);
  if (ids.length === 0) {
    throw new TierlineError('conflict', 'The question has left the branch, so no other model was asked.', {
      fix: 'Ask again, if it still needs an answer.',
      facts: { questionId, ...(partialId && { partialId }) },
    });
  }
  const parentId = ids.at(-1) === partialId ? ids.at(-2) : undefined;
  if (parentId) await session.choose(parentId);
  return parentId;
}

/** Undoes `setAside`, unless the branch has moved since. */
export async function putBack(session: Session, partialId: string, parentId: string): Promise<void> {
  if ((await idsFrom(session, parentId)).length === 1) await session.choose(partialId);
}
