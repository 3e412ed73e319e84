import type { Reply } from '@tierline/core';
import { type Fields, fieldsOf, isRecord, listOf, stringOf } from '../shared/json.ts';
import { checkNesting } from '../shared/nesting.ts';
import { replyRoot, toReply } from '../shared/reply.ts';
import { decodeContent } from './decode.ts';
import { isVoid, partsOf } from './parts.ts';
import { field, has } from './spelling.ts';
import { readUsage } from './usage.ts';

const serverTools = ['toolResponse', 'codeExecutionResult'];

/** The first candidate. A chunk of a stream may hold only another one. */
export function candidateOf(response: unknown): Fields {
  const candidates = listOf(fieldsOf(response).candidates).map(fieldsOf);
  return candidates.find(({ index }) => !index) ?? {};
}

/** Why the prompt was refused. Empty unless it was. */
export function blockReasonOf(response: unknown): string {
  return stringOf(field(fieldsOf(field(fieldsOf(response), 'promptFeedback')), 'blockReason'));
}

/** Empty while the model is still writing. */
export function finishReasonOf(response: unknown): string {
  const reason = stringOf(field(candidateOf(response), 'finishReason'));
  return reason === 'FINISH_REASON_UNSPECIFIED' ? '' : reason;
}

export function isAtLimit(finishReason: string): boolean {
  return finishReason === 'MAX_TOKENS' || finishReason === 'CONTINUATION';
}

export interface Gathered {
  readonly parts: readonly Fields[];
  readonly model: unknown;
  readonly usage: readonly Fields[];
  readonly finishReason: string;
  /** The SDK ran callable tools, and the usage is that of a later request. */
  readonly isFollowUp?: boolean;
}

export function assembleReply({ parts, model, usage, finishReason, isFollowUp = false }: Gathered): Reply {
  const ranTools = isFollowUp || parts.some((part) => serverTools.some((name) => has(part, name)));
  const reply = toReply({ role: 'model', parts }, model, readUsage(usage, ranTools));
  return isAtLimit(finishReason) ? { ...reply, truncated: true } : reply;
}

/** A blocked or empty reply is a message without parts. It is logged all the same, since it is billed. */
export function readReply(reply: unknown): Reply {
  const body = replyRoot.record(reply);
  const usage = field(body, 'usageMetadata');
  const isEmptyReply = !has(body, 'candidates') && (has(body, 'promptFeedback') || usage !== undefined);
  const place = replyRoot.at('candidates');
  if (!isEmptyReply) place.each(body.candidates, (candidate, at) => at.record(candidate));
  const candidate = candidateOf(body);
  const at = place.at(listOf(body.candidates).indexOf(candidate)).at('content');
  const content = { ...at.record(candidate.content ?? {}), role: 'model' };
  checkNesting(content, 'reply');
  decodeContent(content, at);
  const history = listOf(body.automaticFunctionCallingHistory);
  return assembleReply({
    parts: partsOf(content).filter((part) => !isVoid(part)),
    model: field(body, 'modelVersion'),
    usage: isRecord(usage) ? [usage] : [],
    finishReason: finishReasonOf(body),
    isFollowUp: history.length > 0,
  });
}
