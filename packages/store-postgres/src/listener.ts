import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientConfig } from 'pg';
import { toStoreError } from './failures.ts';
import { loadPeer } from './pool.ts';
import type { StoreSettings } from './settings.ts';
import { ignore } from './transaction.ts';

const pingMs = 15_000;
const firstPauseMs = 50;
const longestPauseMs = 2000;

export interface Hearer {
  hear(payload: string): void;
  /** Listening has begun, or begun again: what was sent before is lost. */
  catchUp(): void;
}

function configOf({ listenUrl, source, timeoutMs }: StoreSettings): ClientConfig {
  const target = listenUrl ?? source;
  // Not copied: a pool hides the password from enumeration.
  if (typeof target !== 'string') return target.options;
  return {
    connectionString: target,
    connectionTimeoutMillis: timeoutMs,
    fallback_application_name: 'tierline listener',
  };
}

/** Rejects when the connection breaks, and resolves once `signal` has ended it. */
async function listenOnce(
  settings: StoreSettings,
  channel: string,
  hearer: Hearer,
  signal: AbortSignal,
): Promise<void> {
  const pg = await loadPeer('pg', import('pg'));
  if (signal.aborted) return;
  const client = new pg.Client(configOf(settings));
  const broken = new AbortController();
  const stop = (): void => broken.abort();
  signal.addEventListener('abort', stop);
  client.on('error', (error) => broken.abort(error));
  client.on('notification', ({ payload = '' }) => signal.aborted || hearer.hear(payload));
  const ask = (text: string): Promise<unknown> =>
    client.query(Object.assign({ text }, { query_timeout: settings.timeoutMs }));
  try {
    const connected = client.connect();
    (client as unknown as { unref(): void }).unref();
    await connected;
    await ask(`listen "${channel}"`);
    if (!signal.aborted) hearer.catchUp();
    for (;;) {
      await sleep(pingMs, undefined, { ref: false, signal: broken.signal });
      // A connection that only receives would never learn that the other end is gone.
      await ask('select');
    }
  } catch (error) {
    if (!signal.aborted) throw broken.signal.reason ?? error;
  } finally {
    signal.removeEventListener('abort', stop);
    client.end().catch(ignore);
  }
}

/** Listens on a connection of its own, until the function that it gives is called. It keeps no process alive. */
export function listen(settings: StoreSettings, channel: string, hearer: Hearer): () => void {
  const stopped = new AbortController();
  let failures = 0;
  const catchUp = (): void => {
    failures = 0;
    hearer.catchUp();
  };
  void (async () => {
    while (!stopped.signal.aborted) {
      try {
        await listenOnce(settings, channel, { hear: hearer.hear, catchUp }, stopped.signal);
      } catch (error) {
        if (failures++ === 0) {
          settings.logger.warn(
            { reason: toStoreError(error).message },
            'Not listening to PostgreSQL; trying again.',
          );
        }
        await sleep(Math.min(longestPauseMs, firstPauseMs * 2 ** failures), undefined, { ref: false });
      }
    }
  })();
  return () => stopped.abort();
}
