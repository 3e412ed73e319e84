import { uncached } from '../costs/price.ts';
import { TierlineError } from '../errors.ts';
import { STATELESS } from '../fit.ts';
import type { Prepared } from '../fitted.ts';
import type { Incoming } from '../following/incoming.ts';
import { idOfPack } from '../option-schemas.ts';
import type { RecordOptions } from '../options.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import type { Format, Frame, Reply, StreamCollector, Usage } from '../ports/format.ts';
import { DraftTimer } from '../recovery/draft-timer.ts';
import { saveDraft } from '../recovery/drafts.ts';
import type { Engine } from './engine.ts';
import type { Handle } from './handle.ts';
import { dropReasoning, learnFromOverflow } from './learning.ts';
import { onlyOpenPack } from './open-packs.ts';
import { type Preparation, prepare } from './prepare.ts';
import { packSeq, type Recorded, record, toArrival } from './record.ts';
import { recordStream } from './record-stream.ts';
import type { Work } from './runtime.ts';
import { addCharge } from './spending.ts';
import type { Transaction } from './transaction.ts';

function packOrLast(tx: Transaction, id: unknown): Promise<StoredPack | undefined> {
  return id === undefined ? tx.packs.last() : tx.packs.get(packSeq(tx, id));
}

/** The steps of one exchange with a model, on arguments that have been checked. */
export class Exchange {
  constructor(
    readonly engine: Engine,
    private readonly handle: Handle,
  ) {}

  readonly run = <Result>(work: Work<Result>): Promise<Result> => this.engine.outages.run(this.handle, work);

  report(error: unknown): void {
    this.engine.runtime.announcer.error(this.handle, error);
  }

  prepare(incoming: Incoming, options: Preparation): Promise<Prepared<Frame>> {
    const { engine, handle } = this;
    engine.runtime.formats.set(incoming.format.name, incoming.format);
    const lookUp = engine.searcher.lookUpOnce();
    return engine.outages.run(
      handle,
      (tx) => prepare(tx, { engine, handle, incoming, options, lookUp }),
      () => engine.outages.prepare(handle, incoming, options),
    );
  }

  async record(
    format: Format,
    reply: Reply,
    { pack, sibling }: RecordOptions & { sibling?: boolean | undefined },
  ): Promise<Recorded> {
    const { outages, runtime } = this.engine;
    const arrival = toArrival(format, reply, runtime.config.limits);
    const placing = { packId: idOfPack(pack) as string | undefined, sibling };
    const work = (tx: Transaction): Promise<Recorded> => {
      if (!sibling) tx.afterCommit.push(() => outages.rememberReply(tx.memory, arrival));
      return record(tx, arrival, placing);
    };
    return outages.run(this.handle, work, () => ({ item: outages.record(this.handle, arrival, placing) }));
  }

  recordStream<Event>(
    format: Format,
    stream: AsyncIterable<Event>,
    options: RecordOptions,
  ): AsyncGenerator<Event, void, undefined> {
    return recordStream(format, stream, {
      save: (reply) => this.record(format, reply, options),
      drafting: (collector) => this.drafting(format, collector, options),
      charge: (usage) => this.chargeBrokenOff(format, usage, options),
      report: (error) => this.report(error),
    });
  }

  /** A failure of the store must not break the stream, so it is reported and not thrown. */
  async recordDraft(format: Format, reply: Reply, { pack }: RecordOptions): Promise<void> {
    const id = idOfPack(pack);
    if (id === STATELESS) return;
    const arrival = toArrival(format, reply, this.engine.runtime.config.limits);
    const saving = this.run(async (tx) =>
      saveDraft(tx, arrival, id === undefined ? onlyOpenPack(tx, reply.model) : packSeq(tx, id)),
    );
    await saving.catch((error: unknown) => {
      if (!TierlineError.is(error) || !error.code.startsWith('store_')) throw error;
      this.report(error);
    });
  }

  drafting(format: Format, collector: StreamCollector<unknown>, options: RecordOptions): DraftTimer {
    const save = async (): Promise<void> => {
      const reply = collector.reply();
      if (reply) await this.recordDraft(format, reply, options);
    };
    // Recording the whole reply meets any other fault again, and throws it to the stream's reader.
    return new DraftTimer(() => this.engine.runtime.track(Promise.allSettled([save()])));
  }

  /** For a call that was paid for, but left nothing to log. */
  async chargeBrokenOff(format: Format, reported: Usage | undefined, { pack }: RecordOptions): Promise<void> {
    const id = idOfPack(pack);
    if (id === STATELESS) return;
    await this.run(async (tx) => {
      const sent = await packOrLast(tx, id);
      const usage = reported?.inputTokens ? reported : uncached(sent?.tokens ?? 0, 0);
      await addCharge(tx, {
        purpose: 'reply',
        format,
        model: sent?.setup.model,
        usage,
        estimated: true,
        pack: sent?.seq,
      });
    });
  }

  /** False also for a request that Tierline could not have made any better. */
  async recordError(format: Format, error: unknown, { pack }: RecordOptions): Promise<boolean> {
    const overflow = format.readOverflow(error);
    const id = idOfPack(pack);
    if ((!overflow && !format.refusesReasoning?.(error)) || id === STATELESS) return false;
    return this.run(async (tx) => {
      const refused = await packOrLast(tx, id);
      if (!refused?.priorTokens) return false;
      if (!overflow) return dropReasoning(tx, refused);
      learnFromOverflow(tx, refused, overflow);
      return true;
    });
  }
}
