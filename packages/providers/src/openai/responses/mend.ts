import { mapBlocks, omissionNote } from '../../shared/content.ts';
import { type Fields, isAbsent, isEmpty, patched, reuse, without } from '../../shared/json.ts';
import { type Correct, noContent } from '../../shared/mending.ts';
import { inputAsString } from '../../shared/tool-input.ts';
import { kindOfCall } from './call-kinds.ts';
import { inputText, mediaKind } from './content.ts';
import { isMessage } from './runs.ts';

const textTypes = new Set<unknown>(['text', 'input_text', 'output_text', 'refusal']);

/** An item without what only responses have, and what the SDK's parse helpers add. */
export function sendable(item: Fields): Fields {
  const plain = without(item, ['created_by', 'parsed_arguments']);
  if (!isMessage(item)) return plain;
  return patched(plain, { content: mapBlocks(item.content, (block) => without(block, ['parsed'])) });
}

function mendInputBlock(block: Fields, correct: Correct): Fields {
  if (block.type === 'input_text' || !textTypes.has(block.type)) return block;
  return correct(
    `Input cannot hold a block of type ${block.type}.`,
    inputText(String(block.text ?? block.refusal)),
  );
}

function mendOutputBlock(block: Fields, correct: Correct): Fields {
  const kind = mediaKind(block);
  if (kind === undefined && block.type !== 'text' && block.type !== 'input_text') return block;
  const text = kind === undefined ? block.text : omissionNote(kind);
  return correct(`The assistant role cannot hold a block of type ${block.type}.`, {
    type: 'output_text',
    text,
    annotations: [],
  });
}

function mendContent({ role, content }: Fields, correct: Correct): unknown {
  if (typeof content === 'string') return content;
  const mendBlock = role === 'assistant' ? mendOutputBlock : mendInputBlock;
  if (!isEmpty(content)) return mapBlocks(content, (block) => mendBlock(block, correct));
  const filler =
    role === 'assistant' ? [{ type: 'output_text', text: noContent, annotations: [] }] : noContent;
  return correct('A message has no content.', filler);
}

function mendFields(item: Fields, correct: Correct): Fields {
  if (isMessage(item)) return { content: mendContent(item, correct) };
  if (item.type === 'reasoning' && isAbsent(item.summary)) {
    return correct('A reasoning item has no summary.', { summary: [] });
  }
  if (item.type === 'function_call_output' || item.type === 'custom_tool_call_output') {
    if (isAbsent(item.output)) return correct('A tool result has no output.', { output: '' });
    return { output: mapBlocks(item.output, (block) => mendInputBlock(block, correct)) };
  }
  const field = kindOfCall(item)?.input;
  if (typeof field !== 'string' || typeof item[field] === 'string') return {};
  return correct("A tool call's arguments are not a string.", { [field]: inputAsString(item[field]) });
}

function mendItem(given: Fields, correct: Correct): Fields {
  const plain = sendable(given);
  const item = plain === given ? given : correct('An item has a field that only responses have.', plain);
  return patched(item, mendFields(item, correct));
}

export function withoutTrailingReasoning(run: readonly Fields[]): readonly Fields[] {
  return reuse(run, run.slice(0, run.findLastIndex((item) => item.type !== 'reasoning') + 1));
}

/** Corrects the items of one message, and returns sound ones as they are. */
export function mend(items: readonly Fields[], correct: Correct): readonly Fields[] {
  const followed = withoutTrailingReasoning(items);
  const kept = followed === items ? items : correct('A reasoning item has nothing after it.', followed);
  if (kept.length === 0) return correct('A reply has no items.', [{ role: 'assistant', content: noContent }]);
  return reuse(
    items,
    kept.map((item) => mendItem(item, correct)),
  );
}
