import { type Fields, fieldsOf, isAbsent, stringOf } from '../shared/json.ts';
import { field, has, keyOf, repeated, withField } from './spelling.ts';

/** Google's stand-in for the signature of a call that the model did not make as it stands. */
export const sentinel = 'skip_thought_signature_validator';

export function signatureOf(part: Fields): string {
  return stringOf(field(part, 'thoughtSignature'));
}

export function withSignature(part: Fields, signature: string | undefined): Fields {
  return withField(part, 'thoughtSignature', signature);
}

export function isCall(part: Fields): boolean {
  return has(part, 'functionCall');
}

export function isResult(part: Fields): boolean {
  return has(part, 'functionResponse');
}

/** The names of the fields that hold something beside text and its flags. */
export function payloadsOf(part: Fields): string[] {
  const flags = ['text', 'thought', keyOf(part, 'thoughtSignature')];
  return Object.keys(part).filter((key) => !flags.includes(key) && !isAbsent(part[key]));
}

/** Text or a thought, with nothing attached to it. */
function isBareText(part: Fields): boolean {
  return signatureOf(part) === '' && payloadsOf(part).length === 0;
}

/** Streams end on such parts, and the API refuses them. */
export function isVoid(part: Fields): boolean {
  return stringOf(part.text) === '' && isBareText(part);
}

/** Adds a streamed piece to `parts`. A signed part is never merged with another. */
export function appendPart(parts: Fields[], part: Fields): void {
  if (isVoid(part)) return;
  const last = parts.at(-1);
  if (last && isBareText(last) && isBareText(part) && Boolean(last.thought) === Boolean(part.thought)) {
    parts[parts.length - 1] = { ...last, text: `${last.text}${part.text}` };
  } else {
    parts.push(part);
  }
}

export function joinParts(pieces: readonly Fields[]): Fields[] {
  const parts: Fields[] = [];
  for (const piece of pieces) appendPart(parts, piece);
  return parts;
}

/** In lower case. A Content without a role is the user's. */
export function roleOf(content: unknown): string {
  return stringOf(fieldsOf(content).role).toLowerCase() || 'user';
}

/** The parts of a Content, or of a run of them. */
export function partsOf(message: unknown): readonly Fields[] {
  const own = (content: unknown): readonly Fields[] => repeated(fieldsOf(content).parts);
  return Array.isArray(message) ? message.flatMap(own) : own(message);
}

/** The Content itself, or the first of a run. */
export function shellOf(message: unknown): Fields {
  return fieldsOf(Array.isArray(message) ? message[0] : message);
}
