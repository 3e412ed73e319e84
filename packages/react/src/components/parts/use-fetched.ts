import { useEffect, useState } from 'react';
import { toError } from '../../errors.ts';
import type { Loading } from '../../hooks/hook-types.ts';

/** Calls `read` again whenever it, or `version`, is another. The last result stays until the next. */
export function useFetched<T>(read: () => Promise<T>, version?: unknown): Loading & { readonly value?: T } {
  const [result, setResult] = useState<{ value?: T; error?: Error }>();
  const [attempt, setAttempt] = useState(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` and `attempt` ask for another read.
  useEffect(() => {
    let isWanted = true;
    read().then(
      (value) => isWanted && setResult({ value }),
      (cause: unknown) => isWanted && setResult({ error: toError(cause) }),
    );
    return () => {
      isWanted = false;
    };
  }, [read, version, attempt]);
  return { error: undefined, ...result, isLoading: !result, reload: () => setAttempt(attempt + 1) };
}
