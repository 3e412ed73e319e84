import type { Reply, StreamCollector } from '@tierline/core';
import { type Fields, fieldsOf, stringOf } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';
import { readReply } from './reply.ts';
import { StepDraft } from './step-draft.ts';

/** Whether a part of `fullStream` shows that the model is writing. */
export const isOutput = ({ type }: Fields): boolean => /^(?:reasoning|text|tool-input)/.test(stringOf(type));

/** Collects `fullStream`, over all its steps. */
export class AiSdkCollector implements StreamCollector<unknown> {
  readonly #messages: Fields[] = [];
  readonly #steps: Fields[] = [];
  /** The results of approved calls come before the first step. */
  #draft = new StepDraft();
  #hasBegun = false;

  begun(): object | undefined {
    return this.#hasBegun ? {} : undefined;
  }

  push(given: unknown): void {
    const event = fieldsOf(given);
    this.#hasBegun ||= isOutput(event);
    if (event.type !== 'start-step' && event.type !== 'finish-step') {
      this.#draft.push(event);
      return;
    }
    const messages = this.#draft.messages();
    this.#messages.push(...messages);
    this.#draft = new StepDraft();
    if (event.type === 'start-step') return;
    const { usage, finishReason, rawFinishReason, providerMetadata, response } = event;
    const step = {
      usage,
      finishReason,
      rawFinishReason,
      providerMetadata,
      modelId: fieldsOf(response).modelId,
    };
    this.#steps.push({ ...JSON.parse(jsonOf(step, 'stream')), content: messages[0]?.content });
  }

  reply(): Reply | undefined {
    const unfinished = this.#draft.unfinishedMessages();
    const messages = [...this.#messages, ...unfinished];
    if (messages.length === 0) return undefined;
    const last = this.#steps.at(-1);
    const ending = last && unfinished.length === 0 ? last : { finishReason: 'interrupted' };
    return readReply({ ...ending, steps: this.#steps, response: { modelId: last?.modelId, messages } });
  }
}
