import type { Pack, Session } from '@tierline/core';
import { type Fields, fieldsOf, listOf, parseObject, stringOf } from '../../shared/json.ts';
import { aiSdkMessages } from '../format.ts';
import { StepDraft } from '../step-draft.ts';
import { isOutput } from '../stream.ts';
import type { AiSdkWire } from '../types.ts';
import { readUsage } from '../usage.ts';

/** A crash loses at most this much of a step. */
const DRAFT_DELAY_MS = 500;

/** A model's own usage, in the shape that the SDK gives a step's. */
function asStepUsage(usage: Fields): Fields {
  const { total, cacheRead, cacheWrite } = fieldsOf(usage.inputTokens);
  return {
    inputTokens: total,
    inputTokenDetails: { cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite },
    outputTokens: fieldsOf(usage.outputTokens).total,
    raw: usage.raw,
  };
}

/** A part of a model's own result, as a part of `fullStream`. */
function asEvent(part: Fields): Fields[] {
  if (part.type === 'text' || part.type === 'reasoning' || part.type === 'custom') return [part];
  return part.type === 'tool-call' ? [{ ...part, input: parseObject(stringOf(part.input)) ?? {} }] : [];
}

/** One model call and its tools. It is logged once: as the SDK finishes it, or else as far as it got. */
export class OpenStep {
  /** What the SDK has passed on so far. Undefined until the model answers. */
  #events: Fields[] | undefined;
  #saving: Promise<void> | undefined;
  #draftTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly tools: Fields,
    /** The request that was sent last. */
    public pack: Pack,
  ) {}

  /** The model answers, or starts over after a failed attempt. */
  begin(): void {
    this.#events = [];
  }

  get hasBegun(): boolean {
    return this.#events !== undefined;
  }

  see(event: Fields): void {
    this.#events?.push(event);
    // A tool may have its effect at once.
    this.#draftIn(event.type === 'tool-call' ? 0 : DRAFT_DELAY_MS);
  }

  /** Takes the result of a model that does not stream. */
  seeResult({ content, usage, finishReason }: Fields): void {
    const { unified, raw } = fieldsOf(finishReason);
    const end = {
      type: 'finish-step',
      usage: asStepUsage(fieldsOf(usage)),
      finishReason: unified,
      rawFinishReason: raw,
    };
    this.#events = [...listOf(content).map(fieldsOf).flatMap(asEvent), { ...end, content }];
    if (this.#events.some(({ type }) => type === 'tool-call')) this.#draftIn(0);
  }

  finish(step: Fields, messages: readonly unknown[]): Promise<void> {
    this.#saving ??= this.#save(step, messages);
    return this.#saving;
  }

  interrupt(): Promise<void> {
    this.#saving ??= this.#saveEvents(this.#events ?? []);
    return this.#saving;
  }

  #draftIn(delayMs: number): void {
    if (delayMs > 0 && this.#draftTimer !== undefined) return;
    clearTimeout(this.#draftTimer);
    this.#draftTimer = undefined;
    if (this.#saving) return;
    this.#draftTimer = setTimeout(() => {
      this.#draftTimer = undefined;
      // The session reports the store's faults, and the step's own record meets any other again.
      this.#saveDraft().catch(() => undefined);
    }, delayMs);
  }

  #saveDraft(): Promise<void> {
    return this.#withMessages([...(this.#events ?? [])], async (messages) => {
      if (this.#saving || messages.length === 0) return;
      const reply: Fields = { finishReason: 'interrupted', response: { messages } };
      await this.session.recordDraft(aiSdkMessages, reply as unknown as AiSdkWire['reply'], {
        pack: this.pack,
      });
    });
  }

  #saveEvents(events: readonly Fields[]): Promise<void> {
    const end = events.find(({ type }) => type === 'finish-step');
    return this.#withMessages(events, (messages) =>
      this.#save(end ?? { finishReason: 'interrupted' }, messages),
    );
  }

  async #withMessages(
    events: readonly Fields[],
    use: (messages: readonly unknown[]) => Promise<void>,
  ): Promise<void> {
    const draft = new StepDraft();
    const failures: unknown[] = [];
    for (const event of events) {
      const { type, toolName, toolCallId, input, output, preliminary } = event;
      const tool = fieldsOf(type === 'tool-result' && !preliminary && this.tools[stringOf(toolName)]);
      try {
        // Awaits only where it must, so that the write is queued before the host's next call.
        if (typeof tool.toModelOutput !== 'function') draft.push(event);
        else draft.push(event, await tool.toModelOutput({ toolCallId, input, output }));
      } catch (error) {
        // A result that cannot be written leaves its call unanswered. The rest of the step is still kept.
        failures.push(error);
      }
    }
    await use(draft.unfinishedMessages());
    if (failures.length > 0) throw failures[0];
  }

  async #save(step: Fields, messages: readonly unknown[]): Promise<void> {
    const { session, pack } = this;
    clearTimeout(this.#draftTimer);
    const { content, usage, finishReason, rawFinishReason, providerMetadata } = step;
    const response = { modelId: fieldsOf(step.response).modelId, messages };
    const reply = { content, usage, finishReason, rawFinishReason, providerMetadata, response };
    if (messages.length > 0) {
      await session.record(aiSdkMessages, reply as AiSdkWire['reply'], { pack });
      return;
    }
    // The SDK keeps no message for an empty answer, but it was paid for.
    const { requestTokens: _, ...billed } = readUsage([reply]) ?? {};
    const call = { model: pack.model ?? '', format: aiSdkMessages };
    if ('inputTokens' in billed && billed.inputTokens > 0) {
      await session.charge({ ...call, usage: billed });
    } else if (this.#events?.some(isOutput)) {
      const guess = { inputTokens: pack.tokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
      await session.charge({ ...call, usage: guess, estimated: true });
    }
  }
}
