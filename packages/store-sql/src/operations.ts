import {
  type Commit,
  type NewRecord,
  type NewSession,
  type RecordRange,
  type SeqRange,
  type SessionChange,
  type SessionFilter,
  type SessionRef,
  type StoredRecord,
  type StoredSession,
  type Tally,
  TierlineError,
  type VectorMatch,
} from '@tierline/core';
import type { Kysely } from 'kysely';
import type { OwnedStream, PostingRange, SqlDialect, TermIndex } from './dialect.ts';
import type { Steps } from './driver.ts';
import { indexable, indexedPassages, postingsOf } from './postings.ts';
import { type RecordQueries, recordQueries, type StreamId, type StreamName } from './record-queries.ts';
import { type SessionName, type SessionQueries, sessionQueries } from './session-queries.ts';
import { type BatchStatement, rowLimit } from './statement.ts';
import type { Tables } from './tables.ts';
import { type TallyQueries, tallyQueries } from './tally-queries.ts';
import { VectorIndex } from './vector-index.ts';

interface Writer extends SessionRef {
  readonly sessionId: number;
  /** All of the session's, by name. */
  readonly streams: Map<string, OwnedStream>;
}

/** The `Store` port as sequences of queries. Each method is the body of one transaction. */
export class Operations {
  readonly #sessions: SessionQueries;
  readonly #records: RecordQueries;
  readonly #tallies: TallyQueries;
  readonly #indexedTag: (tag: string) => string;
  readonly #terms: TermIndex;
  readonly #vectors: VectorIndex;

  constructor(dialect: SqlDialect) {
    const db = dialect.builder as Kysely<Tables>;
    this.#sessions = sessionQueries(db, dialect.ownersTable);
    this.#records = recordQueries(db, dialect.joinsLaterally);
    this.#indexedTag = dialect.indexedTag;
    this.#tallies = tallyQueries(db);
    this.#terms = dialect.terms;
    this.#vectors = new VectorIndex(db, dialect.vectors);
  }

  *openSession(wanted: NewSession): Steps<StoredSession> {
    yield* this.#sessions.create(wanted);
    const session = yield* this.findSession(wanted);
    if (session) return session;
    throw new TierlineError('store_failed', `Another session has the key ${JSON.stringify(wanted.key)}.`, {
      fix: 'Give each session its own key.',
      facts: { key: wanted.key },
    });
  }

  *getSession(key: string, owner: string | undefined): Steps<StoredSession | undefined> {
    const [row] = (yield* this.#sessions.byKey({ key })).rows;
    return row && (owner === undefined || row.owner === owner) ? toSession(row) : undefined;
  }

  *findSession(name: SessionName): Steps<StoredSession | undefined> {
    const [row] = (yield* this.#sessions.byName(name)).rows;
    return row && toSession(row);
  }

  *owners(): Steps<string[]> {
    return (yield* this.#sessions.owners(undefined)).rows.map(({ owner }) => owner);
  }

  *listSessions({ owner, project, limit, after }: SessionFilter): Steps<StoredSession[]> {
    const [last] = after ? (yield* this.#sessions.idOf({ owner, key: after.key })).rows : [];
    const page = {
      owner,
      updatedAt: after?.updatedAt ?? Number.POSITIVE_INFINITY,
      id: last?.id ?? Number.MAX_SAFE_INTEGER,
      limit: rowLimit(limit),
    };
    const { rows } = yield* project === undefined
      ? this.#sessions.recent(page)
      : this.#sessions.recentInProject({ ...page, project });
    return rows.map(toSession);
  }

  /** Throws `conflict` where the port gives false, so that the changes before it are rolled back. */
  *batch(owner: string, changes: readonly SessionChange[]): Steps<void> {
    for (const change of changes) {
      if (yield* this.#change(owner, change)) continue;
      throw new TierlineError(
        'conflict',
        'A session of the batch has changed, or its name or key is taken.',
        {
          fix: 'Read the sessions again.',
        },
      );
    }
  }

  read(ref: SessionRef, stream: string, ranges: readonly SeqRange[]): Steps<StoredRecord[]> {
    return this.#select(ref, stream, this.#records.inRanges, ranges);
  }

  find(ref: SessionRef, stream: string, tags: readonly string[]): Steps<StoredRecord[]> {
    const distinct = Array.from(new Set(tags), (tag) => ({ tag: this.#indexedTag(tag) }));
    return this.#select(ref, stream, this.#records.withTags, distinct);
  }

  *postings(
    ref: SessionRef,
    name: string,
    groups: readonly (readonly string[])[],
    limit: number,
    through: number,
  ): Steps<number[][]> {
    const range = indexable(postingsOf(0, through));
    const stream = yield* this.#findStream(ref, name);
    const asked = groups.filter((terms) => terms.length > 0);
    const found =
      stream && range && asked.length > 0
        ? yield* this.#terms.holding(stream, asked, rowLimit(limit), range[1])
        : [];
    let next = 0;
    return groups.map((terms) => (terms.length > 0 ? (found[next++] ?? []).sort((a, b) => b - a) : []));
  }

  *nearest(
    ref: SessionRef,
    name: string,
    vector: Float32Array,
    limit: number,
    through: number,
  ): Steps<VectorMatch[]> {
    const [, last] = postingsOf(0, through);
    const stream = yield* this.#findStream(ref, name);
    return stream ? yield* this.#vectors.nearest(stream, vector, rowLimit(limit), last) : [];
  }

  *tallies(owner: string, scopes: readonly string[] | undefined): Steps<Tally[]> {
    const distinct = scopes && Array.from(new Set(scopes), (scope) => ({ scope }));
    const { rows } = yield* distinct
      ? this.#tallies.inScopes({ owner }, distinct)
      : this.#tallies.all({ owner });
    return [...rows];
  }

  *deleteSession(ref: SessionRef): Steps<void> {
    yield* this.#sessions.remove(ref);
  }

  *#change(owner: string, change: SessionChange): Steps<boolean> {
    switch (change.kind) {
      case 'create':
        return (yield* this.#sessions.create({ ...change.session, owner })).changed > 0;
      case 'commit':
        return yield* this.#commit({ owner, key: change.key }, change.commit, change.rename);
      case 'delete':
        return (yield* this.#sessions.removeAtVersion({ ...change, owner })).changed > 0;
    }
  }

  *#commit({ owner, key }: SessionRef, commit: Commit, rename?: Omit<SessionName, 'owner'>): Steps<boolean> {
    // This update also locks the session's row, so that no one else creates its streams meanwhile.
    const [session] = (yield* this.#sessions.advance({ ...commit, owner, key })).rows;
    if (!session) return false;
    if (rename && !(yield* this.#sessions.rename({ ...rename, owner, id: session.id })).changed) return false;
    const { rows } = yield* this.#records.streamsOf({ sessionId: session.id });
    const streams = new Map(rows.map(({ id, name }) => [name, { id, owner }]));
    const writer = { owner, key, sessionId: session.id, streams };
    for (const [stream, ranges] of inKnownStreams(writer, commit.remove)) {
      for (const range of ranges) yield* this.#remove(stream, range);
    }
    yield* this.#append(writer, commit.records);
    for (const [{ id }, records] of inKnownStreams(writer, commit.rewrite)) {
      for (const { seq, payload } of records) yield* this.#records.rewrite({ id, seq, payload });
    }
    if (commit.dropVectors) yield* this.#vectors.removeAll(session.id);
    for (const [name, vectors] of byStream(commit.vectors)) {
      yield* this.#vectors.put(yield* this.#openStream(writer, name), vectors);
    }
    for (const [stream, records] of inKnownStreams(writer, commit.unindex)) {
      for (const { seq } of records) yield* this.#unindex(stream, postingsOf(seq, seq));
    }
    // In one order, so that two commits cannot each hold a row that the other waits for.
    const tallies = commit.tallies?.toSorted((a, b) =>
      (a.scope === b.scope ? a.name < b.name : a.scope < b.scope) ? -1 : 1,
    );
    yield* this.#tallies.add({ owner }, tallies ?? []);
    return true;
  }

  *#append(writer: Writer, all: readonly NewRecord[]): Steps<void> {
    for (const [name, records] of byStream(all)) {
      const stream = yield* this.#openStream(writer, name);
      const rows = records.map(({ seq, tag, payload }) => ({
        stream_id: stream.id,
        seq,
        tag: tag === undefined ? null : this.#indexedTag(tag),
        payload,
      }));
      const taken = rows.length - (yield* this.#records.insert(writer, rows)).changed;
      if (taken > 0) throw numbersTaken(writer.key, name, taken);
      yield* this.#terms.add(stream, indexedPassages(writer.key, records));
    }
  }

  *#remove(stream: OwnedStream, { from, to }: RecordRange): Steps<void> {
    yield* this.#records.remove({ id: stream.id, from, to: Math.min(to, Number.MAX_SAFE_INTEGER) });
    yield* this.#unindex(stream, postingsOf(from, to));
  }

  *#unindex(stream: OwnedStream, postings: PostingRange): Steps<void> {
    const withTerms = indexable(postings);
    if (withTerms) yield* this.#terms.remove(stream, withTerms);
    yield* this.#vectors.remove(stream, postings);
  }

  *#findStream({ owner, key }: SessionRef, stream: string): Steps<OwnedStream | undefined> {
    const [row] = (yield* this.#records.findStream({ owner, key, stream })).rows;
    return row && { id: row.id, owner };
  }

  *#openStream(writer: Writer, stream: string): Steps<OwnedStream> {
    const found = writer.streams.get(stream);
    if (found) return found;
    const [row] = (yield* this.#records.createStream({ ...writer, stream })).rows;
    const created = { id: (row as StreamId).id, owner: writer.owner };
    writer.streams.set(stream, created);
    return created;
  }

  *#select<Item>(
    { owner, key }: SessionRef,
    stream: string,
    query: BatchStatement<StreamName, Item, StoredRecord>,
    items: readonly Item[],
  ): Steps<StoredRecord[]> {
    const { rows } = yield* query({ owner, key, stream }, items);
    // Sorting here spares the database a temporary copy of every payload.
    return rows.map(({ seq, payload }) => ({ seq: Number(seq), payload })).sort((a, b) => a.seq - b.seq);
  }
}

function toSession(row: StoredSession): StoredSession {
  return { ...row, version: Number(row.version) };
}

function byStream<Item extends { readonly stream: string }>(
  items: readonly Item[] = [],
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.stream);
    if (group) group.push(item);
    else groups.set(item.stream, [item]);
  }
  return groups;
}

/** Groups the items by stream, and leaves out those of a stream that the session does not have. */
function inKnownStreams<Item extends { readonly stream: string }>(
  { streams }: Writer,
  items: readonly Item[] | undefined,
): [OwnedStream, Item[]][] {
  return [...byStream(items)].flatMap(([name, group]) => {
    const stream = streams.get(name);
    return stream ? [[stream, group]] : [];
  });
}

function numbersTaken(key: string, stream: string, taken: number): TierlineError {
  const problem = `A commit to session ${JSON.stringify(key)} uses ${taken} record number(s) already taken.`;
  return new TierlineError('store_failed', problem, {
    fix: 'Number new records after the last one in their stream.',
    facts: { key, stream, taken },
  });
}
