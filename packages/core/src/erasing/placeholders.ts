import { ERASED_TEXT, placeholderEntry } from '../log/erasure.ts';
import type { Entry } from '../log/item.ts';
import { partText } from '../log/message-text.ts';
import type { ContentPart, Part, ResultPart } from '../ports/message.ts';
import {
  type Atom,
  atomsOf,
  joinedTextsOf,
  markOf,
  markOfAtom,
  markOfWhole,
  marksToKeep,
  textGroupsOf,
} from './marks.ts';

const PLACEHOLDER = { type: 'text', text: ERASED_TEXT } as const;

function bareResult({ id, name, isError, pending }: ResultPart, content: ResultPart['content']): ResultPart {
  return {
    type: 'result',
    id,
    content,
    ...(name !== undefined && { name }),
    ...(isError && { isError }),
    ...(pending && { pending }),
  };
}

/** What is left of an erased message: its role, and the ids that pair its calls and results. */
export function erasedEntry(entry: Entry): Entry {
  const { message, erased = [] } = entry;
  const { role, parts } = message;
  const results = parts.flatMap((part) => (part.type === 'result' ? bareResult(part, [PLACEHOLDER]) : []));
  const calls = parts.flatMap((part): Part[] =>
    part.type === 'call' ? [{ type: 'call', id: part.id, name: part.name, input: {} }] : [],
  );
  const words = results.length === parts.length && parts.length > 0 ? [] : [PLACEHOLDER];
  return placeholderEntry({ role, parts: [...results, ...words, ...calls] }, [
    ...new Set([...erased, ...marksToKeep(entry)]),
  ]);
}

/** A message without some of its pieces. The others stay, in no provider's shape. */
function entryWithout({ message, erased = [] }: Entry, gone: ReadonlySet<Atom>): Entry {
  const content = (part: ContentPart): ContentPart => {
    if (gone.has(part)) return PLACEHOLDER;
    const { native: _, ...bare } = part;
    return bare.type === 'opaque' ? { type: 'text', text: partText(bare) } : bare;
  };
  const parts = message.parts.flatMap((part): Part[] => {
    if (part.type === 'reasoning') return [];
    if (part.type === 'result') return [bareResult(part, part.content.map(content))];
    return [
      part.type === 'call'
        ? { type: 'call', id: part.id, name: part.name, input: gone.has(part) ? {} : part.input }
        : content(part),
    ];
  });
  return placeholderEntry({ role: message.role, parts }, [
    ...new Set([...erased, ...[...gone].map(markOfAtom)]),
  ]);
}

/** What is left of a message without all that bears one of the marks or that `isAlso` picks. Undefined when that is nothing. */
export function withoutMarked(
  entry: Entry,
  marks: ReadonlySet<string>,
  isAlso: (atom: Atom) => boolean,
): Entry | undefined {
  const { message } = entry;
  if (marks.has(markOfWhole(message))) return erasedEntry(entry);
  const gone = new Set([
    ...atomsOf(message.parts).filter((atom) => marks.has(markOfAtom(atom)) || isAlso(atom)),
    ...joinedTextsOf(entry).flatMap(({ atom, text }) => (marks.has(markOf(text)) ? atom : [])),
    ...textGroupsOf(message).flatMap(({ mark, atoms }) => (marks.has(mark) ? atoms : [])),
  ]);
  return gone.size > 0 ? entryWithout(entry, gone) : undefined;
}
