import { createClient } from '@tierline/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect } from '../support/prompt.ts';

const url = 'http://localhost';

test('a body that is aborted half way gives `aborted`', async () => {
  for (const read of [(project) => collect(project.export()), (project) => project.artifacts.read('art_1')]) {
    const stop = new AbortController();
    const pull = (stream) => {
      stop.abort();
      stream.error(stop.signal.reason);
    };
    const fetch = async () => new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
    const project = createClient({ url, fetch, signal: stop.signal }).project('shop');
    await expect(read(project)).rejects.toMatchObject({ code: 'aborted' });
  }
});

test('adding files does not succeed when an abort has ended their source', async () => {
  const adding = createClient({ url, fetch: vi.fn() })
    .project('shop')
    .addFiles([], { signal: AbortSignal.abort() });
  await expect(adding).rejects.toMatchObject({ code: 'aborted' });
});

test.each(['events', 'client'])("the %s's signal ends the wait to connect again", async (whose) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const stop = new AbortController();
  const signalOf = (name) => (name === whose ? stop.signal : undefined);
  const client = createClient({
    url,
    fetch: () => Promise.reject(new Error('Down')),
    signal: signalOf('client'),
  });
  let isOver = false;
  const events = client.session('chat').events({ signal: signalOf('events'), onDrop: () => stop.abort() });
  void collect(events).then(() => (isOver = true));
  await vi.advanceTimersByTimeAsync(0);
  expect([isOver, vi.getTimerCount()]).toEqual([true, 0]);
});
