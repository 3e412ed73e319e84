import { describeCause, TierlineError } from '../errors.ts';
import type { Embedder } from '../ports/embedder.ts';
import { type Handle, laneOf } from '../session/handle.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { wellFormed } from '../text/unicode.ts';
import { within } from './deadline.ts';
import { INDEXED_STREAMS } from './documents.ts';
import { nextBatch, saveBatch, streamBehind } from './embedding-batch.ts';
import type { QueryVector } from './find.ts';

const BATCH_TIMEOUT_MS = 120_000;
/** After a failure the embedder is left alone this long, so that no turn waits for it twice. */
const REST_MS = 30_000;
/** How long after embedding a session this leaves it to another embedder, or the two would undo each other without end. */
const GIVE_WAY_MS = 3_600_000;
const QUERY_CHARS = 4000;

function toVectors(given: readonly ArrayLike<number>[], count: number): Float32Array[] {
  const vectors = Array.from(given, (vector) => Float32Array.from(vector));
  if (vectors.length !== count) throw new Error(`it gave ${vectors.length} vectors for ${count} texts`);
  const isSound = (vector: Float32Array): boolean =>
    vector.length > 0 && vector.length === vectors[0]?.length && vector.every(Number.isFinite);
  if (!vectors.every(isSound)) throw new Error('its vectors are empty, of different lengths, or not numbers');
  return vectors;
}

/** Whether the fault may lie in a text, and so would not pass with time. */
function isRefusal(cause: unknown): boolean {
  if (TierlineError.is(cause)) return cause.code === 'model_rejected' || cause.code === 'model_overflow';
  const { status, message } = (cause ?? {}) as { status?: unknown; message?: unknown };
  return /^(?:400|413|422)\b/.test(String(status ?? message));
}

function failure(cause: unknown, fix: string): TierlineError {
  return new TierlineError('embedding_failed', `Embedding failed: ${describeCause(cause)}.`, { fix, cause });
}

/** For a map of times that is in their order. */
function dropOlder(times: Map<string, number>, now: number, ageMs: number): void {
  for (const [key, at] of times) {
    if (Math.abs(now - at) < ageMs) break;
    times.delete(key);
  }
}

/** Embeds queries at once and everything else in the background. No failure here fails a call. */
export class Embeddings {
  /** By lane. */
  private readonly running = new Map<string, Promise<void>>();
  /** The keys that were lately given to the queue, oldest first. */
  private readonly queuedAt = new Map<string, number>();
  /** The keys that were lately embedded here, oldest first. */
  private readonly embeddedAt = new Map<string, number>();
  private readonly stop = new AbortController();
  private failedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly runtime: Runtime,
    private readonly embedder: Embedder,
  ) {}

  /** Undefined when the embedder is down. */
  async ofQuery(handle: Handle, query: string): Promise<QueryVector | undefined> {
    if (this.isResting || query.trim() === '') return undefined;
    try {
      const [vector] = await this.embed(
        [query.slice(0, QUERY_CHARS)],
        'query',
        this.runtime.config.lookupTimeoutMs,
      );
      return vector && { embedder: this.embedder.id, vector };
    } catch (cause) {
      return void (isRefusal(cause)
        ? this.report(handle, cause, 'This query goes by keyword.')
        : this.fail(handle, cause));
    }
  }

  /** Starts on whatever has no vectors in the sessions and the project that a call has read. */
  catchUp(tx: Transaction): void {
    for (const source of [tx, ...tx.peers.values()]) {
      const { handle, state } = source;
      const lane = laneOf(handle);
      if (this.running.has(lane) || !streamBehind(state, this.embedder.id) || this.givesWay(source)) continue;
      if (this.runtime.hasQueue) {
        this.queue(source);
        continue;
      }
      if (this.isResting) continue;
      const work = this.work(handle).catch((cause: unknown) => {
        // What is left is taken up by the next call, here or after a restart.
        if (!TierlineError.is(cause, 'closed') && !TierlineError.is(cause, 'not_found'))
          this.fail(handle, cause);
      });
      this.runtime.keepAlive(handle, work);
    }
  }

  /** For a worker, whose queue retries what throws. */
  async catchUpNow(handle: Handle): Promise<void> {
    const lane = laneOf(handle);
    // Beside a run that is under way, this one would pay for the same texts.
    while (this.running.has(lane)) await Promise.allSettled([this.running.get(lane)]);
    try {
      await this.work(handle);
    } catch (cause) {
      throw TierlineError.is(cause) ? cause : failure(cause, 'Run the job again later.');
    }
  }

  /** Once for what is new, and again now and then, in case a job was lost. */
  private queue({ handle, ref, records, now }: Transaction): void {
    const { queuedAt } = this;
    dropOlder(queuedAt, now, REST_MS);
    if (queuedAt.has(ref.key) && !INDEXED_STREAMS.some((stream) => records.hasGrown(stream))) return;
    queuedAt.delete(ref.key);
    queuedAt.set(ref.key, now);
    this.runtime.dispatch(handle, { kind: 'embedding', key: ref.key });
  }

  abandon(): void {
    this.stop.abort();
  }

  private get isResting(): boolean {
    return this.stop.signal.aborted || Math.abs(this.runtime.config.now() - this.failedAt) < REST_MS;
  }

  private givesWay({ state, ref, now }: Transaction): boolean {
    dropOlder(this.embeddedAt, now, GIVE_WAY_MS);
    const { id } = this.embedder;
    return (state.embedded?.embedder ?? id) !== id && this.embeddedAt.has(ref.key);
  }

  private noteEmbedded({ ref, now, afterCommit }: Transaction): void {
    afterCommit.push(() => {
      this.embeddedAt.delete(ref.key);
      this.embeddedAt.set(ref.key, now);
    });
  }

  private work(handle: Handle): Promise<void> {
    const done = this.embedAll(handle);
    this.running.set(laneOf(handle), done);
    return done;
  }

  private async embedAll(handle: Handle): Promise<void> {
    const { runtime, running } = this;
    const { id } = this.embedder;
    const lane = laneOf(handle);
    try {
      for (;;) {
        const batch = await runtime.run(handle, async (tx) => {
          const next = this.givesWay(tx) ? undefined : await nextBatch(tx, id);
          // While the lane is ours, so that the next call's records cannot fall between two runs.
          if (!next) running.delete(lane);
          return next;
        });
        if (!batch) return;
        const texts = batch.passages.map(({ text }) => text);
        const vectors = texts.length > 0 ? await this.embedAround(handle, texts) : [];
        await runtime.run(handle, (tx) => {
          this.noteEmbedded(tx);
          return saveBatch(tx, id, batch, vectors);
        });
      }
    } catch (cause) {
      running.delete(lane);
      throw cause;
    }
  }

  /** A text that the embedder refuses gets a vector of zeros, which is never found, and holds up no other. */
  private async embedAround(handle: Handle, texts: readonly string[]): Promise<Float32Array[]> {
    try {
      return await this.embed(texts, 'document', BATCH_TIMEOUT_MS);
    } catch (cause) {
      if (!isRefusal(cause)) throw cause;
      // If even this is refused, the fault is not in a text.
      const [probe = []] = await this.embed(['test'], 'document', BATCH_TIMEOUT_MS);
      if (texts.length === 1) {
        this.report(handle, cause, 'That passage is found by keyword only.');
        return [new Float32Array(probe.length)];
      }
      const half = Math.ceil(texts.length / 2);
      return [
        ...(await this.embedAround(handle, texts.slice(0, half))),
        ...(await this.embedAround(handle, texts.slice(half))),
      ];
    }
  }

  private async embed(
    texts: readonly string[],
    purpose: 'document' | 'query',
    timeoutMs: number,
  ): Promise<Float32Array[]> {
    const embed = (signal: AbortSignal): ReturnType<Embedder['embed']> =>
      this.embedder.embed(wellFormed(texts), { purpose, signal });
    return toVectors(await within(timeoutMs, embed, this.stop.signal), texts.length);
  }

  private fail(handle: Handle, cause: unknown): void {
    if (this.stop.signal.aborted) return;
    this.failedAt = this.runtime.config.now();
    this.report(handle, cause, 'Keyword search carries on, and embedding is tried again later.');
  }

  private report(handle: Handle, cause: unknown, fix: string): void {
    this.runtime.announcer.error(handle, failure(cause, fix));
  }
}
