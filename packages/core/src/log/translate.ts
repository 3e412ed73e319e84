import type { Format } from '../ports/format.ts';
import type { ContentPart, Message, Part } from '../ports/message.ts';
import type { Entry } from './item.ts';

function withoutNative({ native: _, ...part }: Part): Part {
  return part.type === 'result'
    ? { ...part, content: part.content.map(withoutNative) as ContentPart[] }
    : part;
}

/** An item from another format, or from `append`, as this format can carry it. */
export function translate({ message: { native: _, ...message } }: Entry, format: Format): Message {
  return format.adapt({ ...message, parts: message.parts.map(withoutNative) });
}

/** What `translated` lacks of the original, such as `reasoning` or `image (2)`. */
export function lostIn(translated: Message, original: Message): string[] {
  const kinds = (parts: readonly Part[]): string[] =>
    parts.flatMap((part) => {
      if (part.type === 'result') return kinds(part.content);
      if (part.type === 'opaque') return `the ${part.label} block`;
      return part.type === 'media' ? part.kind : part.type === 'reasoning' ? 'reasoning' : [];
    });
  const lacking = new Map<string, number>();
  for (const kind of kinds(original.parts)) lacking.set(kind, (lacking.get(kind) ?? 0) + 1);
  for (const kind of kinds(translated.parts)) lacking.set(kind, (lacking.get(kind) ?? 0) - 1);
  return [...lacking]
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => (count > 1 ? `${kind} (${count})` : kind));
}

/** An item as this format's own messages, unrepaired. */
export function inFormat(item: Entry, format: Format): unknown[] {
  return item.format === format.name ? [item.raw] : format.encode(translate(item, format));
}
