import type { CallPart, Message, Part } from '../ports/message.ts';

export function inputText(call: CallPart): string {
  return typeof call.input === 'string' ? call.input : (JSON.stringify(call.input) ?? '');
}

/** A part as plain text. Reasoning is the model's own, and is left out. */
export function partText(part: Part): string {
  switch (part.type) {
    case 'text':
      return part.text;
    case 'call':
      return `${part.name}(${inputText(part)})`;
    case 'result':
      return joinParts(part.content);
    case 'media':
      return `[${part.kind}]`;
    case 'opaque':
      return part.text ?? `[${part.label}]`;
    case 'reasoning':
      return '';
  }
}

function joinParts(parts: readonly Part[]): string {
  return parts
    .map(partText)
    .filter((text) => text !== '')
    .join('\n');
}

/** The whole message as plain text, tool calls and results included. */
export function messageText(message: Message): string {
  return joinParts(message.parts);
}

/** Where a tool call or result lies in its item's `text`. */
export interface ToolSpan {
  readonly type: 'call' | 'result';
  /** The tool's name. Not every provider repeats it in a result. */
  readonly name?: string;
  readonly isError?: boolean;
  readonly start: number;
  readonly end: number;
}

export function toolSpans({ parts }: Message): ToolSpan[] {
  if (!parts.some(({ type }) => type === 'call' || type === 'result')) return [];
  const spans: ToolSpan[] = [];
  let end = 0;
  for (const part of parts) {
    const { length } = partText(part);
    const start = end > 0 && length > 0 ? end + 1 : end;
    end = start + length;
    if (part.type !== 'call' && part.type !== 'result') continue;
    const { type, name } = part;
    const isError = part.type === 'result' && part.isError;
    spans.push({ type, ...(name !== undefined && { name }), ...(isError && { isError }), start, end });
  }
  return spans;
}

/** Only what the speaker wrote: no tool calls, results or reasoning. */
export function spokenText(message: Message): string {
  return joinParts(message.parts.filter((part) => part.type === 'text'));
}
