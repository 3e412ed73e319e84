import type { ChatModel } from '@tierline/core';
import { anthropicModel } from '@tierline/providers/anthropic';
import { geminiModel } from '@tierline/providers/gemini';
import { openaiModel } from '@tierline/providers/openai';

export interface Account {
  readonly apiKey: string;
  readonly baseUrl: string | undefined;
}

export interface Vendor {
  readonly name: string;
  readonly sdk: string;
  readonly keyVariable: string;
  readonly urlVariable: string;
  /** A capable one and a cheap one, both priced in the catalogue. */
  readonly models: readonly [string, string];
  /** Loads the SDK. */
  connect(account: Account): Promise<(model: string) => ChatModel>;
}

const anthropic: Vendor = {
  name: 'Anthropic',
  sdk: '@anthropic-ai/sdk',
  keyVariable: 'ANTHROPIC_API_KEY',
  urlVariable: 'ANTHROPIC_BASE_URL',
  models: ['claude-sonnet-4-6', 'claude-haiku-4-5'],
  async connect({ apiKey, baseUrl = null }) {
    const { default: Anthropic } = await import('@anthropic-ai/sdk');
    // What is left undefined, an SDK takes from the environment.
    const client = new Anthropic({ apiKey, baseURL: baseUrl, authToken: null });
    return (model) => anthropicModel(client, model);
  },
};

const openai: Vendor = {
  name: 'OpenAI',
  sdk: 'openai',
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  models: ['gpt-5.4', 'gpt-5.4-mini'],
  async connect({ apiKey, baseUrl = null }) {
    const { default: OpenAI } = await import('openai');
    const client = new OpenAI({ apiKey, baseURL: baseUrl });
    return (model) => openaiModel(client, model);
  },
};

const google: Vendor = {
  name: 'Google',
  sdk: '@google/genai',
  keyVariable: 'GEMINI_API_KEY',
  urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  models: ['gemini-2.5-pro', 'gemini-2.5-flash'],
  async connect({ apiKey, baseUrl }) {
    const { GoogleGenAI } = await import('@google/genai');
    const client = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: baseUrl ? { baseUrl } : {} });
    return (model) => geminiModel(client, model);
  },
};

export const VENDORS: readonly Vendor[] = [anthropic, openai, google];

/** Other vendors' servers, and local ones, speak OpenAI's protocol. */
export function vendorOf(model: string): Vendor {
  if (/^claude/i.test(model)) return anthropic;
  return /^(models\/)?gemini/i.test(model) ? google : openai;
}
