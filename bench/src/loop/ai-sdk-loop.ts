import { createOpenAI } from '@ai-sdk/openai';
import { generateText, type LanguageModel, stepCountIs, streamText, tool } from 'ai';
import { MODEL, PROMPT, pageInput, type Script, STEPS } from './script.ts';

const finishReason = { unified: 'tool-calls', raw: undefined } as const;
const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** Not the SDK's own mock, which keeps every prompt and so would slow it down. */
function bareModel(script: Script): LanguageModel {
  const call = (): { type: 'tool-call'; toolCallId: string; toolName: string; input: string } => {
    const { id, input } = script.nextCall();
    return { type: 'tool-call', toolCallId: id, toolName: 'read', input };
  };
  return {
    specificationVersion: 'v3',
    provider: 'script',
    modelId: 'script',
    supportedUrls: {},
    doGenerate: async () => ({ content: [call()], finishReason, usage, warnings: [] }),
    doStream: async () => ({
      stream: new ReadableStream({
        start(controller): void {
          controller.enqueue(call());
          controller.enqueue({ type: 'finish', finishReason, usage });
          controller.close();
        },
      }),
    }),
  };
}

export async function runAiSdk(
  script: Script,
  { isBare, isStreamed }: { isBare: boolean; isStreamed: boolean },
): Promise<void> {
  const openai = createOpenAI({ apiKey: 'none', baseURL: 'http://127.0.0.1', fetch: script.fetch });
  const options = {
    model: isBare ? bareModel(script) : openai.chat(MODEL),
    prompt: PROMPT,
    tools: { read: tool({ description: 'Reads a page.', inputSchema: pageInput, execute: script.read }) },
    stopWhen: stepCountIs(STEPS),
  };
  await (isStreamed ? streamText(options).consumeStream() : generateText(options));
}
