import Anthropic from '@anthropic-ai/sdk';
import { createRouter } from '@tierline/providers';
import { anthropicModel } from '@tierline/providers/anthropic';
import { openaiModel } from '@tierline/providers/openai';
import OpenAI from 'openai';
import { type Behaviour, type Call, startMock } from '../support/mock/server.ts';

export const [CLAUDE, GPT] = ['claude-sonnet-4-5', 'gpt-4o'];

export type Play = Behaviour | ((call: Call) => Behaviour | Promise<Behaviour>);

/** A router over two vendors' own clients and a mock, which takes each answer from `plays`, or else from `usual`. */
export async function scriptedModel(usual: Play = { text: 'Done.' }) {
  const plays: Play[] = [];
  const mock = await startMock({
    script(call) {
      const play = plays.shift() ?? usual;
      return typeof play === 'function' ? play(call) : play;
    },
  });
  const client = { apiKey: 'test', maxRetries: 0 };
  const claude = anthropicModel(new Anthropic({ ...client, baseURL: mock.url }), CLAUDE);
  const gpt = openaiModel(new OpenAI({ ...client, baseURL: `${mock.url}/v1` }), GPT, { api: 'chat' });
  const router = createRouter({ models: [claude, gpt], prefer: 'order', restMs: 0 });
  return { mock, plays, claude, router };
}
