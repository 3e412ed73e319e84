import { Cutter } from './cutter.ts';
import { cancelled } from './errors.ts';
import type { Ledger, Outcome, Step } from './ledger.ts';
import type { Entry } from './prompts.ts';
import { fingerprint } from './text.ts';
import { noted, type Work } from './work.ts';

async function* answersAt(ledger: Ledger, level: number, count: number): AsyncGenerator<Entry> {
  for (let position = 1; position <= count; position++)
    yield { position, text: (await ledger.step(level, position))?.outcome?.text ?? '' };
}

/** Does a reduction, unless an earlier run has done it on the same answers. */
async function settle(
  work: Work,
  {
    level,
    index,
    entries,
    known,
  }: { level: number; index: number; entries: Entry[]; known: Step | undefined },
  reduce: () => Promise<Outcome>,
): Promise<string> {
  const input = await fingerprint(entries.map(({ text }) => text));
  const stored = known?.input === input ? known.outcome : undefined;
  const outcome = stored ?? (await reduce());
  if (!stored) await work.ledger.save(level, index, { count: entries.length, input, outcome });
  const shown = noted(work, outcome);
  if (outcome.packIds.length > 0) work.frames.push({ type: 'reduce', level, ...shown, reused: !!stored });
  return outcome.text;
}

/** Combines the `count` answers of the level below, at least two at a time, and resolves to how many that makes. */
async function reduceLevel(work: Work, level: number, count: number): Promise<number> {
  const { ledger, pool, answerer, frames, ending } = work;
  const cutter = new Cutter(answersAt(ledger, level - 1, count));
  let index = 0;
  while (await cutter.has(1)) {
    await frames.room(ending);
    const lane = await pool.free();
    if (ending.aborted) throw cancelled();
    const known = await ledger.step(level, ++index);
    const entries = await (known
      ? cutter.take(known.count)
      : cutter.cut(await answerer.scale(lane, answerer.answers), 2));
    if (!known) await ledger.save(level, index, { count: entries.length, input: '' });
    const present = entries.filter(({ text }) => text !== '');
    const combine = async (): Promise<Outcome> =>
      present.length > 1
        ? answerer.combine(lane, present)
        : { text: present[0]?.text ?? '', truncated: false, packIds: [] };
    const place = { level, index, entries, known };
    pool.start(lane, async () => void (await settle(work, place, combine)));
  }
  return index;
}

/** Reduces the batches' answers to one, a level at a time through the journal, so that few are ever in memory. */
export async function reduceAnswers(work: Work, batches: number): Promise<string> {
  const { ledger, pool, answerer } = work;
  if (batches === 0) return '';
  let level = 1;
  for (let count = batches; count > 1; level++)
    count = await pool.drain(() => reduceLevel(work, level, count));
  const text = (await ledger.step(level - 1, 1))?.outcome?.text ?? '';
  const place = { level, index: 1, entries: [{ position: 1, text }], known: await ledger.step(level, 1) };
  return settle(work, place, async () => answerer.fitted(await pool.free(), text));
}
