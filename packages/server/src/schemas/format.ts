import { z } from '@hono/zod-openapi';
import type { Format } from '@tierline/core';
import { aiSdkMessages } from '@tierline/providers/ai-sdk';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { geminiContents } from '@tierline/providers/gemini';
import { openaiChat, openaiResponses } from '@tierline/providers/openai';

export const formats: readonly Format[] = [
  anthropicMessages,
  openaiChat,
  openaiResponses,
  geminiContents,
  aiSdkMessages,
];

/** A format's name, read as the format. */
export const format = z
  .enum(formats.map(({ name }) => name))
  .transform((given) => formats.find(({ name }) => name === given) as Format);

/** It is passed on as it was parsed: a copy would cost a pass, and lose a key named `__proto__`. */
export const providerJson = z
  .unknown()
  .refine((value) => typeof value === 'object' && value !== null, 'expected an object')
  .openapi({ type: 'object', description: "The provider's own JSON." });
