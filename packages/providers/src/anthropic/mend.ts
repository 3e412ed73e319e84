import { blocksOf, isBlankText, mapBlocks, omissionNote, textBlock } from '../shared/content.ts';
import { type Fields, isAbsent, isEmpty, isRecord, patched, without } from '../shared/json.ts';
import { type Correct, silentFailure } from '../shared/mending.ts';
import { inputAsObject } from '../shared/tool-input.ts';
import { isMisplaced, isThinking } from './blocks.ts';
import { isDirective, isFailure } from './decode.ts';

function mendResult(result: Fields, correct: Correct): Fields {
  let { content, status, is_error } = result;
  if (content === null) content = correct('A tool result has null content.', undefined);
  if (Array.isArray(content) && content.some(isBlankText)) {
    const visible = content.filter((block) => !isBlankText(block));
    content = correct('A tool result has a blank text block.', visible);
  }
  if (isFailure(result) && blocksOf(content).every(isBlankText)) {
    content = correct('A failed tool result has no content.', silentFailure);
  }
  if (!isAbsent(status) && !isAbsent(is_error)) {
    if (is_error === true && status !== 'running') status = 'failed';
    is_error = correct('A tool result has both status and is_error.', undefined);
  }
  return patched(result, { content, status, is_error });
}

function asText(block: Fields): Fields {
  const isToolTraffic = block.type === 'tool_use' || block.type === 'tool_result';
  return textBlock(
    isToolTraffic ? JSON.stringify(without(block, ['cache_control'])) : omissionNote(block.type),
  );
}

function mendBlock(block: Fields, role: unknown, correct: Correct): Fields {
  if (isMisplaced(block, role)) {
    return correct(`The ${role} role cannot hold ${block.type} blocks.`, asText(block));
  }
  if (block.type === 'tool_result') return mendResult(block, correct);
  if (block.type === 'tool_use' && !isRecord(block.input)) {
    return correct("A tool call's input is not an object.", { ...block, input: inputAsObject(block.input) });
  }
  if (isThinking(block) && block.cache_control !== undefined) {
    return correct('A thinking block has a cache marker.', without(block, ['cache_control']));
  }
  if (block.type === 'text' && role !== 'assistant' && !isEmpty(block.citations)) {
    return correct(`Text from the ${role} has citations.`, without(block, ['citations']));
  }
  return block;
}

export function mend(message: Fields, correct: Correct): Fields {
  if (isDirective(message)) return message;
  const content = isAbsent(message.content)
    ? correct('A message has no content field.', [])
    : mapBlocks(message.content, (block) => mendBlock(block, message.role, correct));
  return patched(message, { content });
}
