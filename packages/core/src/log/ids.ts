import { TierlineError } from '../errors.ts';

const PREFIX = { item: '', pack: 'p', summary: 's', chunk: 'c', memory: 'm', checkpoint: 'k' } as const;
export type IdKind = keyof typeof PREFIX;

const SOURCES_OF_IDS: Partial<Record<IdKind, string>> = {
  pack: 'a pack that prepare gave',
  memory: 'a memory that has not been removed',
  checkpoint:
    'one from session.checkpoints(); this one may have expired, been deleted or made room for newer ones',
};

const KEY_ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const KEY_LENGTH = 20;

export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_LENGTH));
  return Array.from(bytes, (byte) => KEY_ALPHABET[byte % KEY_ALPHABET.length]).join('');
}

/** An id is its session's key and its place in that session, so finding it takes no index. */
export function makeId(key: string, kind: IdKind, seq: number): string {
  return `${key}.${PREFIX[kind]}${seq}`;
}

export function parseId(id: unknown, kind: IdKind): { key: string; seq: number } | undefined {
  const match = typeof id === 'string' ? /^([\w-]{1,128})\.([pscmk]?)([1-9]\d{0,14})$/.exec(id) : null;
  return match?.[2] === PREFIX[kind] ? { key: match[1] as string, seq: Number(match[3]) } : undefined;
}

export function notFound(kind: IdKind, id: unknown, where: string): TierlineError {
  const shown = typeof id === 'string' ? JSON.stringify(id.slice(0, 200)) : `of type ${typeof id}`;
  return new TierlineError('not_found', `There is no ${kind} with the id ${shown} ${where}.`, {
    fix: `Pass the id of ${SOURCES_OF_IDS[kind] ?? 'one of its items'}.`,
    facts: { kind, id },
  });
}
