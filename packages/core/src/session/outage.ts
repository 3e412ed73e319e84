import { cleaned } from '../erasing/arrivals.ts';
import { markSet } from '../erasing/marks.ts';
import { TierlineError } from '../errors.ts';
import { fit, STATELESS } from '../fit.ts';
import type { Prepared } from '../fitted.ts';
import { follow } from '../following/follow.ts';
import type { Incoming } from '../following/incoming.ts';
import { type ContextItem, toContextItem } from '../log/context-item.ts';
import { type Erasure, marksIn } from '../log/erasure.ts';
import { type Item, placeItem } from '../log/item.ts';
import { inFormat } from '../log/translate.ts';
import type { PrepareOptions } from '../options.ts';
import { type StoredPack, wireMessages } from '../packing/stored-pack.ts';
import type { Format, Frame } from '../ports/format.ts';
import { type Handle, laneOf } from './handle.ts';
import { logEntries } from './head.ts';
import type { SessionMemory } from './memory.ts';
import { type Arrival, chargeReply } from './record.ts';
import type { Runtime, Work } from './runtime.ts';

/** A session's conversation while its store is down. */
interface Outage {
  readonly handle: Handle;
  messages: unknown[];
  /** What to log once the store is back. */
  unsaved: Work<unknown>[];
}

const isOutage = (error: unknown): boolean =>
  TierlineError.is(error) && ['store_failed', 'store_full', 'store_read_only'].includes(error.code);

/** `onStoreError: 'fit'`: keeps chats going on stateless requests, and catches the log up afterwards. */
export class Outages {
  private readonly byLane = new Map<string, Outage>();
  /** By key: what this process has erased, which a session's other handles may not have read yet. */
  private readonly erased = new Map<string, readonly Erasure[]>();

  constructor(
    private readonly runtime: Runtime,
    private readonly isEnabled: boolean,
  ) {}

  /** Runs a call, after whatever an outage left unsaved. If the store fails, `fallback` may answer instead. */
  run<Result>(handle: Handle, work: Work<Result>, fallback?: () => Result): Promise<Result> {
    const { runtime } = this;
    return runtime.inLane(handle, async () => {
      try {
        await this.catchUp(handle);
        return await runtime.transact(handle, work);
      } catch (error) {
        if (!this.isEnabled || !fallback || !isOutage(error)) throw error;
        runtime.announcer.error(handle, error);
        return fallback();
      }
    });
  }

  /** A host that sends only new messages needs the rest from somewhere when the store fails. */
  remember(memory: SessionMemory, { lines, setup }: StoredPack): void {
    if (this.isEnabled) memory.lastExchange = { format: setup.formatName, messages: wireMessages(lines) };
  }

  prepare(handle: Handle, incoming: Incoming, options: PrepareOptions): Prepared<Frame> {
    const { format, split } = incoming;
    const outage = this.outageOf(handle, format.name);
    const given = incoming.entriesFrom(0).map(({ raw }) => raw);
    const isWhole = split.continuesOnServer || (options.history !== 'new' && given.length > 0);
    const messages = this.withoutErased(handle, format, isWhole ? given : outage.messages.concat(given));
    const request = {
      ...split.frame,
      [format.historyField]: (split.frame[format.historyField] as unknown[]).concat(messages.flat()),
    };
    const { budget = handle.budget, cache, oversize, profile } = options;
    const { spending: _, lookupTimeoutMs: __, checkpoints: ___, ...config } = this.runtime.config;
    const fitted = fit(format, split.restore?.(request) ?? request, {
      ...config,
      budget,
      cache,
      oversize,
      profile,
    });

    const log: Work<unknown> = async (tx) =>
      tx.announceItems((await follow(tx, incoming, split.continuesOnServer ? 'new' : options.history)).added);
    this.byLane.set(laneOf(handle), { handle, messages, unsaved: [...outage.unsaved, log] });
    return { ...fitted, added: [] };
  }

  record(handle: Handle, arrival: Arrival): ContextItem {
    const { entry } = arrival;
    const outage = this.outageOf(handle, entry.format);
    const entries = [entry, ...arrival.followers];
    outage.messages.push(...entries.map(({ raw }) => raw));
    outage.unsaved.push(async (tx) => {
      const added = await logEntries(tx, entries, tx.state.head);
      tx.announceItems(added);
      await chargeReply(tx, arrival, added[0] as Item);
    });
    this.byLane.set(laneOf(handle), outage);
    const { now, tokenizer } = this.runtime.config;
    return toContextItem(
      placeItem(entry, { seq: 0, parent: undefined, now: now() }, tokenizer),
      STATELESS,
      false,
    );
  }

  /** A last try before closing. What still cannot be saved is reported. */
  async saveAll(): Promise<void> {
    const { runtime } = this;
    const save = ({ handle }: Outage): Promise<void> =>
      runtime
        .inLane(handle, () => this.catchUp(handle))
        .catch((error: unknown) => runtime.announcer.error(handle, error));
    await Promise.all([...this.byLane.values()].map(save));
  }

  noteErased(key: string, erasures: readonly Erasure[]): void {
    if (this.isEnabled) this.erased.set(key, erasures);
  }

  forget(handle: Handle): void {
    this.byLane.delete(laneOf(handle));
  }

  private withoutErased({ key = '', erased }: Handle, format: Format, messages: unknown[]): unknown[] {
    const erasures = [...(erased ?? []), ...(this.erased.get(key) ?? [])];
    if (erasures.length === 0) return messages;
    const marks = markSet(marksIn(erasures));
    return messages.flatMap((raw) => {
      const entry = { format: format.name, raw, message: format.decode(raw, 'message') };
      return inFormat(cleaned(entry, marks) ?? entry, format);
    });
  }

  private outageOf(handle: Handle, format: string): Outage {
    const last = this.runtime.memories.peek(handle.key ?? '')?.lastExchange;
    return (
      this.byLane.get(laneOf(handle)) ?? {
        handle,
        messages: last?.format === format ? [...last.messages] : [],
        unsaved: [],
      }
    );
  }

  /** Only for a task that has the session's lane. */
  async catchUp(handle: Handle): Promise<void> {
    const outage = this.byLane.size > 0 ? this.byLane.get(laneOf(handle)) : undefined;
    if (!outage) return;
    await this.runtime.transact(handle, async (tx) => {
      // The pack that was open has been overtaken by stateless ones.
      tx.state.open = [];
      for (const log of outage.unsaved) await log(tx);
    });
    this.forget(handle);
  }
}
