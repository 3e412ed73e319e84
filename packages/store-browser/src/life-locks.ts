// The browser releases a tab's Web Locks when the tab ends, however it ends. A heartbeat could not tell that
// from a background tab, whose timers are throttled.

interface LifeLock {
  /** Nothing if the browser refused the lock. */
  readonly name: Promise<string | undefined>;
  readonly release: () => void;
}

/** By database and writer. They belong to the tab, which outlives its stores. */
const held = new Map<string, LifeLock>();

/** Pages that are not secure contexts have none. */
const lockManager = (): LockManager | undefined => globalThis.navigator?.locks;

function take(locks: LockManager): LifeLock {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const wanted = `tierline:writer:${crypto.randomUUID()}`;
  const name = new Promise<string | undefined>((resolve) => {
    const hold = (): Promise<void> => {
      resolve(wanted);
      return released;
    };
    locks.request(wanted, hold).catch(() => resolve(undefined));
  });
  return { name, release };
}

/** Gives the name of a lock that this tab holds for the writer, until `releaseLifeLock` or its own end. */
export async function holdLifeLock(database: string, writer: string): Promise<string | undefined> {
  const locks = lockManager();
  if (!locks) return undefined;
  const key = JSON.stringify([database, writer]);
  const lock = held.get(key) ?? take(locks);
  held.set(key, lock);
  return lock.name;
}

export function releaseLifeLock(database: string, writer: string): void {
  const key = JSON.stringify([database, writer]);
  held.get(key)?.release();
  held.delete(key);
}

/** Gives nothing where this tab cannot tell. The probe is shared, so that two of them do not see each other. */
export async function isLockHeld(name: string): Promise<boolean | undefined> {
  return lockManager()
    ?.request(name, { mode: 'shared', ifAvailable: true }, (lock) => lock === null)
    .catch(() => undefined);
}
