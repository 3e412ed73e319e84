import { createReadStream } from 'node:fs';
import { encodingOf } from './decode-text.ts';
import { type ByteSource, readFailure, sourceName, unreadable } from './read-source.ts';

const MARK_BYTES = 2;

/** The same bytes, with enough in the first chunk to show the encoding. */
async function* withWholeMark(chunks: ByteSource): AsyncGenerator<Uint8Array> {
  let start: Uint8Array | undefined = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes: Uint8Array = start ? Buffer.concat([start, chunk]) : chunk;
    start = start && bytes.length < MARK_BYTES ? bytes : undefined;
    if (!start) yield bytes;
  }
  if (start?.length) yield start;
}

/** A file, or standard input for `-`, as it arrives: UTF-16 as text, and anything else as its bytes. */
export async function* streamText(file: string, stdin: ByteSource): AsyncGenerator<string | Uint8Array> {
  const source = sourceName(file);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    if (file === '-' && stdin.isTTY)
      throw unreadable(source, 'it is a terminal', 'Pipe a file in, or name one.');
    for await (const bytes of withWholeMark(file === '-' ? stdin : createReadStream(file))) {
      // Not fatal: an export's checksum shows any damage.
      decoder ??= new TextDecoder(encodingOf(bytes));
      yield decoder.encoding === 'utf-8' ? bytes : decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    throw readFailure(source, error);
  }
}
