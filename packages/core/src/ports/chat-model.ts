import type { Format, ToolDefinition, WireTypes } from './format.ts';

/** What a request holds beside its history, in no provider's shape. */
export interface ChatSetup {
  readonly system?: string | undefined;
  readonly tools?: readonly ToolDefinition[] | undefined;
  readonly maxOutputTokens: number;
}

/** One model on one client. */
export interface ChatModel<Wire extends WireTypes = WireTypes> {
  /** The name that its requests carry. */
  readonly id: string;
  readonly format: Format<Wire>;
  /** A streaming request with these messages as its history. */
  request(setup: ChatSetup, messages: readonly Wire['message'][]): Wire['request'];
  /**
   * Sends a request, and yields the provider's events. Every failure, a stream that ends early included, is a
   * `TierlineError` with the code `aborted` or a `model_*` code, and holds no API key.
   */
  stream(
    request: Wire['request'],
    options: { readonly signal?: AbortSignal | undefined },
  ): AsyncIterable<Wire['event']>;
  /** The words that an event adds to the answer, reasoning aside. */
  textOf(event: Wire['event']): string;
}
