import type { Reply, StreamCollector, Usage } from '@tierline/core';
import { type Fields, fieldsOf, isRecord } from '../shared/json.ts';
import { copyOf } from '../shared/stream-event.ts';
import { CallBuilder, isCallInPieces } from './call-builder.ts';
import { appendPart, isCall, isResult, partsOf } from './parts.ts';
import { assembleReply, blockReasonOf, candidateOf, finishReasonOf } from './reply.ts';
import { field } from './spelling.ts';
import { readUsage } from './usage.ts';

export class GeminiCollector implements StreamCollector<unknown> {
  #parts: Fields[] = [];
  #openCall: CallBuilder | undefined;
  #model: unknown;
  #finishReason = '';
  /** Of the calls that the SDK has already answered itself. */
  readonly #earlierUsage: Fields[] = [];
  #usage: Fields | undefined;

  push(event: unknown): void {
    const chunk = fieldsOf(event);
    const parts = copyOf(partsOf(candidateOf(chunk).content).filter(isRecord));
    if (parts.some(isResult)) {
      this.#startFollowUp();
      return;
    }
    for (const part of parts) this.#add(part);
    const usage = field(chunk, 'usageMetadata');
    // Counts are totals so far, and a chunk may leave some out.
    if (isRecord(usage)) this.#usage = { ...this.#usage, ...copyOf(usage) };
    this.#model = field(chunk, 'modelVersion') ?? this.#model;
    this.#finishReason = finishReasonOf(chunk) || blockReasonOf(chunk) || this.#finishReason;
  }

  reply(): Reply | undefined {
    const finishReason = this.#finishReason;
    if (this.#parts.length === 0 && finishReason === '') return undefined;
    const usage = this.#earlierUsage.concat(this.#usage ?? []);
    const reply = assembleReply({ parts: [...this.#parts], model: this.#model, usage, finishReason });
    return finishReason === '' ? { ...reply, partial: true } : reply;
  }

  begun(): { usage: Usage | undefined } | undefined {
    if (!this.#openCall && this.#earlierUsage.length === 0) return undefined;
    return { usage: readUsage(this.#earlierUsage.concat(this.#usage ?? []), false) };
  }

  /** A call that is cut off is never added: it could not be run. */
  #add(part: Fields): void {
    if (isCallInPieces(part)) this.#openCall ??= new CallBuilder();
    const whole = this.#openCall && isCall(part) ? this.#openCall.add(part) : part;
    if (whole === undefined) return;
    if (isCall(whole)) this.#openCall = undefined;
    appendPart(this.#parts, whole);
  }

  /** The SDK has run callable tools and asks again. As without streaming, the reply is the last answer. */
  #startFollowUp(): void {
    if (this.#usage) this.#earlierUsage.push(this.#usage);
    this.#usage = undefined;
    this.#parts = [];
    this.#finishReason = '';
  }
}
