import { type Dialect, pixel, requestOf } from '../../support/dialects.ts';
import { anthropicEndpoint } from '../../support/mock/anthropic.ts';
import { geminiEndpoint } from '../../support/mock/gemini.ts';
import { chatEndpoint } from '../../support/mock/openai-chat.ts';
import { responsesEndpoint } from '../../support/mock/openai-responses.ts';
import type { Call, Endpoint } from '../../support/mock/types.ts';
import { assistant, call, result, thinking, tool, user } from '../../support/script.ts';
import type { Json } from '../../support/wire/json.ts';

const url = `data:image/png;base64,${pixel}`;
const text = { type: 'text', text: 'See the notes.' };
const marked = { ...text, cache_control: { type: 'ephemeral', ttl: '1h' } };
const aiCall = { type: 'tool-call', toolCallId: 'c9', toolName: 'lookup', input: { query: 'a' } };

/** Messages that the dialects do not write, by the name of their format. */
const RARER: Record<string, Json[]> = {
  'anthropic-messages': [
    {
      role: 'user',
      content: [
        marked,
        { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } },
        { type: 'document', title: 'Notes', source: { type: 'text', media_type: 'text/plain', data: 'Hi' } },
        { type: 'document', source: { type: 'content', content: [text] } },
        { type: 'search_result', source: 'a', title: 'b', content: [text] },
      ],
    },
    {
      role: 'assistant',
      content: [
        { type: 'compaction', content: 'So far.' },
        { type: 'server_tool_use', id: 's1', name: 'web_search', input: { query: 'a' } },
        { type: 'web_search_tool_result', tool_use_id: 's1', content: [{ title: 'a', url: 'b' }] },
        { type: 'tool_use', id: 'c9', name: 'lookup', input: {} },
      ],
    },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: 'c9', is_error: true, content: [marked] }],
    },
  ],
  'openai-chat': [
    { role: 'developer', content: [text] },
    {
      role: 'user',
      name: 'ada',
      content: [
        { type: 'image_url', image_url: { url, detail: 'low' } },
        { type: 'input_audio', input_audio: { data: 'UklGRg==', format: 'wav' } },
        { type: 'file', file: { filename: 'a.pdf', file_data: 'data:application/pdf;base64,JVBERi0=' } },
      ],
    },
    { role: 'assistant', content: null, function_call: { name: 'lookup', arguments: '{}' } },
    { role: 'function', name: 'lookup', content: 'ok' },
    {
      role: 'assistant',
      content: [{ type: 'refusal', refusal: 'No.' }],
      reasoning_content: 'Hm.',
      tool_calls: [{ id: 'c9', type: 'custom', custom: { name: 'shell', input: 'ls' } }],
    },
    { role: 'tool', tool_call_id: 'c9', content: [text] },
  ],
  'openai-responses': [
    { role: 'user', content: [{ type: 'input_file', file_id: 'file-1' }] },
    { type: 'item_reference', id: 'msg_1' },
    { type: 'web_search_call', id: 'ws_1', status: 'completed', action: { type: 'search', query: 'a' } },
    { type: 'custom_tool_call', call_id: 'c7', name: 'shell', input: 'ls' },
    { type: 'shell_call', call_id: 'c8', action: { commands: ['ls'] } },
    { type: 'computer_call', id: 'cu_1', call_id: 'c9', action: { type: 'screenshot' } },
    { type: 'mcp_approval_request', id: 'a1', name: 'lookup', arguments: '{}', server_label: 's' },
    { type: 'custom_tool_call_output', call_id: 'c7', output: [{ type: 'input_text', text: 'ok' }] },
    { type: 'shell_call_output', call_id: 'c8', output: [{ stdout: 'a', stderr: '', outcome: {} }] },
    { type: 'computer_call_output', call_id: 'c9', output: { type: 'computer_screenshot', image_url: url } },
    { type: 'mcp_approval_response', approval_request_id: 'a1', approve: true },
  ],
  'gemini-contents': [
    { role: 'user', parts: [{ file_data: { file_uri: 'files/a', mime_type: 'application/pdf' } }] },
    {
      role: 'model',
      parts: [
        { executableCode: { language: 'PYTHON', code: 'print(1)' } },
        { codeExecutionResult: { outcome: 'OUTCOME_OK', output: '1' } },
        { function_call: { name: 'lookup', args: {} }, thought_signature: 'c2ln' },
      ],
    },
    {
      role: 'user',
      parts: [
        {
          functionResponse: {
            name: 'lookup',
            response: { error: { code: 1 } },
            parts: [{ inlineData: { mimeType: 'image/png', data: pixel } }],
          },
        },
      ],
    },
  ],
  'ai-sdk-messages': [
    { role: 'user', content: [{ type: 'image', image: url }] },
    {
      role: 'assistant',
      content: [
        { ...aiCall, toolCallId: 'c8', providerExecuted: true },
        { type: 'tool-result', toolCallId: 'c8', toolName: 'lookup', output: { type: 'json', value: [1] } },
        aiCall,
        { type: 'tool-approval-request', approvalId: 'a1', toolCallId: 'c9' },
      ],
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    },
    {
      role: 'tool',
      content: [
        { type: 'tool-approval-response', approvalId: 'a1', approved: true },
        {
          type: 'tool-result',
          toolCallId: 'c9',
          toolName: 'lookup',
          output: {
            type: 'content',
            value: [text, { type: 'image-data', data: pixel, mediaType: 'image/png' }],
          },
        },
      ],
    },
  ],
};

const ENDPOINTS: Record<string, () => Endpoint> = {
  'anthropic-messages': anthropicEndpoint,
  'openai-chat': chatEndpoint,
  'openai-responses': responsesEndpoint,
  'gemini-contents': geminiEndpoint,
};

export const question = (dialect: Dialect): Json => requestOf(dialect, [user('Where is the crate?')]);

export function requestsIn(dialect: Dialect): Json[] {
  const lines = [
    user('Where is the crate?', { kind: 'image' }),
    assistant(thinking, 'I will look.', call('c1')),
    tool(result('c1', 'On the north quay.')),
    assistant('It is on the north quay.'),
    user('Thanks.'),
  ];
  return [
    requestOf(dialect, lines, { system: 'Be brief.', tools: ['Looks things up.'] }),
    dialect.request(RARER[dialect.format.name] as Json[]),
  ];
}

function aiSdkAnswer(dialect: Dialect): { reply: Json; events: Json[] } {
  const reply = dialect.reply(dialect.write(assistant(thinking, 'I will look.', call('c1'))), 50);
  const events = [
    { type: 'start-step' },
    ...['reasoning', 'text'].flatMap((kind) => [
      { type: `${kind}-start`, id: kind, providerMetadata: { openai: { itemId: kind } } },
      { type: `${kind}-delta`, id: kind, text: 'I will look.' },
      { type: `${kind}-end`, id: kind },
    ]),
    { type: 'file', file: { base64: pixel, mediaType: 'image/png' } },
    { type: 'tool-input-start', id: 'c9', toolName: 'lookup' },
    aiCall,
    { type: 'tool-approval-request', approvalId: 'a1', toolCall: aiCall },
    { ...aiCall, type: 'tool-result', output: { found: true } },
    { ...aiCall, type: 'tool-error', error: 'Down.' },
    { type: 'finish-step', finishReason: 'stop', usage: reply.usage, response: { modelId: 'gpt-5' } },
  ];
  return { reply, events };
}

/** One answer with reasoning, text and a call: whole, and as a stream. */
export function answerIn(dialect: Dialect): { reply: Json; events: Json[] } {
  const endpoint = ENDPOINTS[dialect.format.name]?.();
  if (!endpoint) return aiSdkAnswer(dialect);
  const body: Json = { ...question(dialect), stream_options: { include_usage: true } };
  const request = { index: 0, model: body.model, vendor: 'openai', body } as Call;
  const usage = {
    inputTokens: 50,
    outputTokens: 9,
    reasoningTokens: 2,
    cacheReadTokens: 5,
    cacheWriteTokens: 5,
  };
  const calls = [{ name: 'lookup', input: { query: 'crate' } }];
  const reply = endpoint.reply(
    { text: 'I will look.', thinking: 'Hm.', calls, native: [], usage },
    body,
    request,
  );
  return { reply, events: [...endpoint.events(reply, request)] };
}

/** Kinds of event that the mock does not send, by the name of their format. */
export const RARER_EVENTS: Record<string, Json[]> = {
  'anthropic-messages': [
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'a', citations: [] } },
    { type: 'content_block_delta', index: 0, delta: { type: 'citations_delta', citation: { url: 'a' } } },
    { type: 'content_block_start', index: 1, content_block: { type: 'compaction', content: '' } },
    { type: 'content_block_delta', index: 1, delta: { type: 'compaction_delta', content: 'So far.' } },
  ],
  'openai-chat': [
    { reasoning_content: 'Hm.', reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Hm.' }] },
    { refusal: 'No.', annotations: [{ type: 'url_citation' }], audio: { id: 'a', transcript: 'Hi' } },
    { content: 'a', function_call: { name: 'lookup', arguments: '{}' } },
  ].map((delta) => ({ choices: [{ index: 0, delta }] })),
  'openai-responses': [
    { type: 'response.output_item.added', output_index: 0, item: { type: 'message', role: 'assistant' } },
    { type: 'response.output_text.delta', output_index: 0, content_index: 0, delta: 'a' },
    { type: 'response.refusal.delta', output_index: 0, content_index: 1, delta: 'No.' },
  ],
  'gemini-contents': [
    { name: 'lookup', willContinue: true },
    { partialArgs: [{ jsonPath: '$.a[0].b', stringValue: 'x', willContinue: true }], willContinue: true },
    { partialArgs: [{ jsonPath: "$['c'][1]", numberValue: 1 }], willContinue: true },
    {},
  ].map((functionCall) => ({ candidates: [{ content: { role: 'model', parts: [{ functionCall }] } }] })),
  'ai-sdk-messages': [
    { type: 'text-delta', id: 'a', text: 'a' },
    { type: 'custom', kind: 'a.b', providerMetadata: { a: {} } },
    { type: 'tool-output-denied', toolCallId: 'c9', toolName: 'lookup' },
  ],
};
