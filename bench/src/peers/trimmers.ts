import type { WireMessage } from '../../../packages/cli/src/input/transcript.ts';
import { textsOf } from '../transcripts/request-text.ts';
import { type LangChainMessage, loadMessages, trimOptions } from './langchain.ts';
import { limiter, type PromptMessage, type TrimMode } from './mastra.ts';

/** An Anthropic transcript, with each message's size as Tierline estimates it for the model. */
export interface History {
  readonly messages: readonly WireMessage[];
  readonly tokens: readonly number[];
}

/** Gives the indexes of what a peer keeps of the messages before `end`. */
export type Trimmer = (end: number) => Promise<number[]>;

type Block = Readonly<Record<string, unknown>>;

const blocksOf = ({ content }: WireMessage): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content as Block[]);
const isResult = ({ type }: Block): boolean => type === 'tool_result';
const textOf = (content: unknown): string => textsOf(content, () => []).join('\n');

/** With the counts that it is billed in, so that it fills the budget and never passes it. */
export async function trimWithLangChain(
  { messages, tokens }: History,
  room: number,
  startOn: readonly string[],
): Promise<Trimmer> {
  const { trimMessages, HumanMessage, AIMessage, ToolMessage } = await loadMessages();
  const converted = messages.map((message, index): LangChainMessage => {
    const fields = { id: String(index), content: textOf(message.content) };
    if (message.role === 'assistant') return new AIMessage(fields);
    const result = blocksOf(message).find(isResult);
    return result
      ? new ToolMessage({ ...fields, tool_call_id: result.tool_use_id })
      : new HumanMessage(fields);
  });
  const options = trimOptions(room, tokens, startOn);
  return async (end) => {
    const kept: (LangChainMessage | undefined)[] = await trimMessages(converted.slice(0, end), options);
    // When nothing fits, it gives a list of one undefined.
    return kept.flatMap((message) => (message ? Number(message.id) : []));
  };
}

function toMastraPart(block: Block): object {
  if (block.type === 'tool_use')
    return { type: 'tool-call', toolCallId: block.id, toolName: block.name, input: block.input };
  if (!isResult(block)) return { type: 'text', text: textOf(block) };
  return {
    type: 'tool-result',
    toolCallId: block.tool_use_id,
    output: { type: 'text', value: textOf(block) },
  };
}

/** With its own estimate, since it takes no other. */
export async function trimWithMastra({ messages }: History, room: number, mode: TrimMode): Promise<Trimmer> {
  const limit = await limiter(room, mode);
  const converted = messages.map((message, index): PromptMessage & { index: number } => {
    const blocks = blocksOf(message);
    return {
      index,
      role: blocks.some(isResult) ? 'tool' : String(message.role),
      content: blocks.map(toMastraPart),
    };
  });
  return async (end) => {
    const kept = await limit(converted.slice(0, end)).catch((error: Error) => {
      if (error.message.includes('No messages fit')) return [];
      throw error;
    });
    return (kept as typeof converted).map(({ index }) => index);
  };
}
