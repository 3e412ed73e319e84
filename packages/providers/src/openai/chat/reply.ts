import type { Reply, Usage } from '@tierline/core';
import { type Fields, fieldsOf, isEmpty, isRecord, listOf, stringOf } from '../../shared/json.ts';
import { checkNesting } from '../../shared/nesting.ts';
import { replyRoot, toReply } from '../../shared/reply.ts';
import { toUsage } from '../usage.ts';
import { sendable } from './canonical.ts';
import { decodeMessage } from './decode.ts';

function readUsage(usage: unknown): Usage | undefined {
  if (!isRecord(usage)) return undefined;
  const { prompt_tokens, prompt_tokens_details, completion_tokens, total_tokens } = usage;
  return toUsage(
    {
      input: prompt_tokens,
      inputDetails: prompt_tokens_details,
      output: completion_tokens,
      total: total_tokens,
    },
    true,
  );
}

function asHistory(original: Fields): Fields {
  const message = sendable(original);
  if (!isEmpty(message.content) || !isEmpty(message.tool_calls) || !isEmpty(message.function_call))
    return message;
  // Content is required here. An audio id expires, so its transcript is what lasts.
  return { ...message, content: stringOf(fieldsOf(original.audio).transcript) };
}

export function isFirstChoice(choice: unknown): boolean {
  return isRecord(choice) && (choice.index ?? 0) === 0;
}

export function readReply(reply: unknown): Reply {
  const body = replyRoot.record(reply);
  const choices = replyRoot.at('choices');
  if (!Array.isArray(body.choices)) choices.reject('an array', body.choices);
  const index = Math.max(0, listOf(body.choices).findIndex(isFirstChoice));
  const place = choices.at(index).at('message');
  const choice = choices.at(index).record(listOf(body.choices)[index]);
  const given = place.record(choice.message);
  const message = {
    ...given,
    role: given.role === undefined ? 'assistant' : place.oneOf(given, 'role', ['assistant']),
  };
  checkNesting(message, 'reply');
  decodeMessage(message, place);
  return {
    ...toReply(asHistory(message), body.model, readUsage(body.usage)),
    ...(choice.finish_reason === 'length' ? { truncated: true } : {}),
  };
}
