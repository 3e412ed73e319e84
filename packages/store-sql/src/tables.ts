import type { Generated } from 'kysely';

/** The schema after the last migration. Some drivers return a `bigint` column as a string. */
export interface Tables {
  tierline_sessions: {
    id: Generated<number>;
    owner: string;
    key: string;
    agent: string;
    name: string;
    project: string;
    version: number;
    updated_at: number;
    state: string;
  };
  tierline_streams: { id: Generated<number>; owner: string; session_id: number; name: string };
  tierline_tallies: { owner: string; scope: string; name: string; amount: number };
  tierline_entries: { owner: string; space: string; key: string; value: string };
  tierline_counters: { owner: string; space: string; period: number; amount: number };
  tierline_writers: { id: string; seen_at: number; process: string | null };
  tierline_records: { stream_id: number; seq: number; owner: string; tag: string | null; payload: string };
  tierline_vectors: {
    stream_id: number;
    posting: number;
    owner: string;
    dimensions: number;
    vector: unknown;
  };
}
