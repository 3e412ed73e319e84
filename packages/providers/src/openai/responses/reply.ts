import type { Reply, Usage } from '@tierline/core';
import { type Fields, fieldsOf, isAbsent, isEmpty, isRecord } from '../../shared/json.ts';
import { checkNesting } from '../../shared/nesting.ts';
import { replyRoot, toReply } from '../../shared/reply.ts';
import { toUsage } from '../usage.ts';
import { decodeRun } from './decode.ts';
import { sendable } from './mend.ts';
import { salvage } from './salvage.ts';
import { continuesOnServer } from './split.ts';

/** `ranOnServer`: hosted tools or a compaction took model calls of their own, which the count sums. */
function readUsage(response: Fields, ranOnServer: boolean): Usage | undefined {
  if (!isRecord(response.usage)) return undefined;
  const { input_tokens, input_tokens_details, output_tokens, total_tokens } = response.usage;
  const isAsSent =
    !continuesOnServer(response) && isAbsent(response.prompt) && isEmpty(response.input_transformations);
  return toUsage(
    { input: input_tokens, inputDetails: input_tokens_details, output: output_tokens, total: total_tokens },
    isAsSent && !ranOnServer,
  );
}

/** A reply of these items, with the response's model and usage. */
export function replyOf(output: readonly unknown[], response: Fields): Reply {
  checkNesting(output, 'reply');
  const parts = decodeRun(output, (index) => replyRoot.at('output').at(index));
  const usage = readUsage(
    response,
    parts.some((part) => part.type === 'opaque'),
  );
  const message =
    output.length > 0 ? output.map(fieldsOf).map(sendable) : [{ role: 'assistant', content: '' }];
  return {
    ...toReply({}, response.model, usage),
    message,
    ...(fieldsOf(response.incomplete_details).reason === 'max_output_tokens' ? { truncated: true } : {}),
  };
}

export function readReply(reply: unknown): Reply {
  const response = replyRoot.record(reply);
  const output = replyRoot.at('output').each(response.output, (item, place) => place.record(item));
  const { status } = response;
  const read = replyOf(output, response);
  if (isAbsent(status) || status === 'completed' || status === 'incomplete') return read;
  const isOver = status === 'failed' || status === 'cancelled';
  const kept = isOver
    ? salvage(output, (item) => item.status !== 'in_progress' && item.status !== 'incomplete')
    : [];
  if (kept.length === 0) return replyRoot.at('status').reject('completed or incomplete', status);
  return { ...replyOf(kept, response), partial: true };
}
