import * as z from 'zod';
import { isReserved } from './session/reserved.ts';
import { isWellFormed } from './text/unicode.ts';

export function hasMethods(value: unknown, names: readonly string[]): boolean {
  return names.every((name) => typeof (value as Record<string, unknown> | null)?.[name] === 'function');
}

const port = (what: string, ...methods: string[]): z.ZodType =>
  z.custom((value) => hasMethods(value, methods), `expected ${what}, with ${methods.join(', ')}`);
const callback = z.custom((value) => typeof value === 'function', 'expected a function');
const fraction = z.number().min(0).max(1);
const whole = z.int().positive();
const timerMs = z
  .number()
  .min(0)
  .max(2 ** 31 - 1);
const options = (fields: z.ZodRawShape): z.ZodObject => z.strictObject(fields).partial();
export const NAME_CHARS = 512;
export const name = z
  .string()
  .max(NAME_CHARS)
  .refine((text) => isWellFormed(text) && !text.includes('\0'), 'expected no NUL or lone surrogate');

const JOURNAL_KEYS = 1000;
const journalKey = z.string().min(1).max(2048);
const results = z.array(
  z.strictObject({ id: z.string(), content: z.string(), isError: z.boolean().optional() }),
);
const dollars = z.number().min(0);
export const count = z.int().min(0);
/** What a `Date` can hold. */
export const time = z.number().min(-8.64e15).max(8.64e15);
const profileName = z.enum(['simple', 'tools', 'bulk', 'long']);

const engine = {
  models: port('a model catalogue', 'get'),
  profiles: z.partialRecord(profileName, options({ outputTokens: whole, recallTokens: count })),
  scoring: options({
    weights: options({ system: fraction, user: fraction, assistant: fraction, tool: fraction }),
    halfLifeTurns: z.number().positive(),
    halfLifeMs: z.number().positive(),
    accessBoost: fraction,
    relevance: fraction,
    affinity: fraction,
    hot: fraction,
    warm: fraction,
  }),
  compaction: options({
    trigger: fraction.positive(),
    target: fraction.positive(),
    keepMessages: whole,
    keepOpener: z.boolean(),
    summaryTokens: z.int().min(0),
    cooldownMs: timerMs,
    timeoutMs: timerMs.positive(),
    flashSave: z.boolean(),
  }),
  limits: options({
    itemBytes: whole.max(2 ** 28),
    nesting: whole.max(1000),
    cacheBytes: z.int().min(0),
    importBytes: whole,
  }),
  margin: fraction.lt(1),
  tokenizer: port('a tokenizer', 'count').refine(
    (tokenizer) => typeof (tokenizer as { name?: unknown }).name === 'string',
    'expected a name',
  ),
  now: callback,
};
const request = {
  budget: whole,
  cache: z.boolean(),
  oversize: z.enum(['throw', 'clip']),
  profile: profileName,
};
const inSession = {
  ...request,
  aside: z.boolean(),
  recall: z.union(
    [z.boolean(), options({ tokens: count, tools: z.boolean(), grade: z.enum(['smart', 'cheap']) })],
    'expected a boolean, or { tokens, tools, grade }',
  ),
  state: z.union([z.string(), z.record(z.string(), z.unknown())], 'expected a string or a plain object'),
};

const agent = name.refine((text) => !isReserved(text), 'expected a name that is not reserved');
const search = {
  budget: count,
  limit: count,
  branches: z.enum(['current', 'all']),
  agents: z.enum(['own', 'all']),
};
const scope = z.enum(['session', 'project']);
export const MEMORY_CHARS = 32_768;
export const LABEL_CHARS = 200;
const orEndless = (bounded: z.ZodType, what: string): z.ZodType =>
  z.union([bounded, z.literal(Number.POSITIVE_INFINITY)], `expected ${what} above 0, or Infinity`);
export const displayName = z.string().max(512).regex(/\S/, 'expected some words');
export const settings = {
  budget: whole,
  model: name,
  goal: z.string().max(8192),
  project: name,
  spendingLimit: dollars,
};

const sync = { direction: z.enum(['both', 'push', 'pull']), deleted: z.enum(['report', 'restore']) };

/** What each call of the API takes. */
export const schemas = {
  createTierline: options({
    ...engine,
    summarizer: port('a summarizer', 'summarize'),
    embedder: port('an embedder', 'embed').refine(
      (embedder) => name.min(1).safeParse((embedder as { id?: unknown }).id).success,
      'expected an id',
    ),
    retriever: port('a retriever', 'retrieve'),
    lookupTimeoutMs: timerMs.positive(),
    logger: port('a logger', 'debug', 'info', 'warn', 'error'),
    spending: options({ session: dollars, project: dollars, warnAt: fraction }),
    checkpoints: options({
      max: orEndless(whole, 'a whole number'),
      maxAgeMs: orEndless(z.number().positive(), 'a number'),
      automatic: z.boolean(),
    }),
    enqueue: callback,
    waitUntil: callback,
    onStoreError: z.enum(['throw', 'fit']),
    newKey: callback,
  }).extend({
    store: port(
      'a store',
      'openSession',
      'getSession',
      'commit',
      'batch',
      'read',
      'find',
      'postings',
      'tallies',
      'touchWriter',
      'close',
    ),
  }),
  session: options({ ...settings, agent, owner: name, billed: z.boolean() }),
  findSession: options({ agent, owner: name }),
  update: options({ ...settings, name: displayName, archived: z.boolean() }),
  rename: z.strictObject({ name: displayName }),
  sessions: options({
    owner: name,
    project: name,
    agent,
    query: z.string().max(1000),
    archived: z.union([z.boolean(), z.literal('all')], "expected a boolean or 'all'"),
    limit: whole.max(1000),
    cursor: z.string().max(200),
  }),
  label: options({ label: z.string().max(LABEL_CHARS) }),
  checkpoint: options({ keep: z.boolean() }),
  fork: options({ id: name.min(1), name: displayName }),
  resume: options({ partial: z.enum(['keep', 'discard']) }),
  command: z.strictObject({ input: z.string() }),
  export: options({ format: z.enum(['json', 'markdown']) }),
  import: options({ owner: name, id: name.min(1), beforeUpdate: callback }),
  remote: z.strictObject({
    remote: port('a remote', 'list', 'pull', 'push').refine(
      (remote) => typeof (remote as { id?: unknown }).id === 'string',
      'expected an id',
    ),
  }),
  sync: options(sync),
  syncAll: options({ ...sync, owner: name }),
  asRemote: options({ owner: name, id: z.string(), formats: z.array(port('a format', 'decode')) }),
  retention: options({ maxAgeMs: z.number().positive() }),
  applyRetention: options({ dryRun: z.boolean(), owner: name, project: name }),
  sessionId: z.strictObject({ id: name.min(1) }),
  fit: options({ ...engine, ...request }),
  prepare: options({
    ...inSession,
    history: z.enum(['full', 'new', 'replace']),
  }),
  send: z.strictObject({ call: callback }),
  ask: options({
    ...inSession,
    // Checked as a message.
    prompt: z.unknown(),
    results,
    system: z.string(),
    tools: z.array(
      z.strictObject({
        name: z.string().min(1),
        description: z.string().optional(),
        inputSchema: z.record(z.string(), z.unknown()),
      }),
    ),
    maxOutputTokens: whole,
    sibling: z.boolean(),
    signal: port('an AbortSignal', 'addEventListener', 'throwIfAborted'),
    onText: callback,
  }),
  charge: options({ cost: dollars, estimated: z.boolean(), format: port('a format', 'describe') }).extend({
    model: name,
    usage: z.object({
      inputTokens: count,
      outputTokens: count,
      cacheReadTokens: count,
      cacheWriteTokens: count,
      longCacheWriteTokens: count.optional(),
    }),
  }),
  costs: options({ owner: name, project: name }),
  record: options({
    pack: z.custom((pack) => typeof idOfPack(pack) === 'string', 'expected a pack or its id'),
  }),
  project: options({ owner: name }),
  query: z.strictObject({ query: z.string() }),
  search: options({ ...search, scope }),
  projectSearch: options({ ...search, agent }),
  memory: z.strictObject({ text: z.string().max(MEMORY_CHARS).regex(/\S/, 'expected some words') }),
  remember: options({ scope }),
  path: z.strictObject({ path: z.string() }),
  toolCall: z.object({ id: z.string().optional(), name: z.string() }),
  pack: options({ draft: z.string() }),
  compact: options({ force: z.boolean(), fast: z.boolean(), background: z.boolean() }),
  journalKeys: z.strictObject({ keys: z.array(journalKey).max(JOURNAL_KEYS) }),
  journalWrites: z.strictObject({
    writes: z
      .array(
        options({ value: z.unknown(), ifVersion: count, hold: z.boolean(), itemId: z.string() }).extend({
          key: journalKey,
        }),
      )
      .max(JOURNAL_KEYS)
      .refine(
        (writes) => new Set(writes.map(({ key }) => key)).size === writes.length,
        'expected each key once',
      ),
  }),
  results: z.strictObject({ results: results.min(1) }),
  recordResults: options({ answerId: z.string() }),
  append: options({ key: name.min(1) }),
  list: options({ after: count, before: count, newestFirst: z.boolean() }),
  updates: options({ cursor: z.string().max(400) }),
  watch: z.strictObject({ listener: callback }),
  job: z.object({ kind: z.enum(['compaction', 'embedding']), key: name }),
  lookup: options({ owner: name }),
  on: z.strictObject({
    event: z.enum([
      'items',
      'changes',
      'pack',
      'charge',
      'compaction',
      'branch',
      'checkpoint',
      'restored',
      'flash_save_completed',
      'erased',
      'updated_elsewhere',
      'warning',
      'error',
    ]),
    listener: callback,
  }),
};

export function idOfPack(pack: unknown): unknown {
  return typeof pack === 'string' ? pack : (pack as { id?: unknown } | null | undefined)?.id;
}
