import { codedError } from '../errors.ts';
import type { Change } from '../hooks/hook-types.ts';
import type { BegunRun, Link, SessionKey } from '../sources/backend.ts';
import { channelOf } from './channel.ts';
import type { Hub } from './hub.ts';

/** What a provider gives its hooks. */
export interface Scope {
  readonly source: Hub;
  readonly owner: string | undefined;
  /** Undefined without a `sessionId`. */
  readonly key: SessionKey | undefined;
}

export function keyOf({ key }: Scope): SessionKey {
  if (key) return key;
  throw codedError('invalid_option', 'There is no current session.', 'Give TierlineProvider a sessionId.');
}

export async function linkOf(scope: Scope): Promise<Link> {
  const key = keyOf(scope);
  return scope.source.peek(channelOf(key))?.link ?? scope.source.backend.open(key);
}

export interface OwnCall<Result> {
  /** The kinds of change that it can cause. */
  readonly changes: readonly Change[];
  call(): Promise<Result>;
  /** The run that it leaves at work. */
  runOf?(result: Result): BegunRun | undefined;
}

/** Makes a call whose changes are this source's own, and resolves once the stores show them. */
export async function callAsOwn<Result>(
  source: Hub,
  key: SessionKey,
  { changes, call, runOf }: OwnCall<Result>,
): Promise<Result> {
  const channel = source.peek(channelOf(key));
  await channel?.started;
  const release = channel?.ownership?.claim(changes);
  let result: Result;
  try {
    result = await call();
  } catch (error) {
    release?.();
    // A call that fails may still leave a trace, such as the verdict of a test.
    if (channel?.state.state === 'live') void channel.tell({ type: 'own', changed: changes });
    throw error;
  }
  release?.(runOf?.(result));
  channel?.hurry();
  await Promise.all([channel?.tell({ type: 'own', changed: changes }), source.refreshLists()]);
  return result;
}

/** `callAsOwn`, on the current session. */
export async function change<Result>(
  scope: Scope,
  changes: readonly Change[],
  call: (link: Link) => Promise<Result>,
  runOf?: OwnCall<Result>['runOf'],
): Promise<Result> {
  return callAsOwn(scope.source, keyOf(scope), {
    changes,
    call: async () => call(await linkOf(scope)),
    runOf,
  });
}
