import { snapshot } from '../json/snapshot.ts';
import { isObject, mapStrings } from '../json/values.ts';
import { inputText, partText } from '../log/message-text.ts';
import { textPart } from '../packing/slot.ts';
import type { CallPart, Message, Part } from '../ports/message.ts';
import { clip } from '../text/shorten.ts';

const TEXT_CHARS = 160;
const OUTPUT_CHARS = 60;
const ARGUMENT_CHARS = 120;
const INPUT_CHARS = 400;

/** Arguments in a string have passed no limit on nesting. */
const PARSE_LIMITS = { nesting: 256, itemBytes: Number.POSITIVE_INFINITY };

function parsedInput({ input }: CallPart): unknown {
  try {
    return typeof input === 'string'
      ? snapshot(JSON.parse(input), '', PARSE_LIMITS, 'invalid_message')
      : input;
  } catch {
    // Free-form arguments are shortened as one text.
    return input;
  }
}

export function argumentLengths(call: CallPart): number[] {
  const lengths: number[] = [];
  mapStrings(parsedInput(call), (text) => {
    lengths.push(text.length);
    return text;
  });
  return lengths;
}

/** A call whose arguments take at most about `maxChars`, keeping their structure where that is possible. */
export function shortenCall(
  call: CallPart,
  maxChars: number,
  shorten: { readonly argument: (text: string) => string; readonly all: (text: string) => string },
): CallPart {
  const parsed = parsedInput(call);
  if (!isObject(parsed)) return { ...call, input: shorten.all(inputText(call)) };
  const shortened = mapStrings(parsed, shorten.argument);
  const input =
    JSON.stringify(shortened).length <= maxChars ? shortened : { shortened: shorten.all(inputText(call)) };
  return { ...call, input: typeof call.input === 'string' ? JSON.stringify(input) : input };
}

export function isContent(part: Part): boolean {
  return part.type !== 'call' && part.type !== 'result' && part.type !== 'reasoning';
}

/** Results, then content, then calls: the order that every provider accepts. */
export function reassemble(message: Message, content: readonly Part[], tools: readonly Part[]): Message {
  const parts = message.role === 'assistant' ? [...content, ...tools] : [...tools, ...content];
  return { ...message, parts: parts.length > 0 ? parts : [textPart('(empty)')] };
}

/** The message in a line. Calls and results stay paired. With `keepWords` the content stays whole. */
export function stubMessage(message: Message, seq: number, keepWords: boolean): Message {
  const line = (parts: readonly Part[], maxChars: number): readonly Part[] => {
    const text = parts.map(partText).join('\n');
    if (text.length <= maxChars && parts.every((part) => part.type === 'text')) return parts;
    return [textPart(`${clip(text, maxChars)} [#${seq} shortened from ${text.length} characters]`)];
  };
  const argument = (text: string): string =>
    text.length <= ARGUMENT_CHARS ? text : `${clip(text, ARGUMENT_CHARS / 2)} [shortened]`;

  const tools = message.parts.flatMap((part): Part[] => {
    if (part.type === 'result')
      return [{ ...part, content: line(part.content, OUTPUT_CHARS) as typeof part.content }];
    if (part.type !== 'call') return [];
    return [
      inputText(part).length <= ARGUMENT_CHARS
        ? part
        : shortenCall(part, INPUT_CHARS, { argument, all: argument }),
    ];
  });
  const content = message.parts.filter(isContent);
  return reassemble(message, keepWords ? content : line(content, TEXT_CHARS), tools);
}

/** Whether a text holds the note of a stub. */
export function isStub(text: string): boolean {
  return /… \[shortened]|\[#\d+ shortened from \d+ characters]/.test(text);
}
