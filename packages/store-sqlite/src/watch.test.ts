import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { sqliteStore } from './sqlite-store.ts';
import { start } from './test-processes.ts';
import { append, createWith, folderOf, scratchPaths } from './test-support.ts';

const newPath = scratchPaths(afterAll);
afterEach(() => void vi.useRealTimers());

test('hears of a write by another process, which its own listener does not keep alive', async () => {
  const path = await createWith(newPath(), ['a']);
  const store = sqliteStore(path);
  await store.owners();
  const listener = vi.fn();
  store.watch(listener);
  const { exited } = start(`
    const store = sqliteStore(${JSON.stringify(path)});
    store.watch(() => {});
    await append(store, ['b']);`);
  expect(await exited).toEqual([0, null]);
  await vi.waitFor(() => expect(listener).toHaveBeenCalledWith(undefined), 15_000);
  await store.close();
});

test('polls only while there is a listener', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const store = sqliteStore(newPath());
  await append(store, ['a']);
  expect(vi.getTimerCount()).toBe(0);
  const stops = [store.watch(() => {}), store.watch(() => {})];
  for (const stop of stops) {
    expect(vi.getTimerCount()).toBe(1);
    stop();
  }
  expect(vi.getTimerCount()).toBe(0);
  store.watch(() => {});
  await store.close();
  store.watch(() => {});
  expect(vi.getTimerCount()).toBe(0);
});

test('creates no file, notices one that appears, and is quiet while nothing changes', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const path = newPath();
  const store = sqliteStore(path);
  const listener = vi.fn();
  store.watch(listener);
  await vi.advanceTimersByTimeAsync(1000);
  expect(folderOf(path)).toEqual({});
  await createWith(path, ['a']);
  await vi.advanceTimersByTimeAsync(1000);
  expect(listener).toHaveBeenCalledOnce();
  await store.close();
});
