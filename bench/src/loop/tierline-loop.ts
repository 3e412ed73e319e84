import { createAgent, defineTool } from '@tierline/agent';
import { type ChatModel, createTierline, type Store } from '@tierline/core';
import { openaiChat, openaiModel } from '@tierline/providers/openai';
import OpenAI from 'openai';
import { MODEL, PROMPT, pageInput, type Script, STEPS } from './script.ts';

function bareModel(script: Script): ChatModel {
  return {
    id: MODEL,
    format: openaiChat,
    request: ({ tools = [] }, messages) => ({
      model: MODEL,
      messages,
      tools: tools.map(({ inputSchema, ...tool }) => ({
        type: 'function',
        function: { ...tool, parameters: inputSchema },
      })),
    }),
    async *stream() {
      yield script.nextChunk();
    },
    textOf: () => '',
  };
}

export async function runTierline(
  script: Script,
  store: Store,
  { isBare, readOnly }: { isBare: boolean; readOnly: boolean },
): Promise<void> {
  const tierline = createTierline({ store });
  const read = defineTool({
    name: 'read',
    description: 'Reads a page.',
    input: pageInput,
    readOnly,
    run: script.read,
  });
  const client = new OpenAI({ apiKey: 'none', baseURL: 'http://127.0.0.1', fetch: script.fetch });
  const model = isBare ? bareModel(script) : openaiModel(client, MODEL, { api: 'chat' });
  const agent = createAgent({
    tierline,
    model,
    tools: [read],
    limits: { steps: STEPS },
  });
  for await (const frame of await agent.run(await tierline.session('loop'), PROMPT))
    if (frame.type === 'done' && frame.run.error) throw new Error(frame.run.error.message);
  await tierline.close();
}
