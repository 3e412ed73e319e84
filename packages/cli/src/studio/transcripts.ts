import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type Imported, type Tierline, TierlineError } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import type { Analysed } from '@tierline/studio';
import { decodeText, encodingOf } from '../input/decode-text.ts';
import { withTierline } from '../playback/engine.ts';
import { SAMPLE_BUDGET, sampleTranscript } from '../sample/sample.ts';
import { countPacks } from './pack-numbers.ts';
import { playApart } from './player-process.ts';
import { playForExport } from './playing.ts';

const SAMPLE = {
  sessionId: 'tierline-sample',
  name: 'Sample: a synthetic coding-agent run',
  budget: SAMPLE_BUDGET,
};
const EXPORT_START = /^\s*\[\s*\{[^{}]*"tierline"\s*:\s*"export"/;
const HEADER_BYTES = 1024;
const PIECE_CHARS = 64 * 1024;
const LONGEST_NAME = 200;

export interface Upload {
  readonly bytes: Uint8Array;
  readonly name: string;
  readonly budget: number | undefined;
}

const isExport = (bytes: Uint8Array): boolean =>
  EXPORT_START.test(new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, HEADER_BYTES)));

function* piecesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; start += PIECE_CHARS) yield text.slice(start, start + PIECE_CHARS);
}

/** SQLite answers at once, so without a pause no other request would be heard. */
async function* withPauses<Piece>(pieces: Iterable<Piece> | AsyncIterable<Piece>): AsyncGenerator<Piece> {
  for await (const piece of pieces) {
    yield piece;
    await setImmediate();
  }
}

/** Brings conversations into the database, one at a time, and each whole or not at all. */
export class Transcripts {
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly tierline: Tierline,
    private readonly owner: string | undefined,
  ) {}

  /** Plays the sample, unless the database has it. */
  sample(): Promise<Analysed> {
    return this.#inTurn(async () => {
      if (!(await this.tierline.findSession(SAMPLE.sessionId, { owner: this.owner }))) {
        await withTierline(memoryStore(), async (scratch) =>
          this.#import((await playForExport(scratch, sampleTranscript(), SAMPLE)).pieces),
        );
      }
      return this.#describe({ id: SAMPLE.sessionId }, []);
    });
  }

  /** Plays a transcript into a new session, or imports an export. */
  add({ bytes, name: whole, budget }: Upload, gone: AbortSignal): Promise<Analysed> {
    const name = [...whole].slice(0, LONGEST_NAME).join('');
    return this.#inTurn(async () => {
      if (isExport(bytes)) return this.#addExport(decodeText(bytes, JSON.stringify(name)));
      const sessionId = `replay-${randomUUID()}`;
      const signal = AbortSignal.any([gone, this.#closing.signal]);
      const warnings = await playApart(bytes, { sessionId, name, budget }, signal, (pieces) =>
        this.#import(pieces),
      );
      return this.#describe({ id: sessionId }, warnings);
    });
  }

  /** Stops any playback. */
  abort(): void {
    this.#closing.abort();
  }

  #inTurn(work: () => Promise<Analysed>): Promise<Analysed> {
    const result = this.#queue.then(work);
    this.#queue = Promise.allSettled([result]);
    return result;
  }

  #import(pieces: Iterable<string> | AsyncIterable<string | Uint8Array>): Promise<Imported> {
    return this.tierline.import(withPauses(pieces), { owner: this.owner });
  }

  async #addExport(text: string): Promise<Analysed> {
    const { sessions, projects } = await this.#import(piecesOf(text));
    const [first] = sessions;
    if (!first) {
      const project = JSON.stringify(projects[0]?.id);
      throw new TierlineError(
        'not_found',
        `The project ${project} was imported, but has no session to show.`,
        {
          fix: 'Open it among the projects.',
        },
      );
    }
    const warnings = [
      ...(sessions.length > 1 ? [`The export has ${sessions.length} sessions. This is the first.`] : []),
      ...(first.outcome === 'unchanged' ? ['The database already had this session.'] : []),
    ];
    return this.#describe(first, warnings);
  }

  async #describe(
    { id, agent }: { readonly id: string; readonly agent?: string },
    warnings: readonly string[],
  ): Promise<Analysed> {
    const session = await this.tierline.findSession(id, { agent, owner: this.owner });
    return {
      sessionId: id,
      agent: agent || undefined,
      turns: session ? await countPacks(session) : 0,
      warnings,
    };
  }
}
