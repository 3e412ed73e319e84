import { type Answer, type AskInput, TierlineError } from '@tierline/core';
import { planningSetup } from './planning.ts';
import type { Work } from './work.ts';

export type Step = Pick<Answer, 'item' | 'calls' | 'cost'>;

/** Asks the model to answer the conversation as it stands. */
export async function askModel({ setup, claim: { session, record }, brake, emit }: Work): Promise<Step> {
  const { model, system, toolbox, maxOutputTokens, recall } = setup;
  const input: AskInput = {
    ...(record.phase === 'planning' ? planningSetup(setup) : { system, tools: toolbox.definitions }),
    maxOutputTokens,
    recall: recall !== false && { tools: true },
    signal: brake.stopped,
    onText: (text) => emit({ type: 'text', text }),
  };
  const onFallback = ({ message }: { message: string }, next: string): void =>
    emit({ type: 'fallback', model: next, message });
  try {
    if ('ask' in model)
      return await model.ask(session, { ...input, ...record.routing, onFallback } as AskInput);
    return await session.ask(model, input);
  } catch (error) {
    if (TierlineError.is(error) && typeof error.facts.partialId === 'string')
      record.answerId = error.facts.partialId;
    throw error;
  }
}
