import { cleaned } from '../erasing/arrivals.ts';
import { markSet } from '../erasing/marks.ts';
import { TierlineError } from '../errors.ts';
import { fit, STATELESS } from '../fit.ts';
import type { Prepared } from '../fitted.ts';
import { follow } from '../following/follow.ts';
import type { Incoming } from '../following/incoming.ts';
import { sameJson } from '../json/equal.ts';
import { type ContextItem, toContextItem } from '../log/context-item.ts';
import { type Erasure, marksIn } from '../log/erasure.ts';
import { placeItem } from '../log/item.ts';
import { inFormat } from '../log/translate.ts';
import type { PrepareOptions } from '../options.ts';
import { type StoredPack, wireMessages } from '../packing/stored-pack.ts';
import type { Format, Frame } from '../ports/format.ts';
import { type Handle, laneOf } from './handle.ts';
import type { SessionMemory } from './memory.ts';
import { type Arrival, type Placing, record } from './record.ts';
import type { Runtime, Work } from './runtime.ts';
import type { Transaction } from './transaction.ts';

/** A session's conversation while its store is down. */
interface Outage {
  readonly handle: Handle;
  readonly format: string;
  readonly messages: readonly unknown[];
  /** What to log once the store is back. */
  readonly unsaved: readonly Work<unknown>[];
  /** A stateless request has been made, so replies no longer answer a stored pack. */
  readonly isOvertaken: boolean;
}

const isOutage = (error: unknown): boolean =>
  TierlineError.is(error) && ['store_failed', 'store_full', 'store_read_only'].includes(error.code);

function endsWith(messages: readonly unknown[], last: readonly unknown[]): boolean {
  return sameJson(last, messages.slice(messages.length - last.length));
}

function withReply(messages: readonly unknown[], { entry, followers }: Arrival): readonly unknown[] {
  const reply = [entry, ...followers].map(({ raw }) => raw);
  return endsWith(messages, reply) ? messages : [...messages, ...reply];
}

/** As in the log, neither a retry nor an echo of the last reply is added again. */
function withNew(
  messages: readonly unknown[],
  given: readonly unknown[],
  format: Format,
): readonly unknown[] {
  if (endsWith(messages, given)) return messages;
  const isEcho =
    messages.length > 0 &&
    format.decode(given[0], 'message').role === 'assistant' &&
    sameJson(format.canonical(messages.at(-1)), format.canonical(given[0]));
  return [...messages, ...given.slice(isEcho ? 1 : 0)];
}

/** The caller is long gone, so a pack that cannot be told must not keep the reply out of the log. */
async function recordLate(tx: Transaction, arrival: Arrival, placing: Placing): Promise<void> {
  try {
    await record(tx, arrival, placing);
  } catch (error) {
    if (!TierlineError.is(error, 'ambiguous_pack') && !TierlineError.is(error, 'not_found')) throw error;
    await record(tx, arrival, { ...placing, packId: STATELESS });
  }
}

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

  rememberReply(memory: SessionMemory, arrival: Arrival): void {
    const last = memory.lastExchange;
    if (last) memory.lastExchange = { ...last, messages: withReply(last.messages, arrival) };
  }

  prepare(handle: Handle, incoming: Incoming, options: PrepareOptions): Prepared<Frame> {
    const { format, split } = incoming;
    const outage = this.outageOf(handle, format.name);
    const given = incoming.entriesFrom(0).map(({ raw }) => raw);
    const isWhole = split.continuesOnServer || (options.history !== 'new' && given.length > 0);
    const messages = this.withoutErased(
      handle,
      format,
      isWhole ? given : withNew(outage.messages, given, format),
    );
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

    const log: Work<void> = async (tx) => {
      Object.assign(tx.state, { open: [], abandonedPack: undefined });
      tx.announceItems((await follow(tx, incoming, split.continuesOnServer ? 'new' : options.history)).added);
    };
    const unsaved = [...outage.unsaved, log];
    this.byLane.set(laneOf(handle), { ...outage, messages, unsaved, isOvertaken: true });
    return { ...fitted, added: [] };
  }

  record(handle: Handle, arrival: Arrival, { packId: given, sibling }: Placing): ContextItem {
    const { entry } = arrival;
    const outage = this.outageOf(handle, entry.format);
    const packId = given ?? (outage.isOvertaken ? STATELESS : undefined);
    this.byLane.set(laneOf(handle), {
      ...outage,
      messages: sibling ? outage.messages : withReply(outage.messages, arrival),
      unsaved: [...outage.unsaved, (tx) => recordLate(tx, arrival, { packId, sibling })],
    });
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

  private withoutErased(
    { key = '', erased }: Handle,
    format: Format,
    messages: readonly unknown[],
  ): readonly unknown[] {
    const erasures = [...(erased ?? []), ...(this.erased.get(key) ?? [])];
    if (erasures.length === 0) return messages;
    const marks = markSet(marksIn(erasures));
    return messages.flatMap((raw) => {
      const entry = { format: format.name, raw, message: format.decode(raw, 'message') };
      return inFormat(cleaned(entry, marks) ?? entry, format);
    });
  }

  private outageOf(handle: Handle, format: string): Outage {
    const begun = this.byLane.get(laneOf(handle));
    const last = begun ?? this.runtime.memories.peek(handle.key ?? '')?.lastExchange;
    const messages = last?.format === format ? last.messages : [];
    return { handle, unsaved: [], isOvertaken: false, ...begun, format, messages };
  }

  /** Only for a task that has the session's lane. */
  async catchUp(handle: Handle): Promise<void> {
    const outage = this.byLane.size > 0 ? this.byLane.get(laneOf(handle)) : undefined;
    if (!outage) return;
    await this.runtime.transact(handle, async (tx) => {
      const { format, messages, unsaved } = outage;
      for (const log of unsaved) await log(tx);
      // An erasure by another writer has dropped the last exchange, whose summary these messages may hold.
      if (!tx.memory.lastExchange && tx.state.erased) return;
      tx.afterCommit.push(() => {
        tx.memory.lastExchange = { format, messages };
      });
    });
    this.forget(handle);
  }
}
