import type { CallPart, Message, Part, ResultPart, Role } from '@tierline/core';
import { blocksOf, omissionNote, textBlock } from '../shared/content.ts';
import { type Fields, fieldsOf, isRecord, patched, reuse } from '../shared/json.ts';
import { inputAsObject } from '../shared/tool-input.ts';
import { isApprovalRequest, isApprovalResponse, madeUpResults } from './approvals.ts';
import { encodeMedia } from './media.ts';
import { hasItemId, isReceipt, unsigned, withoutItemIds } from './provider-options.ts';
import { encodeOutput } from './tool-output.ts';

function encodeCall({ id, name, input, native }: CallPart): Fields {
  const before = fieldsOf(native);
  const isIntact = before.toolName === name && (before.input === input || before.input === undefined);
  // A tool with free-form input takes a string; for any other, shortening must leave an object.
  const sent = isIntact || typeof before.input === 'string' ? input : inputAsObject(input);
  const call = patched(before, { type: 'tool-call', toolCallId: id, toolName: name, input: sent });
  return isIntact ? call : unsigned(call);
}

function encodeResult(part: ResultPart): Fields {
  const native = fieldsOf(part.native);
  const result = patched(native, {
    type: 'tool-result',
    toolCallId: part.id,
    toolName: part.name ?? part.unanswered?.name ?? 'tool',
    output: encodeOutput(part, fieldsOf(native.output)),
  });
  if (part.unanswered) madeUpResults.add(result);
  return result;
}

/** `atHome`: under the role that the part came with, the only one where an opaque part is known to be valid. */
function encodePart(part: Part, atHome: boolean): Fields {
  switch (part.type) {
    case 'text': {
      const before = fieldsOf(part.native);
      return before.text === part.text ? before : unsigned({ ...before, ...textBlock(part.text) });
    }
    case 'media':
      return encodeMedia(part);
    case 'call':
      return encodeCall(part);
    case 'result':
      return encodeResult(part);
    case 'reasoning':
    case 'opaque':
      if (atHome && isRecord(part.native)) return part.native;
      return textBlock(omissionNote(part.type === 'opaque' ? part.label : part.type));
  }
}

/** Puts back what decoding left in `native`. An approval request follows its call's id, or goes with the call. */
function withBookkeeping(
  encoded: readonly Fields[],
  parts: readonly Part[],
  before: readonly Fields[],
): Fields[] {
  const sentIds = new Map(
    parts.map((part, index) => [fieldsOf(part.native).toolCallId, encoded[index]?.toolCallId]),
  );
  const [all, present] = [[...encoded], new Set(encoded)];
  for (const [index, part] of before.entries()) {
    if (present.has(part)) continue;
    const toolCallId = sentIds.get(part.toolCallId);
    if (isApprovalResponse(part) || isReceipt(part)) all.splice(index, 0, part);
    else if (isApprovalRequest(part) && toolCallId !== undefined)
      all.splice(index, 0, patched(part, { toolCallId }));
  }
  return all;
}

function losesItem(before: readonly Fields[], after: readonly Fields[]): boolean {
  const kept = new Set(after);
  return before.some((part) => !kept.has(part) && hasItemId(part));
}

function encodeAs(role: Role, parts: readonly Part[], native: Fields): Fields {
  const atHome = native.role === role;
  const base = atHome ? native : {};
  const before = blocksOf(base.content);
  const encoded = parts.map((part) => encodePart(part, atHome));
  if (role === 'system') {
    return patched(base, {
      role,
      content: encoded.map(({ text }) => text ?? omissionNote('file')).join('\n'),
    });
  }
  const [only] = parts;
  if (
    parts.length === 1 &&
    only?.type === 'text' &&
    only.native === undefined &&
    !Array.isArray(base.content)
  ) {
    return patched(base, { role, content: only.text });
  }
  let content: readonly Fields[] = withBookkeeping(encoded, parts, before);
  if (role === 'assistant' && losesItem(before, content)) content = withoutItemIds(content);
  return patched(base, { role, content: reuse(base.content, content) });
}

/** Results need a tool message, which holds nothing else, so words that come with them follow as the user's. */
export function encodeMessage({ role, parts, native }: Message): Fields[] {
  const shell = fieldsOf(native);
  if (role === 'system' || role === 'assistant' || parts.length === 0) return [encodeAs(role, parts, shell)];
  const hasResults = role === 'tool' || parts.some((part) => part.type === 'result');
  const isForTool = (part: Part): boolean =>
    part.type === 'result' || (part.type === 'opaque' && shell.role === 'tool' && hasResults);
  const [results, words] = [parts.filter(isForTool), parts.filter((part) => !isForTool(part))];
  return [
    ...(results.length > 0 ? [encodeAs('tool', results, shell)] : []),
    ...(words.length > 0 ? [encodeAs('user', words, shell)] : []),
  ];
}
