import { clone } from '../json/values.ts';
import type { Usage } from '../ports/format.ts';
import type { Role } from '../ports/message.ts';
import { makeId } from './ids.ts';
import { type Item, neutralTokens } from './item.ts';
import { messageText, type ToolSpan, toolSpans } from './message-text.ts';

/** One immutable message in a session's log. */
export interface ContextItem {
  /** Unique across sessions. */
  readonly id: string;
  /** Rises with each item that the session logs. Stubs and clips refer to an item as `#seq`. */
  readonly seq: number;
  readonly role: Role;
  /** The message as plain text, with tool calls and results, without reasoning. */
  readonly text: string;
  /** The tool calls and results within `text`, in order, if it has any. */
  readonly spans?: readonly ToolSpan[];
  readonly name?: string;
  /** An estimate that assumes no particular model. */
  readonly tokens: number;
  readonly createdAt: Date;
  readonly pinned: boolean;
  /** The name of the format that it was logged in. Absent for an item from `append`. */
  readonly format?: string;
  /** A copy of the message as it was given. */
  readonly message: unknown;
  /** For a recorded reply: the pack that it answers. */
  readonly packId?: string;
  /** For a recorded reply: the model that was asked. */
  readonly model?: string;
  readonly usage?: Usage;
  /** The reply's stream ended early. */
  readonly partial?: boolean;
  /** The model stopped at its output limit. */
  readonly truncated?: boolean;
  /** Its content has been erased, and a placeholder is left. */
  readonly erased?: boolean;
}

export type InputPart =
  | { readonly type: 'text'; readonly text: string }
  /** `url` is a link or a data URL. */
  | { readonly type: 'image' | 'document' | 'audio'; readonly url: string };

/** What `append` takes. */
export interface NewItem {
  readonly role: Role;
  readonly content: string | readonly InputPart[];
  readonly name?: string | undefined;
  readonly createdAt?: Date | undefined;
  readonly pinned?: boolean | undefined;
}

export function toContextItem(item: Item, key: string, pinned: boolean): ContextItem {
  const { seq, message, format, reply, model } = item;
  const spans = toolSpans(message);
  return {
    id: makeId(key, 'item', seq),
    seq,
    role: message.role,
    text: messageText(message),
    ...(spans.length > 0 && { spans }),
    ...(message.name !== undefined && { name: message.name }),
    tokens: neutralTokens(item.measure),
    createdAt: new Date(item.createdAt),
    pinned,
    ...(format !== '' && { format }),
    message: clone(item.raw),
    ...(reply?.pack ? { packId: makeId(key, 'pack', reply.pack) } : {}),
    ...(model !== undefined && { model }),
    ...(reply?.usage && { usage: { ...reply.usage } }),
    ...(reply?.partial && { partial: true }),
    ...(reply?.truncated && { truncated: true }),
    ...(item.erased && { erased: true }),
  };
}
