import { type Item, isInstruction } from '../log/item.ts';
import { messageText } from '../log/message-text.ts';
import type { Part } from '../ports/message.ts';
import { indexTerms } from './analysis/index-terms.ts';
import type { Document } from './shelf.ts';

export function itemDocument({ seq, message, createdAt }: Item): Document {
  const { role, name, parts } = message;
  const speaker = role === 'tool' ? parts.find((part) => part.type === 'result')?.name : name;
  return { seq, kind: 'message', text: messageText(message), createdAt, role, speaker: speaker ?? name };
}

const isLookup = (part: Part): boolean =>
  (part.type === 'call' || part.type === 'result') && part.name?.startsWith('tierline_') === true;

/** Instructions are always in the prompt, and the rounds of Tierline's own tools only repeat what is searched anyway. */
export function isSearchable(item: Item): boolean {
  const { parts } = item.message;
  return (
    !item.erased &&
    !isInstruction(item) &&
    !parts.every((part) => part.type === 'reasoning' || isLookup(part))
  );
}

/** Undefined for an item that is not indexed. */
export function itemTerms(item: Item): string[][] | undefined {
  return isSearchable(item) ? indexTerms(itemDocument(item)) : undefined;
}
