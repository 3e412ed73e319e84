import type { ContextItem } from '@tierline/core';

export type ToolSpan = NonNullable<ContextItem['spans']>[number];

/** A stretch of an item's text: what the speaker wrote, or one tool call or result. */
export interface Part {
  readonly text: string;
  readonly tool?: ToolSpan;
}

export function partsOf({ text, role, name, spans, erased }: ContextItem): Part[] {
  if (erased) return [];
  // A tool's output that was appended as plain text has no spans.
  if (!spans && role === 'tool')
    return [{ text, tool: { type: 'result', name, start: 0, end: text.length } }];
  const parts: Part[] = [];
  let start = 0;
  const addWordsUpTo = (end: number): void => {
    const words = text.slice(start, end);
    if (words.trim() !== '') parts.push({ text: words.replace(/^\n/, '').trimEnd() });
  };
  for (const tool of spans ?? []) {
    addWordsUpTo(tool.start);
    parts.push({ text: text.slice(tool.start, tool.end), tool });
    start = tool.end;
  }
  addWordsUpTo(text.length);
  return parts;
}
