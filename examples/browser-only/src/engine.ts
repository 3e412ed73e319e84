import { type Agent, createAgent } from '@tierline/agent';
import { type ChatModel, createTierline, type NewItem } from '@tierline/core';
import { browserStore } from '@tierline/store-browser';

export const SESSION_ID = 'notebook';
/** Small, so that it soon fills. */
export const SESSION_OPTIONS = { budget: 6000 };

export const tierline = createTierline({ store: browserStore('tierline-notebook') });

export async function addNotes(notes: readonly string[]): Promise<void> {
  const session = await tierline.session(SESSION_ID, SESSION_OPTIONS);
  await session.append(notes.map((content): NewItem => ({ role: 'user', content })));
}

export interface Account {
  readonly vendor: 'anthropic' | 'openai';
  readonly model: string;
  readonly apiKey: string;
  readonly baseURL: string | undefined;
}

/** An SDK is downloaded only when it is chosen. */
async function modelOf({ vendor, model, apiKey, baseURL }: Account): Promise<ChatModel> {
  // The key is the user's own, typed into their own browser. Never put yours in a page.
  const options = { apiKey, baseURL, dangerouslyAllowBrowser: true };
  if (vendor === 'anthropic') {
    const [sdk, { anthropicModel }] = await Promise.all([
      import('@anthropic-ai/sdk'),
      import('@tierline/providers/anthropic'),
    ]);
    return anthropicModel(new sdk.default(options), model);
  }
  const [sdk, { openaiModel }] = await Promise.all([import('openai'), import('@tierline/providers/openai')]);
  return openaiModel(new sdk.default(options), model);
}

export async function agentFor(account: Account): Promise<Agent> {
  const system = "You help with the user's notebook. Their earlier messages are their notes.";
  return createAgent({ tierline, model: await modelOf(account), system });
}
