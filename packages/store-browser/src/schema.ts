import type { StoredRecord, StoredSession, Tally } from '@tierline/core';
import type { DBSchema, IDBPDatabase, IDBPTransaction, StoreNames } from 'idb';

/** The IndexedDB version of the database. */
export const schemaVersion = 1;

export const passagesPerRecord = 1024;

/** `id` gives the order of creation, and is never used twice. */
export type SessionRow = StoredSession & { readonly id: number };

export type StreamKey = [session: number, stream: string];

/** Postings, in no order, by term. */
export type Page = [term: string, postings: number[]][];

export type Passage = readonly [posting: number, terms: readonly string[]];

/** Pages that hold all the terms of some passages. `lowest` also names it. */
export interface Segment {
  readonly lowest: number;
  readonly highest: number;
  /** The number of postings, over all its terms. */
  readonly size: number;
}

/** A stream's term index. Each passage is in `recent` or in one segment. */
export interface TermIndex {
  readonly recent: readonly Passage[];
  /** Oldest first. */
  readonly segments: readonly Segment[];
}

export interface WriterRow {
  readonly seenAt: number;
  /** The Web Lock that its tab holds, where there are any. */
  readonly lock: string | undefined;
}

export interface Schema extends DBSchema {
  tierline_sessions: {
    key: number;
    value: SessionRow;
    indexes: {
      byKey: [key: string, owner: string];
      byName: [owner: string, agent: string, name: string];
      byTime: [owner: string, updatedAt: number];
      byProject: [owner: string, project: string, updatedAt: number];
    };
  };
  tierline_records: {
    key: [...StreamKey, seq: number];
    value: StoredRecord & { readonly tag?: [...StreamKey, tag: string] };
    indexes: { byTag: [...StreamKey, tag: string] };
  };
  tierline_terms: { key: StreamKey; value: TermIndex };
  tierline_pages: { key: [...StreamKey, segment: number, lastTerm: string]; value: Page };
  tierline_vectors: {
    key: [...StreamKey, posting: number];
    value: { readonly posting: number; readonly vector: Float32Array };
  };
  tierline_tallies: { key: [owner: string, scope: string, name: string]; value: Tally };
  tierline_writers: { key: string; value: WriterRow; indexes: { bySeenAt: number } };
}

export type Table = StoreNames<Schema>;
export type Database = IDBPDatabase<Schema>;
export type Writing = IDBPTransaction<Schema, Table[], 'readwrite'>;
export type Reading = IDBPTransaction<Schema, Table[], 'readonly'> | Writing;

/** Those whose keys start with a session's id. */
export const streamTables = [
  'tierline_records',
  'tierline_terms',
  'tierline_pages',
  'tierline_vectors',
] as const;
export const sessionTables: readonly Table[] = ['tierline_sessions', 'tierline_tallies', ...streamTables];
export const tables: readonly Table[] = [...sessionTables, 'tierline_writers'];

export function createSchema(database: Database): void {
  const sessions = database.createObjectStore('tierline_sessions', { keyPath: 'id', autoIncrement: true });
  sessions.createIndex('byKey', ['key', 'owner']);
  sessions.createIndex('byName', ['owner', 'agent', 'name']);
  sessions.createIndex('byTime', ['owner', 'updatedAt']);
  sessions.createIndex('byProject', ['owner', 'project', 'updatedAt']);
  database.createObjectStore('tierline_records').createIndex('byTag', 'tag');
  database.createObjectStore('tierline_terms');
  database.createObjectStore('tierline_pages');
  database.createObjectStore('tierline_vectors');
  database.createObjectStore('tierline_tallies');
  database.createObjectStore('tierline_writers').createIndex('bySeenAt', 'seenAt');
}
