import { onTestFinished, vi } from 'vitest';

/** A time limit that no test reaches, and that ends when the test says so. */
export function heldTimer() {
  const ms = 987_654;
  const spy = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => spy.mockRestore());
  const started = () => spy.mock.calls.filter(([, delay]) => delay === ms) as any[][];
  return {
    ms,
    count: () => started().length,
    fire() {
      const [callback, , ...rest] = started().at(-1)!;
      callback(...rest);
    },
  };
}
