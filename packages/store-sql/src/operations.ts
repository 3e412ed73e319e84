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
import { type RecordQueries, recordQueries, type StreamId } from './record-queries.ts';
import { type SessionName, type SessionQueries, sessionQueries } from './session-queries.ts';
import type { BatchStatement } from './statement.ts';
import type { Tables } from './tables.ts';
import { type TallyQueries, tallyQueries } from './tally-queries.ts';
import { VectorIndex } from './vector-index.ts';

interface Writer extends SessionRef {
  readonly sessionId: number;
}

/** The `Store` port as sequences of queries. Each method is the body of one transaction. */
export class Operations {
  readonly #sessions: SessionQueries;
  readonly #records: RecordQueries;
  readonly #tallies: TallyQueries;
  readonly #terms: TermIndex;
  readonly #vectors: VectorIndex;

  constructor(dialect: SqlDialect) {
    const db = dialect.builder as Kysely<Tables>;
    this.#sessions = sessionQueries(db);
    this.#records = recordQueries(db);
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
    const distinct = Array.from(new Set(tags), (tag) => ({ tag }));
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
    const lists: number[][] = [];
    for (const terms of groups) {
      const found =
        stream && range && terms.length > 0
          ? yield* this.#terms.holding(stream, terms, rowLimit(limit), range[1])
          : [];
      lists.push(found.sort((a, b) => b - a));
    }
    return lists;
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
    const writer = { owner, key, sessionId: session.id };
    for (const [stream, ranges] of yield* this.#inKnownStreams(writer, commit.remove)) {
      for (const range of ranges) yield* this.#remove(stream, range);
    }
    yield* this.#append(writer, commit.records);
    for (const [{ id }, records] of yield* this.#inKnownStreams(writer, commit.rewrite)) {
      for (const { seq, payload } of records) yield* this.#records.rewrite({ id, seq, payload });
    }
    if (commit.dropVectors) yield* this.#vectors.removeAll(session.id);
    for (const [name, vectors] of byStream(commit.vectors)) {
      yield* this.#vectors.put(yield* this.#openStream(writer, name), vectors);
    }
    for (const [stream, records] of yield* this.#inKnownStreams(writer, commit.unindex)) {
      for (const { seq } of records) yield* this.#unindex(stream, postingsOf(seq, seq));
    }
    yield* this.#tallies.add({ owner }, commit.tallies ?? []);
    return true;
  }

  *#append(writer: Writer, all: readonly NewRecord[]): Steps<void> {
    for (const [name, records] of byStream(all)) {
      const stream = yield* this.#openStream(writer, name);
      const rows = records.map(({ seq, tag = null, payload }) => ({
        stream_id: stream.id,
        seq,
        tag,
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

  /** Groups the items by stream, and leaves out those of a stream that the session does not have. */
  *#inKnownStreams<Item extends { readonly stream: string }>(
    ref: SessionRef,
    items: readonly Item[] | undefined,
  ): Steps<Map<OwnedStream, Item[]>> {
    const groups = new Map<OwnedStream, Item[]>();
    for (const [name, group] of byStream(items)) {
      const stream = yield* this.#findStream(ref, name);
      if (stream) groups.set(stream, group);
    }
    return groups;
  }

  *#findStream({ owner, key }: SessionRef, stream: string): Steps<OwnedStream | undefined> {
    const [row] = (yield* this.#records.findStream({ owner, key, stream })).rows;
    return row && { id: row.id, owner };
  }

  *#openStream(writer: Writer, stream: string): Steps<OwnedStream> {
    const found = yield* this.#findStream(writer, stream);
    if (found) return found;
    const [row] = (yield* this.#records.createStream({ ...writer, stream })).rows;
    return { id: (row as StreamId).id, owner: writer.owner };
  }

  *#select<Item>(
    ref: SessionRef,
    name: string,
    query: BatchStatement<StreamId, Item, StoredRecord>,
    items: readonly Item[],
  ): Steps<StoredRecord[]> {
    const stream = yield* this.#findStream(ref, name);
    if (!stream) return [];
    const { rows } = yield* query(stream, items);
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

/** SQLite takes a negative limit for none, and no database takes an infinite one. */
function rowLimit(limit: number): number {
  return limit >= 1 ? Math.floor(Math.min(limit, 2 ** 31)) : 0;
}

function numbersTaken(key: string, stream: string, taken: number): TierlineError {
  const problem = `A commit to session ${JSON.stringify(key)} uses ${taken} record number(s) already taken.`;
  return new TierlineError('store_failed', problem, {
    fix: 'Number new records after the last one in their stream.',
    facts: { key, stream, taken },
  });
}
