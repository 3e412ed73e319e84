import { toFailure } from '../failure.ts';
import type { BulkBatch, BulkError } from './bulk-types.ts';
import { Cutter } from './cutter.ts';
import { fileDetails } from './details.ts';
import { cancelled, changed, isOfOneBatch, isTooLong, modelKeepsFailing } from './errors.ts';
import type { Lane } from './lane.ts';
import type { Outcome, Step } from './ledger.ts';
import type { Entry } from './prompts.ts';
import { entriesOf } from './source.ts';
import { fingerprint, rangeOf } from './text.ts';
import { noted, type Work } from './work.ts';

const FAILURES_IN_A_ROW = 5;
const LISTED_FAILURES = 100;

interface Batch {
  readonly place: BulkBatch;
  readonly entries: readonly Entry[];
  readonly step: Step;
}

/** Answers each batch of records that has no answer yet. */
export class Batches {
  private streak = 0;

  constructor(private readonly work: Work) {}

  /** Resolves to the number of batches. */
  async run(): Promise<number> {
    const { options, pool, tally, ending } = this.work;
    const entries = entriesOf(options.records, ending);
    await pool.drain(() => this.feed(new Cutter(entries)).finally(() => entries.return(undefined)));
    const last = tally.failures.at(-1);
    if (last && tally.failedRecords === tally.records)
      throw modelKeepsFailing('Every batch failed', last.error);
    return tally.batches;
  }

  private async feed(cutter: Cutter): Promise<void> {
    const { ledger, pool, answerer, frames, ending } = this.work;
    for (let batch = 1, first = 1; ; batch++) {
      await frames.room(ending);
      const lane = await pool.free();
      if (ending.aborted) throw cancelled();
      const known = await ledger.step(0, batch);
      if (!known && !(await cutter.has(1))) return ledger.sourceEnded(batch - 1);
      if (!known && ledger.head.batches !== undefined) throw changed(ledger.id, `only ${first - 1} records`);

      const entries = await (known
        ? cutter.take(known.count)
        : cutter.cut(await answerer.scale(lane, answerer.records), 1));
      const input = await fingerprint(entries.map(({ text }) => text));
      const step = known ?? { count: entries.length, input };
      const place = { batch, first, last: first + step.count - 1 };
      if (entries.length < step.count)
        throw changed(ledger.id, `more than ${first - 1 + entries.length} records`);
      if (step.input !== input) throw changed(ledger.id, `other records at ${rangeOf(first, place.last)}`);
      if (!known) await ledger.save(0, batch, step);
      first += step.count;

      if (step.outcome) await this.finish({ place, entries, step }, step.outcome);
      else pool.start(lane, () => this.answer(lane, { place, entries, step }));
    }
  }

  private async answer(lane: Lane, batch: Batch): Promise<void> {
    const { ledger, answerer } = this.work;
    const { place, entries, step } = batch;
    let outcome: Outcome;
    try {
      outcome = await answerer.answer(lane, entries);
    } catch (error) {
      if (!isOfOneBatch(error)) throw error;
      await ledger.save(0, place.batch, { ...step, hasFailed: true });
      const failure = toFailure(error);
      this.report(place, failure);
      // Batches that always fail must not keep every later run from the rest.
      if (step.hasFailed || isTooLong(error) || ++this.streak < FAILURES_IN_A_ROW) return;
      throw modelKeepsFailing(`${FAILURES_IN_A_ROW} batches in a row failed`, failure);
    }
    this.streak = 0;
    await ledger.save(0, place.batch, { ...step, outcome });
    await this.finish(batch, outcome);
  }

  private async finish({ place, entries, step }: Batch, outcome: Outcome): Promise<void> {
    const { options, ledger, frames } = this.work;
    const reused = step.outcome !== undefined;
    if (!step.isFiled) {
      const details = { ...place, entries, answer: outcome.text };
      await fileDetails(options, details, { key: ledger.head.key, mayBeFiled: reused });
      await ledger.save(0, place.batch, { ...step, outcome, isFiled: true });
    }
    frames.push({ type: 'batch', ...place, ...noted(this.work, outcome), reused, ...this.count(place) });
  }

  private report(place: BulkBatch, error: BulkError): void {
    const { tally, frames } = this.work;
    tally.failedRecords += place.last - place.first + 1;
    tally.failures = [...tally.failures, { ...place, error }]
      .sort((a, b) => a.batch - b.batch)
      .slice(0, LISTED_FAILURES);
    frames.push({ type: 'failure', ...place, error, ...this.count(place) });
  }

  private count({ first, last }: BulkBatch): { records: number; total: number | undefined } {
    const { tally, options } = this.work;
    tally.batches++;
    tally.records += last - first + 1;
    return {
      records: tally.records,
      total: Array.isArray(options.records) ? options.records.length : undefined,
    };
  }
}
