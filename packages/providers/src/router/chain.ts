import type { AskInput, Session } from '@tierline/core';
import { attempt, logUnasked } from './attempt.ts';
import { allFailed, type Failed, isAmong, questionIdOf, toFailure, WORTH_A_FALLBACK } from './failures.ts';
import { putBack, setAside } from './going-back.ts';
import { type Fleet, planRoute } from './planning.ts';
import { wouldCramp } from './ranking.ts';
import type { RoutedAnswer, RouterAskInput } from './types.ts';

/** Asks one model after another until one answers. */
export async function askInTurn(
  fleet: Fleet,
  session: Session,
  { onFallback, ...input }: RouterAskInput,
): Promise<RoutedAnswer> {
  const { health, incumbents } = fleet;
  const { order, lead, plan } = await planRoute(fleet, session, input);
  const failed: Failed[] = [];
  const skipped: Failed[] = [];
  let questionId: string | undefined;
  let partialParentId: string | undefined;

  for (const { model, input: ask, quote } of order) {
    const refusal = health.refusal(model);
    if (refusal) {
      skipped.push({ model: model.id, error: refusal });
      continue;
    }
    const previous = failed.map(toFailure).at(-1);
    if (previous && questionId && !input.sibling) {
      const parentId = await setAside(session, questionId, previous.partialId);
      if (previous.partialId) partialParentId = parentId;
    }
    if (previous) onFallback?.(previous, model.id);

    const isStandIn = model !== lead.model;
    const question: AskInput = questionId ? { ...ask, prompt: undefined, results: undefined } : ask;
    try {
      const answer = await attempt(
        session,
        model,
        isStandIn && wouldCramp(quote, lead.quote) ? { ...question, aside: true } : question,
        health,
      );
      if (!input.sibling) {
        incumbents.set(session, {
          model,
          at: health.now(),
          promptTokens: answer.usage.inputTokens,
          isStandIn,
        });
      }
      return { ...answer, plan, failures: failed.map(toFailure) };
    } catch (error) {
      if (!isAmong(WORTH_A_FALLBACK, error)) throw error;
      failed.push({ model: model.id, error });
      questionId ??= questionIdOf(error);
    }
  }

  if (failed.length === 0) questionId = await logUnasked(session, lead.model, lead.input);
  const partialId = failed.map(toFailure).findLast((failure) => failure.partialId)?.partialId;
  if (partialId && partialParentId) await putBack(session, partialId, partialParentId);
  throw allFailed([...failed, ...skipped], { questionId, partialId });
}
