import { once } from '../once.ts';
import { invalidOption } from '../option-checks.ts';
import type { SessionRef, Store, StoredRecord, StoredSession } from '../ports/store.ts';
import { CallQueue } from './call-queue.ts';
import { Cipher } from './cipher.ts';
import { distinctHashes, Hasher } from './hasher.ts';
import { KeyGuard } from './key-guard.ts';
import { type EncryptionOptions, readKeyOptions } from './key-options.ts';
import { openKeyring } from './keyring.ts';
import { mapConcurrently } from './map-concurrently.ts';
import { type Reencrypted, reencrypt } from './reencrypt.ts';
import { type Sealers, sealChange, sealCommit } from './sealing.ts';

export interface EncryptedStore extends Store {
  /**
   * Rewrites all that is under an older key, and wipes the old copies. Others may go on writing, if they too use
   * `currentKey`. After a failure or a `close`, call it again: it skips what is done.
   */
  reencrypt(): Promise<Reencrypted>;
}

interface Tools extends Sealers {
  readonly guard: KeyGuard;
}

/** What a call needs proof of: that the keys fit the store, to write, and these sessions, to use their hashes. */
interface Proof {
  readonly writes?: true;
  readonly sessions?: readonly SessionRef[];
}

function checkArguments(store: Store): void {
  if (typeof store?.commit !== 'function' || typeof store.owners !== 'function')
    throw invalidOption('store', 'is not a store', "Pass one first, such as sqliteStore('chat.db').");
  if (!globalThis.crypto?.subtle)
    throw invalidOption(
      'keys',
      'cannot be used without Web Crypto',
      'Serve the page over HTTPS or from localhost.',
    );
}

/**
 * Encrypts the payloads and states that go into `store`, and hashes its terms and tags. Names, times, tallies and
 * vectors stay in the clear. Closing it closes `store`. Throws `invalid_option` at once, and `wrong_key` on use.
 */
export function encryptedStore(store: Store, options: EncryptionOptions): EncryptedStore {
  checkArguments(store);
  const rawKeys = readKeyOptions(options);
  const queue = new CallQueue();
  const getTools = once(async (): Promise<Tools> => {
    const ring = await openKeyring(rawKeys);
    const cipher = new Cipher(ring);
    return { cipher, hasher: new Hasher(ring.indexKey.key), guard: new KeyGuard(store, cipher) };
  });

  /** `prepare` does the cryptography that comes first, and gives the call to make in its turn. */
  function prepared<Result>(
    prepare: (tools: Tools) => Promise<() => Promise<Result>>,
    { writes, sessions = [] }: Proof = {},
  ): Promise<Result> {
    return queue.run(
      () => getTools().then(prepare),
      async () => {
        const { guard } = await getTools();
        for (const session of sessions) await guard.checkSession(session);
        if (writes) await guard.checkStore();
      },
    );
  }

  const inTurn = <Result>(call: (tools: Tools) => Promise<Result>, proof?: Proof): Promise<Result> =>
    prepared(async (tools) => () => call(tools), proof);

  const readSession = (read: () => Promise<StoredSession | undefined>): Promise<StoredSession | undefined> =>
    inTurn(async ({ guard }) => {
      const session = await read();
      return session && guard.open(session);
    });

  const encrypted: EncryptedStore = {
    openSession: (session) =>
      prepared(
        async ({ cipher, guard }) => {
          const state = await cipher.seal(session.state, { session });
          return async () => guard.open(await store.openSession({ ...session, state }));
        },
        { writes: true },
      ),
    getSession: (ref) => readSession(() => store.getSession(ref)),
    findSession: (name) => readSession(() => store.findSession(name)),
    listSessions: (filter) =>
      inTurn(async ({ guard }) =>
        mapConcurrently(await store.listSessions(filter), (row) => guard.open(row)),
      ),
    commit: (ref, commit) =>
      prepared(
        async (tools) => {
          const sealed = await sealCommit(tools, ref, commit);
          return () => store.commit(ref, sealed);
        },
        { writes: true, sessions: [ref] },
      ),
    batch: (owner, changes) =>
      prepared(
        async (tools) => {
          const sealed = await mapConcurrently(changes, (change) => sealChange(tools, owner, change));
          return () => store.batch(owner, sealed);
        },
        {
          writes: true,
          sessions: changes.flatMap((change) => (change.kind === 'commit' ? { owner, key: change.key } : [])),
        },
      ),
    read: (ref, stream, ranges) =>
      inTurn(async ({ cipher }) => openRecords(cipher, ref, stream, await store.read(ref, stream, ranges))),
    find: (ref, stream, tags) =>
      prepared(
        async ({ cipher, hasher }) => {
          const hashed = distinctHashes(tags, await hasher.hashAll('tag', ref, tags));
          return async () => openRecords(cipher, ref, stream, await store.find(ref, stream, hashed));
        },
        { sessions: [ref] },
      ),
    postings: (ref, stream, groups, limit, through) =>
      prepared(
        async ({ hasher }) => {
          const hashes = await hasher.hashAll('term', ref, groups.flat());
          const hashed = groups.map((terms) => distinctHashes(terms, hashes));
          return () => store.postings(ref, stream, hashed, limit, through);
        },
        { sessions: [ref] },
      ),
    nearest: (...query) => inTurn(() => store.nearest(...query)),
    owners: () => inTurn(() => store.owners()),
    tallies: (owner, scopes) => inTurn(() => store.tallies(owner, scopes)),
    // Needs no proof for the session itself, so that a damaged one can go.
    deleteSession: (ref) => inTurn(() => store.deleteSession(ref), { writes: true }),
    purge: () =>
      inTurn(({ hasher }) => {
        hasher.forget();
        return store.purge();
      }),
    touchWriter: (id, at) => inTurn(() => store.touchWriter(id, at), { writes: true }),
    getWriter: (id) => inTurn(() => store.getWriter(id)),
    removeWriter: (id) => inTurn(() => store.removeWriter(id)),
    watch: (listener) => store.watch(listener),
    async reencrypt(): Promise<Reencrypted> {
      const cipher = await inTurn(async (tools) => tools.cipher, { writes: true });
      const counts = await reencrypt((call) => inTurn(() => call(store)), cipher);
      await encrypted.purge();
      return counts;
    },
    async close(): Promise<void> {
      await queue.drain();
      await store.close();
    },
  };
  return encrypted;
}

function openRecords(
  cipher: Cipher,
  session: SessionRef,
  stream: string,
  records: readonly StoredRecord[],
): Promise<StoredRecord[]> {
  return mapConcurrently(records, async ({ seq, payload }) => ({
    seq,
    payload: await cipher.open(payload, { session, record: { stream, seq } }),
  }));
}
