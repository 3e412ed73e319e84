import type { OpaquePart } from '@tierline/core';
import { blocksOf } from '../shared/content.ts';
import { type Fields, fieldsOf, listOf, stringOf } from '../shared/json.ts';

function lines(values: readonly unknown[]): string {
  return values
    .map(stringOf)
    .filter((line) => line !== '')
    .join('\n');
}

function textIn(content: unknown): string {
  return lines(blocksOf(content).map((block) => fieldsOf(block).text));
}

function documentWords({ title, context, source }: Fields): string {
  const { type, data, content } = fieldsOf(source);
  const body = type === 'text' ? stringOf(data) : textIn(content);
  return body && lines([title, context, body]);
}

function wordsOf(block: Fields): string {
  const { content } = block;
  switch (block.type) {
    case 'compaction':
      return stringOf(content);
    case 'document':
      return documentWords(block);
    case 'search_result':
      return lines([block.title, block.source, textIn(content)]);
    case 'web_search_tool_result':
      // The pages themselves are encrypted.
      return lines(listOf(content).map((page) => lines([fieldsOf(page).title, fieldsOf(page).url])));
    case 'web_fetch_tool_result':
      return lines([fieldsOf(content).url, documentWords(fieldsOf(fieldsOf(content).content))]);
    case 'mcp_tool_result':
      return textIn(content);
    default:
      return '';
  }
}

/** A block that stays opaque, but whose words a summary or another format should keep. */
export function decodeWorded(native: Fields): OpaquePart | undefined {
  const text = wordsOf(native);
  return /\S/.test(text) ? { type: 'opaque', label: stringOf(native.type), text, native } : undefined;
}
