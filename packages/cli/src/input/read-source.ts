import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { TierlineError } from '@tierline/core';

const MAX_FILE_BYTES = 256 * 1024 * 1024;

export type ByteSource = AsyncIterable<Uint8Array> & { readonly isTTY?: boolean };

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'a part of its path is not a directory',
  EISDIR: 'it is a directory',
  EACCES: 'access is denied',
  EPERM: 'access is denied',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
};

/** How messages refer to a FILE argument. */
export function sourceName(file: string): string {
  return file === '-' ? 'standard input' : JSON.stringify(file);
}

export function unreadable(source: string, reason: string, fix: string): TierlineError {
  return new TierlineError('unreadable_file', `Cannot read ${source}: ${reason}.`, { fix });
}

export function describeFailure(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function readFailure(source: string, error: unknown): TierlineError {
  if (TierlineError.is(error)) return error;
  return unreadable(
    source,
    describeFailure(error),
    'Give the path of a readable file, or - for standard input.',
  );
}

function checkSize(source: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new TierlineError('limit_exceeded', `Cannot read ${source}: it is over the limit of 256 MiB.`, {
    fix: 'Give a shorter conversation.',
    facts: { max: MAX_FILE_BYTES },
  });
}

/** A pipe has no size to ask for, so the limit is checked as it flows. */
async function collect(stream: ByteSource, source: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    checkSize(source, bytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The bytes of a file, or of standard input for `-`. Throws `unreadable_file` or `limit_exceeded`. */
export async function readSource(file: string, stdin: ByteSource): Promise<Buffer> {
  const source = sourceName(file);
  try {
    if (file === '-') {
      if (stdin.isTTY)
        throw unreadable(source, 'it is a terminal', 'Pipe a conversation in, or name a file.');
      return await collect(stdin, source);
    }
    checkSize(source, (await stat(file)).size);
    return await collect(createReadStream(file), source);
  } catch (error) {
    throw readFailure(source, error);
  }
}
