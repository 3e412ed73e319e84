import type { Reply, StreamCollector, Usage } from '@tierline/core';
import { isBlankText } from '../shared/content.ts';
import {
  type Fields,
  fieldsOf,
  isAbsent,
  listOf,
  parseObject,
  stringOf,
  withoutAbsent,
} from '../shared/json.ts';
import { copyOf, indexOf } from '../shared/stream-event.ts';
import { answeredIn } from './blocks.ts';
import { readReply } from './reply.ts';
import { readUsage } from './usage.ts';

interface Draft {
  readonly block: Record<string, unknown>;
  readonly citations: unknown[];
  json: string;
  closed: boolean;
}

function startDraft(block: unknown, closed: boolean): Draft {
  return { block: { ...fieldsOf(block) }, citations: [], json: '', closed };
}

function applyDelta(draft: Draft, { type, ...delta }: Fields): void {
  const { block } = draft;
  if (type === 'text_delta') block.text = stringOf(block.text) + stringOf(delta.text);
  else if (type === 'thinking_delta') block.thinking = stringOf(block.thinking) + stringOf(delta.thinking);
  else if (type === 'input_json_delta') draft.json += stringOf(delta.partial_json);
  else if (type === 'citations_delta') draft.citations.push(delta.citation);
  else if (type === 'signature_delta' || type === 'compaction_delta') Object.assign(block, delta);
}

/** The block as it can be sent back, or nothing if it was cut off. Text is worth keeping at any length. */
function settle({ block, citations, json, closed }: Draft): Fields[] {
  if (block.type === 'text') {
    if (!closed && isBlankText(block)) return [];
    return [
      { ...block, ...(citations.length > 0 ? { citations: listOf(block.citations).concat(citations) } : {}) },
    ];
  }
  if (block.type === 'thinking') return closed || block.signature ? [{ ...block }] : [];
  if (!closed) return [];
  const input = json === '' ? block.input : parseObject(json);
  if (input === undefined) return json === '' ? [{ ...block }] : [];
  return [{ ...block, input }];
}

export class AnthropicCollector implements StreamCollector<unknown> {
  #message: Fields = {};
  #drafts: Map<unknown, Draft> | undefined;
  #complete = false;

  push(original: unknown): void {
    const event = fieldsOf(copyOf(original));
    const draft = this.#drafts?.get(event.index);
    switch (event.type) {
      case 'message_start':
        this.#message = fieldsOf(event.message);
        this.#drafts = undefined;
        this.#complete = false;
        break;
      case 'content_block_start':
        this.#startBlock(event);
        break;
      case 'content_block_delta':
        if (draft !== undefined) applyDelta(draft, fieldsOf(event.delta));
        break;
      case 'content_block_stop':
        if (event.incomplete === true) this.#drafts?.delete(event.index);
        else if (draft !== undefined) draft.closed = true;
        break;
      case 'message_delta':
        this.#updateMessage(event);
        break;
      case 'message_stop':
        this.#complete = true;
    }
  }

  reply(): Reply | undefined {
    const blocks = [...(this.#drafts?.values() ?? [])].flatMap(settle);
    if (this.#complete) {
      const content = this.#drafts === undefined ? listOf(this.#message.content) : blocks;
      return readReply({ ...this.#message, content });
    }
    const content = blocks
      .filter(answeredIn(blocks))
      .filter((block) => block.type !== 'thinking' || Boolean(block.signature));
    return content.length === 0 ? undefined : { ...readReply({ ...this.#message, content }), partial: true };
  }

  begun(): { usage: Usage | undefined } | undefined {
    return this.#drafts && { usage: readUsage(this.#message) };
  }

  #startBlock({ index, content_block }: Fields): void {
    // `message_start` may bring whole blocks. The SDK's stream helper also adds later ones to that same array.
    this.#drafts ??= new Map(
      listOf(this.#message.content)
        .slice(0, indexOf(index))
        .map((block, at) => [at, startDraft(block, true)]),
    );
    const draft = startDraft(content_block, false);
    this.#drafts.set(index, draft);
    if (draft.block.type === 'fallback')
      this.#message = { ...this.#message, model: fieldsOf(draft.block.to).model };
  }

  #updateMessage({ delta, usage, context_management, input_transformations }: Fields): void {
    // The counters are running totals, and null where they have not changed.
    const totals = isAbsent(usage)
      ? undefined
      : { ...fieldsOf(this.#message.usage), ...withoutAbsent(fieldsOf(usage)) };
    const { stop_reason } = fieldsOf(delta);
    this.#message = {
      ...this.#message,
      ...withoutAbsent({ usage: totals, stop_reason, context_management, input_transformations }),
    };
    if (!isAbsent(stop_reason)) this.#complete = true;
  }
}
