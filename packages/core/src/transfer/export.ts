import { TierlineError } from '../errors.ts';
import { wholeJournal } from '../journal/journal-record.ts';
import { isObject } from '../json/values.ts';
import { callStore } from '../log/records.ts';
import { parseStored, type SessionState } from '../log/state.ts';
import type { ExportOptions } from '../options.ts';
import type { StoredRecord, StoredSession } from '../ports/store.ts';
import { projectHandle } from '../session/handle.ts';
import type { Run } from '../session/listing.ts';
import { isReserved, PROJECT_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Entries, EXPORT_VERSION, EXPORTED_STREAMS, nextChecksum } from './export-format.ts';
import { projectMarkdown, sessionMarkdown } from './markdown.ts';

const PIECE_CHARS = 64 * 1024;
const ALL_SESSIONS = 2 ** 31;

/** Records are only ever added, so a session's state fixes what an export holds while writing goes on. */
type Sources = Iterable<Transaction>;

/** The streams whose records are removed in ordinary use, each read at one moment. */
type Gapped = Record<'checkpoint' | 'journal', StoredRecord[]>;

/** Without what belongs to this store and its processes. */
function portableState({ state }: Transaction, { checkpoint, journal }: Gapped): SessionState {
  return {
    ...state,
    counts: {
      ...state.counts,
      fork: 0,
      receipt: 0,
      journal: Math.max(state.counts.journal, journal.at(-1)?.seq ?? 0),
    },
    checkpoints: checkpoint.length,
    ancestors: state.ancestors?.map((ancestor) => ({ ...ancestor, isShared: false })),
    embedded: undefined,
    writers: undefined,
    lease: undefined,
    purgeOwedBy: undefined,
    incarnation: undefined,
    queued: undefined,
  };
}

function sessionEntry(source: Transaction, gapped: Gapped): object {
  const { key, owner, agent, name: id, project, updatedAt } = source.row;
  const kind = isReserved(agent) ? (agent === PROJECT_AGENT ? 'project' : 'copy') : 'session';
  return {
    kind,
    key,
    owner,
    agent: kind === 'session' ? agent : '',
    id,
    project,
    updatedAt,
    state: portableState(source, gapped),
  };
}

/** Throws `conflict` at the end after an erasure or a deletion, which changes what may have been written out already. */
async function* unlessChanged<Piece>(
  runtime: Runtime,
  { ref, row, edition }: Transaction,
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<Piece> {
  try {
    yield* pieces;
  } catch (error) {
    await runtime.unlessDeleted(row, error);
  }
  const now = await callStore(() => runtime.store.getSession(ref));
  if (now?.agent === row.agent && runtime.inspect(now).edition === edition) return;
  throw new TierlineError(
    'conflict',
    `The session ${JSON.stringify(row.name)} was deleted, or an item of it erased, during the export.`,
    { fix: 'Discard what was written, and export again.' },
  );
}

/** Adds to `cited` the keys of the projects that its packs quote. */
async function* entriesOf(source: Transaction, cited: Set<string>): AsyncGenerator<object> {
  const { records } = source;
  const gapped = { checkpoint: await records.existing('checkpoint'), journal: await wholeJournal(source) };
  yield sessionEntry(source, gapped);
  for (const stream of EXPORTED_STREAMS) {
    for await (const { seq, payload } of gapped[stream as keyof Gapped] ?? records.scan(stream)) {
      const record = parseStored<unknown>(payload, `${stream} ${seq}`);
      if (stream === 'piece' && isObject(record) && 'cites' in record && typeof record.project === 'string')
        cited.add(record.project);
      yield { stream, seq, record };
    }
  }
}

/** Projects come last, so that they hold whatever the sessions cite. */
async function* allEntries(
  runtime: Runtime,
  owner: string,
  sessions: Sources,
  projectKey?: string,
): AsyncGenerator<object> {
  const projects = new Set(projectKey === undefined ? [] : [projectKey]);
  const subject: Entries['header']['subject'] = projectKey === undefined ? 'session' : 'project';
  yield { tierline: 'export', version: EXPORT_VERSION, subject };
  for (const source of sessions) {
    const { pinnedFiles, projectKey: own } = source.state;
    if (pinnedFiles?.length && own) projects.add(own);
    yield* unlessChanged(runtime, source, entriesOf(source, projects));
  }
  for (const key of projects) {
    const row = await callStore(() => runtime.store.getSession({ owner, key }));
    if (!row || !isReserved(row.agent)) continue;
    const source = runtime.inspect(row);
    yield* unlessChanged(runtime, source, entriesOf(source, new Set()));
  }
}

async function* asJson(entries: AsyncIterable<object>): AsyncGenerator<string> {
  let checksum = '';
  yield '[\n';
  for await (const entry of entries) {
    const json = JSON.stringify(entry);
    checksum = nextChecksum(checksum, json);
    yield `${json},\n`;
  }
  yield `${JSON.stringify({ checksum })}\n]\n`;
}

async function* asMarkdown(
  runtime: Runtime,
  sessions: Sources,
  project?: Transaction,
): AsyncGenerator<string> {
  if (project) yield* projectMarkdown(project);
  for (const source of sessions)
    yield* unlessChanged(runtime, source, sessionMarkdown(source, project ? 2 : 1));
}

async function* inPieces(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let piece = '';
  for await (const text of texts) {
    piece += text;
    if (piece.length < PIECE_CHARS) continue;
    yield piece;
    piece = '';
  }
  if (piece !== '') yield piece;
}

function* sourcesOf(runtime: Runtime, rows: readonly StoredSession[]): Sources {
  for (const row of rows) yield runtime.inspect(row);
}

export async function* exportSession(
  runtime: Runtime,
  run: Run,
  { format }: ExportOptions,
): AsyncGenerator<string> {
  const row = await run(async (tx) => tx.row);
  const sessions = sourcesOf(runtime, [row]);
  yield* inPieces(
    format === 'markdown' ? asMarkdown(runtime, sessions) : asJson(allEntries(runtime, row.owner, sessions)),
  );
}

export async function* exportProject(
  runtime: Runtime,
  { id, owner }: { id: string; owner: string },
  { format }: ExportOptions,
): AsyncGenerator<string> {
  const project = await runtime.run(projectHandle(id, owner), async (tx) => tx.row);
  // In one listing, since a session that is written to between two pages would be missed.
  const rows = await callStore(() => runtime.store.listSessions({ owner, project: id, limit: ALL_SESSIONS }));
  const sessions = sourcesOf(runtime, rows.reverse());
  yield* inPieces(
    format === 'markdown'
      ? asMarkdown(runtime, sessions, runtime.inspect(project))
      : asJson(allEntries(runtime, owner, sessions, project.key)),
  );
}
