import { everySession } from '../directory/stored-sessions.ts';
import { TierlineError } from '../errors.ts';
import { toRanges } from '../log/ranges.ts';
import { type Counts, parseState, STREAMS } from '../log/state.ts';
import type { RecordRef, SessionRef, Store, StoredRecord } from '../ports/store.ts';
import type { Cipher } from './cipher.ts';
import { mapConcurrently } from './map-concurrently.ts';

/** What one call rewrote. Both are 0 when nothing was under an older key. */
export interface Reencrypted {
  readonly sessions: number;
  readonly records: number;
}

/** Makes one call to the inner store, in its turn. */
type CallStore = <Result>(call: (store: Store) => Promise<Result>) => Promise<Result>;

interface Rewrite extends RecordRef, StoredRecord {
  /** The payload that it was made from. */
  readonly replaces: string;
}

const READ_RECORDS = 100;
/** Each commit makes the session's other writers start their call again, so commits are few and far between. */
const COMMIT_RECORDS = 2000;
const COMMIT_CHARACTERS = 2 ** 23;
const MAX_ATTEMPTS = 100;
const MAX_BACKOFF_MS = 100;

/** Rewrites every state and record that is not under the current key. */
export async function reencrypt(call: CallStore, cipher: Cipher): Promise<Reencrypted> {
  const total = { sessions: 0, records: 0 };
  const listSessions: Store['listSessions'] = (filter) => call((store) => store.listSessions(filter));
  for (const owner of await call((store) => store.owners())) {
    for await (const { key } of everySession({ listSessions }, { owner })) {
      const rotation = new SessionRotation(call, cipher, { owner, key });
      await rotation.run();
      if (rotation.hasWritten) total.sessions++;
      total.records += rotation.records;
    }
  }
  return total;
}

class SessionRotation {
  hasWritten = false;
  records = 0;

  constructor(
    private readonly call: CallStore,
    private readonly cipher: Cipher,
    private readonly session: SessionRef,
  ) {}

  async run(): Promise<void> {
    const { call, cipher, session } = this;
    const row = await call((store) => store.getSession(session));
    if (!row) return;
    const { counts } = parseState(await cipher.open(row.state, { session }));
    let pending: Rewrite[] = [];
    let characters = 0;
    for await (const rewrites of this.rewrites(counts)) {
      pending.push(...rewrites);
      for (const { payload } of rewrites) characters += payload.length;
      if (pending.length < COMMIT_RECORDS && characters < COMMIT_CHARACTERS) continue;
      await this.commit(pending);
      pending = [];
      characters = 0;
    }
    await this.commit(pending);
  }

  /** An empty page does not end a stream, which may have gaps. The last page is open-ended. */
  private async *rewrites(counts: Partial<Counts> = {}): AsyncGenerator<Rewrite[]> {
    const { call, cipher, session } = this;
    for (const stream of STREAMS) {
      for (let from = 1, to = 0; to < Number.MAX_SAFE_INTEGER; from = to + 1) {
        to = from + READ_RECORDS > (counts[stream] ?? 0) ? Number.MAX_SAFE_INTEGER : from + READ_RECORDS - 1;
        const page = await call((store) => store.read(session, stream, [[from, to]]));
        const stale = page.filter(({ payload }) => !cipher.isCurrent(payload));
        yield await mapConcurrently(stale, async ({ seq, payload }) => ({
          stream,
          seq,
          payload: await cipher.reseal(payload, { session, record: { stream, seq } }),
          replaces: payload,
        }));
      }
    }
  }

  private async commit(rewrites: readonly Rewrite[]): Promise<void> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      if (await this.tryCommit(rewrites)) return;
      await new Promise((resolve) =>
        setTimeout(resolve, Math.random() * Math.min(MAX_BACKOFF_MS, 2 ** attempt)),
      );
    }
    throw new TierlineError(
      'conflict',
      `Other writers changed the session with the key "${this.session.key}" first, ${MAX_ATTEMPTS} times in a row.`,
      { fix: 'Call reencrypt() again, and keep the old key until it finishes.' },
    );
  }

  /** False when another writer was first. */
  private async tryCommit(rewrites: readonly Rewrite[]): Promise<boolean> {
    const { call, cipher, session } = this;
    const row = await call((store) => store.getSession(session));
    if (!row) return true;
    const rewrite = await this.stillWanted(rewrites);
    if (rewrite.length === 0 && cipher.isCurrent(row.state)) return true;
    const { version: expectedVersion, project, updatedAt } = row;
    const state = await cipher.reseal(row.state, { session });
    const commit = { expectedVersion, project, updatedAt, state, records: [], rewrite };
    if (!(await call((store) => store.commit(session, commit)))) return false;
    this.hasWritten = true;
    this.records += rewrite.length;
    return true;
  }

  /** A record that has changed since it was read must stay as it is: it may have been erased. */
  private async stillWanted(rewrites: readonly Rewrite[]): Promise<Rewrite[]> {
    const byStream = await mapConcurrently(
      [...new Set(rewrites.map(({ stream }) => stream))],
      async (stream) => {
        const own = rewrites.filter((rewrite) => rewrite.stream === stream);
        const ranges = toRanges(own.map(({ seq }) => seq));
        const stored = await this.call((store) => store.read(this.session, stream, ranges));
        const payloads = new Map(stored.map(({ seq, payload }) => [seq, payload]));
        return own.filter(({ seq, replaces }) => payloads.get(seq) === replaces);
      },
    );
    return byStream.flat();
  }
}
