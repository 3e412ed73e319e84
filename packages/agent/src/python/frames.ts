import type { Readable } from 'node:stream';
import { FRAME, type Frame, HEADER_BYTES } from './protocol.ts';

function whenReadable(line: Readable): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      line.off('readable', wake).off('close', wake);
      resolve();
    };
    line.on('readable', wake).on('close', wake);
  });
}

async function readExactly(line: Readable, length: number): Promise<Buffer | undefined> {
  const pieces: Buffer[] = [];
  for (let missing = length; missing > 0; ) {
    if (line.destroyed) return undefined;
    // A part is taken too: left in the buffer, it would fire `readable` again before any more could arrive.
    const piece: Buffer | null = line.read(Math.min(missing, line.readableLength));
    if (piece) pieces.push(piece);
    else await whenReadable(line);
    missing -= piece?.length ?? 0;
  }
  return Buffer.concat(pieces);
}

/** Undefined once the line has ended, or when it announces a frame above `maxBytes`. */
export async function readFrame(line: Readable, maxBytes: number): Promise<Frame | undefined> {
  const header = await readExactly(line, HEADER_BYTES);
  if (!header || header.readUInt32BE(1) > maxBytes) return undefined;
  const payload = await readExactly(line, header.readUInt32BE(1));
  return payload && { kind: header.readUInt8(0), payload };
}

export function toFrame(kind: keyof typeof FRAME, payload: string | Uint8Array): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, FRAME[kind]);
  header.writeUInt32BE(Buffer.byteLength(payload), 1);
  return Buffer.concat([header, Buffer.from(payload)]);
}
