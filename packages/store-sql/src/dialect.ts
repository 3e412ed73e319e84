import type { Compilable, CreateTableBuilder, Expression, Kysely } from 'kysely';
import type { Steps } from './driver.ts';

/** A row of `tierline_streams`. Some drivers give its id as a string. */
export interface OwnedStream {
  readonly id: number;
  readonly owner: string;
}

export interface IndexedPassage {
  /** Under 2^36. */
  readonly posting: number;
  /** Not empty. */
  readonly terms: readonly string[];
}

export type TermGroups = readonly (readonly string[])[];

/** First and last posting, both included. */
export type PostingRange = readonly [from: number, to: number];

/** A database's full-text index, used as a map from a stream's terms to their postings. */
export interface TermIndex {
  /** Part of the first migration. Deleting a row of `tierline_streams` must delete its entries. */
  readonly schema: readonly Compilable[];
  /** The passages ascend. */
  add(stream: OwnedStream, passages: readonly IndexedPassage[]): Steps<void>;
  /** The range lies under 2^36. */
  remove(stream: OwnedStream, range: PostingRange): Steps<void>;
  /**
   * For each group, the highest postings up to `last` that hold all its terms, in any order.
   * There is a group, each has a term, and `last` is under 2^36.
   */
  holding(stream: OwnedStream, groups: TermGroups, limit: number, last: number): Steps<number[][]>;
}

/** How a database keeps and compares vectors. It is given only those with a direction. */
export interface VectorColumn {
  readonly type: Expression<unknown>;
  encode(vector: Float32Array): unknown;
  decode(value: unknown): Float32Array;
  /** One minus the cosine of two vectors of one length. Single precision is enough. */
  distance(a: Expression<unknown>, b: Expression<unknown>): Expression<number>;
}

/** How one database spells the shared SQL. */
export interface SqlDialect {
  /** Only compiles queries, so it needs no connection. */
  readonly builder: Kysely<unknown>;
  readonly terms: TermIndex;
  readonly vectors: VectorColumn;
  /** The type of text that is ordered by code, whatever the database's locale. */
  readonly codeOrderedText: Expression<unknown>;
  /** Whether it takes a lateral join, and not a cross join, to fix the order of loops. */
  readonly joinsLaterally: boolean;
  /** A table or view with the `owner` of each session. */
  readonly ownersTable: string;
  /** What stands for a tag in an index. Different tags give different texts. */
  indexedTag(tag: string): string;
  /** Adds `id`, an integer primary key that the database assigns, higher than any in the table. */
  addId(table: CreateTableBuilder<string>): CreateTableBuilder<string, 'id'>;
}
