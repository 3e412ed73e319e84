import { getEventListeners } from 'node:events';
import { afterEach, expect, it, vi } from 'vitest';
import { guardStream } from './guard-stream.ts';

const never = new Promise<never>(() => {});

function guard(source, options = {}) {
  const seen: any = { events: [] };
  const stream = guardStream<any>({
    model: 'm',
    secrets: [],
    open: async (signal) => {
      seen.signal = signal;
      return source(signal);
    },
    isLast: (event) => event === 'last',
    failureOf: (event) => event.error,
    ...options,
  });
  const read = async (each = (): unknown => undefined) => {
    for await (const event of stream) {
      seen.events.push(event);
      await each();
    }
  };
  return { seen, stream, read };
}

async function* emit(...steps) {
  for (const step of steps) {
    if (step instanceof Error) throw step;
    yield await step;
  }
}

afterEach(() => vi.useRealTimers());

it('yields what follows the last event, and does not fail for losing it', async () => {
  const { seen, read } = guard(() => emit('a', 'last', 'usage', new TypeError('terminated')));
  await read();
  expect(seen.events).toEqual(['a', 'last', 'usage']);
});

it.each([[['a']], [[]], [['a', new SyntaxError('Unexpected end')]]])(
  'takes %j for an outage',
  async (steps) => {
    await expect(guard(() => emit(...steps)).read()).rejects.toMatchObject({ code: 'model_outage' });
  },
);

it('throws a failure that comes as an event', async () => {
  const { seen, read } = guard(() =>
    emit('last', { error: { code: 'rate_limit_exceeded', message: 'Slow.' } }),
  );
  await expect(read()).rejects.toMatchObject({ code: 'model_rate_limited' });
  expect(seen.events).toEqual(['last']);
});

it('opens nothing when it is aborted already', async () => {
  const { seen, read } = guard(() => emit('last'), { signal: AbortSignal.abort() });
  await expect(read()).rejects.toMatchObject({ code: 'aborted' });
  expect(seen.signal).toBeUndefined();
});

it.each([
  ['ends in silence', () => emit('a')],
  ['ignores the signal', () => emit('a', never)],
])('reports an abort when the SDK %s', async (_, source) => {
  const controller = new AbortController();
  const { read } = guard(source, { signal: controller.signal });
  await expect(read(() => controller.abort())).rejects.toMatchObject({ code: 'aborted' });
});

it.each([
  ['before the stream opens', () => never],
  ['inside it', () => emit('a', never)],
])('times out %s, and hangs up', async (_, source) => {
  const { seen, read } = guard(source, { timeoutMs: 5 });
  await expect(read()).rejects.toMatchObject({ code: 'model_outage', facts: { timeoutMs: 5 } });
  expect(seen.signal.aborted).toBe(true);
});

it('waits as long as events keep coming', async () => {
  vi.useFakeTimers();
  async function* slowly() {
    for (const event of ['a', 'b', 'last']) yield new Promise((resolve) => setTimeout(resolve, 99, event));
  }
  const { seen, read } = guard(slowly, { timeoutMs: 100 });
  await Promise.all([read(), vi.advanceTimersByTimeAsync(300)]);
  expect(seen.events).toEqual(['a', 'b', 'last']);
});

it("does not count the reader's time as silence", async () => {
  vi.useFakeTimers();
  const { seen, read } = guard(() => emit('a', 'b', 'last'), { timeoutMs: 100 });
  await read(() => vi.advanceTimersByTime(1000));
  expect(seen.events).toHaveLength(3);
  expect(vi.getTimerCount()).toBe(0);
});

it('hangs up and lets go of the signal when the reader leaves', async () => {
  const { signal } = new AbortController();
  const { seen, stream } = guard(() => emit('a', never), { signal });
  await stream.next();
  await stream.return();
  expect(seen.signal.aborted).toBe(true);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
