import { isBlankText } from '../shared/content.ts';
import { type Fields, isAbsent, isRecord, patched, reuse, stringOf } from '../shared/json.ts';

/** The only role that may hold a block of each type. Other types may stand anywhere. */
const homes = new Map<unknown, string>([
  ['thinking', 'assistant'],
  ['redacted_thinking', 'assistant'],
  ['tool_use', 'assistant'],
  ['tool_result', 'user'],
  ['image', 'user'],
  ['document', 'user'],
  ['tool_addition', 'system'],
  ['tool_removal', 'system'],
]);

const markable = new Set<unknown>([
  'text',
  'image',
  'document',
  'search_result',
  'container_upload',
  'tool_use',
  'tool_result',
  'server_tool_use',
  'mcp_tool_use',
  'mcp_tool_result',
  'advisor_tool_result',
  'web_search_tool_result',
  'web_fetch_tool_result',
  'code_execution_tool_result',
  'bash_code_execution_tool_result',
  'text_editor_code_execution_tool_result',
  'tool_search_tool_result',
  'compaction',
  'tool_addition',
  'tool_removal',
]);

/** Where blocks hold other blocks. `input` is not among them: it is the tool's data. */
const nestingFields = ['content', 'source', 'tool_references', 'tool_changes', 'tool', 'definition'];
const deepestNesting = 8;

export function isMisplaced(block: Fields, role: unknown): boolean {
  return (homes.get(block.type) ?? role) !== role;
}

export function isThinking(block: Fields): boolean {
  return block.type === 'thinking' || block.type === 'redacted_thinking';
}

/** A call that Anthropic runs itself, answered within the assistant's message. */
export function isServerCall(block: Fields): boolean {
  return block.type === 'server_tool_use' || block.type === 'mcp_tool_use';
}

export function isServerResult(block: Fields): boolean {
  return stringOf(block.type).endsWith('_tool_result');
}

/** Keeps a block unless it is a server call that none of `blocks` answers. */
export function answeredIn(blocks: readonly Fields[]): (block: Fields) => boolean {
  const answered = new Set(blocks.filter(isServerResult).map((block) => block.tool_use_id));
  return (block) => !isServerCall(block) || answered.has(block.id);
}

/** Whether the block accepts `cache_control`. An unknown type is assumed not to. */
export function takesMarker(block: Fields): boolean {
  if (block.type === 'compaction' && isAbsent(block.content)) return false;
  return markable.has(block.type) && !isBlankText(block);
}

/** Whether it may hold a marker at any depth. Most blocks do not, and this copies nothing to tell. */
export function mayHoldMarker(block: unknown): boolean {
  if (!isRecord(block)) return false;
  for (const field in block) {
    if (field === 'cache_control') return true;
    if (typeof block[field] === 'object' && nestingFields.includes(field)) return true;
  }
  return false;
}

/** Maps a block and the blocks in it, innermost first, which is their order in the prompt. */
export function mapNested(block: Fields, change: (block: Fields) => Fields, depth = 0): Fields {
  const visit = (value: unknown): unknown => (isRecord(value) ? mapNested(value, change, depth + 1) : value);
  let result = block;
  for (const field of depth < deepestNesting ? nestingFields : []) {
    const value = block[field];
    if (typeof value !== 'object') continue;
    result = patched(result, {
      [field]: Array.isArray(value) ? reuse(value, value.map(visit)) : visit(value),
    });
  }
  return change(result);
}
