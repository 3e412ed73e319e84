import { toHttpError } from '../http/errors.ts';
import { PRIVATE_HEADERS } from '../http/responses.ts';
import { Backlog } from './backlog.ts';
import { type Frame, HEARTBEAT, HEARTBEAT_MS, toEvent } from './frames.ts';

export function eventResponse(events: ReadableStream<Uint8Array>): Response {
  // The last header keeps nginx from holding events back.
  const headers = { ...PRIVATE_HEADERS, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };
  return new Response(events, { headers });
}

/** The frames of one piece of work, for the client that asked for it. The work never waits for that client. */
export class FrameStream {
  private readonly backlog = new Backlog();
  private isOver = false;
  private resume: (() => void) | undefined;

  readonly add = (frame: Frame): void => {
    if (this.isOver) return;
    this.backlog.add(frame);
    this.isOver = frame.type === 'done' || frame.type === 'failed';
    this.resume?.();
  };

  /** `checkAccess` comes before each delivery, and what it throws is the last frame. */
  respond(checkAccess: () => Promise<void>): Response {
    const encoder = new TextEncoder();
    let isCancelled = false;
    const source = {
      pull: async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
        const events = await this.next(checkAccess);
        if (isCancelled) return;
        controller.enqueue(encoder.encode(events));
        if (this.isOver && this.backlog.isEmpty) controller.close();
      },
      cancel: (): void => {
        isCancelled = true;
        this.abandon();
      },
    };
    return eventResponse(new ReadableStream<Uint8Array>(source, { highWaterMark: 0 }));
  }

  private abandon(): void {
    this.isOver = true;
    this.backlog.take();
    this.resume?.();
  }

  private async next(checkAccess: () => Promise<void>): Promise<string> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (this.backlog.isEmpty) {
      await new Promise<void>((resolve) => {
        this.resume = resolve;
        timer = setTimeout(resolve, HEARTBEAT_MS);
      });
    }
    clearTimeout(timer);
    const frames = this.backlog.take();
    if (frames.length === 0) return HEARTBEAT;
    try {
      await checkAccess();
      return frames.map(toEvent).join('');
    } catch (error) {
      this.abandon();
      return toEvent({ type: 'failed', error: toHttpError(error) });
    }
  }
}
