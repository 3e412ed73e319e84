import type { ModelInfo } from './catalog.ts';
import type { Message } from './message.ts';

/** A request without its history. Its history field holds only leading system messages, if any. */
export type Frame = Readonly<Record<string, unknown>>;

export interface SplitRequest {
  /** Keeps the request's key order. The history is later appended to `frame[historyField]`. */
  readonly frame: Frame;
  /**
   * The host's own message objects, not yet validated. Where one turn is several of the provider's entries, it
   * is one message here: an array of them. Core spreads such an array wherever it hands a history back.
   */
  readonly history: readonly unknown[];
  readonly model?: string;
  readonly maxOutputTokens?: number;
  /** The text of each system block or leading system message. */
  readonly system: readonly string[];
  /** Tool definitions and output schemas, without cache markers. */
  readonly tools: readonly unknown[];
  /** What the host wrote in place of a list, such as a string. It goes back as long as the history is unchanged. */
  readonly shorthand?: unknown;
  /** The request is complete without any message, as one that names a stored prompt is. */
  readonly needsNoMessages?: boolean;
  /** The server holds the earlier history, so the request is logged and passed through. */
  readonly continuesOnServer?: boolean;
  /**
   * Puts back into a fitted request what was kept out of the frame because it must not be stored: headers,
   * signals, clients and functions.
   */
  restore?(request: Frame): Frame;
}

/** What a provider demands of a history. Core repairs the view to match. Plain data: it is stored. */
export interface WireRules {
  readonly startsWithUser: boolean;
  /** Whether blank text and empty messages are rejected. */
  readonly rejectsBlankText: boolean;
  /** Whether a round's results share one message, or take one each. */
  readonly results: 'one-message' | 'message-each';
  readonly maxCallIdLength: number;
  /** Whether call ids are limited to letters, digits, `_` and `-`. */
  readonly plainCallIds: boolean;
  /** Whether a call id may appear only once in a request, rather than once in a round. */
  readonly uniqueCallIds: boolean;
  /** `after-user`: only behind a user turn, and last or before an assistant turn. */
  readonly systemMessages: 'anywhere' | 'after-user' | 'never';
  /** How a final assistant message is treated. `trimmed`: allowed unless it ends in whitespace. */
  readonly prefill: 'allowed' | 'trimmed' | 'rejected';
  /** A final reply that paused in a server-side tool is sent as it is, whatever `prefill` says, and resumed. */
  readonly resumesPausedTurn?: boolean;
  /** Whether signed reasoning is valid only behind the exact prefix that produced it. */
  readonly bindsReasoning: boolean;
  /** Reasoning needs no signature, and a round stays valid when it loses its reasoning. */
  readonly optionalReasoning?: boolean;
  /** Who can read this model's reasoning, where one format serves several vendors. Another's is left out. */
  readonly signer?: string;
  /** Call ids may be empty or repeat, and are never rewritten. A result without one pairs by its name. */
  readonly optionalCallIds?: boolean;
  /** An assistant message with calls may not follow another assistant message. */
  readonly callsFollowUser?: boolean;
  readonly maxImages?: number;
  readonly maxMessages?: number;
}

/** A place up to which later requests are expected to repeat this one. */
export interface Breakpoint {
  /** Index into the history. */
  readonly message: number;
  /** How many blocks at the end of that message are passing context, and belong behind the marker. */
  readonly passingBlocks: number;
}

export interface RequestDraft {
  /** From the request, or else the session. */
  readonly model?: string | undefined;
  readonly frame: Frame;
  readonly history: readonly unknown[];
  /** Most valuable first. Undefined when the host has turned cache markers off. */
  readonly breakpoints: readonly Breakpoint[] | undefined;
}

export interface FinishedRequest {
  readonly frame: Frame;
  /** As long as the draft's. Messages and blocks that did not change are the same objects. */
  readonly history: readonly unknown[];
  /** One sentence for each thing that had to be corrected. */
  readonly repairs: readonly string[];
}

export interface Usage {
  /** The whole prompt, cached parts included. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cacheReadTokens: number;
  readonly cacheWriteTokens: number;
  /** Those of the written tokens that last an hour or more, and cost more. */
  readonly longCacheWriteTokens?: number;
  /** The size of the request as it was sent. Absent when the provider's figure sums several model calls. */
  readonly requestTokens?: number;
}

export interface Reply {
  /** The reply as a history message of this format. */
  readonly message: unknown;
  readonly model?: string;
  readonly usage?: Usage;
  /** The stream ended before the reply did. */
  readonly partial?: boolean;
  /** The model stopped at its output limit. */
  readonly truncated?: boolean;
  /** What came with the reply, where an SDK runs tools itself: their results, and later steps. Logged behind it. */
  readonly following?: readonly unknown[];
}

export interface StreamCollector<Event> {
  /** Never mutates the event, and keeps no reference into it. */
  push(event: Event): void;
  /** What has arrived so far; undefined when there is no content yet. */
  reply(): Reply | undefined;
  /** Without a reply: set when the model had begun, as with thinking that was cut, and so must be paid. */
  begun?(): { readonly usage?: Usage | undefined } | undefined;
}

export interface Overflow {
  readonly tokens?: number;
  readonly limit?: number;
  /** It had too many bytes, which says nothing lasting about tokens. */
  readonly inBytes?: boolean;
}

/** As a constraint, this keeps an inline `role: 'user'` from widening to `string`. */
type Literal = '' | boolean | object | Literal[] | { readonly [key: string]: Literal };

/** The provider's own types for one format. */
export interface WireTypes {
  readonly request: object | { readonly [key: string]: Literal };
  readonly message: unknown;
  readonly reply: unknown;
  readonly event: unknown;
}

/** A provider's wire shape. Every method is pure, and none mutates its arguments. */
export interface Format<Wire extends WireTypes = WireTypes> {
  /** Stored with each item, so it never changes. */
  readonly name: string;
  /** The request field that holds the history. */
  readonly historyField: string;
  /** Throws `invalid_request`. Does not look into the history beyond its leading system messages. */
  split(request: Wire['request']): SplitRequest;
  /** Adds text to the end of the frame's system prompt. */
  addInstructions(frame: Frame, text: string): Frame;
  /** Adds tools behind the frame's own, leaving out those whose names it has. */
  addTools(frame: Frame, tools: readonly ToolDefinition[]): Frame;
  /** Throws `invalid_message`, naming a place under `path`, which for an array is its first entry's. Unknown blocks become opaque parts. */
  decode(message: unknown, path: string): Message;
  /** The inverse of `decode`. A message from another format may take several messages here. */
  encode(message: Message): (Wire['message'] | Wire['message'][])[];
  /** What this format cannot carry in a message without `native`, replaced by a short note in text. */
  adapt(message: Message): Message;
  /** A decodable message without what does not change its meaning: cache markers, a string for one text block. */
  canonical(message: unknown): unknown;
  /** Whether a decodable message breaks a rule of its own that `encode(decode(message))` corrects. */
  flaw(message: unknown): string | undefined;
  /** The last step: adds cache markers, and keeps the host's own within the provider's limits. */
  finish(draft: RequestDraft): FinishedRequest;
  rules(model: string | undefined): WireRules;
  /** From the built-in catalogue. */
  describe(model: string): ModelInfo | undefined;
  /** Throws `invalid_reply`. */
  readReply(reply: Wire['reply']): Reply;
  collectStream(): StreamCollector<Wire['event']>;
  /** Recognises the provider's "prompt too long" error. */
  readOverflow(error: unknown): Overflow | undefined;
  /** Recognises the provider's refusal of reasoning that it cannot verify, such as another account's. */
  refusesReasoning?(error: unknown): boolean;
}

export interface ToolDefinition {
  readonly name: string;
  readonly description?: string | undefined;
  /** A JSON Schema for an object. */
  readonly inputSchema: Readonly<Record<string, unknown>>;
}
