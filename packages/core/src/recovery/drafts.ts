import { fillTemplate, makeTemplate } from '../json/template.ts';
import type { Entry } from '../log/item.ts';
import type { Draft, OpenPack } from '../log/state.ts';
import type { Message } from '../ports/message.ts';
import type { Arrival } from '../session/record.ts';
import type { Transaction } from '../session/transaction.ts';

/** Keeps a reply so far with its open pack, so that it goes when the reply is recorded or the request is replaced. */
export function saveDraft({ state }: Transaction, { format, entry, followers }: Arrival, pack: number): void {
  const messages = [entry, ...followers].map(
    ({ raw, message }) => [raw, makeTemplate(message, [raw])] as const,
  );
  state.open = state.open.map((open) =>
    open.seq === pack ? { ...open, draft: { format: format.name, messages } } : open,
  );
}

export function draftEntries({ seq, model }: OpenPack, { format, messages }: Draft): Entry[] {
  return messages.map(([raw, template], index) => {
    const message = fillTemplate(template, [raw]) as Message;
    if (message.role !== 'assistant') return { format, raw, message };
    return { format, raw, message, model, reply: index === 0 ? { pack: seq, partial: true } : { pack: 0 } };
  });
}
