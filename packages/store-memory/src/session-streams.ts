import type { Commit } from '@tierline/core';
import { bySeq, RecordStream } from './record-stream.ts';
import { TermIndex } from './term-index.ts';
import { VectorIndex } from './vector-index.ts';

export interface Stream {
  readonly records: RecordStream;
  readonly terms: TermIndex;
  readonly vectors: VectorIndex;
}

/** The streams of one session. */
export class SessionStreams {
  readonly #byName = new Map<string, Stream>();

  get(name: string): Stream | undefined {
    return this.#byName.get(name);
  }

  /** The commit must have passed a `NumberCheck`. */
  apply(commit: Commit): void {
    for (const { stream, from, to } of commit.remove ?? []) {
      this.get(stream)?.records.remove(from, to);
      this.#unindex(stream, from, to);
    }
    for (const record of [...commit.records].sort(bySeq)) {
      const stream = this.#open(record.stream);
      stream.records.add(record);
      if (record.passages) stream.terms.add(record.seq, record.passages);
    }
    for (const record of commit.rewrite ?? []) this.get(record.stream)?.records.rewrite(record);
    if (commit.dropVectors) {
      for (const { vectors } of this.#byName.values()) vectors.remove(0, Number.POSITIVE_INFINITY);
    }
    for (const { stream, posting, vector } of commit.vectors ?? []) {
      this.#open(stream).vectors.set(posting, vector);
    }
    for (const { stream, seq } of commit.unindex ?? []) this.#unindex(stream, seq, seq);
  }

  #unindex(stream: string, from: number, to: number): void {
    this.get(stream)?.terms.remove(from, to);
    this.get(stream)?.vectors.remove(from, to);
  }

  #open(name: string): Stream {
    let stream = this.get(name);
    if (!stream) {
      stream = { records: new RecordStream(), terms: new TermIndex(), vectors: new VectorIndex() };
      this.#byName.set(name, stream);
    }
    return stream;
  }
}
