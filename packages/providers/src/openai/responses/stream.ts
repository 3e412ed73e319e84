import type { Reply, StreamCollector } from '@tierline/core';
import { type Fields, fieldsOf, isEmpty, isRecord, listOf, patched, stringOf } from '../../shared/json.ts';
import { copyOf, indexOf } from '../../shared/stream-event.ts';
import { replyOf } from './reply.ts';
import { salvage } from './salvage.ts';

interface Draft {
  readonly item: Fields;
  readonly isWhole: boolean;
  /** A message's blocks so far, by their index. */
  readonly blocks: Map<unknown, Fields>;
}

export function isLastEvent(event: unknown): boolean {
  const { type } = fieldsOf(event);
  return type === 'response.completed' || type === 'response.incomplete';
}

export class OpenAIResponsesCollector implements StreamCollector<unknown> {
  readonly #drafts = new Map<number, Draft>();
  #response: Fields = {};
  #finished = false;

  push(given: unknown): void {
    const event = fieldsOf(given);
    const index = indexOf(event.output_index);
    if (isRecord(event.response)) this.#response = copyOf(event.response);
    this.#finished ||= isLastEvent(event);
    switch (event.type) {
      case 'response.output_item.added':
        this.#set(index, copyOf(fieldsOf(event.item)), false);
        break;
      case 'response.output_item.done':
        this.#set(index, copyOf(fieldsOf(event.item)), true);
        break;
      case 'response.output_text.delta':
        this.#addWords(index, event, 'text', { type: 'output_text', annotations: [] });
        break;
      case 'response.refusal.delta':
        this.#addWords(index, event, 'refusal', { type: 'refusal' });
        break;
    }
  }

  reply(): Reply | undefined {
    const drafts = [...this.#drafts].sort(([left], [right]) => left - right).map(([, draft]) => draft);
    const items = drafts.map(({ item, isWhole, blocks }) =>
      isWhole || blocks.size === 0 ? item : { ...item, content: [...blocks.values()] },
    );
    if (this.#finished) return replyOf(copyOf(this.#finalOutput(items)), this.#response);
    const whole = new Set(
      items.filter((item, index) => drafts[index]?.isWhole && item.status !== 'incomplete'),
    );
    const kept = salvage(items, (item) => whole.has(item));
    return kept.length === 0 ? undefined : { ...replyOf(copyOf(kept), this.#response), partial: true };
  }

  begun(): object | undefined {
    return this.#drafts.size > 0 ? {} : undefined;
  }

  /** The last event repeats the output, but may lack encrypted reasoning, and on some servers everything. */
  #finalOutput(streamed: readonly Fields[]): readonly Fields[] {
    const final = listOf(this.#response.output).map(fieldsOf);
    if (final.length === 0) return streamed;
    const done = [...this.#drafts.values()].filter(
      ({ item, isWhole }) => isWhole && !isEmpty(item.encrypted_content),
    );
    const sealed = new Map(done.map(({ item }) => [item.id, item.encrypted_content]));
    return final.map((item) =>
      patched(item, { encrypted_content: sealed.get(item.id) ?? item.encrypted_content }),
    );
  }

  #set(index: number, item: Fields, isWhole: boolean): Draft {
    const draft = { item, isWhole, blocks: new Map() };
    this.#drafts.set(index, draft);
    return draft;
  }

  #addWords(index: number, { content_index, delta }: Fields, field: string, empty: Fields): void {
    const { blocks } =
      this.#drafts.get(index) ?? this.#set(index, { type: 'message', role: 'assistant' }, false);
    const block = blocks.get(content_index) ?? empty;
    blocks.set(content_index, { ...block, [field]: stringOf(block[field]) + stringOf(delta) });
  }
}
