import type { Reply } from '@tierline/core';
import { blocksOf, mapBlocks } from '../shared/content.ts';
import { type Fields, without } from '../shared/json.ts';
import { checkNesting } from '../shared/nesting.ts';
import { replyRoot, toReply } from '../shared/reply.ts';
import { answeredIn, isServerCall, isServerResult } from './blocks.ts';
import { decodeMessage } from './decode.ts';
import { readUsage } from './usage.ts';

const cutOffReasons = new Set<unknown>(['max_tokens', 'model_context_window_exceeded']);

function survivesFallback(block: Fields): boolean {
  const isKeptType = block.type === 'text' || block.type === 'fallback' || block.type === 'compaction';
  return isKeptType || isServerCall(block) || isServerResult(block);
}

/** When another model took over mid-reply, the first one's thinking and open calls may not be sent back. */
function replayable(blocks: readonly Fields[]): Fields[] {
  const handover = blocks.findLastIndex((block) => block.type === 'fallback');
  const isAnswered = answeredIn(blocks);
  return blocks.filter((block, index) => index >= handover || (survivesFallback(block) && isAnswered(block)));
}

export function readReply(reply: unknown): Reply {
  const body = replyRoot.record(reply);
  if (!Array.isArray(body.content)) replyRoot.at('content').reject('an array of blocks', body.content);
  const role = body.role === undefined ? 'assistant' : replyRoot.oneOf(body, 'role', ['assistant']);
  checkNesting(body.content, 'reply');
  decodeMessage({ role, content: body.content }, replyRoot);
  // `parsed_output` is added by the SDK's parse helpers, and the API rejects it.
  const content = mapBlocks(replayable(blocksOf(body.content)), (block) => without(block, ['parsed_output']));
  const whole = toReply({ role, content }, body.model, readUsage(body));
  return cutOffReasons.has(body.stop_reason) ? { ...whole, truncated: true } : whole;
}
