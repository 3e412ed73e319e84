import type { ChatModel, Summarizer } from '@tierline/core';
import { checkIsChatModel, checkKeys, optionError } from '../chat/options.ts';
import { fold, type Writer } from './fold.ts';
import { readPrompts, type SummaryPrompts } from './prompts.ts';

export interface ModelSummarizerOptions {
  readonly quality: ChatModel;
  /** For `compact({ fast: true })`. Default: `quality`. */
  readonly fast?: ChatModel | undefined;
  readonly prompts?: Partial<SummaryPrompts> | undefined;
  /** Added to each call's output limit. Default 16,384, or 0 for a model that is known not to reason. */
  readonly thinkingTokens?: number | undefined;
}

const owner = 'modelSummarizer';

/** A summarizer for `createTierline` that writes with chat models. Throws `invalid_option`. */
export function modelSummarizer(options: ModelSummarizerOptions): Summarizer {
  checkKeys(owner, 'options', options, ['quality', 'fast', 'prompts', 'thinkingTokens']);
  const { quality, fast = quality, thinkingTokens } = options;
  checkIsChatModel(owner, 'options.quality', quality);
  checkIsChatModel(owner, 'options.fast', fast);
  if (thinkingTokens !== undefined && !(Number.isSafeInteger(thinkingTokens) && thinkingTokens >= 0)) {
    throw optionError(
      owner,
      'options.thinkingTokens',
      'must be a whole number',
      'Give 0 or more, or leave it out.',
    );
  }
  const prompts = readPrompts(options.prompts);
  const thorough: Writer = { model: quality, prompts, thinkingTokens };
  const quick: Writer = fast === quality ? thorough : { ...thorough, model: fast };
  return { summarize: (request) => fold(request.fast ? quick : thorough, request) };
}
