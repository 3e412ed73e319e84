import type { Journal, JournalWrite } from '@tierline/core';
import type { Change, StoredFile } from './artifact-record.ts';
import { checkSize, encode, fromBase64, hashOf, MAX_FILE_BYTES, textOf, toBase64 } from './bytes.ts';
import { damaged } from './errors.ts';
import { filePath } from './paths.ts';
import type { WorkspaceFile } from './ports.ts';

type StoredBlob = { readonly text: string } | { readonly base64: string };

const blobKey = (hash: string): string => `artifacts/blob/${hash}`;

function toStored(bytes: Uint8Array): StoredBlob {
  const text = textOf(bytes);
  // Escapes could take text past the store's limit, which base64 stays under.
  const isCompact = text !== undefined && JSON.stringify(text).length - text.length < bytes.length / 3;
  return isCompact ? { text } : { base64: toBase64(bytes) };
}

function fromStored(stored: StoredBlob): Uint8Array | undefined {
  try {
    return 'text' in stored ? encode(stored.text) : fromBase64(stored.base64);
  } catch {
    return undefined;
  }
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
  const bytes = stored && fromStored(stored);
  if (bytes && (await hashOf(bytes)) === hash) return bytes;
  throw damaged("An artifact's content", { hash });
}

export async function storeChanges(
  changes: readonly Change<WorkspaceFile>[],
): Promise<{ changes: Change<StoredFile>[]; blobs: JournalWrite[] }> {
  const files = changes.flatMap(({ before, after }) => [before, after]);
  return {
    changes: await mapChanges(changes, async ({ content, mode }) => ({ hash: await hashOf(content), mode })),
    blobs: await blobWrites(files.flatMap((file) => (file ? [file.content] : []))),
  };
}

/** An import can forge a record, so its paths, modes and sizes are checked again. */
export async function loadChanges(
  journal: Journal,
  changes: readonly Change<StoredFile>[],
): Promise<Change<WorkspaceFile>[]> {
  const misspelt = changes.find(({ path }) => filePath(path) !== path);
  if (misspelt) throw damaged("An artifact's path", { path: misspelt.path });
  const sizes = { before: 0, after: 0 };
  return mapChanges(changes, async ({ hash, mode }, side) => {
    const content = await readBlob(journal, hash);
    sizes[side] += content.length;
    checkSize('The artifact', sizes[side], MAX_FILE_BYTES, 'or more bytes');
    return { content, mode: mode === undefined ? undefined : mode & 0o777 };
  });
}

export async function mapChanges<From, To>(
  changes: readonly Change<From>[],
  convert: (file: From, side: 'before' | 'after') => To | Promise<To>,
): Promise<Change<To>[]> {
  const mapped: Change<To>[] = [];
  for (const { path, before, after } of changes) {
    mapped.push({
      path: filePath(path),
      before: before && (await convert(before, 'before')),
      after: after && (await convert(after, 'after')),
    });
  }
  return mapped;
}
