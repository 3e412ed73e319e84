import { type Journal, type JournalWrite, TierlineError } from '@tierline/core';
import { releaseOrRetry } from '../release-later.ts';
import { changed } from './errors.ts';
import { fingerprint } from './text.ts';

export interface Outcome {
  readonly text: string;
  readonly truncated: boolean;
  readonly packIds: readonly string[];
}

/** A batch at level 0, and a reduction above it. It is written before its request, so a later run cuts alike. */
export interface Step {
  /** How many records, or steps of the level below. */
  readonly count: number;
  /** Their fingerprint. */
  readonly input: string;
  readonly outcome?: Outcome;
  readonly hasFailed?: boolean;
  /** Its details are searchable. */
  readonly isFiled?: boolean;
}

interface Head {
  /** Tells it from a job of the same id in another session. */
  readonly key: string;
  readonly run: string;
  /** Its fingerprint. */
  readonly instruction: string;
  readonly isBegun: boolean;
  /** How many scratch sessions there may be. */
  readonly lanes: number;
  readonly keepPacks: boolean;
  /** Known once the source has ended. */
  readonly batches?: number;
}

export interface Claim {
  readonly id: string;
  readonly instruction: string;
  readonly lanes: number;
  readonly keepPacks: boolean;
}

/** A run that could not let go of its job, as in a store outage, must not block the next. */
const liveRuns = new Set<string>();

function running(id: string): TierlineError {
  return new TierlineError('conflict', `The job ${JSON.stringify(id)} is running already.`, {
    fix: 'Wait for it to end.',
    facts: { id },
  });
}

/** A job's state in the journal. Each write checks that the job is still this run's. */
export class Ledger {
  private version = 0;
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly journal: Journal,
    readonly id: string,
    public head: Head,
  ) {}

  /** Throws `conflict` for a job that is running, or had another instruction. */
  static async claim(journal: Journal, { id, lanes, keepPacks, ...given }: Claim): Promise<Ledger> {
    const instruction = await fingerprint([given.instruction]);
    const { value: known, held, version = 0 } = (await journal.get<Head>(`bulk/job/${id}`)) ?? {};
    if (held === 'elsewhere' || (known && held && liveRuns.has(known.run))) throw running(id);
    if (known?.isBegun && known.instruction !== instruction) throw changed(id, 'another instruction');
    const run = crypto.randomUUID();
    const ledger = new Ledger(journal, id, {
      key: run.replaceAll('-', '').slice(0, 12),
      isBegun: false,
      ...known,
      run,
      instruction,
      lanes: Math.max(lanes, known?.lanes ?? 0),
      keepPacks: keepPacks || known?.keepPacks === true,
    });
    ledger.version = version;
    liveRuns.add(run);
    await ledger.write([]).catch((error: unknown) => {
      liveRuns.delete(run);
      throw error;
    });
    return ledger;
  }

  async step(level: number, index: number): Promise<Step | undefined> {
    return (await this.journal.get<Step>(this.keyOf(level, index)))?.value;
  }

  save(level: number, index: number, step: Step): Promise<void> {
    this.head = { ...this.head, isBegun: true };
    return this.write([{ key: this.keyOf(level, index), value: step }]);
  }

  sourceEnded(batches: number): Promise<void> {
    this.head = { ...this.head, isBegun: true, batches };
    return this.write([]);
  }

  /** Throws `conflict` once another run has taken over. */
  confirm(): Promise<void> {
    return this.write([]);
  }

  release(): Promise<void> {
    return releaseOrRetry(() => this.write([], false)).finally(() => liveRuns.delete(this.head.run));
  }

  private keyOf(level: number, index: number): string {
    return `bulk/step/${this.head.key}/${level}/${index}`;
  }

  private write(steps: readonly JournalWrite[], hold = true): Promise<void> {
    const written = this.writing.then(async () => {
      const head = { key: `bulk/job/${this.id}`, value: this.head, ifVersion: this.version, hold };
      const [version = 0] = await this.journal.write([head, ...steps]).catch((error: unknown) => {
        throw TierlineError.is(error, 'conflict') && error.facts.key ? running(this.id) : error;
      });
      this.version = version;
    });
    this.writing = written.catch(() => undefined);
    return written;
  }
}
