import type { Frame } from '../protocol.ts';
import type { Channel, ChildSettings } from './child-types.ts';

/** The child's end of the line to the host. It blocks, so that Python can wait for a file in the middle of a call. */
export function openChannel({ kinds, headerBytes }: ChildSettings): Channel {
  const { readSync, writeSync } = process.getBuiltinModule('node:fs');
  const descriptor = 3;

  const read = (length: number): Buffer => {
    const bytes = Buffer.alloc(length);
    for (let at = 0; at < length; ) {
      const count = readSync(descriptor, bytes, at, length - at, null);
      if (count === 0) throw new Error('The host has gone.');
      at += count;
    }
    return bytes;
  };

  const receive = (): Frame => {
    const header = read(headerBytes);
    return { kind: header.readUInt8(0), payload: read(header.readUInt32BE(1)) };
  };

  const send: Channel['send'] = (kind, payload) => {
    const bytes = typeof payload === 'string' ? Buffer.from(payload) : payload;
    const frame = Buffer.concat([Buffer.alloc(headerBytes), bytes]);
    frame.writeUInt8(kinds[kind], 0);
    frame.writeUInt32BE(frame.length - headerBytes, 1);
    for (let at = 0; at < frame.length; ) at += writeSync(descriptor, frame, at);
  };

  return {
    send,
    receive,
    ask(kind, question) {
      send(kind, question);
      const answer = receive();
      return answer.kind === kinds.answer ? answer.payload : undefined;
    },
  };
}
