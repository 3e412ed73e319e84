import { describe, expect, it, vi } from 'vitest';
import { everyCall, lookup, majors, setup, tools } from './setup.ts';

const inFlightOf = async ({ session }) => (await session.recovery()).inFlight;

describe.each(everyCall)('AI SDK $major $method', (call) => {
  it('shows a tool call as in flight while the tool runs, and nothing afterwards', async () => {
    const app = await setup({
      ...call,
      script: ({ index }) => (index === 0 ? { calls: [lookup('x')] } : {}),
    });
    let during: unknown;
    const execute = async () => {
      await vi.waitFor(async () => expect(await inFlightOf(app)).toHaveLength(2), 20_000);
      during = await inFlightOf(app);
      return 'Found.';
    };
    await app.run({ prompt: 'Look.', tools: { lookup: { ...tools.lookup, execute } } });
    expect(during).toMatchObject([
      { kind: 'reply' },
      { kind: 'tool-call', call: { name: 'lookup', input: { query: 'x' } } },
    ]);
    expect(await inFlightOf(app)).toEqual([]);
  });
});

it.each(majors)('AI SDK %i saves the text of a stream that stalls', async (major) => {
  const text = 'The first half arrives. The other one does not.';
  const app = await setup({
    major,
    method: 'streamText',
    script: () => ({ text, cut: { after: 3, how: 'stall' } }),
  });
  const controller = new AbortController();
  const running = app.run({ prompt: 'Hello.', abortSignal: controller.signal }).catch(() => undefined);
  const partial = [{ kind: 'reply', text: expect.stringMatching(/^The first half/) }];
  await vi.waitFor(async () => expect(await inFlightOf(app)).toMatchObject(partial), 20_000);
  controller.abort();
  await running;
});
