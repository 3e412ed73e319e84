/**
 * Settles as `work` does, or rejects as soon as the signal fires, by default with its reason. A race with one
 * long-lived promise would hold on to every result.
 */
export function unlessAborted<Result>(
  work: Result | Promise<Result>,
  signal: AbortSignal,
  reason: () => unknown = (): unknown => signal.reason,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(reason());
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}
