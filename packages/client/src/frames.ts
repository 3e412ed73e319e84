import { createParser } from 'eventsource-parser';
import { reviveDates } from './dates.ts';

/** Three of the server's heartbeats. */
export const SILENCE_MS = 45_000;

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
    parser.feed(decoder.decode(value, { stream: true }));
    for (const json of arrived.splice(0)) yield reviveDates(JSON.parse(json));
  }
}
