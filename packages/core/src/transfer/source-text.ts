import { TierlineError } from '../errors.ts';
import { invalidOption } from '../option-checks.ts';
import { damagedExport } from './export-format.ts';
import type { ImportSource } from './import-types.ts';

/** So that no string grows with the input. */
const SLICE_BYTES = 1024 * 1024;

/** Not every browser can iterate a stream. */
async function* readStream(stream: ReadableStream<unknown>): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  let step = await reader.read();
  try {
    for (; !step.done; step = await reader.read()) yield step.value;
  } finally {
    // After a failure of the stream this rejects with the error that is already on its way.
    if (!step.done) await Promise.allSettled([reader.cancel()]);
  }
}

function notASource(): TierlineError {
  return invalidOption(
    'source',
    'is not the text of an export',
    'Give a string, bytes, a Blob, or a stream or iterable of either.',
  );
}

function chunksOf(source: ImportSource): Iterable<unknown> | AsyncIterable<unknown> {
  if (typeof source === 'string' || ArrayBuffer.isView(source)) return [source];
  if (typeof source !== 'object' || source === null) throw notASource();
  if (source instanceof Blob) return readStream(source.stream());
  if ('getReader' in source) return readStream(source);
  if (Symbol.asyncIterator in source || Symbol.iterator in source) return source;
  throw notASource();
}

function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new TierlineError('limit_exceeded', `Nothing was imported: the export is over ${limit} bytes.`, {
    fix: 'Raise limits.importBytes, or export its sessions one by one.',
    facts: { limit: 'importBytes', max: limit },
  });
}

/** A string counts as one byte a character. */
export async function* textOf(source: ImportSource, limit: number): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (bytes: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: true });
    } catch (cause) {
      throw damagedExport('it is not UTF-8 text', {}, cause);
    }
  };
  if (source instanceof Blob) checkSize(source.size, limit);
  let bytes = 0;
  for await (const chunk of chunksOf(source)) {
    if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) throw notASource();
    bytes += typeof chunk === 'string' ? chunk.length : chunk.byteLength;
    checkSize(bytes, limit);
    if (typeof chunk === 'string') yield chunk;
    else
      for (let at = 0; at < chunk.byteLength; at += SLICE_BYTES)
        yield decode((chunk as Uint8Array).subarray(at, at + SLICE_BYTES));
  }
}
