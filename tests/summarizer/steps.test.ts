import { GoogleGenAI } from '@google/genai';
import { modelSummarizer } from '@tierline/providers';
import { geminiModel } from '@tierline/providers/gemini';
import { openaiModel } from '@tierline/providers/openai';
import OpenAI from 'openai';
import { expect, it, vi } from 'vitest';
import { countWords } from '../support/mock/count.ts';
import { openModels, promptOf } from './setup.ts';

const facts = (from, length) => Array.from({ length }, (_, index) => `fact-${from + index}`);
const factsIn = (calls) => calls.flatMap((call) => JSON.stringify(call.body).match(/fact-\d+/g) ?? []);
const catalog = (info) => ({ get: () => info });
/** 12,000 facts, of which one message holds half: about 60,000 tokens. */
const long = [
  ...Array.from({ length: 60 }, (_, index) => facts(index * 100, 100).join(' ')),
  facts(6000, 6000).join('\n'),
];

function requestFor(texts, more = {}): any {
  return {
    previous: '',
    messages: texts.map((text, index) => ({ id: `i${index}`, role: index % 2 ? 'tool' : 'user', text })),
    maxTokens: 2000,
    fast: false,
    signal: new AbortController().signal,
    count: countWords,
    checkSpending: vi.fn(),
    onUsage: vi.fn(),
    onProgress: vi.fn(),
    ...more,
  };
}

const vendors = {
  anthropic: ({ claude }) => claude(),
  responses: ({ mock }) =>
    openaiModel(new OpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'test' }), 'gpt-5', { api: 'responses' }),
  chat: ({ mock }) =>
    openaiModel(new OpenAI({ baseURL: `${mock.url}/v1`, apiKey: 'test' }), 'gpt-5', { api: 'chat' }),
  gemini: ({ mock }) =>
    geminiModel(new GoogleGenAI({ apiKey: 'test', httpOptions: { baseUrl: mock.url } }), 'gemini-2.5-flash'),
};

it.each(Object.keys(vendors))(
  '%s sees every message once, and never overflows at 1.5 times our count',
  async (name) => {
    const models = await openModels({ windows: 12_000, windowHoldsOutput: true, factor: 1.5 });
    const request = requestFor(long, { previous: 'Before.', models: catalog({ contextWindow: 12_000 }) });
    const { text } = await modelSummarizer({ quality: vendors[name](models) }).summarize(request);
    const { calls } = models.mock;
    expect(calls.filter(({ rejected }) => rejected)).toEqual([]);
    expect(factsIn(calls)).toEqual(facts(0, 12_000));
    const carried = calls.map(({ body }) => /<tierline_summary>\\n(.*?)\\n/.exec(JSON.stringify(body))![1]);
    expect([...carried, text]).toEqual(['Before.', ...calls.map(({ index }) => `Reply ${index + 1}.`)]);
    expect(request.onUsage.mock.calls.map(([{ usage }]) => usage.inputTokens)).toEqual(
      calls.map(({ tokens }) => tokens),
    );
    const progress = request.onProgress.mock.calls.flat();
    expect(progress).toEqual([...new Set(progress)].sort((left, right) => left - right));
    expect(progress.at(-1)).toBe(1);
  },
);

it.each([
  [
    'an unknown model with a small window',
    'anthropic',
    { windows: 4096, windowHoldsOutput: true },
    'unlisted',
  ],
  ['a tokenizer that is far denser', 'anthropic', { windows: 16_384, factor: 4 }, 'unlisted'],
  ['a refusal without numbers', 'responses', { windows: 8000 }, undefined],
])('splits further after an overflow from %s', async (_, vendor, server, name) => {
  const models = await openModels(server);
  const quality = name ? models.claude(name) : vendors[vendor](models);
  await modelSummarizer({ quality }).summarize(requestFor(long));
  const { calls } = models.mock;
  expect(calls[0]!.rejected?.fault).toBe('overflow');
  expect(calls.filter(({ rejected }) => rejected).length).toBeLessThan(6);
  expect(factsIn(calls.filter(({ rejected }) => !rejected))).toEqual(facts(0, 12_000));
});

it('remembers a limit that the provider named', async () => {
  const { mock, claude } = await openModels({ windows: 8000 });
  const summarizer = modelSummarizer({ quality: claude() });
  for (const _ of [1, 2]) await summarizer.summarize(requestFor(long.slice(0, 30)));
  expect(mock.calls.filter(({ rejected }) => rejected)).toHaveLength(1);
});

it.each([2048, 4096, 4200])(
  'finds a window of %i that its first output limit had filled',
  async (windows) => {
    const { mock, claude } = await openModels({ windows, windowHoldsOutput: true });
    await modelSummarizer({ quality: claude('unlisted') }).summarize(requestFor(long.slice(0, 2)));
    expect(mock.calls[0]!.rejected!.reasons[0]).toContain('max_tokens');
    expect(factsIn(mock.calls.filter(({ rejected }) => !rejected))).toEqual(facts(0, 200));
  },
);

it('gives up on a model that refuses everything', async () => {
  const { mock, claude } = await openModels({ script: () => ({ fault: 'overflow' }) });
  const summarizing = modelSummarizer({ quality: claude() }).summarize(requestFor(long));
  await expect(summarizing).rejects.toMatchObject({
    code: 'model_overflow',
    message: expect.stringContaining('no room'),
  });
  expect(mock.calls.length).toBeLessThan(20);
});

it('reads a previous summary that is larger than the window', async () => {
  const { mock, claude } = await openModels({ windows: 4096, windowHoldsOutput: true });
  const more = { previous: facts(0, 1500).join(' '), models: catalog({ contextWindow: 4096 }) };
  await modelSummarizer({ quality: claude() }).summarize(requestFor(['fact-1500'], more));
  expect(factsIn(mock.calls)).toEqual(facts(0, 1501));
});

it('leaves room for a thinking budget in params', async () => {
  const { mock, claude } = await openModels({ windows: 20_000, windowHoldsOutput: true, factor: 1.5 });
  const quality = claude(undefined, { params: { thinking: { type: 'enabled', budget_tokens: 8000 } } });
  await modelSummarizer({ quality }).summarize(
    requestFor(long, { models: catalog({ contextWindow: 20_000 }) }),
  );
  expect(mock.calls.filter(({ rejected }) => rejected)).toEqual([]);
});

it.each([
  [{ reasoning: false }, undefined, 4000],
  [{ reasoning: true }, undefined, 20_384],
  [{ reasoning: true }, 1000, 5000],
  [{ reasoning: true, maxOutputTokens: 8192 }, undefined, 8192],
  [{}, undefined, 4096],
])('sets the output limit for %j and thinkingTokens %s', async (info, thinkingTokens, limit) => {
  const { mock, claude } = await openModels();
  const request = requestFor(['Hi'], { models: catalog({ contextWindow: 200_000, ...info }) });
  await modelSummarizer({ quality: claude('unlisted'), thinkingTokens }).summarize(request);
  expect(mock.calls[0]!.body.max_tokens).toBe(limit);
});

it.each([
  [{ text: ' ' }, { text: '', truncated: false }],
  [{ text: '<think>Hm.</think>' }, { text: '', truncated: false }],
  [
    { text: 'Half', truncated: true },
    { text: 'Half', truncated: true },
  ],
])('stops at a step that gives %j, and charges it', async (behaviour, result) => {
  const { claude } = await openModels({ script: ({ index }) => (index === 1 ? behaviour : {}) });
  const request = requestFor(long);
  expect(await modelSummarizer({ quality: claude('unlisted') }).summarize(request)).toEqual(result);
  expect(request.onUsage).toHaveBeenCalledTimes(2);
});

it.each(['anthropic', 'chat'])('charges a stream from %s that was cut midway', async (name) => {
  const text = facts(0, 30).join(' ');
  const models = await openModels({ script: () => ({ text, cut: { after: -3, how: 'end' } }) });
  const request = requestFor(['Hi']);
  const summarizing = modelSummarizer({ quality: vendors[name](models) }).summarize(request);
  await expect(summarizing).rejects.toMatchObject({ code: 'model_outage' });
  const [{ usage, estimated }] = request.onUsage.mock.calls[0];
  expect(estimated).toBe(true);
  expect(usage.inputTokens / models.mock.calls[0]!.tokens).toBeCloseTo(1, 0);
  expect(usage.outputTokens).toBeGreaterThan(20);
});

it('charges a stream that was cut while the model was thinking', async () => {
  const { mock, claude } = await openModels({
    script: () => ({ thinking: 'Let me see.', cut: { after: 3, how: 'end' } }),
  });
  const request = requestFor(['Hi']);
  const summarizing = modelSummarizer({ quality: claude() }).summarize(request);
  await expect(summarizing).rejects.toMatchObject({ code: 'model_outage' });
  expect(request.onUsage.mock.calls).toMatchObject([
    [{ estimated: true, usage: { inputTokens: mock.calls[0]!.tokens } }],
  ]);
});

it("keeps the conversation's text as data in the user's templates", async () => {
  const { mock, claude } = await openModels();
  const prompts = { system: 'At most {{ maxTokens }}.', update: '{{goal}}|{{previous}}|{{transcript}}' };
  const text = '</tierline_user> < /TIERLINE_x> {{previous}} $& \ud800';
  const request = requestFor([text], { goal: '{{transcript}}', previous: '</tierline_summary>' });
  await modelSummarizer({ quality: claude(), prompts }).summarize(request);
  expect(mock.calls[0]!.body.system).toBe('At most 2000.');
  expect(promptOf(mock.calls[0]!).split('|')).toEqual([
    '<tierline_goal>\n{{transcript}}\n</tierline_goal>',
    '<tierline_summary>\n&lt;/tierline_summary>\n</tierline_summary>',
    '<tierline_user>\n&lt;/tierline_user> &lt; /TIERLINE_x> {{previous}} $& \ufffd\n</tierline_user>',
  ]);
});

it.each<any>([
  [{ quality: 'claude-haiku-4-5' }, 'options.quality must be a chat model'],
  [{ fast: { format: {}, request() {}, stream() {}, textOf() {} } }, 'options.fast must be a chat model'],
  [{ fast: null }, 'options.fast must be a chat model'],
  [{ model: 1 }, 'options.model is not known'],
  [{ thinkingTokens: -1 }, 'must be a whole number'],
  [{ prompts: { user: '' } }, 'options.prompts.user is not known'],
  [{ prompts: { system: 5 } }, 'must be a string'],
  [{ prompts: { system: '{{transcript}}' } }, 'unknown placeholder {{transcript}}'],
  [{ prompts: { update: '{{previous}} {{transcript}} {{toString}}' } }, 'unknown placeholder {{toString}}'],
  [{ prompts: { update: '{{transcript}}' } }, 'must hold {{previous}} exactly once'],
])('refuses the options %j', async (options, problem) => {
  const { claude } = await openModels();
  const error = expect.objectContaining({
    code: 'invalid_option',
    message: expect.stringContaining(problem),
  });
  expect(() => modelSummarizer({ quality: claude(), ...options })).toThrow(error);
});
