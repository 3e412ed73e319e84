import type { AgentFrame, Artifact, RunInfo } from '@tierline/agent';
import type { Checkpoint, Compaction, ContextItem, SessionPart, Status, Update } from '@tierline/core';
import { TierlineClientError } from './errors.ts';
import { framesIn, SILENCE_MS } from './frames.ts';
import { pause, type Query, type Transport } from './transport.ts';

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;

type Tiers = Omit<Extract<Update, { type: 'tiers' }>, 'type' | 'cursor'>;

/** One with a `cursor` comes from the log: none is missed, and `cursor` resumes after it. */
export type LiveEvent = { readonly cursor?: string } & (
  | { readonly type: 'ready'; readonly cursor: string }
  /** The first is the new head when its parent was the head. */
  | { readonly type: 'items'; readonly items: readonly ContextItem[]; readonly parentId?: string }
  | { readonly type: 'branch'; readonly headId?: string }
  /** Each has changed, and is given as it is now. */
  | { readonly type: 'run'; readonly run: RunInfo }
  | { readonly type: 'artifact'; readonly artifact: Artifact }
  /** Part of an answer that is being written. `offset` is the length of the text before it. */
  | { readonly type: 'text'; readonly runId: string; readonly offset: number; readonly text: string }
  /** Drop that text: what is kept of it comes as `items`. */
  | { readonly type: 'text_end'; readonly runId: string }
  | (Extract<AgentFrame, { type: 'tool' }> & { readonly runId: string })
  /** This client was too slow for some frames that have no cursor. */
  | { readonly type: 'gap' }
  | { readonly type: 'status'; readonly status: Status }
  | ({ readonly type: 'context_tier_updated' } & Tiers)
  | { readonly type: 'checkpoint'; readonly checkpoint: Checkpoint }
  | { readonly type: 'compaction'; readonly phase: 'started' | 'ready' | 'fallback' }
  | { readonly type: 'compaction'; readonly phase: 'progress'; readonly fraction: number }
  | { readonly type: 'compaction'; readonly phase: 'done'; readonly compaction: Compaction }
  | {
      readonly type: 'flash_save_completed';
      readonly compaction: Compaction;
      readonly tokensBefore: number;
      readonly tokensAfter: number;
    }
  | { readonly type: 'erased'; readonly itemIds: readonly string[] }
  | { readonly type: 'updated_elsewhere'; readonly changed: readonly SessionPart[] }
  /** The last. */
  | { readonly type: 'deleted' }
);

export interface LiveOptions {
  /** Default: from now. */
  readonly cursor?: string | undefined;
  /** Ends the events, without an error. */
  readonly signal?: AbortSignal | undefined;
  /** The connection is lost, or could not be made, and will be tried again. `ready` follows when it is back. */
  readonly onDrop?: ((error: unknown) => void) | undefined;
}

type Frame = LiveEvent | { readonly type: 'failed' };

function isRefusal(error: unknown): boolean {
  return (
    TierlineClientError.is(error) &&
    error.status !== undefined &&
    ![429, 502, 503, 504].includes(error.status)
  );
}

/** Connects again for as long as it takes, and goes on after the last event. Throws when the server refuses. */
export async function* liveEvents(
  transport: Transport,
  path: string,
  query: Query,
  options: LiveOptions = {},
): AsyncGenerator<LiveEvent, void, undefined> {
  const signals = [options.signal, transport.signal].filter((given) => given !== undefined);
  const isStopped = (): boolean => signals.some(({ aborted }) => aborted);
  let { cursor } = options;
  for (let failures = 0; !isStopped(); failures++) {
    const connection = new AbortController();
    const hangUp = (): void => connection.abort();
    for (const signal of signals) signal.addEventListener('abort', hangUp);
    let cause: unknown;
    try {
      const timer = setTimeout(hangUp, SILENCE_MS);
      const sending = { query: { ...query, cursor }, signal: connection.signal, isRepeatable: false };
      const { body } = await transport.send('GET', path, sending).finally(() => clearTimeout(timer));
      for await (const frame of body ? framesIn<Frame>(body, hangUp) : []) {
        // Connecting again renews a token that has expired, or else brings the refusal as an error.
        if (frame.type === 'failed' || isStopped()) break;
        if (frame.type !== 'ready') failures = 0;
        cursor = frame.cursor ?? cursor;
        yield frame;
        if (frame.type === 'deleted') return;
      }
    } catch (error) {
      if (isRefusal(error)) throw error;
      cause = error;
    } finally {
      for (const signal of signals) signal.removeEventListener('abort', hangUp);
      hangUp();
    }
    if (isStopped()) return;
    options.onDrop?.(cause);
    await pause(
      Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2),
      signals,
    );
  }
}
