import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { everything } from '../support/traced.ts';
import { apiKey, everyCall, lookup, majors, setup, tools, user, vendors } from './setup.ts';

const answer = 'The first half arrives. The other one does not.';
const textOf = ({ content }) => content.flatMap(({ type, text }) => (type === 'text' ? text : [])).join('');
const failedWrite = { code: 'store_failed' };

/** A tool that aborts the call while it runs. */
function aborting() {
  const controller = new AbortController();
  const execute = async () => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    controller.abort();
    throw controller.signal.reason;
  };
  return { abortSignal: controller.signal, tools: { lookup: { ...tools.lookup, execute } } };
}

async function lastItem(session) {
  let last;
  for await (last of session.items());
  return last;
}

describe.each(everyCall)('AI SDK $major $method', (call) => {
  it.each(vendors)('goes on after an abort during a tool, on %s', async (vendor) => {
    const script = ({ index }) => ({ thinking: 'Hm.', ...(index === 0 && { calls: [lookup('x')] }) });
    const app = await setup({ ...call, vendor, script });
    await expect(app.run({ prompt: 'Look.', ...aborting() })).rejects.toThrow(/abort/i);
    const messages = await app.history();
    expect(messages[1].content.at(-1)).toMatchObject({ type: 'tool-call', input: { query: 'x' } });
    expect((await app.run({ messages: [...messages, user('Never mind.')] })).text).toMatch(/^Reply/);
    expect([app.rejections(), app.branches]).toEqual([[], []]);
  });

  it("keeps and charges a call whose tool has run, when that tool's toModelOutput throws", async () => {
    const app = await setup({ ...call, script: () => ({ calls: [lookup('x')] }) });
    const toModelOutput = () => {
      throw new Error('No form for this.');
    };
    const running = app.run({ prompt: 'Look.', tools: { lookup: { ...tools.lookup, toModelOutput } } });
    await expect(running).rejects.toThrow('No form for this.');
    expect((await app.history())[1].content.at(-1)).toMatchObject({
      type: 'tool-call',
      input: { query: 'x' },
    });
    expect((await app.session.costs()).calls).toBe(1);
  });

  it('repairs an unanswered call that the SDK alone refuses', async () => {
    const app = await setup(call);
    const content = [{ type: 'tool-call', toolCallId: 'c1', toolName: 'lookup', input: { query: 'x' } }];
    const messages = [user('Look.'), { role: 'assistant', content }, user('Never mind.')];
    await expect(app.sdk.generateText({ ...app.defaults, messages })).rejects.toThrow(/missing/i);
    await app.run({ messages });
    expect(app.sent()).toContain('outcome is unknown');
    expect(app.rejections()).toEqual([]);
  });

  it.each<any>([
    ['rate-limit', { statusCode: 429, responseHeaders: { 'retry-after': '1' } }],
    ['server-error', { statusCode: 500 }],
    ['overloaded', { statusCode: 529 }],
    ['wrong-key', { statusCode: 401 }],
    ['unknown-model', { statusCode: 404 }],
    ['reset', { name: 'AI_APICallError' }],
    ['hang', { name: 'AbortError' }],
  ])("passes on the SDK's error for %s, keeps the question and writes down no key", async (fault, error) => {
    const deadline = new AbortController();
    const app = await setup({
      ...call,
      script: ({ index }) => {
        if (fault === 'hang') deadline.abort();
        return index === 0 ? { fault } : {};
      },
    });
    const failing = app.run({ prompt: 'Hello.', abortSignal: deadline.signal }, { history: 'new' });
    await expect(failing).rejects.toMatchObject(error);
    expect(await app.history()).toEqual([user('Hello.')]);
    await app.run({ prompt: 'Hello.' }, { history: 'new' });
    expect(await app.history()).toHaveLength(2);

    expect(app.mock.calls[0]!.key).toBe(apiKey);
    expect([app.lines.length, app.disk.written.length]).not.toContain(0);
    expect(everything([app.lines, app.disk.written])).not.toContain(apiKey);
  });

  it.each([
    ['question', 0],
    ['first-step', 1],
    ['last-step', 2],
  ])('reports a failed write of the %s, and calls no further', async (word, calls) => {
    const script = ({ index }) =>
      index === 0 ? { text: 'first-step', calls: [lookup('x')] } : { text: 'last-step' };
    const app = await setup({ ...call, script });
    app.disk.refuses = (json) => json.includes(word);
    await expect(app.run({ prompt: 'question' })).rejects.toMatchObject(failedWrite);
    expect(app.mock.calls).toHaveLength(calls);
  });
});

describe.each(majors)('AI SDK %i', (major) => {
  const streaming = (options?) =>
    setup({
      major,
      method: 'streamText',
      script: ({ index }) => ({
        thinking: 'Hm.',
        text: answer,
        ...(index === 0 && { cut: { after: -1, how: 'stall' } }),
      }),
      ...options,
    });

  /** Aborts at the first text, and gives what was shown. */
  async function abortEarly(app, { readsOn = true, ...call } = {}) {
    const controller = new AbortController();
    let shown = '';
    for await (const text of app.start({ prompt: 'Tell.', abortSignal: controller.signal, ...call })
      .textStream) {
      shown += text;
      controller.abort();
      if (!readsOn) break;
    }
    return shown;
  }

  it.each(vendors)('keeps what was shown of an aborted answer, on %s', async (vendor) => {
    const app = await streaming({ vendor });
    const logged: number[] = [];
    const shown = await abortEarly(app, {
      onAbort: async () => void logged.push((await app.history()).length),
    } as any);
    expect(shown).toMatch(/^The first half/);
    expect(await lastItem(app.session)).toMatchObject({ text: shown, partial: true });
    await app.run({ prompt: 'Go on.' }, { history: 'new' });
    expect(logged).toEqual([2]);
    expect(app.sent()).toContain(shown.trim());
    expect(app.rejections()).toEqual([]);
  });

  it('logs the partial answer before the next call, though nobody reads on', async () => {
    const app = await streaming();
    const shown = await abortEarly(app, { readsOn: false });
    await app.run({ prompt: 'Go on.' }, { history: 'new' });
    const messages = await app.history();
    expect([textOf(messages[1]), messages[2], textOf(messages[3])]).toEqual([
      expect.stringContaining(shown),
      user('Go on.'),
      answer,
    ]);
  });

  it.each(['end', 'reset', 'error', 'stall'])(
    'keeps the partial answer of a stream cut by %s',
    async (how) => {
      const app = await streaming({
        script: () => ({ text: answer, eventDelayMs: 10, cut: { after: -4, how } }),
      });
      await app
        .run({ prompt: 'Tell.', timeout: { chunkMs: how === 'stall' ? 1000 : 60_000 } })
        .catch(() => {});
      expect(await lastItem(app.session)).toMatchObject({ text: answer.slice(0, 23), partial: true });
    },
  );

  it('keeps the finished results of an aborted step, as the model is shown them', async () => {
    const app = await streaming({ script: () => ({ calls: [{ name: 'quick', input: {} }, lookup('x')] }) });
    const slow = aborting();
    const quick = {
      inputSchema: app.sdk.jsonSchema({ type: 'object' }),
      execute: async () => 'For the screen only.',
      toModelOutput: () => ({ type: 'text', value: 'In brief.' }),
    };
    await app.run({ prompt: 'Look.', ...slow, tools: { ...slow.tools, quick } }).catch(() => {});
    expect((await app.history())[2].content[0]).toMatchObject({
      toolName: 'quick',
      output: { value: 'In brief.' },
    });
  });

  it("logs what the host's own transform makes of the text", async () => {
    const app = await streaming();
    const shout = () =>
      new TransformStream({
        transform: (part, controller) =>
          controller.enqueue(part.type === 'text-delta' ? { ...part, text: part.text.toUpperCase() } : part),
      });
    await abortEarly(app, { experimental_transform: shout } as any);
    expect((await lastItem(app.session)).text).toMatch(/^THE FIRST HALF/);
  });

  it.each([true, false])(
    'reports a failed write of a partial answer once (reads on: %s)',
    async (readsOn) => {
      const app = await streaming();
      app.disk.refuses = (json) => json.includes('first half');
      const onError = vi.fn();
      await abortEarly(app, { readsOn, onError } as any);
      await vi.waitFor(() => expect(onError).toHaveBeenCalled(), 60_000);
      await app.tierline.idle();
      expect(onError.mock.calls).toMatchObject([[{ error: failedWrite }]]);
    },
  );

  it('writes that failure to the console when there is no onError', async () => {
    const app = await streaming();
    app.disk.refuses = (json) => json.includes('first half');
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    await abortEarly(app);
    expect(logged.mock.calls).toMatchObject([[failedWrite]]);
  });

  it('keeps and charges an answer that generateText then refuses', async () => {
    const app = await setup({ major, vendor: 'chat', script: () => ({ text: answer }) });
    await expect(app.run({ prompt: 'Look.', toolChoice: 'required' })).rejects.toThrow(/tool/);
    expect(await lastItem(app.session)).toMatchObject({
      text: answer,
      usage: { inputTokens: app.mock.calls[0]!.tokens },
    });
  });
});

it('AI SDK 7 logs only the attempt that counts when it retries a stream', async () => {
  const cut = { after: -4, how: 'error' } as const;
  const script = ({ index }) => (index === 0 ? { text: answer, cut } : { text: 'Whole.' });
  const app = await setup({ major: 7, method: 'streamText', script });
  await app.start({ prompt: 'Tell.', streamRetries: 1, onError: () => {} }).consumeStream();
  expect((await app.history()).slice(1).map(textOf)).toEqual(['Whole.']);
  expect(await app.session.costs()).toMatchObject({ calls: 1 });
});
