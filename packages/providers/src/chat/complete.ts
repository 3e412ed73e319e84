import type { ChatModel, Usage } from '@tierline/core';

export interface CompletionInput {
  readonly system?: string | undefined;
  readonly prompt: string;
  readonly maxOutputTokens: number;
  readonly signal?: AbortSignal | undefined;
  /** Tierline's own count of the prompt, and its way to count the answer. They stand in for what is not reported. */
  readonly tokens: number;
  count(text: string): number;
  /** Called once if the model answered or had begun to, also when the stream then failed. */
  onBill(bill: Bill): void;
}

export interface Bill {
  readonly usage: Usage;
  readonly estimated: boolean;
}

export interface Completion {
  readonly text: string;
  /** Undefined when the server reported none. */
  readonly usage: Usage | undefined;
  readonly truncated: boolean;
}

/** A stream that broke off has reported at most its prompt. */
function billOf(reported: Usage | undefined, isWhole: boolean, text: string, input: CompletionInput): Bill {
  if (reported?.inputTokens && isWhole) return { usage: reported, estimated: false };
  const prompt = reported?.inputTokens
    ? reported
    : { inputTokens: input.tokens, cacheReadTokens: 0, cacheWriteTokens: 0 };
  const outputTokens = Math.max(reported?.outputTokens ?? 0, input.count(text));
  return { usage: { ...prompt, outputTokens }, estimated: true };
}

/** One call outside any session. It fails as the model's `stream` does. */
export async function complete(model: ChatModel, input: CompletionInput): Promise<Completion> {
  const { system, prompt, maxOutputTokens, signal, onBill } = input;
  const messages = model.format.encode({ role: 'user', parts: [{ type: 'text', text: prompt }] }).flat();
  const request = model.request({ system, maxOutputTokens }, messages);
  const collector = model.format.collectStream();
  let text = '';
  try {
    for await (const event of model.stream(request, { signal })) {
      collector.push(event);
      text += model.textOf(event);
    }
  } catch (error) {
    const reply = collector.reply();
    const begun = reply ?? collector.begun?.();
    if (begun) onBill(billOf(begun.usage, reply !== undefined && !reply.partial, text, input));
    throw error;
  }
  const { usage, partial = false, truncated = false } = collector.reply() ?? {};
  onBill(billOf(usage, !partial, text, input));
  return { text, usage, truncated };
}
