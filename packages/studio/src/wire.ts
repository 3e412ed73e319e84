import type { Bucket, ContextItem, PrefixBreak, Usage } from '@tierline/core';

// What the app asks of `tierline studio` beyond the server's own routes. Errors have the server's shape.

export interface StudioModel {
  /** What `routing.models` takes. */
  readonly id: string;
  readonly vendor: string;
}

/** `GET /studio/setup` */
export interface StudioSetup {
  readonly version: string;
  /** For display: a file's name, or a URL without its password. */
  readonly database: string;
  /** Those that have a key, the default first. Without any, there is no chat. */
  readonly models: readonly StudioModel[];
  /** The variables that would each give a vendor's models, and are not set. */
  readonly missingKeys: readonly string[];
  /** Why a key that is set gives no models, as when its SDK is not installed. A sentence each. */
  readonly warnings?: readonly string[];
  /** The folder that artifacts are applied to. */
  readonly workspace?: string;
  /** The command that tests them, for display. */
  readonly gate?: string;
  readonly python: boolean;
  readonly limits: {
    readonly steps: number;
    /** In US dollars. */
    readonly sessionSpending?: number;
    readonly projectSpending?: number;
  };
}

/** One stored request, and what it cost. */
export interface Turn {
  readonly packId: string;
  /** From 1. */
  readonly number: number;
  /** An ISO time. */
  readonly createdAt: string;
  readonly model?: string;
  readonly tokens: number;
  readonly budget: number;
  readonly buckets: Readonly<Record<Bucket, number>>;
  readonly prefixBreak?: PrefixBreak;
  /** The compaction that took effect at this turn. */
  readonly compaction?: { readonly id: string; readonly tokensBefore: number; readonly tokensAfter: number };
  /** Absent when no reply was recorded. */
  readonly usage?: Usage;
  /** Of the input, from 0 to 1. */
  readonly cachedShare?: number;
  /** In US dollars. */
  readonly cost?: number;
  /** The cached share and the cost are simulated, as for a transcript, and are no provider's figures. */
  readonly simulated?: boolean;
}

/** `GET /studio/sessions/:id/turns?agent=&before=&limit=`: the last `limit` turns (200, at most 1,000) before the number `before`. */
export interface TurnPage {
  /** Oldest first. */
  readonly turns: readonly Turn[];
  readonly total: number;
}

/** `GET /studio/sessions/:id/packs/:pack/reply?agent=` */
export interface RecordedReply {
  /** Empty when there is none. A format may spread one reply over several items. */
  readonly items: readonly Pick<ContextItem, 'id' | 'text' | 'spans' | 'partial' | 'truncated'>[];
}

/** `POST /studio/sessions/:id/packs/:pack/resend?agent=` with `{ model }`. The conversation does not change. */
export interface Resent {
  readonly model: string;
  /** With the tool calls that it makes, which are not run. */
  readonly text: string;
  readonly usage?: Usage;
  readonly cost?: number;
  readonly durationMs: number;
  /** How the request had to differ for this model, a sentence each. */
  readonly changes: readonly string[];
}

/** `POST /studio/transcripts?name=&budget=` with a file as its body, and `POST /studio/sample`. */
export interface Analysed {
  /** The session that it was played into. */
  readonly sessionId: string;
  /** That session's agent, when an export names one. */
  readonly agent?: string;
  readonly turns: number;
  readonly warnings: readonly string[];
}

/** `GET /studio/projects` */
export interface ProjectList {
  readonly projects: readonly { readonly id: string }[];
}

/** One hit of a search over everything. */
export interface Found {
  readonly kind: 'session' | 'message' | 'summary' | 'file' | 'memory' | 'artifact' | 'tool';
  readonly id: string;
  /** A file's path, a name, or a message's speaker and number. */
  readonly title: string;
  /** The passage that matched. */
  readonly text: string;
  readonly reasons: readonly string[];
  /** An ISO time. */
  readonly createdAt: string;
  readonly project?: string;
  readonly session?: { readonly id: string; readonly agent: string; readonly name: string };
  /** In a file, from 1, both included. */
  readonly lines?: readonly [first: number, last: number];
}

/** `POST /studio/search` with `{ query }` */
export interface SearchResults {
  /** The best of each kind first. */
  readonly hits: readonly Found[];
  /** Each limit that this search met, as a sentence. */
  readonly bounds: readonly string[];
}
