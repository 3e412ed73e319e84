import { brokeOff, toError } from './errors.ts';
import { framesIn } from './frames.ts';
import type { Resource } from './resource.ts';

interface Streaming<Frame> {
  readonly body: object;
  readonly signal: AbortSignal | undefined;
  onFrame(frame: Frame): void;
}

/** Posts a request for frames, and resolves to the last, `done`. Hanging up does not stop the server's work. */
export async function streamed<Frame extends { readonly type: string }>(
  at: Resource,
  path: string,
  { body, signal: given, onFrame }: Streaming<Frame>,
): Promise<Extract<Frame, { type: 'done' }>> {
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  const stop = AbortSignal.any([given, at.transport.signal].filter((signal) => signal !== undefined));
  const fail = (cause?: unknown): never => {
    throw brokeOff('The frames broke off, but the work goes on.', stop, cause);
  };
  try {
    const response = await at.send('POST', path, {
      body: { ...body, stream: true },
      signal: AbortSignal.any([stop, connection.signal]),
    });
    const frames = framesIn<Frame & { readonly error?: unknown }>(response.body ?? fail(), hangUp);
    for (;;) {
      const { done, value: frame } = await frames.next().catch(fail);
      if (done || stop.aborted) return fail();
      if (frame.type === 'failed') throw toError(frame.error, undefined);
      onFrame(frame);
      if (frame.type === 'done') return frame as Extract<Frame, { type: 'done' }>;
    }
  } finally {
    hangUp();
  }
}
