import type { ChatModel, SummaryRequest } from '@tierline/core';
import { type Completion, complete } from '../chat/complete.ts';

export interface Step {
  readonly system: string;
  readonly prompt: string;
  /** Of `system` and `prompt`, as the session counts. */
  readonly tokens: number;
  readonly maxOutputTokens: number;
}

/** Some servers leave a model's thinking in its text. */
const leadingThoughts = /^\s*<think>.*?(?:<\/think>|$)/s;

/** One model call, charged to the session however it ends. */
export async function runStep(model: ChatModel, step: Step, request: SummaryRequest): Promise<Completion> {
  const payee = { format: model.format, model: model.id };
  await request.checkSpending({ ...payee, inputTokens: step.tokens });
  const completion = await complete(model, {
    ...step,
    signal: request.signal,
    count: (text) => request.count(text),
    onBill: (bill) => request.onUsage({ ...payee, ...bill }),
  });
  return { ...completion, text: completion.text.replace(leadingThoughts, '').trim() };
}
