import { toToolCall } from '../asking/tool-call.ts';
import { sortedJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import { mapStrings } from '../json/values.ts';
import { ERASED_TEXT } from '../log/erasure.ts';
import type { Entry } from '../log/item.ts';
import type { CallPart, ContentPart, Message, Part } from '../ports/message.ts';
import { isSmallTalk } from '../recall/follow-up.ts';

// A mark is a fingerprint of a message or a piece of one. Each piece has its own, because hosts and formats
// regroup them, and leave out what they cannot carry.

/** Begins the mark of words that anyone may say again, such as "yes". It counts only in the erased item's own place. */
const IN_PLACE = '?';
/** Beside others, a shorter piece gets a mark only if it could be a key, a name or a number. */
const TELLING_CHARS = 40;
/** Longer than the names of a provider's blocks. */
const JOINED_CHARS = 16;
const MOST_JOINED = 256;
const TELLING = /\d|\S{12}/;

/** What a message is made of, with a tool result's content in place of the result. */
export type Atom = ContentPart | CallPart;

export function atomsOf(parts: readonly Part[]): Atom[] {
  return parts.flatMap((part): readonly Atom[] =>
    part.type === 'reasoning' ? [] : part.type === 'result' ? part.content : [part],
  );
}

function contentOf(atom: Atom): string {
  if (atom.type === 'text') return atom.text;
  if (atom.type === 'call') return sortedJson([atom.name, toToolCall(atom).input]);
  if (atom.type === 'media') return atom.source.replace(/^data:[^,]*,/, '');
  return atom.text ?? sortedJson(atom.native ?? atom.label);
}

/** A format that has no flag for an error writes it into the text. */
export const markOf = (content: string): string => hash(content.replace(/\s+/g, '').replace(/^\[error]/, ''));

export const markOfAtom = (atom: Atom): string => markOf(contentOf(atom));

export function markOfWhole({ parts }: Message): string {
  const ids = parts.flatMap((part) => (part.type === 'call' || part.type === 'result' ? part.id : []));
  return markOf([...ids, ...atomsOf(parts).map(contentOf)].join(''));
}

/** The texts that a format may join into one: the speaker's own, and each result's. */
export function textGroupsOf({ parts }: Message): { atoms: Atom[]; mark: string; text: string }[] {
  return [parts, ...parts.flatMap((part) => (part.type === 'result' ? [part.content] : []))].flatMap(
    (group) => {
      const atoms = group.filter((part) => part.type === 'text');
      const text = atoms.map((atom) => atom.text).join('\n');
      return atoms.length > 0 ? { atoms, text, mark: markOf(text) } : [];
    },
  );
}

/** The provider's own texts that reading has joined into one, as with replies in a row. */
export function joinedTextsOf({ raw, message }: Entry): { atom: Atom; text: string }[] {
  const texts: string[] = [];
  mapStrings(raw, (text) => {
    if (text.length >= JOINED_CHARS) texts.push(text);
    return text;
  });
  const atoms =
    texts.length > 1 && texts.length <= MOST_JOINED
      ? atomsOf(message.parts).filter((atom) => atom.type === 'text')
      : [];
  return atoms.flatMap((atom) =>
    texts.flatMap((text) =>
      text.length < atom.text.length && atom.text.includes(text) ? { atom, text } : [],
    ),
  );
}

/** All that an erased item's marks could match in this message. */
export function marksOf(message: Message): string[] {
  return [
    markOfWhole(message),
    ...textGroupsOf(message).map(({ mark }) => mark),
    ...atomsOf(message.parts).map(markOfAtom),
  ];
}

function isTelling(content: string): boolean {
  return content.length >= TELLING_CHARS || TELLING.test(content);
}

/** The marks to keep of a message that is being erased. */
export function marksToKeep(entry: Entry): string[] {
  const { message } = entry;
  const { name, parts } = message;
  const atoms = atomsOf(parts).filter((atom) =>
    atom.type === 'call' ? sortedJson(atom.input) !== '{}' : contentOf(atom) !== ERASED_TEXT,
  );
  if (atoms.length === 0) return [];
  const groups = textGroupsOf(message).map(({ text }) => text);
  const [words = ''] = groups;
  const isOnlyWords = parts.every((part) => part.type === 'text' || part.type === 'reasoning');
  const isChat = isOnlyWords && !isTelling(words) && isSmallTalk(words);
  const pieces = [
    ...groups,
    ...joinedTextsOf(entry).map(({ text }) => text),
    ...atoms.map((atom) =>
      atom.type === 'call' && !isTelling(sortedJson(atom.input)) ? '' : contentOf(atom),
    ),
  ];
  const contents = [
    ...pieces.filter((piece) => isTelling(piece) && piece.replaceAll(ERASED_TEXT, '').trim() !== ''),
    ...(isOnlyWords ? [words] : []),
  ];
  // A format that has no field for a speaker's name writes it before the text.
  const spellings = contents.flatMap((content) => (name ? [content, `${name}:${content}`] : [content]));
  return [...new Set([markOfWhole(message), ...spellings.map(markOf)])].map((mark) =>
    isChat ? IN_PLACE + mark : mark,
  );
}

/** Those that count wherever they turn up. */
export function markSet(marks: readonly string[]): Set<string> {
  return new Set(marks.filter((mark) => !mark.startsWith(IN_PLACE)));
}

/** For a message that stands where an erased item does, so that every mark counts. */
export function bearsMark(message: Message, marks: readonly string[]): boolean {
  return marksOf(message).some((mark) => marks.includes(mark) || marks.includes(IN_PLACE + mark));
}
