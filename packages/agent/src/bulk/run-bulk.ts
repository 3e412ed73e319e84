import { TierlineError } from '@tierline/core';
import { check } from '../check.ts';
import { toFailure } from '../failure.ts';
import { Answerer } from './answerer.ts';
import { Batches } from './batches.ts';
import type { BulkJob, BulkOptions, BulkResult } from './bulk-types.ts';
import { bulkOptions } from './checks.ts';
import { digestOf } from './digest.ts';
import { Frames } from './frames.ts';
import { deleteLanes, type Payer } from './lane.ts';
import { Ledger } from './ledger.ts';
import { Pool } from './pool.ts';
import { reduceAnswers } from './reduce.ts';
import { fingerprint } from './text.ts';
import type { Tally, Work } from './work.ts';

const DEFAULT_CONCURRENCY = 4;

async function complete(work: Work): Promise<BulkResult> {
  const { options, ledger, tally } = work;
  const text = await reduceAnswers(work, await new Batches(work).run());
  const digest = digestOf(options.id, { ...tally, text });
  const key = `bulk/${ledger.head.key}/${await fingerprint([digest])}`;
  const [item] =
    options.log === false
      ? []
      : await options.session.append({ role: 'tool', name: 'bulk', content: digest }, { key });
  return { ...tally, status: tally.failedRecords > 0 ? 'partial' : 'done', text, digest, itemId: item?.id };
}

function ended(cause: unknown, tally: Tally): BulkResult {
  const error = toFailure(cause);
  const status =
    error.code === 'aborted' ? 'cancelled' : error.code === 'spending_limit' ? 'limited' : 'failed';
  return { ...tally, status, text: '', digest: '', itemId: undefined, error };
}

async function tidyUp(ledger: Ledger, payer: Payer): Promise<void> {
  try {
    // The scratch sessions of a job that another run has taken over are in use.
    await ledger.confirm().catch((error: unknown) => {
      if (!TierlineError.is(error, 'not_found')) throw error;
    });
    if (!ledger.head.keepPacks) await deleteLanes(payer, ledger.head.lanes);
  } finally {
    await ledger.release();
  }
}

async function run(
  options: BulkOptions & { readonly concurrency: number; readonly signal: AbortSignal },
  ledger: Ledger,
  frames: Frames,
): Promise<BulkResult> {
  const { tierline, session, concurrency, signal } = options;
  const tally: Tally = { records: 0, batches: 0, failedRecords: 0, failures: [], truncated: false, cost: 0 };
  const onCost = (cost: number): void => {
    tally.cost += cost;
  };
  const payer = { tierline, session, key: ledger.head.key, onCost };
  const failing = new AbortController();
  const ending = AbortSignal.any([signal, failing.signal]);
  const pool = new Pool(payer, concurrency, () => failing.abort());
  let result: BulkResult;
  try {
    const answerer = await Answerer.on(await pool.free(), options);
    result = await complete({ options, ledger, pool, answerer, frames, tally, ending });
  } catch (error) {
    result = ended(error, tally);
  }
  // The first error says the most. Another run finishes the tidying, and calls no model for it.
  return tidyUp(ledger, payer).then(
    () => result,
    (error: unknown) => (result.error ? result : ended(error, tally)),
  );
}

/**
 * Starts a job, or goes on with the one that has this id. Throws `invalid_option`, and `conflict` when it is
 * running or had another instruction. Any later failure is the result's `status` and `error`.
 */
export async function runBulk(given: BulkOptions): Promise<BulkJob> {
  check(bulkOptions, given, 'options');
  const { session, id, instruction, concurrency = DEFAULT_CONCURRENCY, keepPacks = false } = given;
  const cancelling = new AbortController();
  const signal = AbortSignal.any([cancelling.signal].concat(given.signal ?? []));
  const options = { ...given, concurrency, signal };
  const ledger = await Ledger.claim(session.journal, { id, instruction, keepPacks, lanes: concurrency });
  const frames = new Frames();
  const done = run(options, ledger, frames).then((result) => {
    frames.push({ type: 'done', result });
    return result;
  });
  return {
    id,
    done,
    cancel() {
      cancelling.abort();
      return done;
    },
    [Symbol.asyncIterator]: () => frames.read(),
  };
}
