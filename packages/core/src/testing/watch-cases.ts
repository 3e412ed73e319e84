import type { SessionRef, Store } from '../ports/store.ts';
import { assertEqual } from './assertions.ts';
import { type Cases, commitOf, newSession, seed } from './fixtures.ts';
import { change } from './index-fixtures.ts';

export type Connect = (open: Store) => Store | Promise<Store>;

const pauseMs = 10;
const longestWaitMs = 15_000;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, pauseMs));

/** A listener that reads the store again whenever it is told to, as core does. */
class Follower {
  calls = 0;
  readonly stop: () => void;
  /** By key; undefined for a session that was gone. */
  readonly #versions = new Map<string, number | undefined>();
  readonly #noted = new Map<string, number>();
  #reads = 0;

  constructor(store: Store, followed: readonly SessionRef[]) {
    this.stop = store.watch((told) => {
      this.calls++;
      for (const ref of followed) {
        if (told && (told.key !== ref.key || told.owner !== ref.owner)) continue;
        // Each read begins at once, but an earlier one that ends late must not hide a later one.
        const read = ++this.#reads;
        const note = (change: () => unknown): void => {
          if (read < (this.#noted.get(ref.key) ?? 0)) return;
          this.#noted.set(ref.key, read);
          change();
        };
        store.getSession(ref).then(
          (session) => note(() => this.#versions.set(ref.key, session?.version)),
          () => note(() => this.#versions.delete(ref.key)),
        );
      }
    });
  }

  async sees({ key }: SessionRef, version: number | undefined): Promise<void> {
    const hasSeen = (): boolean => this.#versions.has(key) && this.#versions.get(key) === version;
    for (let waitedMs = 0; !hasSeen() && waitedMs < longestWaitMs; waitedMs += pauseMs) await pause();
    const event = version === undefined ? 'the deletion' : `version ${version}`;
    assertEqual(hasSeen(), true, `whether the listener heard of ${event} of "${key}"`);
  }
}

async function assertFollows(watched: Store, writer: Store): Promise<void> {
  const [a, b] = [await seed(writer, []), await seed(writer, [], { key: 'b', name: 'b' })];
  const follower = new Follower(watched, [a, b]);
  await change(writer, a, {});
  await follower.sees(a, 2);
  await writer.batch(a.owner, [
    { kind: 'commit', key: a.key, commit: commitOf(2, []) },
    { kind: 'delete', key: b.key, expectedVersion: 1 },
  ]);
  await follower.sees(a, 3);
  await follower.sees(b, undefined);
  await writer.deleteSession(a);
  await follower.sees(a, undefined);
}

export const watchCases: Cases = {
  'tells a listener of commits, batches and deletions, once they can be read': (store) =>
    assertFollows(store, store),

  'stops calling one listener, and goes on calling the others': async (store) => {
    const session = await seed(store, []);
    const [stopped, kept] = [new Follower(store, [session]), new Follower(store, [session])];
    stopped.stop();
    stopped.stop();
    const { calls } = stopped;
    await change(store, session, {});
    await kept.sees(session, 2);
    kept.stop();
    const later = new Follower(store, [session]);
    await change(store, session, {});
    await later.sees(session, 3);
    assertEqual(stopped.calls, calls, 'calls of the stopped listener');
    await store.close();
    later.stop();
  },
};

export function sharingCases(connect: Connect): Cases {
  const withAnother =
    (check: (store: Store, another: Store) => Promise<void>): Cases[string] =>
    async (store) => {
      const another = await connect(store);
      try {
        await check(store, another);
      } finally {
        await another.close();
      }
    };
  return {
    'tells a listener of changes through another store on the same data': withAnother(assertFollows),

    'calls no listener after close, though another store writes': withAnother(async (store, another) => {
      const session = await seed(store, []);
      const [ended, open] = [new Follower(store, [session]), new Follower(another, [session])];
      await store.close();
      const { calls } = ended;
      await change(another, session, {});
      await open.sees(session, 2);
      await pause();
      assertEqual(ended.calls, calls, 'calls after close');
    }),

    'shares versions, names and writers with another store on the same data': withAnother(
      async (store, another) => {
        const opened = await Promise.all([
          store.openSession(newSession()),
          another.openSession(newSession({ key: 'rival' })),
        ]);
        assertEqual(opened[1], opened[0], 'openSession');
        const won = await Promise.all(
          [store, another].map((each) => each.commit(opened[0], commitOf(0, []))),
        );
        assertEqual(won.toSorted(), [false, true], 'two commits at one version');
        await store.touchWriter('writer', 5);
        const { seenAt, isAlive = true } = (await another.getWriter('writer')) ?? {};
        assertEqual({ seenAt, isAlive }, { seenAt: 5, isAlive: true }, 'getWriter');
      },
    ),
  };
}
