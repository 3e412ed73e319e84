import type { AddedFiles, NewFile } from '@tierline/core';
import { abortedError } from './errors.ts';
import type { Resource } from './resource.ts';
import type { RemoteProject } from './types.ts';

const BATCH = { files: 500, chars: 4 * 1024 * 1024 } as const;
/** A call takes only so many arguments. */
const BYTES_AT_ONCE = 8192;

type SentFile = Omit<NewFile, 'content'> & { readonly content: string; readonly encoding?: 'base64' };
type Arguments = Parameters<RemoteProject['addFiles']>;

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    binary += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(binary);
}

async function* inBatches(files: Arguments[0]): AsyncGenerator<SentFile[]> {
  let batch: SentFile[] = [];
  let chars = 0;
  for await (const { path, content, stamp } of files) {
    const sent = ArrayBuffer.isView(content)
      ? ({ content: toBase64(content), encoding: 'base64' } as const)
      : { content };
    batch.push({ path, stamp, ...sent });
    chars += sent.content?.length ?? 0;
    if (batch.length < BATCH.files && chars < BATCH.chars) continue;
    yield batch;
    batch = [];
    chars = 0;
  }
  if (batch.length > 0) yield batch;
}

export async function addFiles(
  project: Resource,
  ...[given, { maxFileBytes, signal } = {}]: Arguments
): Promise<AddedFiles> {
  const all: AddedFiles = { added: [], updated: [], unchanged: [], skipped: [] };
  for await (const files of inBatches(given)) {
    const done = await project.call<AddedFiles>('POST', '/files', {
      body: { files, maxFileBytes },
      signal,
      isRepeatable: true,
    });
    for (const outcome of ['added', 'updated', 'unchanged'] as const) all[outcome].push(...done[outcome]);
    all.skipped.push(...done.skipped);
  }
  // A source may end early at the signal.
  if (signal?.aborted) throw abortedError(signal);
  return all;
}
