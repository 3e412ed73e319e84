import { describe, expect, it } from 'vitest';
import { checkInputSchema } from '../../packages/agent/src/saved-tools/input-schema.ts';
import { parseTranscript } from '../../packages/cli/src/input/transcript.ts';
import { Words } from '../../packages/cli/src/studio/search/words.ts';
import { IgnorePatterns } from '../../packages/files/src/ignore-patterns.ts';
import { matchKinds } from '../../packages/providers/src/openai/responses/match-kinds.ts';
import { aiSdk, anthropic, dialects, gemini, openai, responses } from '../support/dialects.ts';
import { readFrames } from './parsers/client.ts';
import { newStage } from './parsers/stage.ts';
import { toJson } from './places.ts';

// What wider runs have found, kept here since a usual run may not come upon it.

const deep = JSON.parse(`${'['.repeat(10_000)}${']'.repeat(10_000)}`);
/** Neither `String` nor `Number` can convert it. */
const formless = { toString: 1, valueOf: 1 };

function replyTo({ format }, event) {
  const collector = format.collectStream();
  collector.push(event);
  return collector.reply();
}

describe('a stream', () => {
  it.each([
    [anthropic, { type: 'content_block_start', index: 0, content_block: { deep } }, 'limit_exceeded'],
    [openai, { choices: [{ index: 0, delta: { deep } }] }, 'limit_exceeded'],
    [responses, { type: 'response.output_item.added', item: { deep } }, 'limit_exceeded'],
    [gemini, { candidates: [{ content: { parts: [{ deep }] } }] }, 'limit_exceeded'],
    [aiSdk, { type: 'tool-result', output: { size: 1n } }, 'invalid_reply'],
  ])('refuses an event that cannot be copied (%#)', (dialect, event, code) => {
    expect(() => replyTo(dialect, event)).toThrow(expect.objectContaining({ code }));
  });

  it('of Gemini passes over a content that is lists in lists', () => {
    expect(replyTo(gemini, { candidates: [{ content: deep }] })).toBeUndefined();
  });

  it.each(dialects)('of $name passes over an index, id or type that is an object', (dialect) => {
    const events = [
      { type: formless },
      { type: 'text-start', id: formless },
      { type: 'content_block_start', index: formless, output_index: formless },
      { choices: [{ index: 0, delta: { tool_calls: [{ index: formless }] } }] },
    ];
    for (const event of events) expect(replyTo(dialect, event)).toBeUndefined();
  });
});

describe('nesting that would overflow the stack', () => {
  const part = { functionCall: { name: 'lookup', args: { deep } }, thoughtSignature: 'c2ln' };

  it.each([
    [
      anthropic,
      { role: 'assistant', content: [{ type: 'server_tool_use', id: 'a', name: 'b', input: deep }] },
    ],
    [openai, { choices: [{ message: { role: 'assistant', content: 'a', deep } }] }],
    [responses, { output: [{ type: 'web_search_call', action: deep }] }],
    [gemini, { candidates: [{ content: { parts: [part] } }] }],
  ])('is refused in a reply (%#)', ({ format }, reply) => {
    expect(() => format.readReply(reply)).toThrow(expect.objectContaining({ code: 'limit_exceeded' }));
  });

  it.each([
    [anthropic, { system: [{ type: 'new', deep }], messages: [] }],
    [openai, { messages: [{ role: 'system', content: [{ type: 'new', deep }] }] }],
    [responses, { input: [{ role: 'system', content: [{ type: 'new', deep }] }] }],
    [gemini, { contents: [], config: { systemInstruction: { parts: [{ deep }] } } }],
    [aiSdk, { messages: [], tools: { lookup: { inputSchema: { jsonSchema: { deep } } } } }],
  ])('is refused in a system prompt or a tool (%#)', async ({ format }, request) => {
    const session = await newStage().tierline.session('chat');
    await expect(session.prepare(format, request)).rejects.toMatchObject({ code: 'limit_exceeded' });
  });

  it("is refused as a default in a saved tool's schema", () => {
    expect(() => checkInputSchema({ type: 'object', default: deep })).toThrow(/default.*nested too deeply/);
  });

  it('is refused in a transcript, by its place', () => {
    const contents = [
      { role: 'user', parts: [{ text: 'Hi' }] },
      { role: 'model', parts: [part] },
    ];
    expect(() => parseTranscript(toJson({ contents }), 'chat.json')).toThrow(
      /contents\[1\] is nested more than 1000 levels/,
    );
  });
});

describe('a refused push', () => {
  const item = {
    seq: 1,
    parent: 0,
    createdAt: 0,
    format: '',
    raw: {},
    message: { role: 'user', parts: [0] },
  };
  const push = (fields) => ({
    ...{ protocol: 1, id: 'chat', agent: '', createdAt: 0, after: { item: 0, memory: 0, erasure: 0 } },
    ...{ items: [], memories: [], erasures: [], ...fields },
  });

  it('creates no session', async () => {
    const { tierline, stored } = newStage();
    const pushing = tierline.asRemote().push(push({ items: [{ ...item, parent: -7 }] }));
    await expect(pushing).rejects.toMatchObject({ facts: { path: 'items.0.parent' } });
    expect(await stored()).toBe('[]');
  });

  it('erases nothing', async () => {
    const { tierline, stored } = newStage();
    await (await tierline.session('chat')).append({ role: 'user', content: 'Keep this.' });
    const before = await stored();
    const pushing = tierline
      .asRemote()
      .push(push({ erasures: [{ seq: 1 }], items: [{ ...item, parent: 9 }] }));
    await expect(pushing).rejects.toMatchObject({ facts: { path: 'items.0.parent' } });
    expect(await stored()).toBe(before);
  });
});

it("the Studio's search takes a word of any length", () => {
  const word = 'a'.repeat(20_000);
  expect(new Words(word).passageOf(word)).toMatch(/^a+$/);
});

it('a .gitignore line too long to compile is passed over, and the others hold', () => {
  const patterns = new IgnorePatterns(`\ufeff*.log\r\n${'a'.repeat(100_000)}\n!keep.log\n`);
  const verdicts = ['a.log', 'keep.log', 'a'].map((name) => patterns.ignores([name], false));
  expect(verdicts).toEqual([true, false, undefined]);
});

it.each(['null', '7', '{}'])('the client takes the frame %s for a broken connection', async (frame) => {
  const text = `data: ${frame}\n\ndata: {"type":"done"}\n\n`;
  await expect(readFrames(text)).rejects.toMatchObject({ code: 'network' });
});

it('the calls of one run whose results have lost their kind are corrected at once', () => {
  const ids = ['a', 'b', 'c'];
  const run = ids.map((id) => ({ type: 'computer_call', id, call_id: id, action: { type: 'screenshot' } }));
  const results = ids.map((id) => ({ type: 'function_call_output', call_id: id, output: 'Clipped.' }));
  const problems = [];
  const [calls, ...rest] = matchKinds([run, ...results], (problem, corrected) => {
    problems.push(problem);
    return corrected;
  });
  expect(calls).toMatchObject(ids.map((id) => ({ type: 'function_call', call_id: id, name: 'computer' })));
  expect(rest).toEqual(results);
  expect(problems).toHaveLength(1);
});
