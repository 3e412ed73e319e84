import { timed } from '../scale/timing.ts';
import { type Contestant, checkAsked, freshlyParsed, type Said, SYSTEM, type Turn } from './contestant.ts';
import { loadPeer } from './installed.ts';

export interface LangChainMessage {
  readonly id?: string;
  readonly content: unknown;
}

type MessageClass = new (fields: object) => LangChainMessage;

export interface Messages
  extends Record<`${'System' | 'Human' | 'AI' | 'Tool' | 'Remove'}Message`, MessageClass> {
  trimMessages(messages: LangChainMessage[], options: object): Promise<LangChainMessage[]>;
}

interface Graph {
  addNode(name: string, node: (state: { messages: LangChainMessage[] }) => object): Graph;
  addEdge(from: string, to: string): Graph;
  compile(options: object): { invoke(input: object, config: object): Promise<unknown> };
}

interface LangGraph {
  StateGraph: new (state: unknown) => Graph;
  StateSchema: new (fields: object) => unknown;
  MessagesAnnotation: unknown;
  MessagesDeltaValue: unknown;
  START: string;
}

interface Saver {
  readonly db: { pragma(text: string): unknown; close(): void };
}

export const loadMessages = (): Promise<Messages> => loadPeer('@langchain/core/messages');

/** For `trimMessages`, with every count known beforehand: a message's id is its index in `counts`. */
export function trimOptions(
  maxTokens: number,
  counts: readonly number[],
  startOn: readonly string[],
): object {
  const known = new Map(counts.map((count, index) => [String(index), count]));
  const tokenCounter = (messages: readonly LangChainMessage[]): number =>
    messages.reduce((sum, { id = '' }) => sum + (known.get(id) as number), 0);
  return { maxTokens, strategy: 'last', includeSystem: true, startOn, tokenCounter };
}

/** Neither counting nor building its message objects is timed. */
export async function langChainTrimmer(
  history: readonly Said[],
  budget: number,
  count: (text: string) => number,
): Promise<Contestant> {
  const { trimMessages, SystemMessage, HumanMessage, AIMessage } = await loadMessages();
  const classes = { system: SystemMessage, user: HumanMessage, assistant: AIMessage };
  const said = [{ role: 'system' as const, content: SYSTEM }, ...history];
  return {
    async turn(question: string, answer: string): Promise<Turn> {
      said.push({ role: 'user', content: question });
      const counts = said.map(({ content }) => count(content));
      const options = trimOptions(budget, counts, ['human']);
      const messages = freshlyParsed(said).map(
        ({ role, content }, index) => new classes[role]({ id: String(index), content }),
      );
      const [ms, kept] = await timed(() => trimMessages(messages, options));
      checkAsked(kept.at(-1)?.content, question);
      said.push({ role: 'assistant', content: answer });
      return { ms, sent: kept.length - 1 };
    },
  };
}

export interface SaverSetup {
  readonly channel?: 'delta';
  /** By default it saves at each step of a turn. */
  readonly durability?: 'exit';
  /** How many messages the model is shown. Older ones leave the state. */
  readonly window?: number;
}

/** A whole `invoke` of a graph whose one node gives the answer. It counts no tokens. */
export async function langGraphSaver(path: string, setup: SaverSetup): Promise<Contestant> {
  const { channel, durability, window = Number.POSITIVE_INFINITY } = setup;
  const { HumanMessage, AIMessage, RemoveMessage } = await loadMessages();
  const graphs = await loadPeer<LangGraph>('@langchain/langgraph');
  const { SqliteSaver } = await loadPeer<{ SqliteSaver: { fromConnString(path: string): Saver } }>(
    '@langchain/langgraph-checkpoint-sqlite',
  );
  const checkpointer = SqliteSaver.fromConnString(path);
  checkpointer.db.pragma('synchronous = NORMAL');
  const state =
    channel === 'delta'
      ? new graphs.StateSchema({ messages: graphs.MessagesDeltaValue })
      : graphs.MessagesAnnotation;
  const model = { seen: [] as LangChainMessage[], answer: '' };
  const graph = new graphs.StateGraph(state)
    .addNode('model', ({ messages }) => {
      model.seen = messages;
      // The answer and the next question take the place of these.
      const leaving = messages.slice(0, Math.max(0, messages.length + 2 - window));
      const removals = leaving.map(({ id }) => new RemoveMessage({ id }));
      return { messages: [...removals, new AIMessage({ content: model.answer })] };
    })
    .addEdge(graphs.START, 'model')
    .compile({ checkpointer });
  return {
    async turn(question: string, answer: string): Promise<Turn> {
      model.answer = answer;
      const input = { messages: [new HumanMessage({ content: question })] };
      const [ms] = await timed(() =>
        graph.invoke(input, { configurable: { thread_id: 'race' }, durability }),
      );
      checkAsked(model.seen.at(-1)?.content, question);
      return { ms, sent: model.seen.length };
    },
    close: async () => checkpointer.db.close(),
  };
}
