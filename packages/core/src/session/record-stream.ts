import { whenClosedUnread } from '../closed-unread.ts';
import { TierlineError } from '../errors.ts';
import type { Format, Reply, StreamCollector, Usage } from '../ports/format.ts';
import type { DraftTimer } from '../recovery/draft-timer.ts';

export interface StreamSink {
  save(reply: Reply): Promise<unknown>;
  drafting(collector: StreamCollector<unknown>): DraftTimer;
  /** For a stream that ended before there was anything to save. */
  charge(usage: Usage | undefined): Promise<unknown>;
  /** For a failure to save while the stream's own error is already on its way to the host. */
  report(error: unknown): void;
}

async function* relay<Event>(
  format: Format,
  stream: AsyncIterable<Event>,
  sink: StreamSink,
): AsyncGenerator<Event, void, undefined> {
  const collector = format.collectStream();
  const drafts = sink.drafting(collector);
  let hasFailed = false;
  try {
    for await (const event of stream) {
      collector.push(event);
      drafts.poke();
      yield event;
    }
  } catch (error) {
    hasFailed = true;
    throw error;
  } finally {
    drafts.stop();
    const reply = collector.reply();
    const begun = reply ? undefined : collector.begun?.();
    const saving = reply ? sink.save(reply) : begun && sink.charge(begun.usage);
    await (hasFailed ? saving?.catch(sink.report) : saving);
  }
}

export function recordStream<Event>(
  format: Format,
  stream: AsyncIterable<Event>,
  sink: StreamSink,
): AsyncGenerator<Event, void, undefined> {
  if (typeof stream?.[Symbol.asyncIterator] !== 'function') {
    throw new TierlineError('invalid_reply', 'The stream is not an async iterable.', {
      fix: "Await the SDK's call first, or pass a whole reply to record().",
      facts: { path: 'stream' },
    });
  }
  return whenClosedUnread(relay(format, stream, sink), () => stream[Symbol.asyncIterator]().return?.());
}
