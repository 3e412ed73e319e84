import { type Journal, type JournalWrite, TierlineError } from '@tierline/core';
import { encode, fromBase64, hashOf, textOf, toBase64 } from './bytes.ts';

type StoredBlob = { readonly text: string } | { readonly base64: string };

const blobKey = (hash: string): string => `artifacts/blob/${hash}`;

function toStored(bytes: Uint8Array): StoredBlob {
  const text = textOf(bytes);
  // Escapes could take text past the store's limit, which base64 stays under.
  const isCompact = text !== undefined && JSON.stringify(text).length - text.length < bytes.length / 3;
  return isCompact ? { text } : { base64: toBase64(bytes) };
}

/** Content is stored under its hash, so equal files are stored once. */
export async function blobWrites(contents: readonly Uint8Array[]): Promise<JournalWrite[]> {
  const byKey = new Map<string, Uint8Array>();
  for (const bytes of contents) byKey.set(blobKey(await hashOf(bytes)), bytes);
  return Array.from(byKey, ([key, bytes]) => ({ key, value: toStored(bytes) }));
}

/** Checked against its hash, so that what was reviewed is what is written. */
export async function readBlob(journal: Journal, hash: string): Promise<Uint8Array> {
  const stored = (await journal.get<StoredBlob>(blobKey(hash)))?.value;
  const bytes = stored && ('text' in stored ? encode(stored.text) : fromBase64(stored.base64));
  if (bytes && (await hashOf(bytes)) === hash) return bytes;
  throw new TierlineError('store_damaged', "An artifact's content is missing, or does not match its hash.", {
    fix: 'Save or propose it again.',
    facts: { hash },
  });
}
