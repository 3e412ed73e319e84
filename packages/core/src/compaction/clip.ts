import { inputText, partText } from '../log/message-text.ts';
import { textPart } from '../packing/slot.ts';
import type { ContentPart, Message, Part } from '../ports/message.ts';
import { codePointBoundary } from '../text/shorten.ts';
import { argumentLengths, isContent, reassemble, shortenCall } from './stub.ts';

/** About what a full-size image costs, in characters of text. */
const MEDIA_CHARS = 6000;
const HEAD_SHARE = 0.6;
/** The note about a cut takes this much, so a smaller cut saves nothing. */
const NOTE_CHARS = 60;

/** The highest cap under which the sizes add up to no more than `total`. Small ones are spared. */
export function fairShare(sizes: readonly number[], total: number): number {
  let left = Math.max(0, total);
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}

function readable(part: Part): string {
  return part.type === 'opaque' && part.native !== undefined ? JSON.stringify(part.native) : partText(part);
}

function charsOf(parts: readonly Part[]): number {
  let chars = 0;
  for (const part of parts) {
    if (part.type === 'result') chars += charsOf(part.content);
    else if (part.type === 'media') chars += MEDIA_CHARS;
    else chars += readable(part).length;
  }
  return chars;
}

export function clippableChars(message: Message): number {
  return charsOf(message.parts);
}

function clipText(text: string, maxChars: number, seq: number): string {
  if (text.length <= maxChars + NOTE_CHARS) return text;
  const headChars = Math.floor(maxChars * HEAD_SHARE);
  const head = codePointBoundary(text, headChars);
  const tail = codePointBoundary(text, text.length - (maxChars - headChars));
  const note = `[… ${tail - head} characters of #${seq} are left out here …]`;
  return [text.slice(0, head), note, text.slice(tail)].filter(Boolean).join('\n');
}

function clipContent(parts: readonly Part[], maxChars: number, seq: number): readonly Part[] {
  if (charsOf(parts) <= maxChars) return parts;
  const media = parts
    .filter((part) => part.type === 'media')
    .slice(0, Math.floor(maxChars / 2 / MEDIA_CHARS));
  const kept = new Set<Part>(media);
  const text = parts
    .filter((part) => !kept.has(part))
    .map((part) => (part.type === 'media' ? `[${part.kind} in #${seq} left out]` : readable(part)))
    .join('\n');
  return [textPart(clipText(text, maxChars - media.length * MEDIA_CHARS, seq)), ...media];
}

/**
 * The message in about `maxChars`: the head and tail of each long text, around a note that names the item.
 * Reasoning goes, since its signature covers the whole message. With `keepWords` the content stays whole.
 */
export function clipMessage(message: Message, seq: number, maxChars: number, keepWords: boolean): Message {
  const content = message.parts.filter(isContent);
  const tools = message.parts.filter((part) => part.type === 'call' || part.type === 'result');
  const cap = fairShare(
    [keepWords ? 0 : charsOf(content), ...tools.map((part) => charsOf([part]))],
    maxChars,
  );

  const clipped = tools.map((part): Part => {
    if (part.type === 'result')
      return { ...part, content: clipContent(part.content, cap, seq) as ContentPart[] };
    if (inputText(part).length <= cap + NOTE_CHARS) return part;
    const argumentCap = fairShare(argumentLengths(part), cap);
    return shortenCall(part, 2 * cap + 4 * NOTE_CHARS, {
      argument: (text) => clipText(text, argumentCap, seq),
      all: (text) => clipText(text, cap, seq),
    });
  });
  return reassemble(message, keepWords ? content : clipContent(content, cap, seq), clipped);
}

/** Whether a text holds the note of a clip. */
export function isClipped(text: string): boolean {
  return /\[… \d+ characters of #\d+ are left out here …]/.test(text);
}
