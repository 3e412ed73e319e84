import type { Checkpoint, Compaction, ContextItem, SessionPart, Status, Update } from '@tierline/core';
import { createParser } from 'eventsource-parser';
import { TierlineClientError } from './errors.ts';
import { pause, type Query, type Transport } from './transport.ts';

/** Three of the server's heartbeats. */
const SILENCE_MS = 45_000;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;

type Tiers = Omit<Extract<Update, { type: 'tiers' }>, 'type' | 'cursor'>;

/** One with a `cursor` comes from the log: none is missed, and `cursor` resumes after it. */
export type LiveEvent = { readonly cursor?: string } & (
  | { readonly type: 'ready'; readonly cursor: string }
  /** The first is the new head when its parent was the head. */
  | { readonly type: 'items'; readonly items: readonly ContextItem[]; readonly parentId?: string }
  | { readonly type: 'branch'; readonly headId?: string }
  /** That entry of the session's journal has been written. */
  | { readonly type: 'journal'; readonly key: string }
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

function readFrame(json: string): Frame {
  const frame = JSON.parse(json);
  for (const dated of [...(frame.items ?? []), frame.checkpoint, frame.compaction]) {
    for (const field of ['createdAt', 'expiresAt']) if (dated?.[field]) dated[field] = new Date(dated[field]);
  }
  return frame;
}

/** `onSilence` is for a connection that has died without closing. Time that the caller spends on a frame does not count. */
async function* framesIn(body: ReadableStream<Uint8Array>, onSilence: () => void): AsyncGenerator<Frame> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  for (;;) {
    const timer = setTimeout(onSilence, SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    parser.feed(decoder.decode(value, { stream: true }));
    for (const json of arrived.splice(0)) yield readFrame(json);
  }
}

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
      for await (const frame of body ? framesIn(body, hangUp) : []) {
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
      options.signal,
    );
  }
}
