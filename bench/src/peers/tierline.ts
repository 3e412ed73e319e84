import { createTierline, type Store } from '@tierline/core';
import { type AnthropicWire, anthropicMessages } from '@tierline/providers/anthropic';
import { MODEL, replyOf } from '../scale/synthetic-chat.ts';
import { stringsOf, textsOf } from '../transcripts/request-text.ts';
import { type Contestant, checkAsked, freshlyParsed, type Said, SYSTEM, type Turn } from './contestant.ts';

type Message = AnthropicWire['message'];

export interface TierlineSetup {
  readonly store: Store;
  readonly budget: number;
  readonly history: 'full' | 'new';
  readonly recall?: boolean;
}

export interface TierlineContestant extends Contestant {
  recall: boolean;
  /** Messages that the next turn gives ahead of its question. */
  catchUp(messages: readonly Said[]): void;
  close(): Promise<void>;
}

/** A turn is `prepare` and `record`. */
export async function tierline({
  store,
  budget,
  history,
  recall = false,
}: TierlineSetup): Promise<TierlineContestant> {
  const engine = createTierline({ store });
  const session = await engine.session('race', { budget });
  let said: Message[] = [];
  const contestant: TierlineContestant = {
    recall,
    catchUp(messages: readonly Said[]): void {
      said = said.concat(messages);
    },
    async turn(question: string, answer: string): Promise<Turn> {
      said.push({ role: 'user', content: question });
      const body = freshlyParsed({ model: MODEL, max_tokens: 1024, system: SYSTEM, messages: said });
      const content = freshlyParsed([{ type: 'text' as const, text: answer }]);
      const start = performance.now();
      const { request, pack } = await session.prepare(anthropicMessages, body, {
        history,
        recall: contestant.recall,
      });
      const usage = { input_tokens: pack.tokens, output_tokens: 170 };
      await session.record(anthropicMessages, replyOf(content, usage));
      const ms = performance.now() - start;
      checkAsked(request.messages.at(-1), question);
      if (history === 'new') said = [];
      else said.push({ role: 'assistant', content });
      return { ms, sent: textsOf(request.messages, stringsOf).join('').length / question.length };
    },
    close: () => engine.close(),
  };
  return contestant;
}
