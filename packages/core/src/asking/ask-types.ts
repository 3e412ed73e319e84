import type { ContextItem, InputPart } from '../log/context-item.ts';
import type { RequestOptions, SharedPrepareOptions } from '../options.ts';
import type { Pack } from '../packing/pack.ts';
import type { Profile } from '../packing/profile.ts';
import type { ModelInfo } from '../ports/catalog.ts';
import type { ToolDefinition, Usage } from '../ports/format.ts';

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Parsed, unless the model wrote something other than JSON. */
  readonly input: unknown;
}

export interface ToolResult {
  /** The call's id. Give the results in the order of the calls: some models leave ids empty. */
  readonly id: string;
  readonly content: string;
  readonly isError?: boolean | undefined;
}

/** With neither `prompt` nor `results`, the model answers the conversation as it stands. */
export interface AskInput extends RequestOptions, SharedPrepareOptions {
  /** The user's message. Giving it again while it is unanswered is a retry, and logs nothing. */
  readonly prompt?: string | readonly InputPart[] | undefined;
  /** For the calls of the last answer. They are logged before `prompt`. */
  readonly results?: readonly ToolResult[] | undefined;
  readonly system?: string | undefined;
  readonly tools?: readonly ToolDefinition[] | undefined;
  /** Default: the profile's. */
  readonly maxOutputTokens?: number | undefined;
  /** Logs the answer beside the branch, which goes on from it only after `session.choose`. */
  readonly sibling?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onText?: ((text: string) => void) | undefined;
}

export interface Answer {
  /** The chat model's id. */
  readonly model: string;
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** The model stopped at its output limit. */
  readonly truncated: boolean;
  readonly usage: Usage;
  /** In US dollars. Undefined when the model has no known price. */
  readonly cost: number | undefined;
  readonly item: ContextItem;
  readonly pack: Pack;
}

/** What asking a model would come to. */
export interface Quote {
  readonly profile: Profile;
  /** Empty for an unknown model. */
  readonly info: ModelInfo;
  readonly budget: number;
  /** The prompt as it stands with the new input, before any compaction. */
  readonly tokens: number;
  /** In US dollars, for what fits of that input, uncached, and an answer of 1,000 tokens. */
  readonly cost: number | undefined;
  /** What the tightest spending limit still allows, in US dollars. */
  readonly remaining: number | undefined;
}
