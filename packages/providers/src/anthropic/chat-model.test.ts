import Anthropic from '@anthropic-ai/sdk';
import { expect, it } from 'vitest';
import { anthropicModel } from './index.ts';

const client = new Anthropic({ apiKey: 'unused' });
const request = (params, setup, model = 'claude-sonnet-4-5'): any =>
  anthropicModel(client, model, { params }).request({ maxOutputTokens: 100, ...setup }, []);

it.each([
  ['claude-sonnet-4-5', 1000, 10_000, 11_000],
  ['claude-sonnet-4-5', 32_000, 40_000, 64_000],
  ['claude-sonnet-4-5', 1000, 70_000, 71_000],
  ['unlisted', 32_000, 40_000, 72_000],
])('%s: %i of answer and %i of thinking make %i', (model, maxOutputTokens, budget_tokens, limit) => {
  const params = { thinking: { type: 'enabled', budget_tokens } };
  expect(request(params, { maxOutputTokens }, model).max_tokens).toBe(limit);
});

it("puts the tools of params before the request's own", () => {
  const params = {
    tools: [{ type: 'web_search_20250305', name: 'web_search' }],
    tool_choice: { type: 'any' },
  };
  expect(request(params, { tools: [{ name: 'a', inputSchema: {} }] })).toMatchObject({
    tools: [...params.tools, { name: 'a', input_schema: { type: 'object' } }],
    tool_choice: params.tool_choice,
  });
});

it('leaves out a blank system prompt, and a tool choice without tools', () => {
  const body = request({ tool_choice: { type: 'any' } }, { system: ' ', tools: [] });
  expect(Object.keys(body)).toEqual(['max_tokens', 'model', 'messages', 'stream']);
});

it.each<any>([
  ['client', ['the-key', 'm']],
  ['client', [Anthropic, 'm']],
  ['model', [client, ' ']],
  ['options', [client, 'm', null]],
  ['options.apiKey', [client, 'm', { apiKey: 'the-key' }]],
  ['options.timeoutMs', [client, 'm', { timeoutMs: 0 }]],
  ['options.timeoutMs', [client, 'm', { timeoutMs: 2 ** 31 }]],
  ['options.params', [client, 'm', { params: [] }]],
  ['options.params.max_tokens', [client, 'm', { params: { max_tokens: 5 } }]],
])('refuses a bad %s, without quoting it', (path, args: [any, any]) => {
  const message = expect.not.stringContaining('the-key');
  expect(() => anthropicModel(...args)).toThrow(
    expect.objectContaining({ code: 'invalid_option', facts: { path }, message }),
  );
});

it.each<any>([
  { type: 'content_block_start', index: 0, content_block: { type: 'text' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: null } },
  { type: 'content_block_delta', index: 0 },
])('finds no words in what a compatible server left incomplete: %j', (event) => {
  expect(anthropicModel(client, 'm').textOf(event)).toBe('');
});
