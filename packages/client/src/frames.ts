import { createParser } from 'eventsource-parser';
import { reviveDates } from './dates.ts';

/** Three of the server's heartbeats. */
export const SILENCE_MS = 45_000;
/** The parser is quadratic in what it is given at once, when lines end in a bare CR. */
const FEED_BYTES = 8192;

/** Callers take what this throws for a broken connection. */
function frameOf<Frame>(json: string): Frame {
  const frame = JSON.parse(json);
  if (typeof frame?.type !== 'string') throw new SyntaxError('A frame has no type.');
  return reviveDates(frame);
}

/** `onSilence` is for a connection that has died without closing. Time that the caller spends on a frame does not count. */
export async function* framesIn<Frame>(
  body: ReadableStream<Uint8Array>,
  onSilence: () => void,
): AsyncGenerator<Frame> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  for (;;) {
    const timer = setTimeout(onSilence, SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    for (let at = 0; at < value.length; at += FEED_BYTES)
      parser.feed(decoder.decode(value.subarray(at, at + FEED_BYTES), { stream: true }));
    for (const json of arrived.splice(0)) yield frameOf(json);
  }
}
