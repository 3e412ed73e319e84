import { timed } from '../scale/timing.ts';
import { type Contestant, checkAsked, freshlyParsed, type Said, SYSTEM, type Turn } from './contestant.ts';
import { loadPeer } from './installed.ts';

export interface PromptMessage {
  readonly role: string;
  readonly content: unknown;
}

export type TrimMode = 'contiguous' | 'best-fit';
export type Limiter = (prompt: readonly PromptMessage[]) => Promise<readonly PromptMessage[]>;

interface Processors {
  TokenLimiterProcessor: new (options: {
    limit: number;
    trimMode: TrimMode;
  }) => {
    processLLMRequest(args: {
      prompt: readonly PromptMessage[];
    }): Promise<{ prompt: PromptMessage[] } | undefined>;
  };
}

interface StoredMessage {
  readonly role: string;
  readonly content: { readonly format: 2; readonly parts: unknown };
}

interface Memory {
  createThread(ids: object): Promise<unknown>;
  saveMessages(args: { messages: readonly StoredMessage[] }): Promise<unknown>;
  recall(args: object): Promise<{ messages: StoredMessage[] }>;
}

interface Storage {
  init(): Promise<void>;
  readonly client: { execute(sql: string): Promise<{ rows: Record<string, unknown>[] }>; close(): void };
}

const textParts = (text: string): unknown => [{ type: 'text', text }];
const SYSTEM_MESSAGE: PromptMessage = { role: 'system', content: SYSTEM };

export async function limiter(limit: number, trimMode: TrimMode): Promise<Limiter> {
  const { TokenLimiterProcessor } = await loadPeer<Processors>('@mastra/core/processors');
  const processor = new TokenLimiterProcessor({ limit, trimMode });
  return async (prompt) => (await processor.processLLMRequest({ prompt }))?.prompt ?? prompt;
}

/** Only the limiter is timed. */
export async function mastraLimiter(history: readonly Said[], budget: number): Promise<Contestant> {
  const limit = await limiter(budget, 'contiguous');
  const said = [
    SYSTEM_MESSAGE,
    ...history.map(({ role, content }) => ({ role, content: textParts(content) })),
  ];
  return {
    async turn(question: string, answer: string): Promise<Turn> {
      said.push({ role: 'user', content: textParts(question) });
      const prompt = freshlyParsed(said);
      const [ms, kept] = await timed(() => limit(prompt));
      checkAsked(kept.at(-1), question);
      said.push({ role: 'assistant', content: textParts(answer) });
      return { ms, sent: kept.length - 1 };
    },
  };
}

/** Loads the last `window` messages, limits them, and saves the question and its answer in one call. */
export async function mastraMemory(path: string, budget: number, window: number): Promise<Contestant> {
  const { LibSQLStore } = await loadPeer<{ LibSQLStore: new (config: object) => Storage }>('@mastra/libsql');
  const { Memory } = await loadPeer<{ Memory: new (config: object) => Memory }>('@mastra/memory');
  const storage = new LibSQLStore({ id: 'race', url: `file:${path}` });
  await storage.init();
  const memory = new Memory({ storage, options: { lastMessages: window - 1, semanticRecall: false } });
  const ids = { threadId: 'race', resourceId: 'user' };
  await memory.createThread(ids);
  const limit = await limiter(budget, 'contiguous');
  let saved = 0;
  const stored = (role: string, text: string): StoredMessage => {
    const stamp = { id: crypto.randomUUID(), createdAt: new Date(1e12 + saved++) };
    return { ...ids, ...stamp, role, content: { format: 2, parts: textParts(text) } };
  };
  return {
    async turn(question: string, answer: string): Promise<Turn> {
      const [asked, answered] = [stored('user', question), stored('assistant', answer)];
      const [ms, kept] = await timed(async () => {
        const { messages } = await memory.recall(ids);
        const history = [...messages, asked].map(({ role, content }) => ({ role, content: content.parts }));
        const prompt = await limit([SYSTEM_MESSAGE, ...history]);
        await memory.saveMessages({ messages: [asked, answered] });
        return prompt;
      });
      checkAsked(kept.at(-1), question);
      return { ms, sent: kept.length - 1 };
    },
    async close(): Promise<void> {
      const { rows } = await storage.client.execute('PRAGMA synchronous');
      if (rows[0]?.synchronous !== 1) throw new Error("Mastra's store does not run at synchronous=NORMAL.");
      await storage.client.execute('PRAGMA wal_checkpoint(TRUNCATE)');
      storage.client.close();
    },
  };
}
