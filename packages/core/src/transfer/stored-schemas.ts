import * as z from 'zod';
import { listOf } from '../list-of.ts';
import { STREAMS, type Stream } from '../log/state.ts';
import { once } from '../once.ts';
import { count, name, time } from '../option-schemas.ts';

// What the readers of the stored format rely on. A field that is not named here passes, and so does a new word
// where there is a list of them, so that a later version may add both.

export const key = z.string().regex(/^[\w-]{1,128}$/);

export type PieceKind = 'shape' | 'setup' | 'line' | 'recall' | 'payee' | 'repairs' | 'text';

interface StoredSchemas {
  readonly state: z.ZodType;
  /** A piece may be any JSON. */
  readonly records: Readonly<Partial<Record<Stream, z.ZodType>>>;
  /** By what a record that names the piece takes it for. */
  readonly pieces: Readonly<Record<PieceKind, z.ZodType>>;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function build(): StoredSchemas {
  const text = z.string();
  const amount = z.number().min(0);
  const anything = z.unknown();
  const [texts, seqs, amounts] = [listOf(text), listOf(count), listOf(amount)];
  const pairs = listOf(z.tuple([count, amount]));
  const blocks = listOf(z.tuple([count, count]));
  const measure = z.union([z.number(), listOf(z.number()).refine(({ length }) => length > 0)]);
  const counts = z.partialRecord(z.enum(STREAMS), count);
  const points = listOf(z.tuple([amount, amount])).optional();

  const snapshot = z.object({
    head: count,
    boundary: count,
    pins: listOf(seqs),
    passing: blocks,
    recalls: blocks.optional(),
    recalledFor: count.optional(),
    uses: pairs.optional(),
    pinnedFiles: texts.optional(),
    preface: z.object({ item: count, boundary: count }).optional(),
    goal: text.optional(),
    model: text.optional(),
  });

  const draft = z.object({ format: text, messages: listOf(z.array(anything)) });
  const state = snapshot.extend({
    version: count,
    counts,
    indexed: z.record(text, z.tuple([z.number(), z.number()])).optional(),
    lastPack: count,
    reasoning: z.object({ stale: count, stripped: count, quoted: seqs }),
    shelvedPins: listOf(seqs),
    open: listOf(
      z.object({ seq: count, head: count, at: time, model: text.optional(), draft: draft.optional() }),
    ),
    abandonedPack: count.optional(),
    readySummary: count.optional(),
    name: text.optional(),
    lastModel: text.optional(),
    checkpointMarks: count.optional(),
    createdAt: time.optional(),
    spendingLimit: amount.optional(),
    writers: texts.optional(),
    budget: z.int().positive().optional(),
    maxAgeMs: z.number().positive().optional(),
    calibrations: listOf(z.object({ model: text, points, doubted: points })).optional(),
    ceilings: listOf(z.object({ model: text, tokens: z.number() })).optional(),
    spent: listOf(z.tuple([name, z.enum(['reply', 'summary', 'other']), amounts])).optional(),
    ancestors: listOf(
      z.object({ key, items: count, counts, task: z.object({ head: count, boundary: count }).optional() }),
    ).optional(),
    erased: listOf(z.tuple([texts, count, count])).optional(),
  });

  const records = {
    item: z.tuple(
      [
        count,
        count,
        count,
        count,
        count,
        count,
        amount,
        time,
        measure,
        anything,
        z.tuple([count, count, amounts.optional()], anything).optional(),
      ],
      anything,
    ),
    boundary: z.object({
      seq: count,
      previous: count,
      through: count,
      reach: count,
      head: count,
      opener: count,
      firstPack: count,
      placed: listOf(z.tuple([count, text, z.union([text, z.number()])])),
      crowdedOut: seqs,
      uses: pairs,
      summary: text,
      shownSummary: text.optional(),
      shownLedger: text.optional(),
      ledger: z.object({ text, reserve: text, weights: text }).optional(),
      createdAt: time,
      trigger: text,
      method: text,
      tokensBefore: z.number(),
      tokensAfter: z.number(),
      durationMs: z.number(),
    }),
    memory: z.object({ first: count, text, at: time, agent: text.optional() }),
    pack: z.tuple(
      [
        count,
        count,
        listOf(z.int()),
        count,
        count,
        count,
        time,
        amount,
        amount,
        amount,
        seqs,
        z.union([text, z.literal(0)]).nullish(),
        count.nullish(),
        amounts.nullish(),
      ],
      anything,
    ),
    change: z.object({
      at: time,
      cause: text,
      pins: listOf(z.tuple([count, z.boolean()])),
      moves: listOf(z.tuple([text, text, blocks])),
    }),
    charge: z.tuple([count, time, count, amount.nullable(), amount, amount, amount, amount], anything),
    checkpoint: z.object({
      at: time,
      reason: text,
      label: text.optional(),
      erasures: count.optional(),
      state: snapshot,
    }),
    journal: z.object({ key: text, at: time, writer: text.optional(), item: count.optional() }),
    file: z.union([
      z.object({ path: text, removed: z.literal(true) }),
      z.object({ path: text, first: count, chunks: count, bytes: count, hash: text, at: time }),
    ]),
    chunk: z.tuple([text, count, time, texts, text], anything),
  };

  const excerpt = z.object({ id: text, text, createdAt: time.nullable() });

  const pieces = {
    shape: z.object({
      format: text,
      tokenizer: text,
      model: text.optional(),
      signer: text.optional(),
      message: anything,
    }),
    setup: z.object({
      historyField: text,
      formatName: text,
      model: text.optional(),
      goal: text.optional(),
      budget: z.number(),
      pinned: seqs,
      // A format with no such limit gives `Infinity`, which JSON writes as null.
      rules: z.object({ maxCallIdLength: amount.nullable() }),
      profile: z.object({ name: text, outputTokens: amount, recallTokens: amount }),
      frameMeasure: z.object({ systemTokens: amount, systemBlocks: amount, toolTokens: amount }),
      scoring: z.object({ weights: z.record(text, z.number()) }).catchall(z.number().nullable()),
      fields: listOf(z.tuple([text, z.union([count, text.refine(isJson)])])),
    }),
    line: z.object({
      form: text,
      others: listOf(z.int()).optional(),
      measure: measure.optional(),
      repairs: texts.optional(),
    }),
    recall: z.object({
      cites: listOf(z.union([z.int(), z.tuple([count, count, count, count.nullable()]), excerpt])),
      project: key.optional(),
      tokens: amount,
    }),
    payee: z.tuple([text, text], anything),
    repairs: texts,
    text,
  };

  return { state, records, pieces };
}

export const storedSchemas: () => StoredSchemas = once(build);
